"""From the rooms found in Markdown to a dungeon: keys, levels, the entrance, and the text around the rooms."""

import re
from collections import Counter
from itertools import count, pairwise
from typing import NamedTuple

from crawltracker.importers.markdown.exits import connected
from crawltracker.importers.markdown.secrets import labelled_secrets
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.report import ImportReport
from crawltracker.importers.text.outline import Outline, slug
from crawltracker.rules import limits
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.prep import DungeonPrep, Prep
from crawltracker.rules.record import replace
from crawltracker.rules.text import clean, one_line

_EMPTY_LINE = re.compile(r"^[-*+] *(?:\n|\Z)", re.M)
_LAST_RULE = re.compile(r"\n(?:-{3,9}|\*{3,9})\Z")
_WAY_IN = re.compile(r"\bentr(?:ance|y|yway)\b", re.I)


class Key(NamedTuple):
    """A dungeon's rooms as they were found in a file, before their exits and secrets are read."""

    name: str
    sections: list[RoomSection]
    rest: Prep  # The file's form, and what it holds besides the dungeon.
    around: Outline | None = None  # Gives the dungeon's description and its flowcharts.
    rooms_are_inside: bool = False  # The rooms are parts of `around`, and not files of their own.


def keyed(key: Key, sections: list[RoomSection], report: ImportReport) -> DungeonPrep:
    """The dungeon that a key describes. `sections` are its rooms, after any repairs."""
    name, found, _, around, inside = key
    around = around or Outline("")
    limits.at_most(limits.ROOMS, len(sections), "rooms in a dungeon")
    levels = _levels(sections)
    way_in = next((section for section in sections if _WAY_IN.search(section.title.name)), sections[0])
    rooms = [
        Room(
            key=room_key,
            name=one_line(section.title.name),
            description=_tidy(section),
            level=level,
            page=section.page,
            entrance=section is way_in,
            unnumbered=not section.title.number,
        )
        for section, room_key, level in zip(sections, _keys(sections, levels, report), levels, strict=True)
    ]
    charts = [around.text(each.start + 1, each.end) for each in around.blocks if each.text == "mermaid"]
    rooms = connected(sections, rooms, charts, report)
    names = {slug(room.name) for room in rooms}
    rooms = [replace(room, secrets=labelled_secrets(room, names)) for room in rooms]
    for room in rooms if len(rooms) > 1 else ():
        if not room.exits:
            report.add("The text gives no exits for these rooms, so trace the map or add them in play", room.key)
    if inside:
        _report_swallowed(around, found, report)
    description = _chapters(around, found if inside else [], name, report)
    return DungeonPrep(name=name, description=description, rooms=tuple(rooms))


def _report_swallowed(outline: Outline, sections: list[RoomSection], report: ImportReport) -> None:
    """Report each heading that is inside a room but as large as the room's own, since it may be a room too."""
    by_start = {section.start: section for section in sections}
    room, depth = None, 0
    for heading in outline.headings:
        if heading.start in by_start:
            room, depth = by_start[heading.start], heading.depth
        elif room and heading.start < room.end and heading.depth <= depth:
            report.add("Headings without a room number are in the text of the room above", heading.text)


def _tidy(section: RoomSection) -> str:
    """Its text without the empty bullets of a template, or the rule that parts one room from the next."""
    limits.at_most(limits.TEXT, len(section.text), f"characters in a text, and room {section.handle} has more")
    text = re.sub(r"(?m)(?<=\S) $", "", section.text)  # Two spaces there are a line break, and one is nothing.
    return clean(_LAST_RULE.sub("", _EMPTY_LINE.sub("", text).strip()))


def _levels(sections: list[RoomSection]) -> list[int]:
    """The level that the file names, or else a new one wherever the numbers start again."""
    levels: list[int] = []
    level, deepest, named = 1, 1, None
    first = before = sections[0].title.number.casefold()
    for section in sections:
        number = section.title.number.casefold()
        if section.level is not None and section.level != named:
            level, named, first = section.level, section.level, number
        elif number and before != number and (number == first or (number == "1" and first != "0")):
            level, first = deepest + 1, number
        deepest, before = max(deepest, level), number
        levels.append(level)
    return levels


def _keys(sections: list[RoomSection], levels: list[int], report: ImportReport) -> list[str]:
    """The file's numbers. A level that repeats an earlier one's puts its own number first, as in `2-1`."""
    home: dict[str, int] = {}
    numbers = [section.title.number for section in sections]
    repeating = {
        level
        for number, level in zip(numbers, levels, strict=True)
        if number and home.setdefault(number.casefold(), level) != level
    }
    wanted = [
        f"{level}-{number}" if number and level in repeating else number
        for number, level in zip(numbers, levels, strict=True)
    ]
    stated = {key.casefold() for key in wanted}
    spare = (key for key in map(str, count(1)) if key not in stated)
    seen: Counter[str] = Counter()
    keys = []
    for key in wanted:
        seen[key.casefold()] += 1
        if key and seen[key.casefold()] > 1:
            key = f"{key}~{seen[key.casefold()]}"
        keys.append(key or next(spare))
    if repeating:
        report.add("Numbers start again on each level, so later keys begin with the level, as in 2-1")
    if not all(wanted):
        report.add("Rooms without a number are numbered in order")
    return keys


def _chapters(outline: Outline, sections: list[RoomSection], name: str, report: ImportReport) -> str:
    """The text that is in no room. If it is too long for one description, what is nearest the rooms is kept."""
    in_rooms = {line for section in sections for line in range(section.start, section.end)}
    headings = {heading.start: heading for heading in outline.headings}
    edges = {edge for section in sections for edge in (section.start, section.end)}
    cuts = sorted({0, len(outline.lines), *headings, *edges})
    anchor = sections[0].start if sections else 0
    kept: dict[int, str] = {}
    room_left = limits.DESCRIPTION
    for start, end in sorted(pairwise(cuts), key=lambda cut: abs(cut[0] - anchor)):
        heading = headings.get(start)
        if start in in_rooms or not outline.text(heading.body if heading else start, end).strip():
            continue
        is_title = heading and heading.text == name
        text = outline.text(heading.body if heading and is_title else start, end).strip().expandtabs(4)
        if len(text) + 2 > room_left:
            place = heading.text if heading else text
            report.add("Text that is in no room and too long for the description was left out", place)
            continue
        kept[start] = text
        room_left -= len(text) + 2
        if heading and not is_title:
            report.add("Sections that are not rooms are in the dungeon's description", heading.text)
    return clean("\n\n".join(kept[start] for start in sorted(kept)), limits.DESCRIPTION)
