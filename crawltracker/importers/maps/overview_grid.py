"""From where rooms lie on a floor plan to a compact grid with the same shape."""

from collections import defaultdict
from itertools import product
from math import atan2, pi
from statistics import fmean, median
from typing import NamedTuple

from crawltracker.rules.dungeon.rooms import COMPASS, Spot

Point = tuple[float, float]
Pair = tuple[str, str]

_AROUND = sorted(product(range(-2, 3), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)


class Box(NamedTuple):
    """A room's bounds, in cells."""

    x: int
    y: int
    w: int
    h: int

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2


def bearing(start: Point, end: Point) -> str:
    """The nearest of the eight compass points."""
    eighths = round(atan2(end[0] - start[0], start[1] - end[1]) * 4 / pi)
    return list(COMPASS)[eighths % 8]


def spots(centres: dict[str, Point], joined: list[Pair]) -> dict[str, Spot]:
    """Give each room a place on the grid, from the rooms' centres and the pairs that an exit joins."""
    gaps = [max(abs(centres[a][axis] - centres[b][axis]) for axis in (0, 1)) for a, b in joined]
    pitch = median(gaps) if gaps else 1
    columns, rows = (_lanes(centres, joined, axis, pitch) for axis in (0, 1))
    taken: dict[Spot, str] = {}
    edge = max(columns.values())
    for key in centres:
        near = ((columns[key] + dx, rows[key] + dy) for dx, dy in _AROUND)
        spot = next((spot for spot in near if spot not in taken), None)
        if spot is None:  # Only a plan whose rooms lie on top of each other is this crowded.
            edge += 3
            spot = edge, rows[key]
        taken[spot] = key
    return {key: spot for spot, key in taken.items()}


def _lanes(centres: dict[str, Point], joined: list[Pair], axis: int, pitch: float) -> dict[str, int]:
    """Each room's column (axis 0) or row (axis 1): a sweep that opens a new lane only when it must."""
    place = {key: centre[axis] for key, centre in centres.items()}
    apart: dict[str, set[str]] = defaultdict(set)
    in_line = []
    for a, b in joined:
        if abs(place[a] - place[b]) * 2 > abs(centres[a][1 - axis] - centres[b][1 - axis]):
            apart[a].add(b)
            apart[b].add(a)
        else:
            in_line.append((a, b))
    lanes: dict[str, int] = {}
    lane, start = -1, float("-inf")
    for position, keys in sorted(_lined_up(place, in_line, pitch / 2).items()):
        crowded = any(lanes.get(other) == lane for key in keys for other in apart[key])
        if position - start >= pitch * (0.35 if crowded else 0.8):
            lane, start = lane + 1, position
        lanes |= dict.fromkeys(keys, lane)
    return lanes


def _lined_up(place: dict[str, float], pairs: list[Pair], slack: float) -> dict[float, list[str]]:
    """Rooms by position, with joined rooms that are nearly in line moved to the same one."""
    line = {key: [key] for key in place}
    reach = {key: (position, position) for key, position in place.items()}
    for a, b in sorted(pairs, key=lambda pair: abs(place[pair[0]] - place[pair[1]])):
        short, long = sorted((line[a], line[b]), key=len)
        ends = (*reach[short[0]], *reach[long[0]])
        if short is not long and max(ends) - min(ends) <= slack:
            long += short
            line |= dict.fromkeys(short, long)
            reach[long[0]] = min(ends), max(ends)
    positions: dict[float, list[str]] = defaultdict(list)
    for key, keys in line.items():
        if key == keys[0]:
            positions[fmean(place[member] for member in keys)].extend(keys)
    return positions
