"""Cutting one tile out of a picture: the floor that has been seen, its walls, and a soft edge of mist.

Every other pixel is painted over first, in the picture's own pixels. Scaling, blurring and compressing come after, so
they have nothing unseen to smear. No rock is shown beyond a wall's line, since a hidden room would leave a gap in it.
"""

import io
import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from crawltracker.rules.dungeon.plans import bounds_of
from crawltracker.rules.dungeon.rooms import Spot
from crawltracker.rules.dungeon.tracings import Path, Point, Tracing
from crawltracker.views.players.art import SeenArt, SeenPart
from crawltracker.web.art import OVERLAP, PIXELS, SIDE

Box = tuple[float, float, float, float]  # West, north, east and south.

_WALL = 0.1  # This many squares of the picture are shown around a floor.
_OFF_THE_GRID = 0.6  # A passage's floor may lie this many squares outside the squares that stand for it.
_BORDER = 1.25  # Squares around a tile whose floor bears on its edge of mist.
_COARSE = 4  # The soft edge is worked out on pixels this many times as large.
_DARKEST_FLOOR = 125  # Of 255.
_INK = (18, 12, 7)
_MIST = (150, 158, 170)
# From a blurred floor, which is half white at its edge, to how much shows of the picture and of the mist.
_SHOWN = [round(255 * min(1, max(0, (shade - 30) / 40))) for shade in range(256)]
_MISTY = [round(150 * min(1, max(0, (shade - 3) / 110))) for shade in range(256)]
_OPAQUE = [0] * 255 + [255]
_ANY = [0] + [255] * 255


class Cutter:
    def __init__(self, picture: bytes, art: SeenArt) -> None:
        self._picture = Image.open(io.BytesIO(picture)).convert("RGB")
        self._floors = _Floors(art.tracing, self._picture.size)
        # A Universal VTT file's floors run to the middle of their walls already.
        self._wall = 0 if art.tracing.barriers else _WALL * self._floors.square
        self._shades = self._brightening(art.parts[0]) * 3

    def _brightening(self, room: SeenPart) -> list[int]:
        """Give each shade's brighter one for a dark picture, which the page's own shadows would turn black."""
        west, north, east, south = bounds_of(room.squares or [(0, 0)])
        window = _Window(self._floors, (west, north, east + 1, south + 1))
        (usual,) = ImageStat.Stat(self._picture.crop(window.box).convert("L"), window.seen_floor([room])).median
        power = math.log(_DARKEST_FLOOR / 255) / math.log(min(max(usual, 30), _DARKEST_FLOOR) / 255)
        return [round(255 * (shade / 255) ** power) for shade in range(256)]

    def _allowed(self, window: _Window, floor: Image.Image, shape: Image.Image) -> Image.Image:
        """Mask the pixels that may be sent: those on or by the shape, but for any floor that has not been seen."""
        on_the_picture = window.blank()
        left, top = window.box[:2]
        on_the_picture.paste(255, (-left, -top, self._picture.width - left, self._picture.height - top))
        with_walls = shape.filter(ImageFilter.BoxBlur(round(self._wall))).point(_ANY)
        near = ImageChops.darker(with_walls, on_the_picture)
        return ImageChops.subtract(near, ImageChops.subtract(window.all_floor(), floor))

    def tile(self, tile: Spot, parts: Sequence[SeenPart]) -> bytes:
        x, y = tile[0] * SIDE, tile[1] * SIDE
        window = _Window(self._floors, (x - _BORDER, y - _BORDER, x + SIDE + _BORDER, y + SIDE + _BORDER))
        floor = window.seen_floor(parts)
        shape = ImageChops.lighter(floor, window.doorways(parts))
        seen = Image.new("RGB", window.size, _INK)
        seen.paste(self._picture.crop(window.box).point(self._shades), mask=self._allowed(window, floor, shape))

        side = SIDE * PIXELS + OVERLAP
        art = self._upright(seen, window, (x, y), PIXELS, side)
        coarse = PIXELS // _COARSE
        shape = self._upright(shape, window, (x - _BORDER, y - _BORDER), coarse, round((SIDE + 2 * _BORDER) * coarse))

        def softened(squares: float, shades: list[int]) -> Image.Image:
            blurred = shape.filter(ImageFilter.GaussianBlur(squares * coarse))
            start, end = _BORDER * coarse, _BORDER * coarse + side / _COARSE
            return blurred.resize((side, side), Image.Resampling.BILINEAR, (start, start, end, end)).point(shades)

        art.putalpha(softened(0.22, _SHOWN))
        mist = Image.new("RGB", art.size, _MIST)
        mist.putalpha(softened(0.5, _MISTY))
        return _encoded(Image.alpha_composite(mist, art))

    def _upright(
        self, image: Image.Image, window: _Window, corner: tuple[float, float], pixels: int, side: int
    ) -> Image.Image:
        """Turn and scale a window so that north is up and a square has so many pixels, starting at a plan's corner."""
        shrink = max(1, round(self._floors.square / pixels))
        (x, y), (east_x, east_y), (south_x, south_y) = (
            window.place(self._floors.pixel(corner[0] + east, corner[1] + south))
            for east, south in ((0, 0), (SIDE, 0), (0, SIDE))
        )
        step = SIDE * pixels
        matrix = ((east_x - x) / step, (south_x - x) / step, x, (east_y - y) / step, (south_y - y) / step, y)
        return image.reduce(shrink).transform(
            (side, side), Image.Transform.AFFINE, [each / shrink for each in matrix], Image.Resampling.BILINEAR
        )


def _encoded(tile: Image.Image) -> bytes:
    # Where tiles overlap, mist drawn twice would show as a line, so only what is opaque is kept there.
    alpha, own = tile.getchannel("A"), SIDE * PIXELS
    trimmed = alpha.point(_OPAQUE)
    trimmed.paste(alpha.crop((0, 0, own, own)))
    tile.putalpha(trimmed)
    tile.save(file := io.BytesIO(), "WEBP", quality=82, method=0)
    return file.getvalue()


# Masks of rooms and passages, over a rectangle of the picture's own pixels


class _Ring(NamedTuple):
    points: Path
    box: Box

    def holds(self, point: Point) -> bool:
        (x, y), (west, north, east, south) = point, self.box
        if not (west <= x <= east and north <= y <= south):
            return False
        edges = pairwise((*self.points, self.points[0]))
        return sum((v > y) != (t > y) and x < u + (y - v) * (s - u) / (t - v) for (u, v), (s, t) in edges) % 2 == 1


class _Floors:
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


class _Window:
    """The rectangle of the picture that covers some squares of the plan."""

    def __init__(self, floors: _Floors, squares: Box) -> None:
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
