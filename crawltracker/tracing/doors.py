"""From walls to floor: the spaces that hold pins, the doors in their walls, and the spaces beyond those doors.

On a map drawn in lines, rock is as white as floor, so a space counts as floor only if a door leads to it. A door is a
short stretch of the wall between two spaces that is unlike a plain wall: hollow, broken, or thicker than the rest.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from crawltracker.tracing.raster import (
    Array,
    Pixel,
    around,
    as_bytes,
    clearance,
    flooded,
    grown,
    having,
    middles,
    opened,
    patches,
    patches_with_boxes,
)


class Door(NamedTuple):
    """It is crossed from one of its sides to the other. Both are on floor."""

    sides: tuple[Pixel, Pixel]
    middle: Pixel


class Floor(NamedTuple):
    mask: Array
    doors: list[Door]
    passage: float  # The width of a usual corridor, which is the measure for all else.


def passage_width(room: Array, pins: list[Pixel], square: float) -> float:
    """The narrowest width that is common along the middles of the spaces. `square` is the grid's, or 0."""
    spots = middles(room, pins)
    usual = max(float(np.median([room[y, x] for x, y in spots])), 4)
    least = max(usual * 0.12, min(square * 0.25, usual * 0.3), 3.5)
    parts, boxes = patches_with_boxes(room > least)
    edge = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
    pinned = {int(parts[y, x]) for x, y in spots}
    # A corridor between two doors has no pin. Rock has none either, but is seldom of so even a width.
    is_even = boxes[:, 4] < boxes[:, 2:4].sum(axis=1) * usual * 0.5
    inside = {*pinned, *np.flatnonzero(is_even & (boxes[:, 2:4].max(axis=1) > usual * 0.6)).tolist()}
    inside -= set(np.flatnonzero(np.bincount(edge) > len(edge) / 8).tolist())
    ridge = having(parts, inside) & (room >= cv2.dilate(room, np.ones((3, 3), np.uint8)) - 0.1)
    widths = room[ridge & (room > least + 1) & (room < usual * 0.75)]
    counts = np.convolve(np.bincount(np.round(widths).astype(int), minlength=3), (1, 1, 1), "same")
    if counts.max() < usual * 2:
        return min(square, usual * 1.2) if square > usual * 0.3 else usual * 0.55
    first = int((counts >= max(counts.max() * 0.4, usual * 2)).argmax())
    width = 2.0 * (first + int(counts[first : round(first * 1.3) + 2].argmax()))
    return min(width, square * 2.2) if square > usual * 0.2 else width


def floor_within(walls: Array, pins: list[Pixel], square: float, doors: list[Door] | None = None) -> Floor:
    """`square` is the grid's side, or 0. Where a file lists the `doors`, its walls are exact and nothing is guessed."""
    passage = square if doors is not None else passage_width(clearance(~walls), pins, square)
    if doors is None:
        walls = _without_lettering(walls, pins, passage)
    room = clearance(~walls)
    spots = middles(room, pins)
    outdoors = _outdoors(room, spots, passage)
    # Hatching and the inside of a door's symbol are too narrow to stand in.
    narrowest = max(passage * 0.2, 1.5)
    count, cores = patches((room > narrowest) & ~outdoors)
    roomy = {*np.unique(cores[room > passage * 0.3]), *(cores[y, x] for x, y in spots)}
    cores *= having(cores, roomy)
    cores[outdoors & (room > narrowest)] = count
    distance, nearest = _nearest(cores)
    parts = patches((distance <= narrowest * 1.5) & ~walls)[1]
    spaces = nearest * having(parts, np.flatnonzero(np.bincount(parts[cores > 0])))
    if doors is None:
        doors = list(_Finder(walls, spaces, passage).doors())
    reached = _reached(spaces, doors, {int(spaces[y, x]) for x, y in spots} - {0, count}, count)
    within = [door for door in doors if all(spaces[y, x] in reached for x, y in door.sides)]
    return Floor(having(spaces, reached), within, passage)


