"""Sharing out the floor: each pin gets the wide space around it, and what is too narrow for a room is corridor."""

import cv2
import numpy as np

from crawltracker.tracing.floor import Floor
from crawltracker.tracing.raster import (
    Array,
    Pixel,
    as_bytes,
    basins_of,
    clearance,
    grown,
    having,
    middles,
    patches,
    patches_with_boxes,
    window,
)


def rooms_of(floor: Array, found: Floor, pins: dict[int, Pixel], passage: float, fill: bool) -> Array:
    """Label each room's pixels with its pin's label. With `fill`, furniture counts as floor."""
    rooms = np.zeros(floor.shape, np.uint16)
    if not floor.any() or not pins:
        return rooms
    if fill:
        floor = floor | _islands(floor, passage)
    room = clearance(np.pad(floor, 1))[1:-1, 1:-1]
    spots = dict(zip(pins, middles(room, list(pins.values())), strict=True))
    basins = basins_of(floor, room, spots, passage)
    for label, (x, y) in spots.items():
        basin = basins == label
        if basin[y, x]:
            part = rows, columns = window(basin, 2)
            own = _chamber(basin[part], room[part], found.ways_out[part], (x - columns.start, y - rows.start), passage)
            if fill:
                own = _filled(own | _furniture(own, found.pockets[part]), passage) & (rooms[part] == 0)
            rooms[part][own] = label
    return rooms


def _islands(floor: Array, passage: float) -> Array:
    """Pillars, statues and lettering, which would otherwise part a hall into lanes."""
    labels, boxes = patches_with_boxes(~floor, connectivity=8)
    is_small = boxes[:, 2:4].max(axis=1) < passage * 2
    is_small[labels[clearance(~floor) > passage * 0.4]] = False
    return having(labels, np.flatnonzero(is_small))


def _chamber(basin: Array, room: Array, ways_out: Array, spot: Pixel, passage: float) -> Array:
    """The part of a pin's basin that a ball wider than a corridor can roll to, with its corners and niches."""
    x, y = spot
    widest = float(room[y, x])
    radius = min(max(passage * 0.68, widest * 0.36), widest * 0.72)
    parts = patches(basin & (room >= radius))
    core = parts == parts[y, x]
    reach = clearance(~core)
    body = basin & (grown(core, radius - 1) & (reach <= radius * 1.5) | (reach <= radius))
    # What is left over belongs to the room too, unless it leads on somewhere: that may be a secret way.
    rest = patches(basin & ~body)
    is_outside = np.ones(body.shape, bool)
    is_outside[window(body, 2)] = False  # What lies behind a table is still within the room's four walls.
    leads_on = (is_outside & ((reach > radius + passage * 1.1) | ways_out)) | grown((room > 0) & ~basin, 1)
    parts = patches(basin & ~having(rest, np.flatnonzero(np.bincount(rest[leads_on]))))
    chamber: Array = parts == parts[y, x]
    return chamber


def _furniture(own: Array, pockets: Array) -> Array:
    """The pockets that lie within a room's four walls, and are parted from its floor only by a line."""
    outside = pockets.copy()
    outside[window(own, 1)] = 0
    return having(pockets, np.setdiff1d(pockets[grown(own, 6)], outside[outside > 0]))


def _filled(own: Array, passage: float) -> Array:
    """Close the holes and the cracks that furniture and lettering leave. A large hole is rock, and stays."""
    radius = max(round(passage * 0.3), 1)
    padded = np.pad(own, radius + 1)
    closed = as_bytes(~grown(~grown(padded, radius), radius)).copy()
    rings, nesting = cv2.findContours(closed, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    largest = min(max(np.count_nonzero(own) * 0.2, passage**2), 4 * passage**2)
    holes = [ring for ring, links in zip(rings, nesting[0], strict=True) if links[3] >= 0]
    cv2.drawContours(closed, [hole for hole in holes if cv2.contourArea(hole) < largest], -1, 1, cv2.FILLED)
    return closed[radius + 1 : -radius - 1, radius + 1 : -radius - 1].view(bool)
