"""Which paragraphs each room has, and which level it is on."""

import re
from itertools import zip_longest
from typing import NamedTuple

from crawltracker.importers.pdf.keys import keyed_rooms
from crawltracker.importers.pdf.marks import Mark
from crawltracker.importers.pdf.names import named_rooms
from crawltracker.importers.pdf.page import Style
from crawltracker.importers.pdf.paragraphs import Paragraph
from crawltracker.importers.text import titles
from crawltracker.rules import limits

WANDERING = re.compile(r"\bwandering\b|\brandom (?:\w+ )?(?:encounter|monster)|\bencounter table", re.I)
_CHAPTER = re.compile(
    r"(?:appendix|chapter|part \w+\b|conclu|aftermath|epilogue|credits|new (?:monsters|magic)|bestiary|pre-?gen|handout"
    r"|wrapping up|ending the|further adventures|afterword)",
    re.I,
)
_FOR_CHARACTERS = re.compile(r"character|adventure|player|spell|party|\bPCs?\b", re.I)
_SURE = 6  # Keys that are worth this much are taken, whatever else has a name.
_LONGEST = limits.TEXT * 3 // 4  # Markdown's own marks must fit too.


class Extent(NamedTuple):
    mark: Mark
    end: int  # The paragraph after its last.
    level: int | None


def find_rooms(paragraphs: list[Paragraph], body: Style, by_name_too: bool) -> list[Extent]:
    marks, worth = keyed_rooms(paragraphs)
    is_sure = worth > _SURE and marks[0].stress > 1
    if by_name_too and not is_sure:
        named, named_worth = named_rooms(paragraphs)
        marks = named if named_worth > 2 * worth else marks
    if not marks:
        return []
    chapter_styles = {each.style for each in paragraphs[: marks[0].index] if each.is_heading}
    levels = _levels(paragraphs, marks)
    extents = []
    for mark, following in zip_longest(marks, marks[1:]):
        end = _end(paragraphs, mark, following, chapter_styles, body)
        extents.append(Extent(mark, end, levels[mark.index]))
    return extents


def _levels(paragraphs: list[Paragraph], marks: list[Mark]) -> list[int | None]:
    """For each paragraph, the level that the last heading above it named."""
    rooms = {mark.index for mark in marks}
    levels: list[int | None] = []
    level = None
    for index, paragraph in enumerate(paragraphs):
        if paragraph.is_heading and index not in rooms and (named := level_named(paragraph.text)) is not None:
            level = named
        levels.append(level)
    return levels


def level_named(heading: str) -> int | None:
    return None if _FOR_CHARACTERS.search(heading) or WANDERING.search(heading) else titles.level_number(heading)


def _end(paragraphs: list[Paragraph], mark: Mark, following: Mark | None, chapters: set[Style], body: Style) -> int:
    """A room runs to the next, or to a heading that begins something else."""
    own = paragraphs[mark.index]
    stop = following.index if following else len(paragraphs)
    goes_on = bool(following and (not mark.key or following.step_from(mark)))
    length = len(own.text)
    for index in range(mark.index + mark.headings, stop):
        paragraph = paragraphs[index]
        length += len(paragraph.text) + 8 * len(paragraph.spans)
        if length > _LONGEST or WANDERING.match(paragraph.text) or paragraph.page > paragraphs[index - 1].last.page + 2:
            if length > _LONGEST or not goes_on or paragraph.is_heading:
                return index
        elif paragraph.is_heading and _ends_a_room(paragraph, own, goes_on, chapters, body, not mark.key):
            return index
    return stop


def _ends_a_room(
    heading: Paragraph, room: Paragraph, goes_on: bool, chapters: set[Style], body: Style, is_named: bool
) -> bool:
    size, own_size = heading.style.size, room.style.size if room.is_heading else body.size
    if size >= own_size and (_CHAPTER.match(heading.text) or level_named(heading.text) is not None):
        return True
    if heading.style == room.style and room.is_heading:
        is_in_its_box = heading.first.box and heading.first.box == room.first.box
        return not is_in_its_box and (is_named or not goes_on)
    if goes_on:
        return (size > 1.05 * own_size and heading.style in chapters and not heading.first.box) or _is_a_part(heading)
    is_a_sidebar = heading.first.box and heading.page == room.page
    return (size > 1.12 * own_size and not is_a_sidebar) or (size >= own_size and titles.is_chapter(heading.text))


def _is_a_part(heading: Paragraph) -> bool:
    """True of "B. THE LAIR" between numbered rooms."""
    return bool(re.match(r"[A-Z][.:] [A-Z]{2}", heading.text))
