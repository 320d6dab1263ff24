"""From a trace to the squares of a floor plan.

A wall on a picture may be a thin line, but on the plan it takes a square. So where two spaces would touch without an
opening, the larger room gives up a square. Each line is then dug through, so that it is sure to have a route.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise, product
from math import ceil

import numpy as np

from crawltracker.rules.dungeon.plans import STEPS, Feature, Square
from crawltracker.rules.dungeon.rooms import ExitKind, Spot
from crawltracker.rules.dungeon.tracings import Line, Mark, Point
from crawltracker.tracing.raster import Array, around, borders, grown, patches
from crawltracker.tracing.tracer import Trace

_SAMPLES = 5  # Along each side of a square.
_SMALL_PLAN = 24  # Squares across.
_LONGEST_SPUR = 6  # In widths of a corridor.
_WIDEST_SPUR = 4  # In squares, as is the next.
_MOST_DUG = 8
_DUG = 10**6  # The label of a square that was dug.
_DOORS: dict[ExitKind, Feature] = {
    "door": Feature.DOOR,
    "locked": Feature.LOCKED,
    "stuck": Feature.STUCK,
    "secret": Feature.SECRET,
    "stairs": Feature.STEPS,
}
_MARKS = {"way_in": Feature.WAY_IN, "up": Feature.UP, "down": Feature.DOWN}


def _beside(spot: Spot) -> Iterator[Spot]:
    return ((spot[0] + east, spot[1] + south) for east, south in STEPS.values())


class Squares:
    """`side` is a square's side on the canvas, and `corner` is where the top left corner of square (0, 0) lies."""

    def __init__(self, trace: Trace, side: float, corner: Sequence[float], by_hand: Sequence[str]) -> None:
        """`by_hand` has the keys of the rooms that the GM drew."""
        self._trace, self.side, self._by_hand = trace, side, set(by_hand)
        self.corner = np.array(corner) % side - side
        self._last_room = len(trace.keys)
        regions = np.where(trace.corridors, patches(trace.corridors) + self._last_room, trace.rooms)
        self._labels = self._sampled(regions)
        self._sizes = Counter(self._labels.values())
        self._needed: set[Spot] = set()  # Squares of rooms at which a route ends.
        self._spurs: dict[Spot, int] = {}  # Squares that a room has lost to a secret way, and that room's label.
        for label in range(1, self._last_room + 1):
            self._keep_one_square(label)
        self._part_neighbours(_openings(regions, trace, side))
        self.routes = [self._dug(line) for line in trace.lines]  # Each with the rooms' squares at its ends.
        self._wall_in_routes()

    def spot(self, point: Point) -> Spot:
        return self._spot(self._trace.canvas.places([point])[0])

    def _spot(self, place: Sequence[float] | Array) -> Spot:
        x, y = (np.array(place) - self.corner) // self.side
        return int(x), int(y)

    def _is_room(self, spot: Spot) -> bool:
        return 0 < self._labels.get(spot, 0) <= self._last_room

    def is_too_coarse(self) -> bool:
        """Whether a room has lost most of its floor, or a plan that has space to grow has lost much to thin walls."""
        left = Counter(self._labels.values())
        areas = np.bincount(self._trace.rooms.ravel(), minlength=self._last_room + 1)
        shares = [left[label] * self.side**2 / max(int(areas[label]), 1) for label in range(1, self._last_room + 1)]
        is_small = np.ptp(list(self._labels), axis=0).max() < _SMALL_PLAN
        return bool(min(shares) < 0.4 or (is_small and np.percentile(shares, 25) < 0.8))

    def _sampled(self, regions: Array) -> dict[Spot, int]:
        """Each square goes to the region that covers most of it, if enough of it is floor."""
        counts = [
            int((side - start) / self.side) + 1 for side, start in zip(regions.shape[::-1], self.corner, strict=True)
        ]
        xs, ys = (
            np.clip((start + (np.arange(count * _SAMPLES) + 0.5) * self.side / _SAMPLES + 1).astype(int), 0, side + 1)
            for start, count, side in zip(self.corner, counts, regions.shape[::-1], strict=True)
        )
        samples = np.pad(regions, 1)[np.ix_(ys, xs)].reshape(counts[1], _SAMPLES, counts[0], _SAMPLES).swapaxes(1, 2)
        labels = {}
        for y, x in np.argwhere((samples > 0).mean(axis=(2, 3)) > 0.42).tolist():
            labels[x, y] = int(np.bincount(samples[y, x].ravel())[1:].argmax()) + 1
        return labels

    def _keep_one_square(self, label: int) -> None:
        if self._sizes[label]:
            return
        pixels = np.argwhere(self._trace.rooms == label)
        spot = self._spot(pixels[len(pixels) // 2][::-1]) if len(pixels) else (0, 0)
        while spot in self._needed or (self._is_room(spot) and self._sizes[self._labels[spot]] < 2):
            spot = spot[0] + 1, spot[1]
        self._sizes[self._labels.get(spot, 0)] -= 1
        self._labels[spot], self._sizes[label] = label, 1
        self._needed.add(spot)

    def _take(self, spot: Spot) -> None:
        """Turn a room's square to rock, unless the room cannot do without it."""
        if self._sizes[self._labels[spot]] > 1 and spot not in self._needed:
            self._sizes[self._labels.pop(spot)] -= 1

    def _part_neighbours(self, openings: Array) -> None:
        sizes = dict(self._sizes)  # As they were, so that one room gives up the whole wall.
        for (x, y), (east, south) in product(sorted(self._labels), ((1, 0), (0, 1), (1, 1), (-1, 1))):
            pair = (x, y), (x + east, y + south)
            one, other = (self._labels.get(spot) for spot in pair)
            rooms = [spot for spot in pair if self._is_room(spot)]
            # A corridor meets its room at the corners beside each door, so only two rooms are parted there.
            if not (one and other) or one == other or len(rooms) < abs(east) + south:
                continue
            edge = self.corner + np.array((x + 0.5 + east / 2, y + 0.5 + south / 2)) * self.side
            column, row = np.clip(edge.astype(int), 0, np.array(openings.shape[::-1]) - 1)
            if len(rooms) == 2 or not openings[row, column]:
                self._take(max(rooms, key=lambda spot: (sizes[self._labels[spot]], self._labels[spot])))

    def _dug(self, line: Line) -> list[Spot]:
        """The cheapest way from room to room that stays by the line, with rock and other rooms dear."""
        start, goal = (self._trace.keys.index(key) + 1 for key in line.rooms)
        astray = self._near(line, start, goal)
        front = sorted((astray[spot], spot, spot) for spot in astray if self._labels.get(spot) == start)
        came_from: dict[Spot, Spot] = {}
        while front:
            cost, here, before = heappop(front)
            if here in came_from:
                continue
            came_from[here] = before
            if self._labels.get(here) == goal:
                return self._opened(line, here, came_from)
            for there in _beside(here):
                label = self._labels.get(there, 0)
                is_straight_in = label == goal and self._labels.get(here) == start
                if there in astray and there not in came_from and not is_straight_in:
                    toll = 0 if label == goal else 40 if self._is_room(there) else 1 if label else 4
                    heappush(front, (cost + toll + astray[there], there, here))
        return []

    def _near(self, line: Line, *ends: int) -> dict[Spot, float]:
        """The squares by a line, each with how far from it it lies. The line is drawn out to its rooms' squares."""
        path = list((self._trace.canvas.places(line.path) - self.corner) / self.side - 0.5)
        for label, end in zip(ends, (0, -1), strict=True):
            own = np.array([spot for spot, owner in self._labels.items() if owner == label])
            path.insert(len(path) if end else 0, own[np.linalg.norm(own - path[end], axis=1).argmin()])
        astray: dict[Spot, float] = {}
        for start, end in pairwise(path):
            for x, y in np.linspace(start, end, int(np.linalg.norm(end - start) * 2) + 2).tolist():
                for u, v in product(range(round(x) - 1, round(x) + 2), range(round(y) - 1, round(y) + 2)):
                    astray[u, v] = min(astray.get((u, v), 9), abs(u - x) + abs(v - y))
        return astray

    def _opened(self, line: Line, last: Spot, came_from: dict[Spot, Spot]) -> list[Spot]:
        route = [last]
        while came_from[route[-1]] != route[-1]:
            route.append(came_from[route[-1]])
        # A long line over a picture's blank paper only links two pieces of the map, and is no tunnel.
        if sum(spot not in self._labels for spot in route) > _MOST_DUG and not self._by_hand.issuperset(line.rooms):
            return []
        if line.kind == "secret" or line.guessed:  # A guess may be a secret door too.
            route = [*self._cut_spur(route[0])[::-1], *route, *self._cut_spur(route[-1])]
        self._needed |= {route[0], route[-1]}
        for spot in route[1:-1]:
            if self._is_room(spot):
                self._take(spot)
            self._labels.setdefault(spot, _DUG)
        return route[::-1]

    def _cut_spur(self, tip: Spot) -> list[Spot]:
        """A spur of a room that is no wider than a corridor would point at the secret, so it becomes corridor.

        This gives the way from its tip back into the room, or nothing if the route does not leave by a spur.
        """
        label, width = self._labels[tip], min(max(round(self._trace.passage / self.side), 1), _WIDEST_SPUR)
        if self._is_wider(tip, width):
            return []
        spur, ways = [tip], {tip: list[Spot]()}
        for here in spur:
            for there in _beside(here):
                if self._labels.get(there) == label and there not in ways:
                    ways[there] = [*ways[here], there]
                    if not self._is_wider(there, width):
                        spur.append(there)
        way_in = next((way for spot, way in ways.items() if spot not in spur), [])
        if len(way_in) < width or len(spur) > _LONGEST_SPUR * width**2 or not self._needed.isdisjoint(spur):
            return []
        self._spurs |= dict.fromkeys(spur, label)
        self._labels |= dict.fromkeys(spur, _DUG)
        self._sizes[label] -= len(spur)
        return way_in

    def _is_wider(self, spot: Spot, width: int) -> bool:
        """Whether its room is more than so many squares wide there, both ways."""
        label, block = self._labels[spot], list(product(range(width + 1), repeat=2))
        corners = ((spot[0] - east, spot[1] - south) for east, south in block)
        return any(all(self._labels.get((x + east, y + south)) == label for east, south in block) for x, y in corners)

    def without_spurs(self) -> Trace:
        """The trace with the spurs that the plan has cut off as corridor, so that the players' art hides them too."""
        rooms, corridors = self._trace.rooms.copy(), self._trace.corridors.copy()
        for label in set(self._spurs.values()):
            spurs = self._pixels([spot for spot, owner in self._spurs.items() if owner == label])
            kept = self._pixels([spot for spot, owner in self._labels.items() if owner == label])
            lost = grown(spurs, self.side * 0.6) & ~kept & (rooms == label)  # A floor may lie off the grid.
            rooms[lost], corridors[lost] = 0, True
        return self._trace._replace(rooms=rooms, corridors=corridors)

    def _pixels(self, spots: list[Spot]) -> Array:
        mask = np.zeros(self._trace.rooms.shape, bool)
        for spot in spots:
            x, y = np.round(self.corner + np.array(spot) * self.side).astype(int).tolist()
            mask[around((x, y, ceil(self.side), ceil(self.side)), 0)] = True
        return mask

    def _wall_in_routes(self) -> None:
        """A dug square may run beside a room that it does not serve."""
        for route in self.routes:
            served = {self._labels[spot] for spot in route[:1] + route[-1:]}
            for spot in route[1:-1]:
                for there in _beside(spot) if self._labels[spot] == _DUG else ():
                    if self._is_room(there) and self._labels[there] not in served:
                        self._take(there)

    def owner(self, spot: Spot) -> str:
        """The room that a square belongs to, or else the nearest one by the corridors, or else by any way."""
        front, seen = [spot], {spot}
        for here in front:
            if self._is_room(here):
                return self._trace.keys[self._labels[here] - 1]
            front += (onward := [there for there in _beside(here) if there in self._labels and there not in seen])
            seen.update(onward)
        return self.owner(min(filter(self._is_room, self._labels), key=lambda other: _apart(other, spot)))

    def drawn(self, marks: Sequence[Mark]) -> dict[Spot, Square]:
        """With doors, stairs and the way in."""
        keys = self._trace.keys
        squares = {spot: Square(keys[label - 1] if self._is_room(spot) else "") for spot, label in self._labels.items()}
        corridors = [spot for spot, square in squares.items() if not square.room]
        for door in self._trace.doors if corridors else ():
            place = (np.array(door.middle) - self.corner) / self.side - 0.5
            if _apart(nearest := min(corridors, key=lambda spot: _apart(spot, place)), place) < 1.2:
                squares[nearest] = Square("", Feature.DOOR)
        self._sign_routes(squares)
        for mark in marks:
            spot = self.spot(mark.at)
            nearest = min(squares, key=lambda other: _apart(other, spot))
            squares[nearest] = squares[nearest]._replace(feature=_MARKS[mark.kind])
        return squares

    def _sign_routes(self, squares: dict[Spot, Square]) -> None:
        """A line's kind goes on the door or the end of its route that the fewest other lines pass through."""
        uses = Counter(spot for route in self.routes for spot in route)
        for line, route in zip(self._trace.lines, self.routes, strict=True):
            inner = [spot for spot in route[1:-1] if not squares[spot].room]
            doors = [spot for spot in inner if squares[spot].feature is Feature.DOOR]
            if line.kind == "open":
                squares |= {spot: Square() for spot in doors if uses[spot] == 1}
            elif inner and line.kind in _DOORS and not (line.kind == "door" and doors):
                spot = min([*doors, inner[0], inner[-1]], key=uses.__getitem__)
                squares[spot] = Square("", _DOORS[line.kind])


def _apart(one: Spot, other: Spot | Array) -> float:
    return float(abs(one[0] - other[0]) + abs(one[1] - other[1]))


def _openings(regions: Array, trace: Trace, side: float) -> Array:
    """The surroundings of the places where one region opens into another."""
    touching = borders(regions)
    for x, y in (door.middle for door in trace.doors):
        touching[y, x] = True
    return grown(touching, side * 0.45)
