"""Rooms that have names and no keys: the headings of one style, in one chapter, that sound like places."""

import re
from collections import defaultdict
from itertools import takewhile

from crawltracker.importers.pdf.cells import BULLET
from crawltracker.importers.pdf.keys import LISTED, STATISTICS
from crawltracker.importers.pdf.marks import Mark
from crawltracker.importers.pdf.page import Style
from crawltracker.importers.pdf.paragraph import Paragraph
from crawltracker.importers.pdf.places import is_a_place, level_named
from crawltracker.importers.tables.drafts import die_in
from crawltracker.importers.text import titles

_FABRIC = re.compile(
    r"\b(room|chamber|door|doorway|wall|floor|ceiling|roof|corridor|passage|tunnel|stair|archway|cave|cavern|hall|exit"
    r"|north|south|east|west|alcove|pillar|statue|chest|here)s?\b",
    re.I,
)
_NO_ROOM = re.compile(
    r"\b(?:stats|statistics|tables?|synopsis|history|setup|preparation|rewards?|epilogue|prologue|wrap\w*|running"
    r"|ending|developments?|tactics|features|scaling|about|thanks|acknowledg\w+|copyright|handouts?|worksheet)\b"
    r"|^(?:treasure|loot|traps?|exits?|monsters?|creatures?|secrets?|doors|walls|light|description|actions)$",
    re.I,
)


def named_rooms(paragraphs: list[Paragraph]) -> tuple[list[Mark], float]:
    """The rooms in the book's order, and how much they look like a dungeon's."""
    chapters: dict[tuple[Style, bool], list[list[Mark]]] = defaultdict(lambda: [[]])
    announced: set[Mark] = set()
    heading = ""
    for index, paragraph in enumerate(paragraphs):
        if mark := _named(paragraphs, index):
            families = chapters[paragraph.style, paragraph.is_heading]
            if not families[-1] and (titles.announces_rooms(heading) or _is_a_level(heading)):
                announced.add(mark)
            families[-1].append(mark)
        if paragraph.is_heading:
            heading = paragraph.text
            for (style, _), families in chapters.items():
                if families[-1] and _begins_a_chapter(paragraph, style):
                    families.append([])
    best: tuple[list[Mark], float] = [], 0
    for (_, is_heading), families in chapters.items():
        rooms = _rooms_of([_at_the_top_of_boxes(each, paragraphs) for each in families], announced, paragraphs)
        names = {mark.name.casefold() for mark in rooms}
        worth = (0.7 * len(names) + sum(map(is_a_place, names))) * (2 if is_heading else 1.2)
        if len(names) > 1 and len(names) * 3 > len(rooms) * 2 and worth > best[1]:
            best = rooms, worth
    return best


def _begins_a_chapter(heading: Paragraph, style: Style) -> bool:
    return heading.style.size > 1.05 * style.size and not heading.first.box and not die_in(heading.text)


def _named(paragraphs: list[Paragraph], index: int) -> Mark | None:
    paragraph = paragraphs[index]
    bullet = BULLET.match(paragraph.text)
    start = bullet.end() if bullet else 0
    name = (paragraph.text if paragraph.is_heading else paragraph.lead)[start:].strip(" .:–—-")
    rest = "" if paragraph.is_heading else paragraph.text[len(paragraph.lead) :].lstrip(" .:–—-")
    if not 2 < len(name) < 60 or not name[0].isupper() or len(paragraph.cells) > 2:
        return None
    following = paragraphs[index + 1] if index + 1 < len(paragraphs) else None
    is_empty = not following or (following.is_heading and following.style == paragraph.style)
    if paragraph.is_heading and is_empty and not (following and _tops_a_box(paragraphs, index)):
        return None
    if not paragraph.is_heading and not re.match(r"[.:]| ?[–—-] ?| [A-Z(]", paragraph.text[start + len(name) :]):
        return None
    if STATISTICS.match(rest or (following.text if following else "")):
        return None
    return Mark(index, name, rest, stress=2)


def _at_the_top_of_boxes(family: list[Mark], paragraphs: list[Paragraph]) -> list[Mark]:
    """Where each room has a box, the further headings in a box are parts of its room."""
    tops = [mark for mark in family if _tops_a_box(paragraphs, mark.index)]
    return tops if len(tops) * 2 > len(family) else family


def _tops_a_box(paragraphs: list[Paragraph], index: int) -> bool:
    return paragraphs[index].first.box not in (0, paragraphs[index - 1].first.box)


def _is_a_level(heading: str) -> bool:
    return level_named(heading) is not None and not titles.ends_in_a_place(heading)


def _is_no_room(name: str) -> bool:
    is_a_chapter = titles.is_chapter(name) or titles.is_a_cast(name) or titles.announces_rooms(name)
    return bool(is_a_chapter or _is_a_level(name) or _NO_ROOM.search(name) or LISTED.search(name) or die_in(name))


def _rooms_of(families: list[list[Mark]], announced: set[Mark], paragraphs: list[Paragraph]) -> list[Mark]:
    rooms: list[Mark] = []
    for family in families:
        is_announced = bool(family) and family[0] in announced
        kept = [mark for mark in family if not _is_no_room(mark.name)]
        places = [mark for mark in kept if is_a_place(mark.name)]
        if len(places) * 2 < len(kept):  # Fanciful names are rooms too if their text is about walls and doors.
            described = [mark for mark in kept if mark in places or _describes_a_room(mark, paragraphs)]
            places = described if len(described) > max(2, len(kept) / 2) else places
        if not is_announced:
            kept = _around_places(family, places, paragraphs)
        if (is_announced and len(kept) > 1 and (places or paragraphs[kept[0].index].is_heading)) or (
            len(places) > 1 and len(places) * 3 >= len(kept)
        ):
            rooms += kept
    return _without_copies(rooms, paragraphs)


def _describes_a_room(mark: Mark, paragraphs: list[Paragraph]) -> bool:
    below = takewhile(
        lambda each: each.style != paragraphs[mark.index].style, paragraphs[mark.index + 1 : mark.index + 5]
    )
    text = " ".join([mark.rest, *(each.text for each in below)])
    return len({word.lower() for word in _FABRIC.findall(text[:600])}) > 1


def _around_places(family: list[Mark], places: list[Mark], paragraphs: list[Paragraph]) -> list[Mark]:
    """From the first place to the last, and on to the next chapter."""
    if not places:
        return []
    start, end = family.index(places[0]), family.index(places[-1]) + 1
    while end < len(family) and not _is_no_room(family[end].name):
        end += 1
    while start and not _is_no_room(family[start - 1].name) and _describes_a_room(family[start - 1], paragraphs):
        start -= 1
    return [mark for mark in family[start:end] if not _is_no_room(mark.name)]


def _without_copies(rooms: list[Mark], paragraphs: list[Paragraph]) -> list[Mark]:
    """A room that is printed twice with the same words is one room."""
    firsts: dict[tuple[str, str], Mark] = {}
    for mark in rooms:
        firsts.setdefault((mark.name, mark.rest or paragraphs[mark.index + 1].text), mark)
    return list(firsts.values())
