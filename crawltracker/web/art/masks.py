"""Masks of rooms and passages, over a rectangle of the picture's own pixels."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from crawltracker.rules.dungeon.plans import bounds_of
from crawltracker.rules.dungeon.rooms import Spot
from crawltracker.rules.dungeon.tracings import Path, Point, Tracing
from crawltracker.views.players.art import SeenPart

Box = tuple[float, float, float, float]  # West, north, east and south.
_OFF_THE_GRID = 0.6  # A passage's floor may lie this many squares outside the squares that stand for it.


class _Ring(NamedTuple):
    points: Path
    box: Box

    def holds(self, point: Point) -> bool:
        (x, y), (west, north, east, south) = point, self.box
        if not (west <= x <= east and north <= y <= south):
            return False
        edges = pairwise((*self.points, self.points[0]))
        return sum((v > y) != (t > y) and x < u + (y - v) * (s - u) / (t - v) for (u, v), (s, t) in edges) % 2 == 1


class Floors:
    """A tracing's floors, on the copy of the picture that the campaign keeps, which may be smaller."""

    def __init__(self, tracing: Tracing, size: tuple[int, int]) -> None:
        self._tracing = tracing
        self._scale = size[0] / tracing.size[0], size[1] / tracing.size[1]
        self.square = math.dist(self.pixel(0, 0), self.pixel(1, 0))
        self.rooms = {key: self._rings(rings) for key, rings in tracing.outlines.items()}
        self.corridors = self._rings(tracing.corridors)
        self.corridor_at = cache(self._corridor_at)

    def _rings(self, paths: Iterable[Path]) -> list[_Ring]:
        """The largest come first, so that each ring follows those that enclose it."""
        scaled = (tuple((x * self._scale[0], y * self._scale[1]) for x, y in path) for path in paths if len(path) > 2)
        rings = (_Ring(points, bounds_of(points)) for points in scaled)
        return sorted(rings, key=lambda ring: (ring.box[0] - ring.box[2]) * (ring.box[3] - ring.box[1]))

    def pixel(self, x: float, y: float) -> Point:
        across, down = self._tracing.pixel(x, y)
        return across * self._scale[0], down * self._scale[1]

    def _corridor_at(self, spot: Spot) -> int | None:
        """Give the place in `corridors` of the ring that bounds this square's corridor, which ends at its doors."""
        middle = self.pixel(spot[0] + 0.5, spot[1] + 0.5)
        around = [place for place, ring in enumerate(self.corridors) if ring.holds(middle)]
        return around[-1] if len(around) % 2 else None


class Window:
    """The rectangle of the picture that covers some squares of the plan."""

    def __init__(self, floors: Floors, squares: Box) -> None:
        self._floors = floors
        corners = (floors.pixel(x, y) for x in squares[::2] for y in squares[1::2])
        west, north, east, south = (round(edge, 2) for edge in bounds_of(corners))
        self.box = math.floor(west), math.floor(north), math.ceil(east), math.ceil(south)
        self.size = self.box[2] - self.box[0], self.box[3] - self.box[1]

    def place(self, point: Point) -> Point:
        # Rounding makes the result the same wherever in the picture the window lies.
        return round(point[0] - self.box[0], 2), round(point[1] - self.box[1], 2)

    def blank(self) -> Image.Image:
        return Image.new("L", self.size)

    def _touches(self, box: Box) -> bool:
        return box[0] <= self.box[2] and box[1] <= self.box[3] and box[2] >= self.box[0] and box[3] >= self.box[1]

    def _paint(self, mask: Image.Image, points: Iterable[Point], shade: int = 255) -> None:
        ImageDraw.Draw(mask).polygon([self.place(point) for point in points], shade)

    def _area(self, rings: Iterable[_Ring]) -> Image.Image:
        """Fill rings by the even-odd rule."""
        area = self.blank()
        for ring in rings:
            if self._touches(ring.box):
                self._paint(inside := self.blank(), ring.points)
                area = ImageChops.difference(area, inside)
        return area

    def _squares(self, spots: Iterable[Spot], wider: float = 0) -> Image.Image:
        mask, low, high = self.blank(), -wider, 1 + wider
        for x, y in spots:
            corners = ((low, low), (high, low), (high, high), (low, high))
            self._paint(mask, (self._floors.pixel(x + east, y + south) for east, south in corners))
        return mask

    def all_floor(self) -> Image.Image:
        """Every room and corridor, seen or not."""
        floor = self._area(self._floors.corridors)
        for rings in self._floors.rooms.values():
            if any(self._touches(ring.box) for ring in rings):
                floor = ImageChops.lighter(floor, self._area(rings))
        return floor

    def seen_floor(self, parts: Sequence[SeenPart]) -> Image.Image:
        floor = self.blank()
        for part in parts:
            area = self._area(self._floors.rooms.get(part.room, ())) if part.room else self._passage(part)
            floor = ImageChops.lighter(floor, area)
        return floor

    def _passage(self, part: SeenPart) -> Image.Image:
        """Only the corridors that it runs through count, and not one that lies behind a wall or a door beside it."""
        walked = set(map(self._floors.corridor_at, part.squares))
        corridors = self.blank()
        for place, ring in enumerate(self._floors.corridors):
            if self._touches(ring.box):
                self._paint(corridors, ring.points, 255 if place in walked else 0)
        in_sight = ImageChops.subtract(self._squares(part.lit, _OFF_THE_GRID), self._squares(part.unseen))
        return ImageChops.darker(corridors, in_sight)

    def doorways(self, parts: Sequence[SeenPart]) -> Image.Image:
        """The middles of the passages' squares. A door, or a line that the GM drew, has no floor to show it by."""
        return self._squares((spot for part in parts if not part.room for spot in part.squares), -0.15)
