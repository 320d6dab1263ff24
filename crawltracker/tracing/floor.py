"""From walls to floor: the spaces that hold pins, and the spaces that their doors lead to.

On a map drawn in lines, rock is as white as floor, so a space with no pin counts as floor only if a door leads to it.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from crawltracker.tracing.doors import Door, DoorFinder, is_rock_filled_in, ways_on
from crawltracker.tracing.raster import (
    Array,
    Pixel,
    around,
    basins_of,
    clearance,
    flooded,
    grown,
    having,
    middles,
    nearest_labels,
    opened,
    patches,
    patches_with_boxes,
)

_THICKEST_BOX = 16  # The widest line around a box of a diagram, in pixels of the canvas.


class Floor(NamedTuple):
    mask: Array
    doors: list[Door]
    passage: float  # The width of a usual corridor, which is the measure for all else.
    spaces: Array  # A label for each enclosed space, whether it is floor or not.
    ways_out: Array  # The places where the floor ends at a door or at the open air.
    pockets: Array  # A label for each small blank that is shut off from the floor, as the inside of a table is.

    def with_spaces_at(self, pins: list[Pixel]) -> Floor:
        """A quick answer for new pins, which leaves their doors for later."""
        labels = {int(self.spaces[y, x]) for x, y in pins if not self.mask[y, x]}
        return self._replace(mask=self.mask | having(self.spaces, labels)) if labels else self


def _passage_width(room: Array, pins: list[Pixel], square: float) -> float:
    """The narrowest width that is common along the middles of the spaces. `square` is the grid's, or 0."""
    spots = middles(room, pins)
    usual = max(float(np.median([room[y, x] for x, y in spots])), 4)
    least = max(usual * 0.12, min(square * 0.16, usual * 0.3), 3.5)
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
    is_exact = doors is not None
    passage = square if is_exact else _passage_width(clearance(~walls), pins, square)
    if not is_exact:
        walls = _without_lettering(walls, pins, max(passage, min(square * 1.15, passage * 1.6)))
        walls = _without_pens(walls, pins, passage)
    room = clearance(~walls)
    spots = middles(room, pins)
    outdoors = _outdoors(room, spots, passage)
    # Hatching and the inside of a door's symbol are too narrow to stand in.
    narrowest = max(passage * 0.2, 1.5)
    cores = patches((room > narrowest) & ~outdoors)
    outside = int(cores.max()) + 1  # The label of the outdoors.
    roomy = {*np.unique(cores[room > passage * 0.3]), *(cores[y, x] for x, y in spots)}
    cores *= having(cores, roomy)
    cores[outdoors & (room > narrowest)] = outside
    distance, nearest = nearest_labels(cores)
    parts = patches((distance <= narrowest * 1.5) & ~walls)
    spaces = nearest * having(parts, np.flatnonzero(np.bincount(parts[cores > 0])))
    pinned = {int(spaces[y, x]) for x, y in spots} - {0, outside}
    if doors is None:
        # Rooms that are open to each other by a long way round are one space, but may have a door between them too.
        basins = basins_of(having(spaces, pinned), room, dict(enumerate(spots, 1)), passage)
        pieces = np.where(basins > 0, basins.astype(np.int32) + outside, spaces)
        doors = list(DoorFinder(walls, pieces, passage).doors(set(range(outside + 1, outside + len(spots) + 1))))
    mask = having(spaces, _reached(spaces, doors, pinned, outside))
    if not is_exact:
        barred = ways_on(walls, mask, passage)
        doors += [way for way in barred if all(math.dist(way.middle, door.middle) > passage / 2 for door in doors)]
    within = [door for door in doors if all(mask[y, x] for x, y in door.sides)]
    if not (is_exact or within) and len(pinned) == len(pins):
        mask |= _connecting_lines(walls, mask)
    ways_out = grown(spaces == outside, 2)
    for x, y in (side for door in doors for side in door.sides):
        ways_out[around((x, y, 1, 1), 2)] = True
    return Floor(mask, within, passage, spaces * (spaces != outside), ways_out, _pockets(~walls & ~mask, room, passage))


def _connecting_lines(walls: Array, floor: Array) -> Array:
    """In a diagram of boxes, the lines that run from one box to another are the passages."""
    distance = clearance(~floor).astype(int)
    bare = (step for step in range(2, _THICKEST_BOX) if walls[distance == step].sum() < 0.1 * (distance == step).sum())
    if not (thickness := next(bare, 0)):  # There is hatching or solid rock around the rooms.
        return np.zeros_like(floor)
    lines = patches(grown(walls & (distance > thickness + 2), thickness + 4))
    meetings = np.unique(np.column_stack([lines[floor], patches(floor)[floor]])[lines[floor] > 0], axis=0)
    return having(lines, np.flatnonzero(np.bincount(meetings[:, 0]) > 1))


def _pockets(blank: Array, room: Array, passage: float) -> Array:
    """Those of hatching are too narrow to count."""
    labels, boxes = patches_with_boxes(blank)
    roomy = np.unique(labels[blank & (room > max(passage * 0.16, 2))])
    return labels * having(labels, roomy[boxes[roomy, 4] < 3 * passage**2])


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
    if is_rock_filled_in(walls, passage):  # Then a thin mark right under a pin is no wall, even if it touches one.
        under = np.zeros(walls.shape, np.uint8)
        for x, y in pins:
            if cleared[around((x, y, 1, 1), round(passage * 0.25))].any():
                cv2.circle(under, (x, y), round(passage * 0.85), 1, cv2.FILLED)
        cleared &= (under == 0) | opened(cleared, passage * 0.3)
    return cleared


def _without_pens(walls: Array, pins: list[Pixel], passage: float) -> Array:
    """A pin may stand in a ring or on a table that touches a wall. Rub out the line that pens it in from its room."""
    blanks, boxes = patches_with_boxes(~walls)
    outside = {0, *blanks[0], *blanks[-1], *blanks[:, 0], *blanks[:, -1]}
    walls, line = walls.copy(), max(round(passage * 0.2), 2)
    for pen in {int(blanks[y, x]) for x, y in middles(clearance(~walls), pins)} - outside:
        if boxes[pen, 4] < 1.2 * passage**2:
            part = around(boxes[pen, :4], 2 * line)
            near = grown(blanks[part] == pen, line)
            rim = blanks[part][grown(near, 1) & ~near]
            room = int(np.bincount(rim, rim > 0).argmax())
            if room not in outside and (rim == room).mean() > 0.35:
                walls[part] &= ~(near & ~grown(~grown(np.isin(blanks[part], (pen, room)), line), line))
    return walls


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
    at_the_frame = set(np.unique(parts[seeds > 0]).tolist())
    core = having(parts, at_the_frame.union(np.flatnonzero(surrounds).tolist()) - pinned)
    if shared := at_the_frame & pinned - {0}:
        for x, y in spots:
            cv2.circle(seeds, (x, y), max(int(room[y, x] / 2), 1), 2, -1)
        core |= flooded(seeds * wide, having(parts, shared), room / 2) == 1
    if not core.any():
        return core
    outdoors: Array = (clearance(~core) <= radius + 1) & (room > 0)
    return outdoors


def _reached(spaces: Array, doors: list[Door], pinned: set[int], outdoors: int) -> set[int]:
    pairs = [{int(spaces[y, x]) for x, y in door.sides} for door in doors if door.is_drawn]
    reached = set(pinned)
    while beyond := {space for pair in pairs if pair & reached for space in pair} - reached - {0, outdoors}:
        reached |= beyond
    return reached
