"""A door is a short stretch of the wall between two spaces that is hollow, broken or thicker than the rest."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from crawltracker.tracing.raster import (
    Array,
    Pixel,
    around,
    as_bytes,
    borders,
    clearance,
    grown,
    nearest_labels,
    opened,
    patches,
    patches_with_boxes,
)


class Door(NamedTuple):
    """It is crossed from one of its sides to the other. Both are on floor."""

    sides: tuple[Pixel, Pixel]
    middle: Pixel
    is_drawn: bool = True  # If not, it joins two floors, but does not show that what lies beyond it is floor.


def is_rock_filled_in(walls: Array, passage: float) -> bool:
    """Whether rock has a colour of its own. If not, only lines part it from the floor."""
    return bool(opened(walls[::2, ::2], passage * 0.35).mean() > 0.1)


class DoorFinder:
    """It looks along the middle of every thin wall that has a different space on each side."""

    def __init__(self, walls: Array, spaces: Array, passage: float) -> None:
        self._walls, self._spaces, self._passage = walls, spaces, passage
        self._depth, self._nearest = nearest_labels(spaces)
        self._hollows = patches(~walls)
        self._plain: float | None = None  # Half a plain wall's thickness, on a map whose walls are lines.

    def doors(self, pinned: set[int]) -> Iterator[Door]:
        """`pinned` are the spaces that are known to be floor."""
        labels, passage = self._nearest.astype(np.float32), self._passage
        higher, lower = (change(labels, np.ones((2, 2), np.uint8)) for change in (cv2.dilate, cv2.erode))
        ys, xs = np.nonzero(higher != lower)
        ones, others, depths = lower[ys, xs].astype(np.int64), higher[ys, xs].astype(np.int64), self._depth[ys, xs]
        if is_rock_filled_in(self._walls, passage):  # Then a door's symbol may fill a whole square.
            is_thin = (depths < passage * 0.85) & ~opened(self._walls, passage * 0.22)[ys, xs]
        else:
            is_thin = depths < passage * 0.45 + 1
            self._plain = float(np.median(depths[is_thin])) if is_thin.any() else 1
            rock = self._pockets(ones, others, depths < passage * 0.65, pinned)
            is_thin &= ~np.isin(ones, rock) & ~np.isin(others, rock)
        touching = grown(borders(self._spaces), 1)
        points, pairs = np.column_stack([xs, ys])[is_thin], (ones << 20 | others)[is_thin]
        for pair in np.unique(pairs).tolist():
            for wall in _stretches(points[pairs == pair]):
                spaces = pair >> 20, pair & 0xFFFFF
                is_open = pinned.issuperset(spaces) and _at(touching, wall).any()
                yield from () if is_open else self._doors_in(wall, spaces)

    def _pockets(self, ones: Array, others: Array, is_near: Array, pinned: set[int]) -> list[int]:
        """A space that is mostly hemmed in by floor is rock between rooms. A corridor meets floor at its ends."""
        spaces, beyond = np.concatenate([ones, others]), np.concatenate([others, ones])
        rims = np.bincount(spaces)
        hemmed = np.bincount(spaces, np.tile(is_near, 2) & np.isin(beyond, list(pinned)))
        return sorted(set(np.flatnonzero((hemmed > rims * 0.55) & (hemmed > self._passage * 4)).tolist()) - pinned)

    def _doors_in(self, wall: Array, pair: tuple[int, int]) -> list[Door]:
        is_short = _length(wall) < self._passage * 1.7
        if is_short and self._plain is None:
            return self._across([wall], pair, shortest=0.3)
        doors = self._hollow_doors(wall, pair) or self._across(self._odd_stretches(wall, is_short), pair, shortest=0.35)
        if doors or not is_short:
            return doors
        # A corridor that ends at a room's wall has a door there, though its symbol cannot be made out.
        ends = (door for door in self._across([wall], pair, shortest=0.55) if any(map(self._is_narrow, door.sides)))
        return [door._replace(is_drawn=False) for door in ends]

    def _hollow_doors(self, wall: Array, pair: tuple[int, int]) -> list[Door]:
        hollows = _stretches(wall[~_at(self._walls, wall)])
        boxes = (door for door in self._across(hollows, pair, shortest=0.22) if self._open_sides(door) == 0)
        # With no hatching about, a box that is open on one side has only lost a faint line.
        is_clean = _length(wall) < self._passage * 1.7 or _is_even(_at(self._depth, wall), 60)
        wide = self._across(hollows, pair, shortest=0.36)
        gaps = (door for door in wide if self._open_sides(door) >= (1 if is_clean else 2))
        return [*boxes, *gaps]

    def _odd_stretches(self, wall: Array, is_short: bool) -> list[Array]:
        """Where a wall is thicker or thinner than the rest. That tells only if the rest is even, as hatching is not."""
        depths = _at(self._depth, wall)
        usual = self._plain if is_short and self._plain else float(np.percentile(depths, 40))
        is_thick, is_thin = depths > usual * 1.4 + 0.7, depths < usual * 0.6
        if not is_short and not _is_even(depths[~is_thick & ~is_thin], 85):
            return []
        return [*filter(self._is_a_block, _stretches(wall[is_thick])), *_stretches(wall[is_thin])]

    def _is_narrow(self, side: Pixel) -> bool:
        near = self._spaces[around((*side, 1, 1), round(self._passage * 1.5))] == self._spaces[side[::-1]]
        return bool(clearance(np.pad(near, 1)).max() < self._passage * 0.68)

    def _open_sides(self, door: Door) -> int:
        """A door's box is shut on both sides, and a gap is open on both. A crack in hatching is open on one."""
        hollow = self._hollows[door.middle[::-1]]
        return sum(int(self._hollows[y, x] == hollow) for x, y in door.sides)

    def _is_a_block(self, stretch: Array) -> bool:
        """A solid door is of even thickness. A wall that thickens toward a corner or into rock is not."""
        depths = _at(self._depth, stretch)
        is_solid = _at(self._walls, stretch).all()
        return bool(is_solid and np.percentile(depths, 90) - np.percentile(depths, 35) <= 1 + self._passage * 0.02)

    def _across(self, stretches: list[Array], pair: tuple[int, int], shortest: float) -> list[Door]:
        """The doors at those stretches that are of a door's length, with the two spaces face to face."""
        doors = []
        for stretch in stretches:
            if max(self._passage * shortest, 3) < _length(stretch) < self._passage * 1.7:
                middle = stretch[np.linalg.norm(stretch - stretch.mean(axis=0), axis=1).argmin()]
                one, other = (self._nearest_of(space, middle) for space in pair)
                by_the_middle = np.linalg.norm([one - middle, other - middle], axis=1).sum()
                straightness = np.linalg.norm(one - other) / (by_the_middle + 1e-6)
                if straightness > (0.9 if self._plain else 0.75):
                    doors.append(Door((_pixel(one), _pixel(other)), _pixel(middle)))
        return doors

    def _nearest_of(self, space: int, place: Array) -> Array:
        rows, columns = around((*place, 1, 1), int(self._passage) + 4)
        points = np.argwhere(self._spaces[rows, columns] == space)[:, ::-1] + (columns.start, rows.start)
        nearest: Array = points[np.linalg.norm(points - place, axis=1).argmin()]
        return nearest


