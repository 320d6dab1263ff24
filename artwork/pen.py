"""Drawing in ink, with lengths in squares of the plan."""

import math
import random

from PIL import Image, ImageDraw

Point = tuple[float, float]

SCALE = 128  # Pixels along a square. The finished picture is half as large, which smooths the lines.
MARGIN = 1  # Squares of paper around the plan.
INK, PAPER, FLOOR, SHADOW = "#211a14", "#dfd3b9", "#f7f0de", "#d9ceb6"
STONE, WOOD, BRONZE, CLAY, BONE = "#c4bba8", "#c49a62", "#d9a441", "#cf9270", "#fffdf5"
WATER, DEEP, FIRE, SAND = "#a9c6c9", "#6f98a3", "#f08a32", "#e8d29c"


def around(x: float, y: float, radius: float, count: int, turn: float = 0) -> list[Point]:
    """Give points evenly spaced on a circle."""
    angles = (turn + math.tau * step / count for step in range(count))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def pixel(x: float, y: float) -> Point:
    return (x + MARGIN) * SCALE, (y + MARGIN) * SCALE


class Pen:
    """Its lines waver a little, in the same way on every run."""

    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image)
        self.chance = random.Random(3)

    def _wavering(self, points: list[Point]) -> list[Point]:
        return [pixel(x + self.chance.gauss(0, 0.005), y + self.chance.gauss(0, 0.005)) for x, y in points]

    def line(self, *points: Point, width: float = 0.028, colour: str = INK) -> None:
        self._draw.line(self._wavering(list(points)), colour, round(width * SCALE), "curve")

    def shape(self, points: list[Point], fill: str | None, width: float = 0.032) -> None:
        corners = self._wavering(points)
        if fill:
            self._draw.polygon(corners, fill)
        if width:
            self._draw.line([*corners, *corners[:2]], INK, round(width * SCALE), "curve")

    def disc(self, x: float, y: float, radius: float, fill: str | None, width: float = 0.032) -> None:
        outline = INK if width else None
        self._draw.circle(pixel(x, y), radius * SCALE, fill, outline, round(width * SCALE))

    def box(self, x: float, y: float, length: float, breadth: float, fill: str | None, turn: float = 0) -> None:
        """Draw a rectangle about its middle, turned by so many radians."""
        cos, sin = math.cos(turn), math.sin(turn)
        halves = [(u * length / 2, v * breadth / 2) for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        self.shape([(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in halves], fill)

    def arc(self, x: float, y: float, radius: float, start: float, end: float, colour: str = INK) -> None:
        """The angles are in degrees, clockwise from east."""
        self._draw.arc([pixel(x - radius, y - radius), pixel(x + radius, y + radius)], start, end, colour, 3)

    def scatter(self, x: float, y: float, spread: float, count: int) -> list[Point]:
        return [(self.chance.gauss(x, spread), self.chance.gauss(y, spread)) for _ in range(count)]

    def rubble(self, x: float, y: float, spread: float, count: int) -> None:
        for u, v in self.scatter(x, y, spread, count):
            self.shape(around(u, v, self.chance.uniform(0.03, 0.09), 5, self.chance.random() * 6), STONE, 0.02)
        for u, v in self.scatter(x, y, spread * 1.5, count * 2):
            self.disc(u, v, 0.012, INK, 0)

    def crack(self, x: float, y: float, heading: float) -> None:
        points = [(x, y)]
        for step in range(5):
            angle = heading + self.chance.uniform(0.2, 0.8) * (-1) ** step
            points.append((points[-1][0] + 0.13 * math.cos(angle), points[-1][1] + 0.13 * math.sin(angle)))
        self.line(*points, width=0.018)
