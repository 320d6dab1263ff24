"""Reading our own Markdown form back, as written or as a GM has edited it."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from crawltracker.importers.markdown import titles
from crawltracker.importers.native import writing
from crawltracker.importers.passages import HINDRANCE, far_side
from crawltracker.importers.report import Report
from crawltracker.importers.tables.drafts import Draft, Span, finished, report_coverage, span
from crawltracker.rules import limits
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.prep import DungeonPrep, Prep
from crawltracker.rules.refusal import Refusal, either, quoted
from crawltracker.rules.rooms import Exit, Room, Secret, direction_named
from crawltracker.rules.tables import Row, Table
from crawltracker.rules.text import clean

FORM = "crawltracker Markdown"
_SECTION = re.compile(r"(dungeon|table):(.*)|room ([^ ]+?)(?::(?: (.*))?)?", re.I)
_BARE_EXIT = re.compile(r"^- exit: [^\s,]{1,9}(?:,|$)", re.I | re.M)
_ROW = re.compile(r"\s*(?:[-*+]\s+)?([-−]?\d(?:[\d −–—-]|to){0,20})[:.](.*)", re.I)
_WHOLE = re.compile(r"(?:dc ?)?([-+]?\d{1,7})(?: ?(?:ft\.?|feet|'))?", re.I)
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


@dataclass
class _Field:
    line: int
    label: str
    written: list[str]
    details: dict[str, "_Field"] = field(default_factory=dict)

    @property
    def raw(self) -> str:
        return " ".join(part.strip() for part in self.written).strip()

    @property
    def text(self) -> str:
        return clean(writing.from_inline(self.raw))

    def refusal(self, wanted: str) -> Refusal:
        return Refusal(f"Line {self.line} has {quoted(clean(self.raw[:200]))} where {wanted} belongs.")

    def whole(self, text: str | None = None) -> int:
        if found := _WHOLE.fullmatch((self.raw if text is None else text).strip()):
            return int(found[1])
        raise self.refusal("a whole number")


@dataclass
class _Section:
    kind: str
    name: str = ""
    key: str = ""
    prose: list[str] = field(default_factory=list)
    fields: list[_Field] = field(default_factory=list)

    @property
    def description(self) -> str:
        return clean("\n".join(self.prose).strip())


def is_native_key(text: str) -> bool:
    if text.lstrip()[: len(writing.MARK)].lower() == writing.MARK:
        return True
    headings = [found for line in text.split("\n") if (found := writing.HEADING.match(line))]
    sections = [_SECTION.fullmatch(found[2].strip()) for found in headings if found[1] == "##"]
    titled = bool(headings) and headings[0][2].lower().startswith("dungeon:")
    return any(sections) and (bool(_BARE_EXIT.search(text)) or (titled and all(sections)))


def read_native_key(text: str, stem: str, report: Report) -> Prep:
    head, *sections = _sections(text, report)
    tables = tuple(_table(section, report) for section in sections if section.kind == "table")
    keys: dict[str, str] = {}
    for section in sections:
        if section.kind == "room":
            if section.key.casefold() in keys:
                raise Refusal(f"It has two rooms with the key {quoted(section.key)}.")
            keys[section.key.casefold()] = section.key
    limits.at_most(limits.ROOMS, len(keys), "rooms in a dungeon")
    rooms = [_room(section, keys, report) for section in sections if section.kind == "room"]
    names = {table.name.casefold(): table.name for table in tables}
    uses = {
        use: names.get(each.text.casefold(), each.text)
        for each in head.fields
        for use in writing.USES
        if use == each.label
    }
    dungeon = DungeonPrep(name=head.name or stem, description=head.description, rooms=_two_sided(rooms), uses=uses)
    return Prep(form=FORM, dungeon=dungeon, tables=tables)


def _sections(text: str, report: Report) -> list[_Section]:
    """The dungeon's own section, then its rooms and tables."""
    sections = [_Section("dungeon")]
    open_field = None
    for number, line in enumerate(text.split("\n"), 1):
        section = sections[-1]
        heading, labelled = writing.HEADING.match(line), writing.FIELD.match(line)
        label = labelled[2].casefold() if labelled else ""
        last = section.fields[-1] if section.fields else None
        if heading and heading[1] == "#" and len(sections) == 1 and not section.name:
            section.name = _name(re.sub("(?i)^dungeon:", "", heading[2]))
        elif heading and (begun := _begun(heading[2].strip())):
            sections.append(begun)
            open_field = None
        elif labelled and last and label in _details_of(last.label):
            open_field = last.details[label] = _Field(number, label, [labelled[3]])
        elif (
            labelled and label in {"dungeon": writing.USES, "room": writing.ROOM_FIELDS, "table": ["die"]}[section.kind]
        ):
            section.fields.append(open_field := _Field(number, label, [labelled[3]]))
        elif section.kind == "table" and (row := _ROW.match(line)):
            section.fields.append(open_field := _Field(number, row[1].strip(), [row[2]]))
        elif open_field and line.startswith(" ") and line.strip() and not labelled:
            open_field.written.append(line)  # An editor has wrapped a long line.
        elif section.name or len(sections) > 1 or line.strip().lower() != writing.MARK:
            open_field = None
            if heading or labelled:
                report.add("Lines that are out of place are kept as description", line)
            section.prose.append(line[1:] if line[:1] == "\\" and writing.looks_like_structure(line) else line)
    return sections


