"""Draw the demo's map from the plan in its key, and note where its floors are: python -m artwork.demo_map"""

import io
import math
from collections.abc import Iterable
from itertools import product

import cv2
import msgspec
import numpy as np
from PIL import Image, ImageColor

from artwork import furniture
from artwork.pen import DEEP, FLOOR, INK, MARGIN, PAPER, SCALE, SHADOW, STONE, WATER, WOOD, Pen, pixel
from crawltracker.campaign import demo, imports
from crawltracker.rules.dungeon.plans import STEPS, Feature, Level
from crawltracker.rules.dungeon.rooms import Spot
from crawltracker.rules.dungeon.tracings import Grid, Rings, Sketch, Tracing
from crawltracker.tracing.pictures import Picture
from crawltracker.tracing.raster import Array

_SQUARE = SCALE // 2  # In the finished picture.
_ROUNDED = {"5": 0.4, "7": 0.45, "10": 0.6, "11": 0.25}  # How many squares of each corner are worn away.
_DOORS = (Feature.DOOR, Feature.LOCKED)
_WET = (Feature.WATER, Feature.COLUMN_IN_WATER)
_LEAF = 0.18  # A door's thickness.


class Sheet:
    """One level, as masks of its floors and then as a picture."""

    def __init__(self, level: Level) -> None:
        self._squares = level.floor.everything()
        self._level = level
        self._shape = tuple((edge + 1 + 2 * MARGIN) * SCALE for edge in level.bounds[:1:-1])
        self._chance = np.random.default_rng(level.number)
        self._rooms = {key: self._room(key) for key in level.rooms}
        in_rooms = np.any(list(self._rooms.values()), axis=0)
        self._floor = in_rooms | self._passages()
        leaves = self._boxes(self._leaf(spot) for spot in self._with(*_DOORS))
        self._corridors = self._floor & ~in_rooms & ~leaves

    def _with(self, *features: Feature) -> list[Spot]:
        return [spot for spot, square in self._squares.items() if square.feature in features]

    def _runs_east(self, x: int, y: int) -> bool:
        return (x - 1, y) in self._squares or (x + 1, y) in self._squares

    def _leaf(self, spot: Spot) -> tuple[float, ...]:
        across, down = (_LEAF / 2, 0.5) if self._runs_east(*spot) else (0.5, _LEAF / 2)
        return spot[0] + 0.5 - across, spot[1] + 0.5 - down, spot[0] + 0.5 + across, spot[1] + 0.5 + down

    def _boxes(self, boxes: Iterable[tuple[float, ...]]) -> Array:
        mask = np.zeros(self._shape, bool)
        for box in boxes:
            west, north, east, south = map(round, (*pixel(*box[:2]), *pixel(*box[2:])))
            mask[north:south, west:east] = True
        return mask

    def _passage(self, x: float, y: float, east: bool, start: float = 0, end: float = 1) -> tuple[float, ...]:
        """A passage is a little narrower than its square. It runs from `start` to `end` of the square's length."""
        return (x + start, y + 0.12, x + end, y + 0.88) if east else (x + 0.12, y + start, x + 0.88, y + end)

    def _passages(self) -> Array:
        boxes = []
        for (x, y), square in self._squares.items():
            # A secret door is drawn shut, as solid wall on the side of its room, which here is always north.
            start = 0.6 if square.feature is Feature.SECRET else -0.4
            if not square.room:
                boxes.append(self._passage(x, y, self._runs_east(x, y), start, 1.4))
        return self._boxes(boxes)

    def _room(self, key: str) -> Array:
        """A room's floor runs up to its doors."""
        own = self._level.floor.of_room(key)
        floor = self._boxes((x, y, x + 1, y + 1) for x, y in own)
        if key in _ROUNDED:
            floor = _blurred(floor, _ROUNDED[key]) + self._noise(0.5) * 0.07 * (key == "5") > 0.47
        stubs = []
        for (x, y), (east, south) in product(self._with(*_DOORS), STEPS.values()):
            if (x + east, y + south) in own:
                ends = (0.5 + _LEAF / 2, 1.4) if east + south > 0 else (-0.4, 0.5 - _LEAF / 2)
                stubs.append(self._passage(x, y, bool(east), *ends))
        return floor | self._boxes(stubs)

    def _noise(self, squares: float) -> Array:
        coarse = self._chance.normal(size=[math.ceil(side / SCALE / squares) for side in self._shape])
        return cv2.resize(coarse.astype(np.float32), self._shape[::-1], interpolation=cv2.INTER_CUBIC)

    def _hatching(self, depth: Array) -> Array:
        """Patches of short parallel strokes, each at its own angle, which thin out away from the walls."""
        step = round(SCALE * 0.36)
        middles = np.array(list(product(*(range(step // 2, side - step // 2, step) for side in self._shape))))
        middles += self._chance.integers(-step // 3, step // 3, middles.shape)
        seeds = np.ones(self._shape, np.uint8)
        seeds[*middles.T] = 0
        _, patch = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL)
        angles, is_drawn = self._chance.uniform(0, math.pi, len(middles) + 1), np.zeros(len(middles) + 1, bool)
        is_drawn[patch[*middles.T]] = depth[*middles.T] < self._chance.uniform(0.45, 0.7, len(middles))
        rows, columns = np.indices(self._shape)
        across = columns * np.cos(angles)[patch] + rows * np.sin(angles)[patch] + self._noise(0.2) * 0.8
        return is_drawn[patch] & (depth < 0.9) & (across % (SCALE * 0.095) < SCALE * 0.027)

    def picture(self) -> Image.Image:
        depth = _distance(~self._floor)
        wall = depth < 0.095 + self._noise(0.3) * 0.01
        pool = _blurred(self._boxes((x, y, x + 1, y + 1) for x, y in self._with(*_WET)), 0.3) > 0.35
        shore = _distance(pool & self._floor) + self._noise(0.4) * 0.02
        rows, columns = np.indices(self._shape)
        grid = ((rows % SCALE < 3) | (columns % SCALE < 3)) & (self._noise(0.08) > -0.45)
        layers = (
            (self._hatching(depth), INK),
            (wall, INK),
            (self._floor, FLOOR),
            (self._floor & ~np.roll(self._floor, (SCALE // 7, SCALE // 9), (0, 1)), SHADOW),
            (self._floor & grid, "#9c917c"),
            (self._floor & pool, WATER),
            (self._floor & pool & ((shore < 0.04) | (abs(shore - 0.2) < 0.012)), DEEP),
        )
        colours = np.full((*self._shape, 3), ImageColor.getrgb(PAPER), np.uint8)
        for mask, colour in layers:
            colours[mask] = ImageColor.getrgb(colour)
        pen = Pen(image := Image.fromarray(colours))
        for spot, square in self._squares.items():
            self._draw_feature(pen, spot, square.feature)
        for furnish in furniture.BY_LEVEL[self._level.number]:
            furnish(pen)
        return image.reduce(2)

    def _draw_feature(self, pen: Pen, spot: Spot, feature: Feature) -> None:
        x, y = spot[0] + 0.5, spot[1] + 0.5
        east = self._runs_east(*spot)
        if feature in _DOORS:
            pen.box(x, y, _LEAF, 0.6, WOOD, 0 if east else math.pi / 2)
        if feature in (*_DOORS, Feature.ARCH):
            for side in (-0.34, 0.34):
                pen.box(x + side * (not east), y + side * east, 0.14, 0.14, INK)
        if feature is Feature.COLUMN:
            row = y + 0.4 * (1 if self._level.rooms[self._squares[spot].room][-1] > spot[1] else -1)
            pen.disc(x + 0.54, row + 0.05, 0.15, SHADOW, 0)
            pen.disc(x + 0.5, row, 0.15, STONE, 0.045)
        if feature in (Feature.STEPS, Feature.WAY_IN, Feature.UP, Feature.DOWN):
            for step in range(6):
                along, half = x - 0.42 + step * 0.16, 0.37 - step * 0.04
                pen.line((along, y - half), (along, y + half), width=0.035)

    def tracing(self, picture: Picture) -> Tracing:
        pins = {key: _halved(pixel(room[-2] + 0.5, room[-1] + 0.5)) for key, room in self._level.rooms.items()}
        return Tracing(
            size=picture.size,
            picture=picture.digest,
            sketch=Sketch(grid=Grid(size=_SQUARE), pins=pins, fit_for_players=True),
            outlines={key: _rings(floor) for key, floor in self._rooms.items()},
            corridors=_rings(self._corridors),
            origin=_halved(pixel(0, 0)),
            east=(_SQUARE, 0),
            south=(0, _SQUARE),
        )


def _blurred(mask: Array, squares: float) -> Array:
    return cv2.GaussianBlur(mask.astype(np.float32), (0, 0), squares * SCALE)


def _distance(mask: Array) -> Array:
    """How many squares each pixel of a mask lies from its edge."""
    return cv2.distanceTransform(mask.astype(np.uint8), cv2.DIST_L2, 5) / SCALE


def _halved(point: Iterable[float]) -> tuple[float, float]:
    x, y = point
    return x // 2, y // 2


def _rings(mask: Array) -> Rings:
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return tuple(tuple(map(_halved, cv2.approxPolyDP(each, 2, True)[:, 0].tolist())) for each in contours)


def main() -> None:
    dungeon = imports.Request(demo.KEY).prep().dungeon
    assert dungeon and dungeon.plan
    tracings = {}
    for level in dungeon.plan.levels:
        sheet = Sheet(level)
        image = sheet.picture().quantize(48, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        image.save(file := io.BytesIO(), "PNG", optimize=True)
        demo.picture_file(level.number).write_bytes(file.getvalue())
        tracings[level.number] = sheet.tracing(Picture(image.size, file.getvalue()))
    demo.TRACINGS.write_bytes(msgspec.json.encode(tracings) + b"\n")


if __name__ == "__main__":
    main()
