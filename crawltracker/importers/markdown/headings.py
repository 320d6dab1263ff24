"""Rooms that have a heading each, with a number or without."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise, zip_longest

from crawltracker.importers.markdown.section import EXITS_LABEL, RoomSection
from crawltracker.importers.tables.drafts import COMMON_DICE, die_in
from crawltracker.importers.tables.in_markdown import ROLLED
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import Block, Families, Outline, ancestors, families_of
from crawltracker.importers.text.titles import Title

_CREATURE = re.compile(
    r"[\W_]*(?:(?:tiny|small|medium|large|huge|gargantuan) [\w ()]{3,40}, |(?:lawful|neutral|chaotic|unaligned)\b"
    r"|(?:AC|HD|HP|Armou?r Class|Hit Points)[*_:. ]{1,5}\d|\d+ ?HP\b)",
    re.I,
)
_VERSION = re.compile(r"v?\d+\.\d+[a-z]?|v\d+")
_CHANGES = re.compile(r"\b(?:changes|change ?log|versions?|releases?|revisions?|updates|errata|history)\b", re.I)
_DIE_KEYS = {f"d{sides}" for sides in (*COMMON_DICE, 66)}


def _under(heading: Block, title: Title, end: int, outline: Outline) -> RoomSection:
    text = f"{outline.comments_on(heading.start)}\n{outline.text(heading.body, end)}"
    return RoomSection(title, text, heading.start, end, heading.text)


def numbered_headings(outline: Outline) -> list[RoomSection]:
    titled = _with_numbers(outline)
    rooms = _numbered_rooms(titled) if titled else {}
    breaks = [each.start for each in outline.headings if each in rooms or titles.level_number(each.text) is not None]
    breaks.append(len(outline.lines))
    found = []
    for heading, following in zip_longest(rooms, list(rooms)[1:]):
        # A monster's heading between two rooms belongs to the first of them.
        end = following.start if following and following.parent is heading.parent else heading.end
        next_break = breaks[bisect_right(breaks, heading.start)]
        found.append(_under(heading, titled[heading], min(end, next_break), outline))
    return found


def _with_numbers(outline: Outline) -> dict[Block, Title]:
    """Give the headings that begin with a number. "d6" is a die, unless other keys begin with D too."""
    titled = {heading: title for heading in outline.headings if (title := titles.numbered(heading.text))}
    if {title.number.lower() for title in titled.values() if title.number[0] in "dD"} <= _DIE_KEYS:
        titled = {heading: title for heading, title in titled.items() if title.number.lower() not in _DIE_KEYS}
    releases = _releases(titled)
    return {heading: title for heading, title in titled.items() if heading not in releases}


def _releases(titled: dict[Block, Title]) -> set[Block]:
    """Give the headings that number the file's own versions: under "Changes", or counting down like 2.1, 2.0."""
    numbered = [heading for heading, title in titled.items() if not title.worded and _VERSION.fullmatch(title.number)]
    releases = set()
    for parent, family in families_of(numbered).items():
        versions = [[int(part) for part in re.findall(r"\d+", titled[heading].number)] for heading in family]
        counts_down = len(family) > 1 and all(first > second for first, second in pairwise(versions))
        if counts_down or (parent and _CHANGES.search(parent.text)):
            releases.update(family)
    return releases


def _numbered_rooms(titled: dict[Block, Title]) -> dict[Block, None]:
    """Choose the rooms: headings in the commonest style, their numbered neighbours, and those under a level."""
    styles: dict[tuple[int, bool], list[Block]] = defaultdict(list)
    for heading, title in titled.items():
        styles[heading.depth, title.worded].append(heading)

    def weight(style: tuple[int, bool]) -> int:
        announced = sum(bool(each.parent and titles.announces_rooms(each.parent.text)) for each in styles[style])
        return (len(styles[style]) + announced) * (3 if style[1] else 1)

    best = styles[max(styles, key=weight)]
    parents = {heading.parent for heading in best}
    holders = {holder for heading in best for holder in ancestors(heading)}
    rooms: dict[Block, None] = {}
    for heading in titled:
        on_a_level = heading.parent and titles.level_number(heading.parent.text) is not None
        inside = any(holder in rooms for holder in ancestors(heading))
        if (heading.parent in parents or on_a_level) and heading not in holders and not inside:
            rooms[heading] = None
    return rooms


