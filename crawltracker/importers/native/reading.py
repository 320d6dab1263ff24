"""Reading our own Markdown form back, as written or as a GM has edited it.

An exit that is written in one room only is given its other side, unless it is marked as one-way. Where two rooms have
several passages, `2 #3` says which one a line is about. Lines without such a number are paired by direction and kind.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

from msgspec import Struct

from crawltracker.importers.maps.plan_text import plan_from_text
from crawltracker.importers.native import writing
from crawltracker.importers.native.sections import Field, Section, split_sections
from crawltracker.importers.passages import facing
from crawltracker.importers.report import ImportReport
from crawltracker.importers.source import Source
from crawltracker.importers.tables.collection import MOST_TABLES
from crawltracker.importers.tables.drafts import Draft, Span, finished, report_coverage, span
from crawltracker.rules import limits
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.dungeon.rooms import HINDRANCE, Exit, Room, Secret, direction_named, room_beyond
from crawltracker.rules.prep import DungeonPrep, Prep
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, either, quoted
from crawltracker.rules.tables import Row, Table
from crawltracker.rules.text import clean

FORM = "crawltracker Markdown"
_EXPORTED = re.compile(rf"^{writing.EXPORTED_FROM}([0-9a-f \n]{{0,200}})-->", re.M | re.I)
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_UNNUMBERED = 0


def read_native_key(source: Source) -> Prep:
    """Read our own Markdown form. Nothing is guessed, so a line that is wrong is refused with its number."""
    text, report = source.prose, source.report
    exported = tuple(" ".join(_EXPORTED.findall(text)).lower().split())
    head, *sections = split_sections(_EXPORTED.sub("", text), report)
    limits.at_most(MOST_TABLES, sum(section.kind == "table" for section in sections), "tables in an import")
    tables = tuple(_table(section, report) for section in sections if section.kind == "table")
    in_rooms = [section for section in sections if section.kind == "room"]
    keys: dict[str, str] = {}
    for section in in_rooms:
        if section.key.casefold() in keys:
            raise Refusal(f"It has two rooms with the key {quoted(section.key)}.")
        keys[section.key.casefold()] = section.key
    limits.at_most(limits.ROOMS, len(keys), "rooms in a dungeon")
    exits = _exits(in_rooms, keys, report)
    rooms = [replace(_room(section), exits=tuple(exits[section.key])) for section in in_rooms]
    drawings = "\n".join(line for each in sections if each.kind == "plan" for line in each.prose)
    plan = plan_from_text(drawings, rooms, report)
    names = {table.name.casefold(): table.name for table in tables}
    uses = {each.label: names.get(each.text.casefold(), each.text) for each in head.fields}
    dungeon = DungeonPrep(
        name=head.name or source.stem, description=head.description, rooms=tuple(rooms), uses=uses, plan=plan
    )
    return Prep(form=FORM, dungeon=dungeon, tables=tables, exported=exported)


def _room(section: Section) -> Room:
    """The room without its exits."""
    features, foes, secrets = [], [], []
    facts: dict[str, Any] = {}
    for each in section.fields:
        if each.label == "feature":
            features.append(each.text)
        elif each.label == "foe":
            foes.append(each.text)
        elif each.label in ("secret", "trap"):
            secrets.append(Secret(text=each.text, trap=each.label == "trap", **each.detail_values()))
        elif each.label == "entrance":
            if each.raw.lower() not in _ANSWERS:
                raise each.refusal("yes or no")
            facts["entrance"] = _ANSWERS[each.raw.lower()]
        elif each.label == "spot":
            x, _, y = each.raw.partition(",")
            facts["spot"] = each.whole(x), each.whole(y)
        elif each.label != "exit":
            facts[each.label] = each.whole()
    return Room(
        key=section.key,
        name=section.name,
        description=section.description,
        features=tuple(features),
        foes=tuple(foes),
        secrets=tuple(secrets),
        **facts,
    )


def _table(section: Section, report: ImportReport) -> Table:
    name, die = section.name or "Table", ""
    rows: list[tuple[Span, str]] = []
    for each in section.fields:
        if each.label == "die":
            die = each.text.lower()
            try:
                parse_roll(die)
            except Refusal:
                raise each.refusal("a roll such as 2d6") from None
        elif faces := span(each.label):
            rows.append((faces, each.text))
        else:
            raise Refusal(f"Line {each.line} has {quoted(each.label)} where a number or a range belongs.")
    limits.at_most(limits.TABLE_ROWS, len(rows), "rows in a table")
    if section.description:
        report.add("Skipped lines of a table that are not rows", section.description)
    if not die and rows:
        return finished(Draft(name, list(rows)), report)
    as_written = tuple(Row(low=low, high=high, text=text) for (low, high), text in rows)
    table = Table(name=name, die=die or "d1", rows=as_written)
    if rows:
        report_coverage(table, report)
    return table


class _Line(Struct, eq=False):
    """One `- Exit:` line. Its exit gets a number once the other room's lines are known."""

    key: str
    way: Exit
    is_one_way: bool

    @property
    def identity(self) -> tuple[str, Exit | str]:
        """A line repeats another if it has the same number or, having none, says just the same."""
        return self.key, self.way if self.way.number == _UNNUMBERED else self.way.name


