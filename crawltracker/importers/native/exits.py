"""The `- Exit:` lines of our own Markdown form.

An exit that is written in one room only is given its other side, unless it is marked as one-way. Where two rooms have
several passages, `2 #3` says which one a line is about. Lines without such a number are paired by direction and kind.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from crawltracker.importers.native import writing
from crawltracker.importers.native.sections import Field, Section
from crawltracker.importers.passages import facing
from crawltracker.importers.report import ImportReport
from crawltracker.rules.dungeon.rooms import HINDRANCE, Exit, direction_named, room_beyond
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import either
from crawltracker.rules.text import clean

_UNNUMBERED = 0


class _Line:
    """One `- Exit:` line. Its exit gets a number once the other room's lines are known."""

    def __init__(self, key: str, way: Exit, is_one_way: bool) -> None:
        self.key, self.way, self.is_one_way = key, way, is_one_way


def read(sections: Sequence[Section], keys: dict[str, str], report: ImportReport) -> dict[str, list[Exit]]:
    """Each room's exits. `keys` gives each room's key by its lower case."""
    lines: dict[tuple[str, Exit | str], _Line] = {}
    for section in sections:
        for written in (each for each in section.fields if each.label == "exit"):
            line = _line(section.key, written, keys)
            if not line or lines.setdefault(_identity(line), line) is not line:
                where = f"line {written.line}: {written.raw}"
                report.add("Skipped exits that are repeated or lead to no other room", where)
    between: dict[frozenset[str], list[_Line]] = defaultdict(list)
    for line in lines.values():
        between[frozenset((line.key, room_beyond(line.way.name)))].append(line)
    for passages in between.values():
        _give_numbers(passages)
    exits: dict[str, dict[str, Exit]] = {section.key: {} for section in sections}
    for line in lines.values():
        exits[line.key][line.way.name] = line.way
    for line in lines.values():
        if line.way.to and not line.is_one_way:
            back = line.way.seen_from_beyond(line.key)
            exits[line.way.to].setdefault(back.name, back)
    return {key: list(ways.values()) for key, ways in exits.items()}


def _identity(line: _Line) -> tuple[str, Exit | str]:
    """A line repeats another if it has the same number or, having none, says just the same."""
    return line.key, line.way if line.way.number == _UNNUMBERED else line.way.name


def _give_numbers(lines: list[_Line]) -> None:
    """Number the exits between two rooms. `lines` are all of them, from both sides."""
    taken = {line.way.number for line in lines}
    free = (number for number in count(1) if number not in taken)
    unnumbered = [line for line in lines if line.way.number == _UNNUMBERED]
    other_side = _other_sides([line for line in unnumbered if not line.is_one_way])
    for line in unnumbered:
        if line.way.number == _UNNUMBERED:
            number = next(free)
            for side in (line, other_side.get(line, line)):
                side.way = replace(side.way, number=number)


def _other_sides(lines: list[_Line]) -> dict[_Line, _Line]:
    """For a line in the first of two rooms, the line in the second that is about the same passage."""
    near = [line for line in lines if line.key == lines[0].key]
    far = [line for line in lines if line.key != lines[0].key]
    pairs = facing([line.way for line in near], [line.way for line in far])
    return {near[one]: far[other] for one, other in pairs.items()}


def _line(key: str, written: Field, keys: dict[str, str]) -> _Line | None:
    """Read one `- Exit:` line, or give None if the room beyond is not another room of the file."""
    target, *words = re.split(r", (?!#)", clean(written.raw).casefold())  # A key may end in a comma.
    if room_beyond(target) not in keys and room_beyond(target) != writing.NO_ROOM:
        target, *words = [word.strip() for word in written.raw.casefold().split(",")]
        target = target.removeprefix("room ")
    beyond, _, number = target.partition(" #")
    if (beyond not in keys and beyond != writing.NO_ROOM) or keys.get(beyond) == key:
        return None
    way = Exit(
        to=keys.get(beyond, ""), number=written.whole(number) if number else _UNNUMBERED, **written.detail_values()
    )
    words = [word.strip(" ,") for word in words]
    for word in filter(None, words):
        if direction := direction_named(word):
            way = replace(way, direction=direction)
        elif (kind := word.removesuffix(" door")) in HINDRANCE:
            way = replace(way, kind=kind)
        elif word == writing.GUESSED:
            way = replace(way, guessed=True)
        elif word != writing.ONE_WAY:
            raise written.refusal(f"an exit with a key, a direction and a kind ({either(HINDRANCE)})")
    return _Line(key, way, writing.ONE_WAY in words)
