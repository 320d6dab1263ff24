"""Where a room stands on the overview of rooms and links."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import count

from crawltracker.rules.dungeon.rooms import COMPASS, Room, Spot
from crawltracker.rules.record import replace

# Rooms joined with no direction wind to and fro in a band this wide, which fits the map pane.
_BAND = 4
_NEAR = 6  # Further off than this, trying every spot would hold up a move in a large dungeon.


def free_spot(
    taken: Mapping[tuple[int, Spot | None], str], level: int, beside: Spot, direction: str = "", moving: str = ""
) -> Spot:
    """Give the best free spot for a room that lies in `direction` from `beside`. `moving` may keep its own spot."""
    return next(spot for spot in _candidates(beside, direction) if taken.get((level, spot), moving) == moving)


def _candidates(beside: Spot, direction: str) -> Iterator[Spot]:
    x, y = beside
    if direction in COMPASS:
        east, south = COMPASS[direction]
        x, y = x + east, y + south
        yield from ((x, y), (x + abs(south), y + abs(east)), (x - abs(south), y - abs(east)), (x + east, y + south))
    else:
        yield x, y
        yield from ((x + east, y) for east in (1, -1) if 0 <= x + east < _BAND)
        yield from ((x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y))
    for reach in count(1):
        yield from [(x + east, y + south) for east, south in _ring(reach)]


def _ring(reach: int) -> list[Spot]:
    """The square at this distance, from the middles of its sides to its corners. Far off, only those."""
    alongs = sorted(range(-reach, reach + 1), key=abs) if reach <= _NEAR else (0, -reach, reach)
    return [step for along in alongs for step in ((along, reach), (reach, along), (-reach, along), (along, -reach))]


def placed(loose: list[Room]) -> list[Room]:
    """Give every room a spot of its own: the one that it came with, or one beside a room that it opens onto."""
    by_key = {room.key: room for room in loose}
    taken: dict[tuple[int, Spot | None], str] = {}
    spots: dict[str, Spot] = {}
    queue: deque[Room] = deque()

    def place(room: Room, beside: Spot, direction: str = "") -> None:
        spots[room.key] = free_spot(taken, room.level, beside, direction)
        taken[room.level, spots[room.key]] = room.key
        queue.append(room)

    for room in loose:
        if room.spot and (room.level, room.spot) not in taken:
            place(room, room.spot)
    last: dict[int, Spot] = {}
    for room in loose:
        while queue:
            here = queue.popleft()
            for way in sorted(here.exits, key=lambda way: not way.direction):
                if way.to in by_key and way.to not in spots:
                    place(by_key[way.to], spots[here.key], way.direction)
        if room.key not in spots:
            place(room, last.get(room.level, (0, 0)))
        last[room.level] = spots[room.key]
    return [replace(room, spot=spots[room.key]) for room in loose]