def _exits(sections: Sequence[Section], keys: dict[str, str], report: ImportReport) -> dict[str, list[Exit]]:
    """Each room's exits. `keys` gives each room's key by its lower case."""
    lines: dict[tuple[str, Exit | str], _Line] = {}
    for section in sections:
        for written in (each for each in section.fields if each.label == "exit"):
            line = _line(section.key, written, keys)
            if not line or lines.setdefault(line.identity, line) is not line:
                where = f"line {written.line}: {written.raw}"
                report.add("Skipped exits that are repeated or lead to no other room", where)
    between: dict[frozenset[str], list[_Line]] = defaultdict(list)
    for line in lines.values():
        between[frozenset((line.key, room_beyond(line.way.name)))].append(line)
    for passages in between.values():
        _give_numbers(passages)
    exits: dict[str, dict[str, Exit]] = {section.key: {} for section in sections}
    for line in lines.values():
        exits[line.key][line.way.name] = line.way
    for line in lines.values():
        if line.way.to and not line.is_one_way:
            back = line.way.seen_from_beyond(line.key)
            exits[line.way.to].setdefault(back.name, back)
    return {key: list(ways.values()) for key, ways in exits.items()}


def _give_numbers(lines: list[_Line]) -> None:
    """Number the exits between two rooms. `lines` are all of them, from both sides."""
    taken = {line.way.number for line in lines}
    free = (number for number in count(1) if number not in taken)
    unnumbered = [line for line in lines if line.way.number == _UNNUMBERED]
    other_side = _other_sides([line for line in unnumbered if not line.is_one_way])
    for line in unnumbered:
        if line.way.number == _UNNUMBERED:
            number = next(free)
            for side in (line, other_side.get(line, line)):
                side.way = replace(side.way, number=number)


def _other_sides(lines: list[_Line]) -> dict[_Line, _Line]:
    """For a line in the first of two rooms, the line in the second that is about the same passage."""
    near = [line for line in lines if line.key == lines[0].key]
    far = [line for line in lines if line.key != lines[0].key]
    pairs = facing([line.way for line in near], [line.way for line in far])
    return {near[one]: far[other] for one, other in pairs.items()}


def _line(key: str, written: Field, keys: dict[str, str]) -> _Line | None:
    """Read one `- Exit:` line, or give None if the room beyond is not another room of the file."""
    target, *words = re.split(r", (?!#)", clean(written.raw).casefold())  # A key may end in a comma.
    if room_beyond(target) not in keys and room_beyond(target) != writing.NO_ROOM:
        target, *words = [word.strip() for word in written.raw.casefold().split(",")]
        target = target.removeprefix("room ")
    beyond, _, number = target.partition(" #")
    if (beyond not in keys and beyond != writing.NO_ROOM) or keys.get(beyond) == key:
        return None
    way = Exit(
        to=keys.get(beyond, ""), number=written.whole(number) if number else _UNNUMBERED, **written.detail_values()
    )
    words = [word.strip(" ,") for word in words]
    for word in filter(None, words):
        if direction := direction_named(word):
            way = replace(way, direction=direction)
        elif (kind := word.removesuffix(" door")) in HINDRANCE:
            way = replace(way, kind=kind)
        elif word == writing.GUESSED:
            way = replace(way, guessed=True)
        elif word != writing.ONE_WAY:
            raise written.refusal(f"an exit with a key, a direction and a kind ({either(HINDRANCE)})")
    return _Line(key, way, writing.ONE_WAY in words)
