"""Where a room stands on the overview of rooms and links."""

from collections.abc import Iterator, Mapping
from itertools import count

from crawltracker.rules.dungeon.rooms import COMPASS, Spot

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
