"""Reading our own Markdown form back, as written or as a GM has edited it."""

import re
from typing import Any

from crawltracker.importers.maps.plan_text import plan_from_text
from crawltracker.importers.native import writing
from crawltracker.importers.native.sections import Field, Section, split_sections
from crawltracker.importers.passages import HINDRANCE, far_side
from crawltracker.importers.report import ImportReport
from crawltracker.importers.tables.collection import MOST_TABLES
from crawltracker.importers.tables.drafts import Draft, Span, finished, report_coverage, span
from crawltracker.rules import limits
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.dungeon.rooms import Exit, Room, Secret, direction_named
from crawltracker.rules.prep import DungeonPrep, Prep
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, either, quoted
from crawltracker.rules.tables import Row, Table
from crawltracker.rules.text import clean

FORM = "crawltracker Markdown"
_EXPORTED = re.compile(rf"^{writing.EXPORTED_FROM}([0-9a-f \n]{{0,200}})-->", re.M | re.I)
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


def read_native_key(text: str, stem: str, report: ImportReport) -> Prep:
    exported = tuple(" ".join(_EXPORTED.findall(text)).lower().split())
    head, *sections = split_sections(_EXPORTED.sub("", text), report)
    limits.at_most(MOST_TABLES, sum(section.kind == "table" for section in sections), "tables in an import")
    tables = tuple(_table(section, report) for section in sections if section.kind == "table")
    keys: dict[str, str] = {}
    for section in sections:
        if section.kind == "room":
            if section.key.casefold() in keys:
                raise Refusal(f"It has two rooms with the key {quoted(section.key)}.")
            keys[section.key.casefold()] = section.key
    limits.at_most(limits.ROOMS, len(keys), "rooms in a dungeon")
    one_way: set[tuple[str, str]] = set()
    rooms = [_room(section, keys, one_way, report) for section in sections if section.kind == "room"]
    plan = plan_from_text(
        "\n".join(line for each in sections if each.kind == "plan" for line in each.prose), rooms, report
    )
    names = {table.name.casefold(): table.name for table in tables}
    uses = {
        use: names.get(each.text.casefold(), each.text)
        for each in head.fields
        for use in writing.USES
        if use == each.label
    }
    dungeon = DungeonPrep(
        name=head.name or stem, description=head.description, rooms=_two_sided(rooms, one_way), uses=uses, plan=plan
    )
    return Prep(form=FORM, dungeon=dungeon, tables=tables, exported=exported)


def _details(owner: Field) -> dict[str, Any]:
    return {
        label.replace(" ", "_"): detail.whole() if label.endswith("dc") else detail.text
        for label, detail in owner.details.items()
        if detail.raw
    }


def _room(section: Section, keys: dict[str, str], one_way: set[tuple[str, str]], report: ImportReport) -> Room:
    """Adds its exits that have no way back to `one_way`."""
    features, foes, secrets = [], [], []
    exits: dict[str, Exit] = {}
    facts: dict[str, Any] = {}
    for each in section.fields:
        if each.label == "feature":
            features.append(each.text)
        elif each.label == "foe":
            foes.append(each.text)
        elif each.label in ("secret", "trap"):
            secrets.append(Secret(text=each.text, trap=each.label == "trap", **_details(each)))
        elif each.label == "exit":
            way = _exit(each, keys)
            if way is None or way.to == section.key or exits.setdefault(way.name, way) is not way:
                report.add("Skipped exits that are repeated or lead to no other room", f"line {each.line}: {each.raw}")
            elif writing.ONE_WAY in (word.strip() for word in each.raw.casefold().split(",")[1:]):
                one_way.add((section.key, way.to))
        elif each.label == "entrance":
            if each.raw.lower() not in _ANSWERS:
                raise each.refusal("yes or no")
            facts["entrance"] = _ANSWERS[each.raw.lower()]
        elif each.label == "spot":
            x, _, y = each.raw.partition(",")
            facts["spot"] = each.whole(x), each.whole(y)
        else:
            facts[each.label] = each.whole()
    return Room(
        key=section.key,
        name=section.name,
        description=section.description,
        features=tuple(features),
        foes=tuple(foes),
        secrets=tuple(secrets),
        exits=tuple(exits.values()),
        **facts,
    )


def _exit(written: Field, keys: dict[str, str]) -> Exit | None:
    """None if the room beyond is not in the file."""
    target, *words = clean(written.raw).casefold().split(", ")
    if target not in keys and target != writing.NO_ROOM:
        target, *words = [word.strip() for word in written.raw.casefold().split(",")]
        target = target.removeprefix("room ")
    if target not in keys and target != writing.NO_ROOM:
        return None
    way = Exit(to=keys.get(target, ""), **_details(written))
    for word in filter(None, (word.strip(" ,") for word in words)):
        if direction := direction_named(word):
            way = replace(way, direction=direction)
        elif (kind := word.removesuffix(" door")) in HINDRANCE:
            way = replace(way, kind=kind)
        elif word == writing.GUESSED:
            way = replace(way, guessed=True)
        elif word != writing.ONE_WAY:
            raise written.refusal(f"an exit with a key, a direction and a kind ({either(HINDRANCE)})")
    return way


def _two_sided(rooms: list[Room], one_way: set[tuple[str, str]]) -> tuple[Room, ...]:
    """An exit that is written in one room only is given its other side, unless it is marked as one-way."""
    exits = {room.key: {way.name: way for way in room.exits} for room in rooms}
    for room in rooms:
        for way in room.exits:
            if way.to and (room.key, way.to) not in one_way:
                exits[way.to].setdefault(room.key, far_side(room.key, way))
    return tuple(replace(room, exits=tuple(exits[room.key].values())) for room in rooms)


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
    table = Table(
        name=name, die=die or "d1", rows=tuple(Row(low=low, high=high, text=text) for (low, high), text in rows)
    )
    if rows:
        report_coverage(table, report)
    return table
