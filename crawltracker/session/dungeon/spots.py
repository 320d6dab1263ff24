"""Where a room stands on the overview of rooms and links."""

from collections.abc import Iterator, Mapping

from crawltracker.rules.dungeon.rooms import COMPASS, Spot

# Rooms joined with no direction wind to and fro in a band this wide, which fits the map pane.
_BAND = 4


def free_spot(taken: Mapping[tuple[int, Spot | None], str], level: int, beside: Spot, direction: str = "") -> Spot:
    """The best place on the map for a room that lies in `direction` from `beside`."""
    return next(spot for spot in _candidates(beside, direction) if (level, spot) not in taken)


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
    reach = 0
    while reach := reach + 1:
        for along in sorted(range(-reach, reach + 1), key=abs):
            yield from ((x + along, y + reach), (x + reach, y + along), (x - reach, y + along), (x + along, y - reach))
