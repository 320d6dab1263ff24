"""Rooms that have names and no keys: the headings of one style, in one chapter, that sound like places."""

import re
from collections import Counter, defaultdict
from itertools import chain, takewhile
from typing import NamedTuple

from crawltracker.importers.pdf.marks import Mark
from crawltracker.importers.pdf.page import Style
from crawltracker.importers.pdf.paragraph import TITLE_ALONE, Paragraph
from crawltracker.importers.pdf.wording import BULLET, LISTED, STATISTICS, is_a_place, level_named
from crawltracker.importers.tables.drafts import die_in
from crawltracker.importers.text import titles

_AFTER_A_NAME = re.compile(r"$|[.:]| ?[–—-]| [A-Z(\d]")
_CAST = re.compile(r"\b(?:npcs|dramatis|stat blocks|treasure|artifacts|artefacts|relics|hooks)$", re.I)
_FABRIC = re.compile(
    r"\b(room|chamber|door|doorway|wall|floor|ceiling|roof|corridor|passage|tunnel|stair|archway|cave|cavern|hall|exit"
    r"|north|south|east|west|alcove|pillar|statue|chest|here)s?\b",
    re.I,
)
_NO_ROOM = re.compile(
    r"\b(?:stats|statistics|tables?|synopsis|history|setup|preparation|rewards?|epilogue|prologue|wrap\w*|running"
    r"|ending|developments?|tactics|features|scaling|about|thanks|acknowledg\w+|copyright|handouts?|worksheet)\b"
    r"|^(?:treasure|loot|traps?|exits?|monsters?|creatures?|secrets?|doors|walls|light|description|actions)$"
    r"|^(?:the )?(?:situation|premise|story(?: so far)?|encounters|events|factions|inhabitants|getting \w+)$",
    re.I,
)


def named_rooms(paragraphs: list[Paragraph]) -> tuple[list[Mark], float]:
    """The rooms in the book's order, and how much they look like a dungeon's."""
    best: tuple[list[Mark], float] = [], 0
    for (_, is_heading), families in _families(paragraphs).items():
        rooms = _rooms_in(families, paragraphs, is_heading)
        names = {mark.name.casefold() for mark in rooms}
        worth = (0.7 * len(names) + sum(map(is_a_place, names))) * (2 if is_heading else 1.2)
        if len(names) > 1 and len(names) * 3 > len(rooms) * 2 and worth > best[1]:
            best = rooms, worth
    return best


class _Family(NamedTuple):
    """The names in one style that one chapter has."""

    marks: list[Mark]
    heading: str  # The one above them.


def _families(paragraphs: list[Paragraph]) -> dict[tuple[Style, bool], list[_Family]]:
    """By style, and by whether the names are headings or run in."""
    found: dict[tuple[Style, bool], list[_Family]] = defaultdict(list)
    current: dict[tuple[Style, bool], _Family] = {}
    heading = ""
    for index, paragraph in enumerate(paragraphs):
        if mark := _named(paragraphs, index):
            look = paragraph.style, paragraph.is_heading
            if look not in current:
                current[look] = _Family([], heading)
                found[look].append(current[look])
            current[look].marks.append(mark)
        if paragraph.is_heading:
            heading = paragraph.text
            current = {look: each for look, each in current.items() if not _begins_a_chapter(paragraph, look[0])}
    return found


def _begins_a_chapter(heading: Paragraph, style: Style) -> bool:
    return heading.style.size > 1.05 * style.size and not heading.first.box and not die_in(heading.text)


def _named(paragraphs: list[Paragraph], index: int) -> Mark | None:
    paragraph = paragraphs[index]
    lead = paragraph.text if paragraph.is_heading or TITLE_ALONE.fullmatch(paragraph.text) else paragraph.lead
    bullet = BULLET.match(lead)
    name, rest = lead[bullet.end() if bullet else 0 :].strip(" .:–—-"), paragraph.text[len(lead.rstrip(" .:–—-")) :]
    if not 2 < len(name) < 60 or not name[0].isupper() or len(paragraph.cells) > 2 or not _AFTER_A_NAME.match(rest):
        return None
    rest = rest.lstrip(" .:–—-")
    text = rest or _text_under(paragraphs, index)
    return Mark(paragraph, index, name, rest, stress=2) if text and not STATISTICS.match(text) else None


