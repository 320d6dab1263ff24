"""A bestiary in Markdown or plain text: a heading and a stat line for each monster, or a Fantasy Statblocks fence."""

import re
from itertools import groupby
from typing import Any

import yaml
from msgspec import Struct, field

from crawltracker.importers.monsters.fields import base_of, describes_monsters, from_fields, monster_of, stat_labels
from crawltracker.importers.monsters.structured import from_its_header, from_rows
from crawltracker.importers.report import ImportReport
from crawltracker.importers.text.outline import plain
from crawltracker.rules.monsters.labels import labels
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.tokens import unmarked

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,40000}?)\n---[ \t]*(?:\n|$)", re.S)
_FENCE = re.compile(r"^(?:```|~~~)+ ?statblock[ \t]*\n(.{0,40000}?)^(?:```|~~~)+[ \t]*$", re.S | re.M | re.I)
_QUOTE = re.compile(r"^(?: {0,3}> ?)+", re.M)
_UNDERLINED = re.compile(r"^(?<![^\n]\n)([^\W\d][^\n]{0,60})\n(?:===+|---+)[ \t]*$", re.M)
_HEADING = re.compile(r"(#{1,6}) ?([^#].{0,200})")
_BOLD_LINE = re.compile(r"\*\*[^*:]{2,60}\*\*")
_PART_OF_ONE = re.compile(
    r"(?:(?:legendary|bonus|lair|special|mythic) )?(?:(?:re)?actions?|traits?|abilities|attacks?)"
    r"|stat ?(?:block|line)?s?|(?:game )?statistics|description|combat|tactics|lore|notes?|regional effects",
    re.I,
)
_NAME_BEFORE = re.compile(
    r"(?!(?:Tiny|Small|Medium|Large|Huge) [a-z]+,)([^\W\d][\w ,'’()-]{1,50}?) ?[:(—–.,-][ (]{0,2}"
)
_RATING = re.compile(r"(?<=\w) [(\[—–-]? ?((?:LV|CR|HD) [\d/+*-]{1,6})[)\]]?$")
_NEAR_A_NUMBER = re.compile(
    r"(?:\b(?:A?AC|H[DP]|ML|XP|CR|LVL?|MV|SV|STR|DEX|WIL|THAC0)|class|armou?r|points|dice|morale|challenge|speed"
    r"|move|movement|initiative|att?k?|attacks|damage|\b(?:CON|INT|WIS|CHA))[\W_]{0,9}[\d½¼]|\d ?(?:HP|HD|STR)\b"
    r"|^[\W_]{0,9}(?:attacks?[*_]{0,2}:|saving throws|save as|speed|movement|treasure type)",
    re.I,
)
_KIND_OF_CREATURE = re.compile(r"[*_]*(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [\w ()]+,")
_SCORE = r"\d{1,2} ?\([+−–-]\d{1,2}\)"
_SCORES_BELOW = re.compile(rf"^((?:(?:STR|DEX|CON|INT|WIS|CHA)[ \t]*){{1,6}})\n\n?((?:{_SCORE}[ \t]*){{1,6}})$", re.M)
_CORE = {"ac", "armor", "hit_dice", "hp", "morale", "challenge", "level", "wil", "str"}
_SIZE = {"hit_dice", "hp", "challenge", "level"}
_BOLD = 7  # A line in bold is a heading below all others.


class Section(Struct):
    title: str
    depth: int = 0
    lines: list[str] = field(default_factory=list)
    monsters: list[Monster] = field(default_factory=list)


def read_sections(text: str, stem: str, report: ImportReport) -> list[Section]:
    """The note's sections, each with the monsters that it describes."""
    front = _FRONT_MATTER.match(text)
    settings = _yaml(front[1]) if front else {}
    body = _QUOTE.sub("", text[front.end() :] if front else text)
    title = next((settings[key] for key in ("name", "title") if isinstance(settings.get(key), str)), "") or stem
    sections = _sections(_UNDERLINED.sub(r"## \1", body), title)
    for section in sections:
        section.monsters = _monsters(section, report)
    if not any(section.monsters for section in sections) and describes_monsters(list(settings)):
        return [Section(title, monsters=list(filter(None, [from_fields(settings, title, _FENCE.sub("", body))])))]
    return sections