def _name(text: str) -> str:
    return clean(writing.from_inline(text))


def _begun(heading: str) -> _Section | None:
    found = _SECTION.fullmatch(heading)
    if found and found[3]:
        return _Section("room", _name(found[4] or ""), clean(found[3]) or "?")
    if found and found[1].lower() == "table":
        return _Section("table", _name(found[2]))
    title = titles.numbered(heading)
    return _Section("room", _name(title.name), title.number) if title else None


def _details_of(label: str) -> tuple[str, ...]:
    if label == "exit":
        return "dc", "note"
    return ("hint", "dc", "mechanism", "mechanism dc") if label in ("secret", "trap") else ()


def _details(owner: _Field) -> dict[str, Any]:
    return {
        label.replace(" ", "_"): detail.whole() if label.endswith("dc") else detail.text
        for label, detail in owner.details.items()
        if detail.raw
    }


def _room(section: _Section, keys: dict[str, str], report: Report) -> Room:
    features, secrets = [], []
    exits: dict[str, Exit] = {}
    facts: dict[str, Any] = {}
    for each in section.fields:
        if each.label == "feature":
            features.append(each.text)
        elif each.label in ("secret", "trap"):
            secrets.append(Secret(text=each.text, trap=each.label == "trap", **_details(each)))
        elif each.label == "exit":
            way = _exit(each, keys)
            if way is None or way.to == section.key or exits.setdefault(way.name, way) is not way:
                report.add("Skipped exits that are repeated or lead to no other room", f"line {each.line}: {each.raw}")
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
        secrets=tuple(secrets),
        exits=tuple(exits.values()),
        **facts,
    )


def _exit(written: _Field, keys: dict[str, str]) -> Exit | None:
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
        else:
            raise written.refusal(f"an exit with a key, a direction and a kind ({either(HINDRANCE)})")
    return way


def _two_sided(rooms: list[Room]) -> tuple[Room, ...]:
    """An exit that is written in one room only is given its other side."""
    exits = {room.key: {way.name: way for way in room.exits} for room in rooms}
    for room in rooms:
        for way in room.exits:
            if way.to:
                exits[way.to].setdefault(room.key, far_side(room.key, way))
    return tuple(replace(room, exits=tuple(exits[room.key].values())) for room in rooms)


def _table(section: _Section, report: Report) -> Table:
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
