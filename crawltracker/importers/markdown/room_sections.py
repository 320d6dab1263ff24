"""Finding the rooms in a Markdown key, by whichever convention it follows."""

from bisect import bisect_right
from collections.abc import Callable

from crawltracker.importers.markdown.headings import named_headings, numbered_headings
from crawltracker.importers.markdown.lists import bold_lines, bold_names, callouts, list_items, title_lines
from crawltracker.importers.markdown.room_tables import table_rows
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.tables.in_markdown import NUMBERED, Candidate
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import Outline


def room_sections(outline: Outline, tables: list[Candidate], insist: bool) -> list[RoomSection]:
    """The rooms, or none if the file is no key. With `insist`, the likeliest headings or list will do."""
    table_lines = {line for table in tables if table.doubt <= NUMBERED for line in range(table.start, table.end)}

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

    finders: list[Callable[[Outline], list[RoomSection]]] = [
        numbered_headings,
        callouts,
        bold_lines,
        named_headings,
    ]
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
    rows = {line for table in numbered for line in range(table.start, table.end)}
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
