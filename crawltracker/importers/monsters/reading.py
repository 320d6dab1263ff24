"""Telling whether a file or a folder is a bestiary, and reading it as one."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from crawltracker.importers.json_shapes import json_values
from crawltracker.importers.monsters.fields import BASED_ON, VARIETIES
from crawltracker.importers.monsters.markdown import Section, read_sections
from crawltracker.importers.monsters.structured import from_its_header, from_json, from_rows
from crawltracker.importers.report import ImportReport
from crawltracker.importers.source import Source
from crawltracker.importers.tables.spreadsheets import sheet
from crawltracker.rules import limits
from crawltracker.rules.monsters.bestiary import Bestiary, completed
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
_PARTS = re.compile(r"Creature(?:Action|ActionAttack|Trait)\.json")
_LONGEST_LINEAGE = 10
_NONE_FOUND = "No monster was found in it; each needs a name and a stat line, such as AC 6, HD 1."


def read_bestiary(source: Source) -> Prep:
    return _prep(_monsters(source.text, source.path, source.report), source.report)


def read_bestiary_folder(files: list[Path], report: ImportReport, *, asked: bool) -> Prep | None:
    if not asked:
        sample = [path for path in files[:: max(1, len(files) // _FILES_SAMPLED)] if not _PARTS.fullmatch(path.name)]
        if 2 * sum(map(_is_bestiary_file, sample)) <= len(sample):
            return None
    monsters: list[Monster] = []
    for path in (path for path in files if not _PARTS.fullmatch(path.name)):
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
    if not _HINT.search(text, 0, len(text) if _is_json(text) else _SAMPLE):
        return False
    if _is_json(text):
        return bool(from_json(json_values(text)[:20], ImportReport()))
    sample = text[:_SAMPLE]
    if rows := _rows(sample, path):
        return not any(map(_DIE_COLUMN.fullmatch, rows[0]))
    sections = read_sections(sample, path.stem, ImportReport())
    return len(_SIGN_OF_A_KEY.findall(sample)) < 2 and _mostly_monsters(sections)


def _mostly_monsters(sections: list[Section]) -> bool:
    if _has_rooms_or_tables(sections):
        return False
    # In a key, the monsters that have a stat line are named apart from the room that they are in.
    headed = [section for section in _without_subsections(sections) if section.depth and any(section.lines)]
    if not headed:
        return any(section.monsters for section in sections)
    if len(headed) <= 2:
        return any(len(each.monsters) > 1 or _names_its_monster(each) for each in sections)
    return 2 * sum(len(each.monsters) > 2 or _names_its_monster(each) for each in headed) >= len(headed)


def _has_rooms_or_tables(sections: list[Section]) -> bool:
    rooms = [section for section in sections if section.depth and _ROOM.match(section.title)]
    is_rolled = any(_ROLLED_ON.match(line) for section in sections if section.monsters for line in section.lines[:3])
    return is_rolled or len(rooms) > 1 or any(room.monsters for room in rooms)


def _without_subsections(sections: list[Section]) -> Iterator[Section]:
    """A heading under a monster's own, such as a list of its varieties, is part of that monster."""
    monster_depth = 0
    for section in sections:
        if not monster_depth or section.depth <= monster_depth or section.monsters:
            monster_depth = section.depth if _names_its_monster(section) else 0
            yield section


def _names_its_monster(section: Section) -> bool:
    title = section.title.casefold()
    return any(title in monster.name.casefold() or monster.name.casefold() in title for monster in section.monsters)


def _is_json(text: str) -> bool:
    return bool(re.match(r"\s*(?:\[\s*)?\{\s*\"", text))


def _rows(text: str, path: Path) -> list[list[str]]:
    """The cells from the header down, if it is a spreadsheet of monsters."""
    return [] if path.suffix.lower() in (".md", ".markdown") else from_its_header(sheet(text, named_as_one=True))


def _monsters(text: str, path: Path, report: ImportReport) -> list[Monster]:
    if _is_json(text):
        return from_json(json_values(text) + _parts_beside(path), report)
    if rows := _rows(text, path):
        limits.at_most(MOST_MONSTERS, len(rows) - 1, "monsters in a bestiary")
        return from_rows(rows, report)
    sections = read_sections(text, one_line(path.stem), report)
    depths = {section.depth for section in sections if section.monsters}
    for section in sections:
        if section.depth and section.depth in depths and any(section.lines) and not section.monsters:
            report.add("Skipped headings with no stat line", section.title)
    return [monster for section in sections for monster in section.monsters]


def _parts_beside(path: Path) -> list[object]:
    """Open5e keeps the actions and traits of Creature.json in files beside it."""
    beside = [path.with_name(f"Creature{part}.json") for part in ("Action", "Trait") if path.name == "Creature.json"]
    return [value for each in beside if each.is_file() for value in json_values(read_text(each))]


def _prep(monsters: list[Monster], report: ImportReport) -> Prep:
    if not monsters:
        raise Refusal(_NONE_FOUND)
    limits.at_most(MOST_MONSTERS, len(monsters), "monsters in a bestiary")
    monsters = list(_told_apart(_with_their_bases(monsters, report), report))
    for monster in monsters:
        if not (monster.hit_dice or monster.hp is not None):
            report.add("No hit points or hit dice were found for", monster.name)
        if monster.stats.startswith("AC ") and not monster.ac:
            report.add("The armour class could not be read for", monster.name)
        if monster.notes.startswith(VARIETIES):
            report.add("The first of several varieties gives the numbers of", monster.name)
    return Prep(form="bestiary", monsters=tuple(monsters))


def _with_their_bases(monsters: list[Monster], report: ImportReport) -> list[Monster]:
    """A monster that changes another takes the rest from it: one in these files, or else the SRD's."""
    by_name = {each.name.casefold(): each for each in sorted(monsters, key=lambda each: not BASED_ON.match(each.stats))}

    def whole(monster: Monster, depth: int) -> Monster:
        if not (like := BASED_ON.match(monster.stats)):
            return monster
        base = by_name.get(like[1].casefold())
        is_missing = base is None or (base.name.casefold() == monster.name.casefold() and BASED_ON.match(base.stats))
        if is_missing and (base := Bestiary(book="srd").named(like[1])):
            report.add("What they leave out was taken from the 5e SRD", monster.name)
        if base is None or depth > _LONGEST_LINEAGE:
            report.add("The monster that these are based on was not found", monster.name)
            return monster
        own = replace(monster, stats=monster.stats[like.end() :].strip())
        base = whole(base, depth + 1)
        return replace(completed(_added_to(base, own) if like[2] else own, base), name=monster.name)

    return [whole(monster, 0) for monster in monsters]


def _added_to(base: Monster, own: Monster) -> Monster:
    """The monster with the base's attacks and abilities before its own."""
    routines = 1 + max((attack.routine for attack in base.attacks), default=-1)
    attacks = (*base.attacks, *(replace(attack, routine=routines + attack.routine) for attack in own.attacks))
    notes = f"{base.notes}\n\n{own.notes}".strip()
    return replace(own, attacks=attacks, specials=base.specials + own.specials, notes=notes)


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
