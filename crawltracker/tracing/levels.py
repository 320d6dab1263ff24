"""A finished trace as a level of a dungeon: its rooms and passages, its floor plan, and the record of the tracing."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

import numpy as np

from crawltracker.importers.maps.drafting import drafted
from crawltracker.importers.maps.overview_grid import bearing, spots
from crawltracker.rules.dungeon import plans
from crawltracker.rules.dungeon.plans import STEP_NAMES, Level
from crawltracker.rules.dungeon.rooms import Exit, Room, Spot, opposite
from crawltracker.rules.dungeon.tracings import Line, Sketch, Tracing
from crawltracker.rules.record import replace
from crawltracker.tracing.pictures import Picture
from crawltracker.tracing.squares import Squares
from crawltracker.tracing.tracer import Trace

_FINEST = 4  # A square's side on the canvas.


class TracedLevel:
    def __init__(self, trace: Trace, sketch: Sketch, number: int, feet: int | None = None) -> None:
        """`feet` is the side of a square on the dungeon's other levels, if it has any."""
        self._trace, self._sketch, self._number = trace, sketch, number
        side = sketch.grid.size * trace.canvas.scale if sketch.grid else trace.passage
        self.feet = feet or sketch.feet
        self._squares = self._cut(side * self.feet / sketch.feet)
        if not feet and self.feet % 2 == 0 and self._squares.is_too_coarse():
            self.feet //= 2
            self._squares = self._cut(side / 2)
        self._drawn = self._squares.drawn(sketch.marks)
        floors = defaultdict(list)
        for spot, square in self._drawn.items():
            floors[square.room].append(spot)
        self._outlines = {key: plans.outline_of(floors[key]) for key in trace.keys}

    def _cut(self, side: float) -> Squares:
        trace, grid, side = self._trace, self._sketch.grid, max(side, _FINEST)
        if grid:
            return Squares(trace, side, trace.canvas.places([grid.corner])[0], self._sketch.by_hand)
        # With no grid, the squares' edges go where most walls are.
        floor = (trace.rooms > 0) | trace.corridors
        edges = (np.count_nonzero(np.diff(floor, axis=axis), axis=1 - axis) for axis in (1, 0))
        waves = (np.exp(2j * np.pi * np.arange(len(each)) / side) @ each for each in edges)
        return Squares(trace, side, [np.angle(wave) / (2 * np.pi) * side + 1 for wave in waves], self._sketch.by_hand)

    def rooms(self) -> list[Room]:
        """The rooms with all that the map alone tells of them."""
        exits: dict[str, list[Exit]] = defaultdict(list)
        for line, route in zip(self._trace.lines, self._squares.routes, strict=True):
            number = 1 + sum(way.to == line.rooms[1] for way in exits[line.rooms[0]])
            for (key, other), direction in zip((line.rooms, line.rooms[::-1]), self._ways(line, route), strict=True):
                way = Exit(to=other, direction=direction, kind=line.kind, guessed=line.guessed, number=number)
                exits[key].append(way)
        marked = {(self._squares.owner(self._squares.spot(mark.at)), mark.kind) for mark in self._sketch.marks}
        for key, direction in product(self._outlines, ("up", "down")):
            if (key, direction) in marked:
                exits[key].append(Exit(direction=direction, kind="stairs"))
        places = spots({key: self._centre(key) for key in self._outlines}, [line.rooms for line in self._trace.lines])
        return [
            Room(
                key=key,
                exits=tuple(exits[key]),
                level=self._number,
                spot=places[key],
                across=(max(outline.east - outline.west, outline.south - outline.north) + 1) * self.feet,
                entrance=(key, "way_in") in marked,
            )
            for key, outline in self._outlines.items()
        ]

    def _centre(self, key: str) -> tuple[float, float]:
        outline = self._outlines[key]
        return (outline.west + outline.east) / 2, (outline.north + outline.south) / 2

    def _ways(self, line: Line, route: list[Spot]) -> tuple[str, str]:
        """The direction of a passage from each end: the wall that it is in, which is what the players call it by."""
        if route:
            out, back = (STEP_NAMES[u - x, v - y] for (x, y), (u, v) in (route[:2], route[:-3:-1]))
            return out, back
        out = bearing(*map(self._centre, line.rooms))
        return out, opposite(out)

    def level(self, rooms: Iterable[Room]) -> Level:
        """`rooms` are as they will stand in the campaign, so that each of their exits gets its route."""
        rooms = [room for room in rooms if room.key in self._outlines]
        level = drafted({self._number: self._drawn}, rooms, self.feet).levels[0]
        return replace(level, traced={room.key: {way.name: way.kind for way in room.exits} for room in rooms})

    def record(self, picture: Picture, players_version: str) -> Tracing:
        trace, squares = self._squares.without_spurs(), self._squares
        corner = squares.corner + np.array(plans.bounds_of(self._drawn)[:2]) * squares.side
        origin, east, south = trace.canvas.points(corner + np.array([(0, 0), (1, 0), (0, 1)]) * squares.side, digits=3)
        return Tracing(
            size=picture.size,
            picture=picture.digest,
            players_version=players_version,
            barriers=picture.barriers,
            sketch=self._sketch,
            outlines=trace.outlines(),
            corridors=trace.canvas.rings(trace.corridors),
            lines=trace.lines,
            origin=origin,
            east=(round(east[0] - origin[0], 3), round(east[1] - origin[1], 3)),
            south=(round(south[0] - origin[0], 3), round(south[1] - origin[1], 3)),
        )