def _yaml(text: str) -> dict[str, Any]:
    """Every value is text, so that hit dice of `1-1` or `2*` stay as they were written."""
    try:
        value = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError, RecursionError:
        # Notes typed by hand often hold one line that is no YAML, such as `ac: [14] or 5`.
        value = {key: each.strip("\"' ") for key, each in re.findall(r"^(\w[\w -]{0,40}):(.+)$", text, re.M)}
    return {str(key): each for key, each in value.items()} if isinstance(value, dict) else {}


def _sections(text: str, title: str) -> list[Section]:
    sections = [Section(title)]
    fenced = False
    lines = text.split("\n")
    for number, line in enumerate(lines):
        line = line.rstrip()
        fenced ^= line.startswith(("```", "~~~"))
        heading = None if fenced else _HEADING.fullmatch(line)
        bold = _is_a_bold_name(lines, number)
        name = plain(heading[2].rstrip("# ") if heading else line) if heading or bold else ""
        if name and not _PART_OF_ONE.fullmatch(name.rstrip(":")):
            name, *rating = _RATING.split(name, 1)
            sections.append(Section(name, len(heading[1]) if heading else _BOLD, rating[:1]))
        else:
            sections[-1].lines.append(line)
    return sections


def _is_a_bold_name(lines: list[str], number: int) -> bool:
    """A bold line above a stat line. One that opens a ":::" block is a remark, such as "Warband scale"."""
    line = lines[number].rstrip()
    if not _BOLD_LINE.fullmatch(line) or any(labels(line)) or (number and lines[number - 1].startswith(":::")):
        return False
    return any(_starts_with_stats(_bare(each)) for each in lines[number + 1 : number + 4])


def _bare(line: str) -> str:
    line = unmarked(re.sub(r"^[-*+] |</?\w{1,9} ?/?>", " ", line.strip())).replace(" :: ", " ")
    return " ".join(line.strip("_ ").lstrip("* ").split())


def _starts_with_stats(line: str) -> bool:
    first = next(labels(line[:40]), None)
    return first is not None and not line[: first.start].strip("|( ")


def _has_other_labels_first(line: str) -> bool:
    """As in "Medium humanoid, AC 12, HP 7", but not "2 goblins (AC 6, HD 1)"."""
    first = next(labels(line[:40]), None)
    return first is not None and line[0].isalpha() and line[: first.start].endswith(", ") and _is_stat_line(line)


def _is_stat_line(text: str) -> bool:
    keys = {label.key for label in labels(text)}
    return len(keys & _CORE) >= 2 and not keys.isdisjoint(_SIZE)


def _monsters(section: Section, report: ImportReport) -> list[Monster]:
    text = "\n".join(section.lines) + "\n"
    if _FENCE.search(text):
        return _in_fences(text, section.title)
    lines: list[str] = []
    listed: list[Monster] = []
    for in_table, run in groupby(section.lines, key=lambda line: line.lstrip().startswith("|")):
        if not in_table:
            lines += run
            continue
        table = list(run)
        rows = [[_bare(cell) for cell in row.strip().strip("|").split("|")] for row in table if row.strip("|-: ")]
        headed = from_its_header(rows)
        if found := from_rows(headed, report) if headed else _in_columns(rows, section.title):
            listed += found
        else:
            lines += _as_lines(rows) or table
    return listed or _in_lines(lines, section)


def _in_fences(text: str, title: str) -> list[Monster]:
    fences = _FENCE.findall(text)
    notes = _FENCE.sub("", text) if len(fences) == 1 else ""
    given = [fields for fields in map(_yaml, fences) if stat_labels(list(fields)) or base_of(fields)]
    return list(filter(None, (from_fields(fields, title, notes) for fields in given)))


