"""Tracing one picture: from the GM's sketch to each room's floor, the corridors, and the lines between rooms.

The steps are `walls`, `floor`, `rooms` and `joins`, in that order. The GM's corrections are laid over what they find.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from crawltracker.rules.dungeon.tracings import Barriers, Line, Rings, Sketch, Stroke
from crawltracker.rules.record import replace
from crawltracker.tracing.canvas import Canvas
from crawltracker.tracing.doors import Door
from crawltracker.tracing.floor import Floor, floor_within
from crawltracker.tracing.grid import find_grid, skew
from crawltracker.tracing.joins import Join, Network
from crawltracker.tracing.pictures import Picture
from crawltracker.tracing.raster import Array, Pixel, around, grown, having, patches
from crawltracker.tracing.rooms import rooms_of
from crawltracker.tracing.walls import Readings

_PINS_TO_CROP_BY = 5


class Trace(NamedTuple):
    canvas: Canvas
    keys: list[str]
    rooms: Array  # Each pixel's room, as its place in `keys` counted from 1.
    corridors: Array
    lines: tuple[Line, ...]
    doors: list[Door]
    passage: float  # The width of a usual corridor on the canvas.

    def outlines(self) -> dict[str, Rings]:
        return {key: self.canvas.rings(self.rooms == label) for label, key in enumerate(self.keys, 1)}


class Tracer:
    """It remembers the slow steps, so that a correction is answered at once."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._colours = picture.colours() if picture.data and not picture.barriers else None
        self._framing: object = None
        self._floor: Floor | None = None
        self._read_with: list[Pixel] = []

    def first_sketch(self) -> Sketch:
        """The picture levelled, with its grid."""
        if self.picture.grid:
            return Sketch(grid=self.picture.grid, feet=5 if self.picture.data else 10)
        assert self._colours is not None
        return self.with_grid(Sketch(turn=skew(self._colours)))

    def with_grid(self, sketch: Sketch) -> Sketch:
        if self._colours is None or self.picture.grid:
            return replace(sketch, grid=self.picture.grid)
        canvas = Canvas(self.picture.size, sketch.turn, sketch.crop)
        return replace(sketch, grid=find_grid(canvas, canvas.painted(self._colours)))

    def cropped_to_its_pins(self, sketch: Sketch) -> Sketch:
        """A map may be a small part of its page. With no GM to crop it, the pins tell where it is."""
        points = np.array(list(sketch.pins.values()))
        if self._colours is None or len(points) < _PINS_TO_CROP_BY:
            return sketch
        margin = np.ptp(points, axis=0).max() * 0.35
        (west, north), (east, south) = np.clip(
            [points.min(axis=0) - margin, points.max(axis=0) + margin], 0, self.picture.size
        ).tolist()
        if not 0.1 < max(east - west, south - north) / max(self.picture.size) < 0.7:
            return sketch
        return self.with_grid(replace(sketch, crop=((west, north), (east, north), (east, south), (west, south))))

    def is_settled(self, sketch: Sketch) -> bool:
        """Whether the last trace of this sketch is as good as it gets. A hasty one may not be."""
        return self._colours is None or self._read_with == list(self._pins(sketch).values())

    def trace(self, sketch: Sketch, hasty: bool = False) -> Trace:
        """Each pin tells more about what floor looks like. A `hasty` trace makes do with what earlier pins told."""
        self._frame(sketch)
        keys = list(sketch.pins)
        pins = self._pins(sketch)
        found = self._found_floor(sketch, list(pins.values()), hasty)
        floor, painted = self._corrected(found.mask, sketch.strokes, keys)
        left_to_share = found.mask & floor & (painted <= len(keys))
        labelled = {keys.index(key) + 1: pin for key, pin in pins.items()}
        # A narrow tunnel or two does not make a corridor of one square part of a room.
        widest_corridor = max(found.passage, 0.85 * self._square(sketch))
        rooms = rooms_of(left_to_share, found, labelled, widest_corridor, fill=not self.picture.barriers)
        rooms[found.mask & ~floor] = 0
        rooms = np.where(painted > 0, painted, rooms)
        rooms[rooms > len(keys)] = 0
        _give_each_a_floor(rooms, [self._canvas.pixel(point) for point in sketch.pins.values()], found.passage)
        corridors = _leading_somewhere(floor & (rooms == 0), rooms, found.doors, painted > 0)
        joins = Network(rooms, corridors, found.doors, found.passage).joins()
        lines = _lines(list(self._found_lines(joins, keys, sketch)), sketch)
        return Trace(self._canvas, keys, rooms, corridors, lines, found.doors, found.passage)

    def _found_lines(self, joins: list[Join], keys: list[str], sketch: Sketch) -> Iterator[Line]:
        for join in joins:
            rooms = keys[join.rooms[0] - 1], keys[join.rooms[1] - 1]
            # Two rooms that are drawn side by side have a wall between them.
            if not (join.is_direct and set(rooms) <= set(sketch.by_hand)):
                yield Line(
                    rooms=rooms,
                    kind="door" if join.door else "open",
                    path=self._canvas.points(join.path),
                    door=self._canvas.points([join.door])[0] if join.door else None,
                    guessed=bool(self.picture.data),
                )

    def _pins(self, sketch: Sketch) -> dict[str, Pixel]:
        """The pins from which floor is to be found."""
        return {key: self._canvas.pixel(point) for key, point in sketch.pins.items() if key not in sketch.by_hand}

    def _square(self, sketch: Sketch) -> float:
        """The side of the grid's squares on the canvas, or 0."""
        return sketch.grid.size * self._canvas.scale if sketch.grid else 0

    def _frame(self, sketch: Sketch) -> None:
        if self._framing != (sketch.turn, sketch.crop, sketch.grid):
            self._framing = sketch.turn, sketch.crop, sketch.grid
            self._canvas = Canvas(self.picture.size, sketch.turn, sketch.crop)
            self._floor, self._read_with = None, []
            if self._colours is not None:
                self._readings = Readings(self._canvas.painted(self._colours), self._square(sketch))

    def _found_floor(self, sketch: Sketch, pins: list[Pixel], hasty: bool) -> Floor:
        square = self._square(sketch)
        if not pins or not self.picture.data:
            self._floor, self._read_with, nothing = None, [], self._canvas.blank().view(bool)
            return Floor(nothing, [], square or 20, self._canvas.blank(), nothing, self._canvas.blank())
        if self._floor and pins == self._read_with:
            return self._floor
        if self.picture.barriers:
            walls, doors = self._drawn(self.picture.barriers)
            self._floor, self._read_with = floor_within(walls, pins, square, doors), pins
        elif hasty and self._floor:
            return self._floor.with_spaces_at(pins)
        else:
            self._floor = floor_within(self._readings.walls(pins, hasty), pins, square)
            self._read_with = [] if hasty else pins
        return self._floor

    def _drawn(self, barriers: Barriers) -> tuple[Array, list[Door]]:
        """The walls and doors of a Universal VTT file, on the canvas."""
        walls = self._canvas.blank()
        cv2.polylines(walls, [self._canvas.pixels(path) for path in (*barriers.walls, *barriers.doors)], False, 1, 2)
        doors = []
        for path in barriers.doors:
            start, end = self._canvas.places([path[0], path[-1]])
            width = float(np.hypot(*(end - start)))
            across = (end - start)[::-1] * (1, -1) / max(width, 1) * 4
            one, middle, other = self._canvas.points([(start + end) / 2 + across * side for side in (1, 0, -1)])
            if self._canvas.holds(one) and self._canvas.holds(other):
                doors.append(Door((self._canvas.pixel(one), self._canvas.pixel(other)), self._canvas.pixel(middle)))
        return walls.view(bool), doors

    def _corrected(self, found: Array, strokes: tuple[Stroke, ...], keys: list[str]) -> tuple[Array, Array]:
        """The floor after the GM's strokes, and whose floor each stroke made. The label after the last is corridor."""
        floor, painted = found.astype(np.uint8), np.zeros(found.shape, np.uint16)
        for stroke in strokes:
            label = 0 if stroke.cuts else keys.index(stroke.room) + 1 if stroke.room in keys else len(keys) + 1
            points = self._canvas.pixels(stroke.points)
            for layer, value in ((floor, int(not stroke.cuts)), (painted, label)):
                if stroke.width:
                    width = min(max(round(stroke.width * self._canvas.scale), 1), 500)
                    cv2.polylines(layer, [np.concatenate([points[:1], points])], False, value, width)
                else:
                    cv2.fillPoly(layer, [points], value)
        return floor.view(bool), painted