def _text_under(paragraphs: list[Paragraph], index: int) -> str:
    """A heading has none if another of its kind comes next, unless that is inside its box."""
    if index + 1 == len(paragraphs):
        return ""
    below = paragraphs[index + 1]
    is_a_title = below.is_heading or TITLE_ALONE.fullmatch(below.text)
    is_its_peer = is_a_title and below.style == paragraphs[index].style and not _tops_a_box(paragraphs, index)
    return "" if is_its_peer else below.text


def _tops_a_box(paragraphs: list[Paragraph], index: int) -> bool:
    return paragraphs[index].first.box not in (0, paragraphs[index - 1].first.box)


def _is_a_level(heading: str) -> bool:
    return level_named(heading) is not None and not titles.ends_in_a_place(heading)


def _is_no_room(name: str) -> bool:
    is_a_chapter = titles.is_chapter(name) or titles.is_a_cast(name) or titles.announces_rooms(name)
    return bool(is_a_chapter or _is_a_level(name) or _NO_ROOM.search(name) or LISTED.search(name) or die_in(name))


def _rooms_in(families: list[_Family], paragraphs: list[Paragraph], are_headings: bool) -> list[Mark]:
    """If one chapter's headings are rooms, so are another's in the same style once one of them names a place."""
    families = [each for each in families if not titles.is_a_cast(each.heading) and not _CAST.search(each.heading)]
    found = [_rooms_of(family, paragraphs) for family in families]
    if are_headings and any(found):
        found = [rooms or _cousins(family) for family, rooms in zip(families, found, strict=True)]
    firsts: dict[tuple[str, str], Mark] = {}
    for mark in chain(*found):  # A room that is printed twice with the same words is one room.
        firsts.setdefault((mark.name, mark.rest or paragraphs[mark.index + 1].text), mark)
    return list(firsts.values())


def _cousins(family: _Family) -> list[Mark]:
    names = [mark.name for mark in family.marks]
    are_rooms = 1 < len(names) <= 3 * sum(map(is_a_place, names)) and not any(map(_is_no_room, names))
    return family.marks if are_rooms else []


def _rooms_of(family: _Family, paragraphs: list[Paragraph]) -> list[Mark]:
    counts = Counter(mark.name for mark in family.marks)  # A label such as "Exits" comes in every room.
    marks = [mark for mark in family.marks if counts[mark.name] < 3 or is_a_place(mark.name)]
    tops = [mark for mark in marks if _tops_a_box(paragraphs, mark.index)]
    if len(tops) * 2 > len(marks):  # Where each room has a box, the further headings in a box are parts of its room.
        marks = tops
    kept = [mark for mark in marks if not _is_no_room(mark.name)]
    places = _places_among(kept, paragraphs)
    is_announced = titles.announces_rooms(family.heading) or _is_a_level(family.heading)
    if is_announced and len(kept) > 1 and (places or kept[0].paragraph.is_heading):
        return kept
    kept = _around_places(marks, places, paragraphs)
    return kept if len(places) > 1 and len(places) * 3 >= len(kept) else []


def _places_among(marks: list[Mark], paragraphs: list[Paragraph]) -> list[Mark]:
    """Fanciful names are places too, if most of their texts are about walls and doors."""
    places = [mark for mark in marks if is_a_place(mark.name)]
    if len(places) * 2 >= len(marks):
        return places
    described = [mark for mark in marks if is_a_place(mark.name) or _describes_a_room(mark, paragraphs)]
    return described if len(described) > max(2, len(marks) / 2) else places


def _describes_a_room(mark: Mark, paragraphs: list[Paragraph]) -> bool:
    below = takewhile(lambda each: each.style != mark.paragraph.style, paragraphs[mark.index + 1 : mark.index + 5])
    text = " ".join([mark.rest, *(each.text for each in below)])
    return len({word.lower() for word in _FABRIC.findall(text[:600])}) > 1


def _around_places(family: list[Mark], places: list[Mark], paragraphs: list[Paragraph]) -> list[Mark]:
    """From the first place to the last, and on to the next chapter."""
    if not places:
        return []
    start, end = family.index(places[0]), family.index(places[-1]) + 1
    # Where chapters have the same style as rooms, only its text can show that a further heading is a room.
    is_mixed = start > 0 and not _tops_a_box(paragraphs, places[0].index)
    while end < len(family) and not _is_no_room(family[end].name):
        if is_mixed and not _describes_a_room(family[end], paragraphs):
            break
        end += 1
    while start and not _is_no_room(family[start - 1].name) and _describes_a_room(family[start - 1], paragraphs):
        start -= 1
    return [mark for mark in family[start:end] if not _is_no_room(mark.name)]
