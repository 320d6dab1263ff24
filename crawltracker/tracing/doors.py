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
    patches,
    patches_with_boxes,
)


class Door(NamedTuple):
    """It is crossed from one of its sides to the other. Both are on floor."""

    sides: tuple[Pixel, Pixel]
    width: float

    @property
    def middle(self) -> Pixel:
        (x, y), (u, v) = self.sides
        return (x + u) // 2, (y + v) // 2


class Floor(NamedTuple):
    mask: Array
    doors: list[Door]
    passage: float  # The width of a usual corridor, which is the measure for all else.


def passage_width(room: Array, pins: list[Pixel]) -> float:
    """The commonest width along the middle of the floor, among the widths that are well below a room's."""
    spots = middles(room, pins)
    usual = max(float(np.median([room[y, x] for x, y in spots])), 4)
    parts = patches(room > usual * 0.12)[1]
    edge = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
    outdoors = np.flatnonzero(np.bincount(edge) > len(edge) / 8)
    inside = having(parts, {parts[y, x] for x, y in spots}.difference(outdoors))
    ridge = inside & (room >= cv2.dilate(room, np.ones((3, 3), np.uint8)) - 0.3)
    widths = room[ridge & (room > usual * 0.17) & (room < usual * 0.7)]
    if len(widths) < usual * 3:
        return usual * 0.65
    counts = np.convolve(np.bincount(np.round(widths).astype(int), minlength=3), (1, 2, 1), "same")
    return 2 * float(counts.argmax())


def floor_within(walls: Array, pins: list[Pixel], doors: list[Door] | None = None, square: float = 0) -> Floor:
    """`doors` and `square` are given where a file lists them, and then nothing is guessed."""
    room = clearance(~walls)
    passage = square or passage_width(room, pins)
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
        doors = list(_doors(walls, spaces, passage))
    reached = _reached(spaces, doors, {int(spaces[y, x]) for x, y in spots} - {0, count}, count)
    within = [door for door in doors if all(spaces[y, x] in reached for x, y in door.sides)]
    return Floor(having(spaces, reached), within, passage)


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


def _doors(walls: Array, spaces: Array, passage: float) -> Iterator[Door]:
    """Look along the middle of every thin wall that has a different space on each side."""
    depth, nearest = _nearest(spaces)
    labels = nearest.astype(np.float32)
    higher, lower = (change(labels, np.ones((2, 2), np.uint8)) for change in (cv2.dilate, cv2.erode))
    between = (higher != lower) & (depth < passage * 0.45 + 1)
    if not between.any():
        return
    # Where walls are lines, most of what lies between spaces is plain wall. Where they are solid, most is doors.
    rim = np.count_nonzero(grown(spaces > 0, 1) & (spaces == 0))
    is_drawn_in_lines = np.count_nonzero(between) > rim * 0.12
    plain = float(np.median(depth[between])) if is_drawn_in_lines else None
    ys, xs = np.nonzero(between)
    pairs = lower[ys, xs].astype(np.int64) << 20 | higher[ys, xs].astype(np.int64)
    order = np.argsort(pairs, kind="stable")
    for group in np.split(order, np.flatnonzero(np.diff(pairs[order])) + 1):
        pair = int(pairs[group[0]] >> 20), int(pairs[group[0]] & 0xFFFFF)
        for wall in _stretches(np.column_stack([xs[group], ys[group]])):
            for stretch in _doorlike(wall, walls, depth, passage, plain):
                if door := _door_at(stretch, spaces, pair, passage):
                    yield door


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


def _doorlike(wall: Array, walls: Array, depth: Array, passage: float, plain: float | None) -> list[Array]:
    """The stretches of one wall that are doors. `plain` is half a plain wall's thickness, where walls are lines."""
    depths, is_hollow = depth[wall[:, 1], wall[:, 0]], ~walls[wall[:, 1], wall[:, 0]]
    is_short = _length(wall) < passage * 1.7
    if is_short and plain is None:
        return [wall] if _length(wall) > passage * 0.3 else []
    usual = plain if is_short and plain else float(np.median(depths))
    is_thick = depths > usual * 1.5 + 0.8
    found = []
    for stretch in _stretches(wall[is_hollow]):
        if max(passage * 0.22, 3) < _length(stretch) < passage * 1.4:
            found.append(stretch)
    for stretch in [] if found else _stretches(wall[is_thick]):
        # A wall also looks thick at its ends, where it meets others.
        is_at_an_end = len(_stretches(np.concatenate([wall[~is_thick], stretch]))) == len(_stretches(wall[~is_thick]))
        is_whole_doorway = is_short and _length(stretch) > _length(wall) * 0.5
        if passage * 0.35 < _length(stretch) < passage * 1.4 and (is_whole_doorway or not is_at_an_end):
            found.append(stretch)
    return found


def _door_at(stretch: Array, spaces: Array, pair: tuple[int, int], passage: float) -> Door | None:
    """None unless the two spaces face each other across it."""
    x, y = stretch[np.linalg.norm(stretch - stretch.mean(axis=0), axis=1).argmin()]
    rows, columns = around((x, y, 1, 1), int(passage) + 2)
    sides = []
    for space in pair:
        points = np.argwhere(spaces[rows, columns] == space)[:, ::-1] + (columns.start, rows.start)
        if not len(points):
            return None
        sides.append(points[np.linalg.norm(points - (x, y), axis=1).argmin()])
    (u, v), (s, t) = sides
    return Door(((int(u), int(v)), (int(s), int(t))), min(_length(stretch), passage))
