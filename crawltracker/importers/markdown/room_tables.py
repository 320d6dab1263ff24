"""Rooms that are the rows of a table or a sheet, under a header such as `Room, Name, Description, Exits`."""

import re

from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.tables.drafts import die_in
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import Outline, plain
from crawltracker.importers.text.titles import Title

_ROOM = re.compile(r"(?:room|area)(?: ?(?:#|no\.?|number|id|key|name))?", re.I)
_NUMBER = re.compile(r"#|no\.?|num(?:ber)?|id|key", re.I)
_NAME = re.compile(r"name|title", re.I)
_TEXT = re.compile(r"descriptions?|details|text|contents?|notes?", re.I)
_EXITS = re.compile(r"exits?|connections?|connects to|leads to", re.I)
_AS_A_FRACTION = re.compile(r"\d{1,5}(?:\.0{1,9}|(?:\.\d{1,9})?E\+0\d)")  # As a spreadsheet may write 1.
_UNIT = re.compile(r"\([^()]{1,12}\)|\[[^\[\]]{1,12}\]|ft\.?|feet|m|sq(?:uares)?|gp|xp|units?|text|no\.?|[#%-]|", re.I)
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.I)
_LEVEL = re.compile(r"level|floor", re.I)


def table_rows(outline: Outline) -> list[RoomSection]:
    found = []
    for block in outline.blocks:
        if block.rows and "|" in outline.lines[block.start] and not (block.parent and die_in(block.parent.text)):
            for line, section in enumerate(rooms_in_rows(block.rows), block.start + 2):
                section.start, section.end = line if line > block.start + 2 else block.start, line + 1
                found.append(section)
    return found


def rooms_in_rows(rows: list[list[str]]) -> list[RoomSection]:
    """Give a room for each row, if the header names rooms and their contents, and no die. A title may come first."""
    for index, row in enumerate(rows[:4]):
        header = [plain(cell[:100]) for cell in row]
        is_described = any(_TEXT.fullmatch(label) or _EXITS.fullmatch(label) for label in header)
        is_rolled = any(die_in(label) or label.casefold() == "roll" for label in header)
        if is_described and any(map(_ROOM.fullmatch, header)) and not is_rolled:
            return _rooms(header, [each for each in rows[index + 1 :] if any(map(str.isalnum, "".join(each)))])
    return []


def _rooms(header: list[str], rows: list[list[str]]) -> list[RoomSection]:
    """Make a room of each row, except a row of units below the header and a row of totals at the foot."""
    if len(rows) > 1 and all(_UNIT.fullmatch(cell) for cell in rows[0]):
        rows = rows[1:]
    if len(rows) > 1 and _TOTAL.fullmatch(next(filter(None, rows[-1]))):
        rows = rows[:-1]
    return [_room(header, row) for row in rows]


def _room(header: list[str], row: list[str]) -> RoomSection:
    number, name, level = "", "", None
    paragraphs = []
    # The description comes first wherever its column is, since the first paragraph is what gets shared.
    for label, cell in sorted(zip(header, row, strict=False), key=lambda pair: not _TEXT.fullmatch(pair[0])):
        if _AS_A_FRACTION.fullmatch(cell) and float(cell).is_integer():
            cell = str(int(float(cell)))
        if not cell.strip(" -–—"):
            continue
        if _ROOM.fullmatch(label) or _NUMBER.fullmatch(label) or _NAME.fullmatch(label):
            title = titles.numbered(plain(cell)) if not number else None
            number, name = (title.number, name or title.name) if title else (number, name or plain(cell))
        elif _LEVEL.fullmatch(label) and (named := titles.level_number(f"level {cell}")) is not None:
            level = named
        else:
            text = re.sub(r"(?i)<br ?/?>", "\n", cell)
            paragraphs.append(text if _TEXT.fullmatch(label) or not label else f"**{label}:** {text}")
    return RoomSection(Title(number, name, worded=True), "\n\n".join(paragraphs), label=name, level=level)
