"""Telling whether a file or a folder is a bestiary, and reading it as one."""

import re
from collections.abc import Iterable
from pathlib import Path

from crawltracker.importers.json_shapes import json_values
from crawltracker.importers.monsters.markdown import Section, read_sections
from crawltracker.importers.monsters.structured import from_json, from_rows, header_of
from crawltracker.importers.report import ImportReport
from crawltracker.importers.tables.spreadsheets import sheet
from crawltracker.rules import limits
from crawltracker.rules.monsters.records import MOST_MONSTERS, Monster
from crawltracker.rules.prep import Prep
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import one_line
from crawltracker.text_files import read_text

_SAMPLE = 60_000
_FILES_SAMPLED = 12
_HINT = re.compile(r"(?<![a-z])(?:hp|hd|cr|lv|hit.?(?:points|dice|protection)|challenge|stat.?(?:line|block))", re.I)
_ROOM = re.compile(r"(?:room|area)\b|(?-i:[A-CE-Z]{0,2})\d{1,3}[a-d]?\b(?! ?HD)", re.I)
_SIGN_OF_A_KEY = re.compile(
    r"^\W{0,6}(?:exits?|leads_to|connections)\W{0,4}:|\bdoors? (?:leads?|to the)\b", re.I | re.M
)
_DIE_COLUMN = re.compile(r"\d?d\d{1,3}|roll|d%", re.I)
_ROLLED_ON = re.compile(r"\| ?\**\d?d\d|1[.)] ")
_NONE_FOUND = "No monster was found in it; each needs a name and a stat line, such as AC 6, HD 1."


def read_bestiary(text: str, path: Path, report: ImportReport) -> Prep:
    return _prep(_monsters(text, path, report), report)


def read_bestiary_folder(files: list[Path], report: ImportReport, *, asked: bool) -> Prep | None:
    if not asked:
        sample = files[:: max(1, len(files) // _FILES_SAMPLED)]
        if 2 * sum(map(_is_bestiary_file, sample)) <= len(sample):
            return None
    monsters: list[Monster] = []
    for path in files:
        try:
            found = _monsters(read_text(path), path, report)
        except limits.PastLimit:
            raise
        except Refusal:
            found = []
        if not found:
            report.add("Skipped files with no stat line", path.name)
        monsters += found
    return _prep(monsters, report)


def _is_bestiary_file(path: Path) -> bool:
    try:
        return not _ROOM.match(path.stem.replace("_", " ")) and is_bestiary(read_text(path), path)
    except Refusal:
        return False


def is_bestiary(text: str, path: Path) -> bool:
    """Whether most of it is monsters. A dungeon key or a table with stat lines in it is not."""
    if not _HINT.search(text, 0, _SAMPLE):
        return False
    if _is_json(text):
        return bool(from_json(json_values(text)[:20], ImportReport()))
    sample = text[:_SAMPLE]
    if rows := _rows(sample, path):
        return not any(map(_DIE_COLUMN.fullmatch, rows[header_of(rows) or 0]))
    sections = read_sections(sample, path.stem, ImportReport())
    return len(_SIGN_OF_A_KEY.findall(sample)) < 2 and _mostly_monsters(sections)


def _mostly_monsters(sections: list[Section]) -> bool:
    rooms = [section for section in sections if section.depth and _ROOM.match(section.title)]
    if len(rooms) > 1 or any(room.monsters for room in rooms):
        return False
    if any(_ROLLED_ON.match(line) for section in sections if section.monsters for line in section.lines[:3]):
        return False
    # In a key, the monsters that have a stat line are named apart from the room that they are in.
    headed = [section for section in sections if section.depth and any(section.lines)]
    described = [each for each in headed if len(each.monsters) > 2 or _names_its_monster(each)]
    if not headed:
        return any(section.monsters for section in sections)
    if len(headed) <= 2:
        return any(len(each.monsters) > 1 or _names_its_monster(each) for each in sections)
    return 2 * len(described) >= len(headed)


def _names_its_monster(section: Section) -> bool:
    title = section.title.casefold()
    return any(title in monster.name.casefold() or monster.name.casefold() in title for monster in section.monsters)


def _is_json(text: str) -> bool:
    return bool(re.match(r"\s*(?:\[\s*)?\{\s*\"", text))


def _rows(text: str, path: Path) -> list[list[str]]:
    """The cells, if it is a spreadsheet of monsters."""
    rows = sheet(text, named_as_one=True) if path.suffix.lower() not in (".md", ".markdown") else None
    return rows if rows and header_of(rows) is not None else []


def _monsters(text: str, path: Path, report: ImportReport) -> list[Monster]:
    if _is_json(text):
        return from_json(json_values(text), report)
    if rows := _rows(text, path):
        limits.at_most(MOST_MONSTERS, len(rows) - (header_of(rows) or 0) - 1, "monsters in a bestiary")
        return from_rows(rows, report)
    sections = read_sections(text, one_line(path.stem), report)
    depths = {section.depth for section in sections if section.monsters}
    for section in sections:
        if section.depth and section.depth in depths and any(section.lines) and not section.monsters:
            report.add("Skipped headings with no stat line", section.title)
    return [monster for section in sections for monster in section.monsters]


def _prep(monsters: list[Monster], report: ImportReport) -> Prep:
    if not monsters:
        raise Refusal(_NONE_FOUND)
    limits.at_most(MOST_MONSTERS, len(monsters), "monsters in a bestiary")
    return Prep(form="bestiary", monsters=tuple(_told_apart(monsters, report)))


def _told_apart(monsters: Iterable[Monster], report: ImportReport) -> Iterable[Monster]:
    """A second monster of one name gets a number, unless it only repeats the first."""
    stat_lines: dict[str, set[str]] = {}
    for monster in monsters:
        seen = stat_lines.setdefault(monster.name.casefold(), set())
        if monster.stats in seen:
            continue
        seen.add(monster.stats)
        if len(seen) > 1:
            report.add("Monsters that share a name were numbered", monster.name)
        yield replace(monster, name=f"{monster.name} {len(seen)}") if len(seen) > 1 else monster
