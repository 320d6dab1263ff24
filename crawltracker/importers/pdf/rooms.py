"""Which paragraphs each room has, and which level it is on."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from crawltracker.importers.pdf.keys import keyed_rooms
from crawltracker.importers.pdf.marks import Mark
from crawltracker.importers.pdf.names import named_rooms
from crawltracker.importers.pdf.page import Style
from crawltracker.importers.pdf.paragraph import Paragraph
from crawltracker.importers.pdf.wording import CHAPTER, STATISTICS, WANDERING, level_named
from crawltracker.importers.text import titles
from crawltracker.rules import limits

_LETTERED = re.compile(r"[A-Z][.:] [A-Z]{2}")  # As "B. THE LAIR" is, between numbered rooms.
_PART_OF_A_ROOM = re.compile(
    r"(?:treasures?|loot|traps?|exits?|monsters?|creatures?|secrets?|developments?|tactics|description|actions|npcs"
    r"|(?:[gd]m )?notes|.* stat(?:s|istics))\W*",
    re.I,
)
_SURE = 6  # Keys that are worth this much are taken, whatever else has a name.
_LONGEST = limits.TEXT * 3 // 4  # Markdown's own marks must fit too.


def find_rooms(paragraphs: list[Paragraph], body: Style) -> list[Mark]:
    """The marks at which rooms begin, each with its `end` and its `level`."""
    marks, worth = keyed_rooms(paragraphs)
    is_sure = worth > _SURE and marks[0].stress > 1
    if not is_sure or len(marks) < 6:  # A few keys may be chapters, with the rooms under them.
        named, named_worth = named_rooms(paragraphs)
        if named_worth > 2 * worth and (not is_sure or named[0].paragraph.is_heading):
            marks = named
    if not marks:
        return []
    marks = [mark for mark, after in zip_longest(marks, marks[1:]) if not _heads_its_parts(mark, after)]
    ends = _Ends(paragraphs, marks, body)
    for mark, after in zip_longest(marks, marks[1:]):
        mark.end = ends.of(mark, after)
    _set_levels(paragraphs, marks)
    return marks


def _heads_its_parts(mark: Mark, following: Mark | None) -> bool:
    """True of a heading "2 Cells" that has no text before "2A"."""
    if not following or mark.rest or following.index > mark.index + mark.headings:
        return False
    return following.number == mark.number and bool(following.letter) and not mark.letter


def _set_levels(paragraphs: list[Paragraph], marks: list[Mark]) -> None:
    """A room is on the level that the last heading above it named."""
    rooms, level = {mark.index: mark for mark in marks}, None
    for index, paragraph in enumerate(paragraphs):
        if index in rooms:
            rooms[index].level = level
        elif paragraph.is_heading and (named := level_named(paragraph.text)) is not None:
            level = named


class _Ends:
    """Tells where a room ends: at the next, or at a heading that begins something else."""

    def __init__(self, paragraphs: list[Paragraph], marks: list[Mark], body: Style) -> None:
        self._paragraphs, self._body = paragraphs, body
        self._chapters = {each.style for each in paragraphs[: marks[0].index] if each.is_heading}
        self._largest = max(paragraphs, key=lambda each: each.style.size)  # A one-page dungeon's title may be anywhere.
        self._wordings = Counter(each.text for each in paragraphs if each.is_heading)
        self._inner = {
            each.style
            for mark, following in pairwise(marks)
            if following.step_from(mark)
            for each in paragraphs[mark.index + mark.headings : following.index]
            if each.is_heading
        }

    def of(self, mark: Mark, following: Mark | None) -> int:
        paragraphs = self._paragraphs
        stop = following.index if following else len(paragraphs)
        goes_on = bool(following and (not mark.key or following.step_from(mark)))
        length = len(mark.rest)
        for index in range(mark.index + mark.headings, stop):
            paragraph = paragraphs[index]
            length += len(paragraph.text) + 8 * len(paragraph.spans)
            is_apart = WANDERING.match(paragraph.text) or paragraph.page > paragraphs[index - 1].last.page + 1
            if length > _LONGEST or (is_apart and not goes_on):
                return index
            is_a_monster = goes_on and index + 1 < stop and STATISTICS.match(paragraphs[index + 1].text)
            if paragraph.is_heading and not is_a_monster and self._is_ended_by(paragraph, mark, goes_on):
                return index
        return stop - 1 if self._heads_the_next(stop - 1, mark) else stop

    def _heads_the_next(self, last: int, mark: Mark) -> bool:
        """A large heading with no text under it belongs to what follows."""
        heading, room = self._paragraphs[last], mark.paragraph
        return last >= mark.index + mark.headings and heading.is_heading and heading.style.size > 1.05 * room.style.size

    def _is_ended_by(self, heading: Paragraph, mark: Mark, goes_on: bool) -> bool:
        room = mark.paragraph
        size, own_size = heading.style.size, room.style.size if room.is_heading else self._body.size
        if size >= own_size and _begins_a_chapter(heading.text, goes_on):
            return True
        if heading.style == room.style and room.is_heading:
            return self._is_a_peer(heading, mark, goes_on)
        if heading.first.box and (goes_on or heading.page == room.page):  # A sidebar.
            return False
        return self._outranks(heading, size / own_size, goes_on)

    def _is_a_peer(self, heading: Paragraph, mark: Mark, goes_on: bool) -> bool:
        """Whether a heading in the room's own style is no part of it."""
        is_in_its_box = heading.first.box and heading.first.box == mark.paragraph.first.box
        is_a_peer = not mark.key or (not goes_on and heading.style not in self._inner)
        is_a_label = self._wordings[heading.text] > 2 or _PART_OF_A_ROOM.fullmatch(heading.text)
        return is_a_peer and not is_in_its_box and not is_a_label

    def _outranks(self, heading: Paragraph, scale: float, goes_on: bool) -> bool:
        """Judge it by its size beside the room's heading, and by where else its style is used."""
        is_a_chapter, is_new = heading.style in self._chapters, heading.style not in self._inner
        if goes_on:
            return scale > 1.05 and (is_a_chapter or (scale > 1.5 and heading is self._largest))
        if scale > 1.08:
            return is_a_chapter or is_new
        return scale >= 1 and is_a_chapter and is_new and not _PART_OF_A_ROOM.fullmatch(heading.text)


def _begins_a_chapter(heading: str, between_rooms: bool) -> bool:
    if CHAPTER.match(heading) or _LETTERED.match(heading) or level_named(heading) is not None:
        return not (between_rooms and re.match("(?i)rumo|background|handout|aftermath", heading))
    return not between_rooms and titles.is_chapter(heading) and not _PART_OF_A_ROOM.fullmatch(heading)