def _without_lettering(walls: Array, pins: list[Pixel], passage: float) -> Array:
    """Drop the thin marks that stand free near a pin, such as a large numeral, however far they reach."""
    labels, boxes = patches_with_boxes(walls, connectivity=8)
    near = {int(label) for x, y in pins for label in np.unique(labels[around((x, y, 1, 1), round(passage * 0.7))])}
    marks = []
    for label in near - {0}:
        if boxes[label, 2:4].max() < passage * 2.6:
            own = labels[around(boxes[label, :4], 1)] == label
            if clearance(own).max() < passage * 0.33:
                marks.append(label)
    cleared = walls & ~having(labels, marks)
    if _is_rock_filled_in(walls, passage):  # Then a thin mark right under a pin is no wall, even if it touches one.
        under = np.zeros(walls.shape, np.uint8)
        for x, y in pins:
            if cleared[around((x, y, 1, 1), round(passage * 0.25))].any():
                cv2.circle(under, (x, y), round(passage * 0.85), 1, cv2.FILLED)
        cleared &= (under == 0) | opened(cleared, passage * 0.3)
    return cleared


def _is_rock_filled_in(walls: Array, passage: float) -> bool:
    """Whether rock has a colour of its own. If not, only lines part it from the floor."""
    return bool(opened(walls[::2, ::2], passage * 0.35).mean() > 0.1)


def _outdoors(room: Array, spots: list[Pixel], passage: float) -> Array:
    """The open ground around the map, as far as the mouths of its entrances."""
    radius = passage * 0.8
    wide = room > radius
    seeds = np.ones(room.shape, np.int32)
    seeds[2:-2, 2:-2] = 0
    parts, boxes = patches_with_boxes(wide)
    pinned = {int(parts[y, x]) for x, y in spots}
    # In a photo, the paper's edge keeps the ground from the frame, but it still lies all around the pins.
    low, high = np.min(spots, axis=0), np.max(spots, axis=0)
    surrounds = (boxes[:, :2] < low).all(axis=1) & (boxes[:, :2] + boxes[:, 2:4] > high).all(axis=1)
    ground = {*np.unique(parts[seeds > 0]).tolist(), *np.flatnonzero(surrounds).tolist()} - {0}
    core = having(parts, ground - pinned)
    if shared := set(np.unique(parts[seeds > 0]).tolist()) & pinned - {0}:
        for x, y in spots:
            cv2.circle(seeds, (x, y), max(int(room[y, x] / 2), 1), 2, -1)
        core |= flooded(seeds * wide, having(parts, shared), room / 2) == 1
    if not core.any():
        return core
    outdoors: Array = (clearance(~core) <= radius + 1) & (room > 0)
    return outdoors


