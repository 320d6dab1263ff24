"""Reading a Markdown file or a spreadsheet, which may hold tables, or rooms in any of several conventions, or both."""

from bisect import bisect_right

from crawltracker.importers.markdown.dungeon import Key
from crawltracker.importers.markdown.headings import named_headings, numbered_headings
from crawltracker.importers.markdown.lists import (
    bold_lines,
    bold_names,
    callouts,
    list_items,
    rooms_in_rows,
    table_rows,
    title_lines,
)
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.source import Source
from crawltracker.importers.tables import in_markdown
from crawltracker.importers.tables.grids import drafts
from crawltracker.importers.tables.headers import Cells
from crawltracker.importers.tables.in_markdown import Candidate
from crawltracker.importers.tables.spreadsheets import sheet
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import Outline
from crawltracker.rules.prep import Prep
from crawltracker.rules.refusal import Refusal


def read_markdown(source: Source) -> Prep | Key:
    """Read a text as a key if it has rooms, and otherwise as random tables."""
    outline = Outline(source.prose)
    found = in_markdown.candidates(outline, source.stem)
    rooms = [] if source.wanted == "tables" else room_sections(outline, found, insist=source.wanted == "rooms")
    if rooms:
        return key_in(source, outline, rooms, found, Prep(form="Markdown key"))
    chosen = in_markdown.chosen(found, outline, in_markdown.LINES, source.wanted == "tables", source.report)
    source.tables.add(chosen, source.stem)
    return Prep(form="Markdown or text tables")


def key_in(source: Source, outline: Outline, rooms: list[RoomSection], tables: list[Candidate], rest: Prep) -> Key:
    """The key that these rooms of the outline make. The tables that state their die are added to the source's."""
    starts = {room.start for room in rooms}
    others = [table for table in tables if table.block.start not in starts]
    source.tables.add(in_markdown.chosen(others, outline, in_markdown.STATED, False, source.report), source.stem)
    begins_with_a_room = bool(outline.headings) and outline.headings[0].start in starts
    title = outline.setting("title", "name") if begins_with_a_room else outline.title
    return Key(title or source.stem, rooms, rest, outline, rooms_are_inside=True)


def _cells(source: Source) -> list[Cells]:
    return sheet(source.prose, named_as_one=source.suffix in (".csv", ".tsv"))


def is_sheet(source: Source) -> bool:
    """Whether the file is a spreadsheet. If only rooms are wanted, it must be a sheet of rooms."""
    cells = _cells(source)
    return bool(rooms_in_rows(cells) if source.wanted == "rooms" else cells)


def read_sheet(source: Source) -> Prep | Key:
    """Read a spreadsheet as a key if its header names rooms, and otherwise as random tables."""
    cells = _cells(source)
    if source.wanted != "tables" and (rooms := rooms_in_rows(cells)):
        return Key(source.stem, rooms, Prep(form="CSV key"))
    found = drafts(cells, source.stem, headed=False)
    if all(len(draft.rows) < 2 and not any(faces for faces, _ in draft.rows) for draft in found):
        raise Refusal("It has no rows below its header.")
    for draft in found:
        draft.name = in_markdown.tidy_name(draft.name) or source.stem
    source.tables.add(found, source.stem)
    return Prep(form="CSV")


def room_sections(outline: Outline, tables: list[Candidate], insist: bool) -> list[RoomSection]:
    """The rooms, or none if the file is no key. With `insist`, the likeliest headings or list will do."""
    table_lines = {line for table in tables if table.doubt <= in_markdown.NUMBERED for line in table.lines}

    def table_share(section: RoomSection) -> float:
        lines = table_lines.intersection(range(section.start, section.end))
        return sum(len(outline.lines[line]) for line in lines) / (len(section.text) + 1)

    def credible(found: list[RoomSection]) -> bool:
        """Whether these are rooms. Numbered headings that each hold a table are chapters in a book of tables."""
        if insist or not found or all(section.title.worded for section in found):
            return bool(found)
        allowed = 0.5 if titles.sound_like_rooms([section.title.name for section in found]) else 0
        holding = sum(table_share(section) > allowed for section in found)
        chapters = sum(titles.is_chapter(section.title.name) for section in found)
        return len(found) > 1 and (holding + chapters) * 2 <= len(found)

    finders = numbered_headings, callouts, bold_lines, named_headings
    found = next(filter(credible, (find(outline) for find in finders)), None) or list_items(outline, insist=False)
    found = found or table_rows(outline) or title_lines(outline, insist)
    if not found and not table_lines:
        found = _unless_captions(bold_names(outline), outline, tables)
    if not found and insist:
        found = list_items(outline, insist=True) or named_headings(outline, insist=True)
    _set_levels(found, outline)
    return found


def _unless_captions(found: list[RoomSection], outline: Outline, tables: list[Candidate]) -> list[RoomSection]:
    """Bold names that each stand above nothing but numbered rows are the captions of tables, and no rooms."""
    numbered = [table for table in tables if all(faces for faces, _ in table.draft.rows)]
    rows = {line for table in numbered for line in table.lines}
    text = {line for room in found for line in range(room.start + 1, room.end) if outline.lines[line].strip()}
    return [] if text and text <= rows else found


def _set_levels(found: list[RoomSection], outline: Outline) -> None:
    """A room is on the level that the last heading before it named, at whatever depth."""
    rooms = {section.start for section in found}
    levels = [(each.start, titles.level_number(each.text)) for each in outline.headings if each.start not in rooms]
    levels = [(start, level) for start, level in levels if level is not None]
    for section in found:
        if index := bisect_right(levels, section.start, key=lambda level: level[0]):
            section.level = levels[index - 1][1]