def named_headings(outline: Outline, insist: bool = False) -> list[RoomSection]:
    """Give a room for each heading without a number that is announced as one, lists exits, or is named like one."""
    families = families_of(
        heading
        for heading in outline.headings
        if not (titles.is_chapter(heading.text) or die_in(heading.text) or EXITS_LABEL.match(heading.text))
    )
    stated, guessed = _stated_and_guessed(families, outline)
    largest = sorted(families.values(), key=len)[-1] if insist and families else []
    rooms = set(stated or _without_chapters(_with_cousins(guessed, families)) or largest)
    creatures = {heading for heading in rooms if _is_a_creature(heading, outline)}
    if len(creatures) * 2 < len(rooms):
        rooms -= creatures
    return [
        _under(heading, Title("", heading.text), heading.end, outline)
        for heading in outline.headings
        if heading in rooms and rooms.isdisjoint(ancestors(heading))
    ]


def _stated_and_guessed(families: Families, outline: Outline) -> tuple[list[Block], list[Block]]:
    """Give the headings that the file says are rooms, and those that only sound like rooms."""
    exit_lines = [number for number, line in enumerate(outline.lines) if EXITS_LABEL.match(line)]
    sections = {parent for parent in families if parent and groups_rooms(parent.text) and len(families[parent]) > 1}
    stated: list[Block] = []
    guessed: list[Block] = []
    for parent, family in families.items():
        family = [heading for heading in family if heading not in sections]
        with_exits = _between_those_with_exits(family, exit_lines)
        if parent and parent in sections and (parent.depth > 1 or not with_exits):
            stated += family
        elif with_exits:
            stated += with_exits
        elif not (parent and ROLLED.search(parent.text)) and titles.sound_like_rooms([each.text for each in family]):
            guessed += family
    return stated, guessed


def _between_those_with_exits(family: list[Block], exit_lines: list[int]) -> list[Block]:
    """Give the headings from the first that lists exits to the last, if at least two do."""
    places = [
        place
        for place, heading in enumerate(family)
        if bisect_left(exit_lines, heading.start) < bisect_left(exit_lines, heading.end)
    ]
    return family[places[0] : places[-1] + 1] if len(places) > 1 else []


def _without_chapters(guessed: list[Block]) -> list[Block]:
    """A heading that holds rooms, names a level or lists people is a chapter of the key, and no room itself."""
    holders = {holder for heading in guessed for holder in ancestors(heading)}
    return [each for each in guessed if not (each in holders or _is_a_level(each.text) or titles.is_a_cast(each.text))]


def _is_a_level(heading: str) -> bool:
    return titles.level_number(heading) is not None and not titles.ends_in_a_place(heading)


def _with_cousins(rooms: list[Block], families: Families) -> list[Block]:
    """If "Lower galleries" holds rooms, so does "Upper galleries" beside it, though fewer of its names say so."""
    parents = {room.parent for room in rooms if room.parent}
    grandparents = {parent.parent for parent in parents}
    words = {word for parent in parents for word in re.findall(r"\w{4,}", parent.text.casefold())}
    cousins = [
        heading
        for parent, family in families.items()
        if parent and parent not in parents and parent.parent in grandparents
        if not titles.is_chapter(parent.text) and not ROLLED.search(parent.text) and not titles.is_a_cast(parent.text)
        if words.intersection(re.findall(r"\w{4,}", parent.text.casefold()))
        or any(titles.names_a_place(each.text) for each in (parent, *family))
        for heading in family
    ]
    return rooms + cousins


def _is_a_creature(heading: Block, outline: Outline) -> bool:
    """A monster's or a person's heading is followed at once by an alignment or statistics."""
    first = next((line for line in outline.lines[heading.body : min(heading.body + 3, heading.end)] if line), "")
    return bool(_CREATURE.match(first)) and not titles.names_a_place(heading.text)


def groups_rooms(heading: str) -> bool:
    """Whether a heading is one that rooms stand under, such as "Locations" or "Level 2"."""
    named = titles.announces_rooms(heading) or (
        titles.level_number(heading) is not None
        and len(heading) < 60
        and not re.search("spell|feature|character", heading, re.I)
    )
    return named and not ROLLED.search(heading)
