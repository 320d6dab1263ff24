"""Reading a Markdown file or a spreadsheet, either of which may hold rooms, tables or both."""

from crawltracker.importers.markdown.dungeon import Key
from crawltracker.importers.markdown.room_sections import room_sections
from crawltracker.importers.markdown.room_tables import rooms_in_rows
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.source import Source
from crawltracker.importers.tables import in_markdown
from crawltracker.importers.tables.grids import drafts
from crawltracker.importers.tables.headers import Cells
from crawltracker.importers.tables.spreadsheets import sheet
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


def key_in(
    source: Source, outline: Outline, rooms: list[RoomSection], tables: list[in_markdown.Candidate], rest: Prep
) -> Key:
    """The key that these rooms of the outline make. The tables that state their die are added to the source's."""
    starts = {room.start for room in rooms}
    others = [table for table in tables if table.start not in starts]
    source.tables.add(in_markdown.chosen(others, outline, in_markdown.STATED, False, source.report), source.stem)
    begins_with_a_room = bool(outline.headings) and outline.headings[0].start in starts
    title = outline.setting("title", "name") if begins_with_a_room else outline.title
    return Key(title or source.stem, rooms, rest, outline, rooms_are_inside=True)


def _cells(source: Source) -> list[Cells]:
    return sheet(source.prose, named_as_one=source.suffix in (".csv", ".tsv")) or []


def is_sheet(source: Source) -> bool:
    """Whether the file is a spreadsheet. If only rooms are wanted, it must be a sheet of rooms."""
    cells = _cells(source)
    return bool(rooms_in_rows(cells) if source.wanted == "rooms" else cells)


def read_sheet(source: Source) -> Prep | Key:
    """Read a spreadsheet as a key if its header names rooms, and otherwise as random tables."""
    cells = _cells(source)
    if source.wanted != "tables" and (rooms := rooms_in_rows(cells)):
        return Key(source.stem, rooms, Prep(form="CSV key"))
    found = [draft for draft, _ in drafts(cells, source.stem, headed=False)]
    if all(len(draft.rows) < 2 and not any(faces for faces, _ in draft.rows) for draft in found):
        raise Refusal("It has no rows below its header.")
    for draft in found:
        draft.name = in_markdown.tidy_name(draft.name) or source.stem
    source.tables.add(found, source.stem)
    return Prep(form="CSV")