def _in_columns(rows: list[list[str]], title: str) -> list[Monster]:
    """A table with labels down its side, and a column for each variety."""
    if len(rows) < 3 or len(rows[0]) < 3 or stat_labels(rows[0]) or not describes_monsters([row[0] for row in rows]):
        return []
    monsters = []
    for column, variety in enumerate(rows[0][1:], 1):
        name = variety if title.split(",")[0].casefold() in variety.casefold() else f"{title}, {variety}"
        if variety:
            monsters.append(from_fields({row[0]: row[column] for row in rows[1:] if column < len(row)}, name))
    return list(filter(None, monsters))


def _as_lines(rows: list[list[str]]) -> list[str]:
    """A table of one monster's numbers, with its labels on top or down the side, as labelled lines."""
    if len(rows) == 2 and len(stat_labels(rows[0])) >= 2 and not any(labels(" ".join(rows[0]))):
        return [", ".join(f"{label} {value}" for label, value in zip(*rows, strict=False))]
    lines = [" ".join(row).strip() for row in rows]
    return lines if any(map(_starts_with_stats, lines)) else []


def _in_lines(lines: list[str], section: Section) -> list[Monster]:
    monsters: list[Monster] = []
    stats: list[str] = []
    notes: list[str] = []
    name = section.title

    def finish() -> None:
        if _is_stat_line(line := ", ".join(stats)):
            monsters.append(monster_of(name, line, re.sub(r"\n{3,}", "\n\n", "\n".join(notes))))

    for line in _with_scores_in_a_line(lines):
        if not _NEAR_A_NUMBER.search(line, 0, 140):  # Most lines are prose, and this is far quicker than the rest.
            notes.append(line)
            continue
        bare = _bare(line)
        if _starts_with_stats(bare):
            if not section.depth and (at := _name_above(bare, stats, notes)) is not None:
                (title, *kind), notes = notes[at:], notes[:at]
                finish()
                name, stats, notes = plain(title.strip()), [], kind
            stats.append(bare.rstrip(",;"))
        elif (own := _named_line(bare)) and not (stats and line.lstrip().startswith(("***", "_**", "**_"))):
            monsters.append(monster_of(*own, ""))
        elif not _is_stat_line(", ".join(stats)) and _has_other_labels_first(bare):
            stats.append(bare.rstrip(",;"))
        else:
            notes.append(line)
    finish()
    return monsters


def _name_above(line: str, stats: list[str], notes: list[str]) -> int | None:
    """Where a pasted block's name stands among the lines above, if this line begins its numbers."""
    first = next(labels(line)).key
    if stats and not _is_stat_line(line) and first != next(labels(stats[0])).key:
        return None
    for at in reversed(range(max(0, len(notes) - 5), len(notes))):
        above = notes[at].strip()
        if above and not _KIND_OF_CREATURE.match(above):
            return at if len(above) <= 40 and above[-1] not in ".:" else None
    return None


def _with_scores_in_a_line(lines: list[str]) -> list[str]:
    """A pasted block has each score under its name, or a row of scores under a row of names."""

    def paired(rows: re.Match[str]) -> str:
        scores = re.findall(_SCORE, rows[2])
        return " ".join(f"{name} {score}" for name, score in zip(rows[1].split(), scores, strict=False))

    return _SCORES_BELOW.sub(paired, "\n".join(lines)).split("\n")


def _named_line(line: str) -> tuple[str, str] | None:
    """The name and the stat line of "Goblin: AC 6, HD 1-1"."""
    line = re.sub(r"^\d{1,4}[.)] ", "", line)
    first = next(labels(line[:80]), None)
    name = _NAME_BEFORE.fullmatch(line, 0, first.start) if first else None
    if not first or not name or len(name[1].split()) > 4 or not _is_stat_line(line[first.start :]):
        return None
    return name[1], line[first.start :]
