"""Parting our own Markdown form into its sections and their fields."""

import re
from typing import Any

from msgspec import Struct, field

from crawltracker.importers.native import writing
from crawltracker.importers.report import ImportReport
from crawltracker.importers.text import titles
from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.text import clean

_SECTION = re.compile(r"(dungeon|table):(.*)|room ([^ ]+?)(?::(?: (.*))?)?", re.I)
_PLAN = re.compile(r"##[ \t]+plan\s*$", re.I)
_FIELDS = {"room": writing.ROOM_FIELDS, "table": ("die",)}
_BARE_EXIT = re.compile(r"^- exit: [^\s,]{1,9}(?:,|$)", re.I | re.M)
_ROW = re.compile(r"\s*(?:[-*+]\s+)?([-−]?\d(?:[\d −–—-]|to){0,20})[:.](.*)", re.I)
_WHOLE = re.compile(r"(?:dc ?)?([-+]?\d{1,7})(?: ?(?:ft\.?|feet|'))?", re.I)


class Field(Struct):
    """One `- Label: value` line, with any lines that continue it and the details indented below it."""

    line: int
    label: str
    written: list[str]
    details: dict[str, Field] = field(default_factory=dict)

    @property
    def raw(self) -> str:
        return " ".join(part.strip() for part in self.written).strip()

    @property
    def text(self) -> str:
        return clean(writing.from_inline(self.raw))

    def refusal(self, wanted: str) -> Refusal:
        return Refusal(f"Line {self.line} has {quoted(clean(self.raw[:200]))} where {wanted} belongs.")

    def detail_values(self) -> dict[str, Any]:
        """The lines below it, by the names of a record's fields."""
        return {
            label.replace(" ", "_"): detail.whole() if label.endswith("dc") else detail.text
            for label, detail in self.details.items()
            if detail.raw
        }

    def whole(self, text: str | None = None) -> int:
        if found := _WHOLE.fullmatch((self.raw if text is None else text).strip()):
            return int(found[1])
        raise self.refusal("a whole number")


class Section(Struct):
    """The lines under one heading: the dungeon's own, a room, a table or the plan."""

    kind: str
    name: str = ""
    key: str = ""
    prose: list[str] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)

    @property
    def description(self) -> str:
        return clean("\n".join(self.prose).strip(), limits.DESCRIPTION if self.kind == "dungeon" else limits.TEXT)


def is_native_key(text: str) -> bool:
    """Whether the text is in our own form, going by its first line or else by its headings and exits."""
    if text.lstrip()[: len(writing.MARK)].lower() == writing.MARK:
        return True
    headings = [found for line in text.split("\n") if (found := writing.HEADING.match(line))]
    titled = bool(headings) and headings[0][2].lower().startswith("dungeon:")
    sections = [
        _SECTION.fullmatch(found[2].strip()) for found in headings if found[1] == "##" and not _PLAN.match(found[0])
    ]
    return any(sections) and (bool(_BARE_EXIT.search(text)) or (titled and all(sections)))


def split_sections(text: str, report: ImportReport) -> list[Section]:
    """Give the dungeon's own section, then its rooms, tables and plan."""
    sections = [Section("dungeon")]
    open_field = None
    is_drawn = "```plan" in text.lower()  # Without a drawing, a heading "Plan" is the GM's own.
    lines = text.split("\n")
    commented = _commented_out(lines)
    for number, line in enumerate(lines, 1):
        section, heading = sections[-1], writing.HEADING.match(line)
        is_untitled = len(sections) == 1 and not section.name
        if is_untitled and heading and heading[1] == "#":
            section.name = _name(re.sub("(?i)^dungeon:", "", heading[2]))
        elif heading and (begun := _begun(heading[2].strip())):
            sections.append(begun)
            open_field = None
        elif is_drawn and _PLAN.match(line):
            sections.append(Section("plan"))
        elif section.kind == "plan" or (number in commented and writing.FIELD.match(line)):
            section.prose.append(line)
            open_field = None
        elif not (is_untitled and line.strip().lower() == writing.MARK):
            open_field = _add_line(section, number, line, open_field, report)
    return sections


def _add_line(section: Section, number: int, line: str, above: Field | None, report: ImportReport) -> Field | None:
    """Add a line as a field, as more of the field `above`, or as prose. Gives the field that it belongs to."""
    labelled = writing.FIELD.match(line)
    if labelled:
        new = Field(number, labelled[2].casefold(), [labelled[3]])
        if section.fields and new.label in map(str.lower, writing.DETAILS.get(section.fields[-1].label, ())):
            section.fields[-1].details[new.label] = new
            return new
        if _belongs(new.label, section.kind):
            section.fields.append(new)
            return new
    elif section.kind == "table" and (row := _ROW.match(line)):
        section.fields.append(Field(number, row[1].strip(), [row[2]]))
        return section.fields[-1]
    elif above and line.startswith(" ") and line.strip():
        above.written.append(line)  # An editor has wrapped a long line.
        return above
    if labelled or writing.HEADING.match(line):
        report.add("Lines that are out of place are kept as description", line)
    section.prose.append(line[1:] if line[:1] == "\\" and writing.looks_like_structure(line) else line)
    return None


def _commented_out(lines: list[str]) -> set[int]:
    """The numbers of the lines inside a comment that opens and closes within one section, outside its fields."""
    inside: set[int] = set()
    opened, closer = 0, ""
    for number, line in enumerate(lines, 1):
        if writing.HEADING.match(line):
            closer = ""
        elif writing.FIELD.match(line):
            continue
        elif closer and closer in line:
            inside.update(range(opened, number))
            closer = ""
        elif not closer and line.count("%%") % 2:
            opened, closer = number, "%%"
        elif not closer and line.rfind("<!--") > line.rfind("-->"):
            opened, closer = number, "-->"
    return inside


def _name(text: str) -> str:
    return clean(writing.from_inline(text))


def _begun(heading: str) -> Section | None:
    found = _SECTION.fullmatch(heading)
    if found and found[3]:
        return Section("room", _name(found[4] or ""), clean(found[3]) or "?")
    if found and found[1].lower() == "table":
        return Section("table", _name(found[2]))
    title = titles.numbered(heading)
    return Section("room", _name(title.name), title.number) if title else None


def _belongs(label: str, kind: str) -> bool:
    """Whether a section of this kind has such a field. A dungeon's fields say what its tables are for."""
    return bool(writing.USE.fullmatch(label)) if kind == "dungeon" else label in _FIELDS[kind]
