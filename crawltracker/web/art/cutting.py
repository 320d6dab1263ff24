"""Cutting one tile out of a picture: the floor that has been seen, its walls, and a soft edge of mist.

Every other pixel is painted over first, in the picture's own pixels. Scaling, blurring and compressing come after, so
they have nothing unseen to smear. No rock is shown beyond a wall's line, since a hidden room would leave a gap in it.
"""

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageChops, ImageFilter, ImageStat

from crawltracker.rules.dungeon.plans import bounds_of
from crawltracker.rules.dungeon.rooms import Spot
from crawltracker.views.players.art import SeenArt, SeenPart
from crawltracker.web.art import OVERLAP, PIXELS, SIDE
from crawltracker.web.art.masks import Floors, Window

_WALL = 0.1  # This many squares of the picture are shown around a floor.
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
        self._floors = Floors(art.tracing, self._picture.size)
        # A Universal VTT file's floors run to the middle of their walls already.
        self._wall = 0 if art.tracing.barriers else _WALL * self._floors.square
        self._shades = self._brightening(art.parts[0]) * 3

    def _brightening(self, room: SeenPart) -> list[int]:
        """Give each shade's brighter one for a dark picture, which the page's own shadows would turn black."""
        west, north, east, south = bounds_of(room.squares or [(0, 0)])
        window = Window(self._floors, (west, north, east + 1, south + 1))
        (usual,) = ImageStat.Stat(self._picture.crop(window.box).convert("L"), window.seen_floor([room])).median
        power = math.log(_DARKEST_FLOOR / 255) / math.log(min(max(usual, 30), _DARKEST_FLOOR) / 255)
        return [round(255 * (shade / 255) ** power) for shade in range(256)]

    def _allowed(self, window: Window, floor: Image.Image, shape: Image.Image) -> Image.Image:
        """Mask the pixels that may be sent: those on or by the shape, but for any floor that has not been seen."""
        on_the_picture = window.blank()
        left, top = window.box[:2]
        on_the_picture.paste(255, (-left, -top, self._picture.width - left, self._picture.height - top))
        with_walls = shape.filter(ImageFilter.BoxBlur(round(self._wall))).point(_ANY)
        near = ImageChops.darker(with_walls, on_the_picture)
        return ImageChops.subtract(near, ImageChops.subtract(window.all_floor(), floor))

    def tile(self, tile: Spot, parts: Sequence[SeenPart]) -> bytes:
        x, y = tile[0] * SIDE, tile[1] * SIDE
        window = Window(self._floors, (x - _BORDER, y - _BORDER, x + SIDE + _BORDER, y + SIDE + _BORDER))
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
        self, image: Image.Image, window: Window, corner: tuple[float, float], pixels: int, side: int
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