def _nearest(labels: Array) -> tuple[Array, Array]:
    """For every pixel, the distance to the nearest labelled one, and its label."""
    is_labelled = labels > 0
    distance, found = cv2.distanceTransformWithLabels(
        as_bytes(~is_labelled), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    places: Array = found
    table: Array = np.zeros(int(places.max()) + 1, np.int32)
    table[places[is_labelled]] = labels[is_labelled]
    return distance, table.take(places)


def _reached(spaces: Array, doors: list[Door], pinned: set[int], outdoors: int) -> set[int]:
    pairs = [{int(spaces[y, x]) for x, y in door.sides} for door in doors]
    reached = set(pinned)
    while beyond := {space for pair in pairs if pair & reached for space in pair} - reached - {0, outdoors}:
        reached |= beyond
    return reached


class _Finder:
    """It looks along the middle of every thin wall that has a different space on each side."""

    def __init__(self, walls: Array, spaces: Array, passage: float) -> None:
        self._walls, self._spaces, self._passage = walls, spaces, passage
        self._depth, self._nearest = _nearest(spaces)
        self._hollows = patches(~walls)[1]
        self._plain: float | None = None  # Half a plain wall's thickness, on a map whose walls are lines.

    def doors(self) -> Iterator[Door]:
        labels, passage = self._nearest.astype(np.float32), self._passage
        higher, lower = (change(labels, np.ones((2, 2), np.uint8)) for change in (cv2.dilate, cv2.erode))
        between = (higher != lower) & (self._depth < passage * 0.45 + 1)
        if _is_rock_filled_in(self._walls, passage):  # Then a door's symbol may fill most of a square.
            between = (higher != lower) & (self._depth < passage * 0.7) & ~opened(self._walls, passage * 0.28)
        elif between.any():
            self._plain = float(np.median(self._depth[between]))
        ys, xs = np.nonzero(between)
        pairs = lower[ys, xs].astype(np.int64) << 20 | higher[ys, xs].astype(np.int64)
        for pair in np.unique(pairs).tolist():
            for wall in _stretches(np.column_stack([xs[pairs == pair], ys[pairs == pair]])):
                yield from self._doors_in(wall, (pair >> 20, pair & 0xFFFFF))

    def _doors_in(self, wall: Array, pair: tuple[int, int]) -> list[Door]:
        is_short = _length(wall) < self._passage * 1.7
        if is_short and self._plain is None:
            return self._across([wall], pair, shortest=0.3)
        hollow = self._across(_stretches(wall[~self._walls[wall[:, 1], wall[:, 0]]]), pair, shortest=0.22)
        doors = [door for door in hollow if self._is_alike_on_both_sides(door)]
        if hollow:
            return doors
        depths = self._depth[wall[:, 1], wall[:, 0]]
        usual = self._plain if is_short and self._plain else float(np.percentile(depths, 40))
        thick = _stretches(wall[depths > usual * 1.4 + 0.7])
        return self._across([stretch for stretch in thick if self._is_a_block(stretch)], pair, shortest=0.35)

    def _is_alike_on_both_sides(self, door: Door) -> bool:
        """A door's box is shut on both sides, and a gap is open on both. A crack in hatching is open on one."""
        hollow = self._hollows[door.middle[::-1]]
        one, other = (self._hollows[y, x] == hollow for x, y in door.sides)
        return bool(one == other)

    def _is_a_block(self, stretch: Array) -> bool:
        """A solid door is of even thickness. A wall that thickens toward a corner or into rock is not."""
        depths = self._depth[stretch[:, 1], stretch[:, 0]]
        is_solid = self._walls[stretch[:, 1], stretch[:, 0]].all()
        return bool(is_solid and np.percentile(depths, 90) - np.percentile(depths, 35) <= 1 + self._passage * 0.02)

    def _across(self, stretches: list[Array], pair: tuple[int, int], shortest: float) -> list[Door]:
        """The doors at those stretches that are of a door's length, with the two spaces face to face."""
        doors = []
        for stretch in stretches:
            if max(self._passage * shortest, 3) < _length(stretch) < self._passage * 1.7:
                middle = stretch[np.linalg.norm(stretch - stretch.mean(axis=0), axis=1).argmin()]
                one, other = (self._nearest_of(space, middle) for space in pair)
                if np.linalg.norm(one - other) > 0.9 * (np.linalg.norm(one - middle) + np.linalg.norm(other - middle)):
                    doors.append(Door((_pixel(one), _pixel(other)), _pixel(middle)))
        return doors

    def _nearest_of(self, space: int, place: Array) -> Array:
        rows, columns = around((*place, 1, 1), int(self._passage) + 4)
        points = np.argwhere(self._spaces[rows, columns] == space)[:, ::-1] + (columns.start, rows.start)
        nearest: Array = points[np.linalg.norm(points - place, axis=1).argmin()]
        return nearest


def _pixel(point: Array) -> Pixel:
    return int(point[0]), int(point[1])


def _stretches(points: Array) -> list[Array]:
    """Sort points into groups that touch or nearly do."""
    if not len(points):
        return []
    local = points - points.min(axis=0)
    mask = np.zeros(local.max(axis=0)[::-1] + 1, bool)
    mask[local[:, 1], local[:, 0]] = True
    count, parts = patches(grown(mask, 1))
    return [points[parts[local[:, 1], local[:, 0]] == part] for part in range(1, count)]


def _length(points: Array) -> float:
    return float(np.hypot(*np.ptp(points, axis=0))) + 1
