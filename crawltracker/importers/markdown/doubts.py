"""Signs that a key's rooms were read wrongly, for the GM to look at first."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from crawltracker.importers.markdown.section import RoomSection
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.refusal import either, first_few, quoted

_KEY = re.compile(r"(?P<series>\D*|\d+[.-])(?P<number>\d{1,5})(?P<letter>[a-z]?)")
# A wider gap is the author's own, as where each level's keys begin at the next hundred.
_WIDEST_GAP = 4
_LONG, _TIMES_AS_LONG, _FEWEST_TO_COMPARE = 1500, 6, 4


class Doubt(NamedTuple):
    sentence: str
    rooms: tuple[int, ...]  # The positions of the rooms in which to look.


def doubts_about(sections: Sequence[RoomSection], rooms: Sequence[Room]) -> list[Doubt]:
    """`sections` have the keys as they were printed, and `rooms` are what became of them."""
    series = _series(sections, rooms)
    printed = {(prefix, number) for (_, prefix), keys in series.items() for number, _ in keys}
    gaps = (doubt for (_, prefix), keys in series.items() for doubt in _gaps(prefix, keys, printed, rooms))
    late = [later for keys in series.values() for (was, _), (number, later) in pairwise(keys) if number < was]
    repeated = [index for index, room in enumerate(rooms) if "~" in room.key]
    empty = [index for index, room in enumerate(rooms) if not room.description]
    return [
        *gaps,
        *_long_rooms(rooms),
        *_about("Rooms that repeat a number got another key", repeated, rooms),
        *_about("Keys that come after a higher one", [index for index in late if index not in repeated], rooms),
        *_about("Rooms with no text", empty, rooms),
    ]


def _series(sections: Sequence[RoomSection], rooms: Sequence[Room]) -> dict[tuple[int, str], list[tuple[int, int]]]:
    """For each level and each start of a key, such as the B of B3, its rooms' numbers and positions."""
    series = defaultdict(list)
    for index, (section, room) in enumerate(zip(sections, rooms, strict=True)):
        if key := _KEY.fullmatch(section.title.number):
            series[room.level, key["series"]].append((int(key["number"]), index))
    return series


def _gaps(
    prefix: str, keys: list[tuple[int, int]], printed: set[tuple[str, int]], rooms: Sequence[Room]
) -> Iterator[Doubt]:
    """A missed room is in the text of the one before it. Numbers that run on over two levels leave no gap."""
    ordered, missing, before = sorted(keys), [], []
    restarts = any(room.key.startswith(f"{room.level}-") for room in rooms)
    for (low, index), (high, _) in pairwise(ordered):
        between = range(low + 1, high) if high - low <= _WIDEST_GAP + 1 else ()
        if lost := [f"{prefix}{number}" for number in between if restarts or (prefix, number) not in printed]:
            missing += lost
            before.append(index)
    if missing:
        first, last = rooms[ordered[0][1]].key, rooms[ordered[-1][1]].key
        yield Doubt(f"Keys {first} to {last}, but no {either(first_few(missing))}", tuple(before))


def _long_rooms(rooms: Sequence[Room]) -> Iterator[Doubt]:
    if len(rooms) < _FEWEST_TO_COMPARE:
        return
    usual = max(median(len(room.description) for room in rooms), 1)
    longest = sorted(enumerate(rooms), key=lambda pair: -len(pair[1].description))[:3]
    for index, room in longest:
        if len(room.description) >= max(_LONG, usual * _TIMES_AS_LONG):
            times = round(len(room.description) / usual)
            yield Doubt(f"Room {room.key} is {times} times as long as the others", (index,))


def _about(oddity: str, indexes: list[int], rooms: Sequence[Room]) -> Iterator[Doubt]:
    if indexes:
        yield Doubt(
            f"{oddity}: {either(first_few([quoted(rooms[index].title) for index in indexes]), 'and')}", tuple(indexes)
        )