def _give_each_a_floor(rooms: Array, pins: list[Pixel], passage: float) -> None:
    """A pin that found no floor gets one square, which the GM can see and add to."""
    areas = np.bincount(rooms[::2, ::2].ravel(), minlength=len(pins) + 1)
    for label, (x, y) in enumerate(pins, 1):
        if not areas[label]:
            rooms[around((x, y, 1, 1), max(round(passage / 2), 2))] = label


def _leading_somewhere(corridors: Array, rooms: Array, doors: list[Door], painted: Array) -> Array:
    """Leave out the scraps of floor that touch no room and no door, unless the GM drew them."""
    parts = patches(corridors)
    touching = np.flatnonzero(np.bincount(parts[(grown(rooms > 0, 1) | painted) & corridors]))
    return having(parts, [*touching, *(parts[y, x] for door in doors for x, y in door.sides)])


def _lines(guesses: list[Line], sketch: Sketch) -> tuple[Line, ...]:
    """The lines that were found, as the GM has changed them, and then those that the GM drew."""
    walled = set(map(frozenset, sketch.walls))
    given = {frozenset(line.rooms): line for line in sketch.lines if not line.path}
    lines = []
    for line in guesses:
        pair = frozenset(line.rooms)
        if pair not in walled:
            said = given.get(pair, line)
            lines.append(replace(line, kind=said.kind, guessed=said.guessed))
    drawn = (line for line in sketch.lines if line.path and len(sketch.pins.keys() & line.rooms) == 2)
    return (*lines, *drawn)
