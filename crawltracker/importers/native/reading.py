"""Reading our own Markdown form back, as written or as a GM has edited it."""

import re
from typing import Any

from crawltracker.importers.maps.plan_text import plan_from_text
from crawltracker.importers.native import exits as native_exits
from crawltracker.importers.native import writing
from crawltracker.importers.native.sections import Section, split_sections
from crawltracker.importers.report import ImportReport
from crawltracker.importers.tables.collection import MOST_TABLES
from crawltracker.importers.tables.drafts import Draft, Span, finished, report_coverage, span
from crawltracker.rules import limits
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.dungeon.rooms import Room, Secret
from crawltracker.rules.prep import DungeonPrep, Prep
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.tables import Row, Table

FORM = "crawltracker Markdown"
_EXPORTED = re.compile(rf"^{writing.EXPORTED_FROM}([0-9a-f \n]{{0,200}})-->", re.M | re.I)
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


def read_native_key(text: str, stem: str, report: ImportReport) -> Prep:
    """Read our own Markdown form. Nothing is guessed, so a line that is wrong is refused with its number."""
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
    in_rooms = [section for section in sections if section.kind == "room"]
    exits = native_exits.read(in_rooms, keys, report)
    rooms = [replace(_room(section), exits=tuple(exits[section.key])) for section in in_rooms]
    plan = plan_from_text(
        "\n".join(line for each in sections if each.kind == "plan" for line in each.prose), rooms, report
    )
    names = {table.name.casefold(): table.name for table in tables}
    uses = {each.label: names.get(each.text.casefold(), each.text) for each in head.fields}
    dungeon = DungeonPrep(
        name=head.name or stem, description=head.description, rooms=tuple(rooms), uses=uses, plan=plan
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
    table = Table(
        name=name, die=die or "d1", rows=tuple(Row(low=low, high=high, text=text) for (low, high), text in rows)
    )
    if rows:
        report_coverage(table, report)
    return table