def ways_on(walls: Array, floor: Array, passage: float) -> Iterator[Door]:
    """Where a corridor stops at nothing but lines drawn across it, with floor beyond: a flight of steps, or a door."""
    for turned in (False, True):
        ink, ground = (walls.T, floor.T) if turned else (walls, floor)
        wide = cv2.morphologyEx(as_bytes(ground), cv2.MORPH_OPEN, np.ones((1, round(passage * 1.5) | 1), np.uint8))
        boxes = patches_with_boxes(ground & (wide == 0))[1][1:]
        for x, y, width, height, _ in boxes[boxes[:, 2:4].min(axis=1) > passage * 0.45].tolist():
            middle, lane = x + width // 2, np.s_[x + width // 4 : x + width - width // 4]
            for start, step in ((y + 2, -1), (y + height - 3, 1)):
                rows = np.arange(start, start + step * round(passage * 2.6), step).clip(0, len(ink) - 1)
                if gap := _barred_gap(ink[rows, lane], ground[rows, middle], passage):
                    one, centre, other = (_pixel(np.roll((middle, rows[each]), turned)) for each in gap)
                    yield Door((one, other), centre)


def _barred_gap(ink: Array, floor: Array, passage: float) -> tuple[int, int, int] | None:
    """Going along a lane: its last floor, the middle of the bars, and the first floor after them."""
    edges = np.flatnonzero(np.diff(floor))
    if not floor[0] or len(edges) < 2 or edges[0] > passage * 0.3:
        return None
    last, first = int(edges[0]), int(edges[1]) + 1
    cover = ink[last + 1 : first].mean(axis=1)
    # Hatching does not reach from side to side, and rock is blank or solid for longer than a step.
    runs = np.diff(np.flatnonzero(np.diff(cover > 0.5, prepend=2, append=2)))
    is_barred = np.minimum(cover, 1 - cover).mean() < (0.3 if len(cover) < passage * 1.3 else 0.15)
    is_barred &= runs.max() < passage * 0.6
    return (last, (last + first) // 2, first) if is_barred else None


def _is_even(depths: Array, percent: int) -> bool:
    """Whether the thinnest so many percent of a wall are all of one thickness."""
    return bool(np.ptp(np.percentile(depths, (15, percent))) <= 1.1)


def _at(array: Array, points: Array) -> Array:
    return array[points[:, 1], points[:, 0]]


def _pixel(point: Array) -> Pixel:
    return int(point[0]), int(point[1])


def _stretches(points: Array) -> list[Array]:
    """Sort points into groups that touch or nearly do."""
    if not len(points):
        return []
    local = points - points.min(axis=0)
    mask = np.zeros(local.max(axis=0)[::-1] + 1, bool)
    mask[local[:, 1], local[:, 0]] = True
    parts = _at(patches(grown(mask, 1)), local)
    return [points[parts == part] for part in range(1, parts.max() + 1)]


def _length(points: Array) -> float:
    return float(np.hypot(*np.ptp(points, axis=0))) + 1
