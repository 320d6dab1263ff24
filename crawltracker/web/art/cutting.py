"""Cutting one tile out of a picture: the floor that has been seen, its walls, and a soft edge of mist.

Every other pixel is painted over first, in the picture's own pixels. Scaling, blurring and compressing come after, so
they have nothing unseen to smear. The paint is the colour of the rock, so that a hidden room behind a thin wall leaves
no notch in the edge.
"""

import io
from collections.abc import Sequence

from PIL import Image, ImageChops, ImageFilter, ImageStat

from crawltracker.rules.dungeon.rooms import Spot
from crawltracker.rules.dungeon.tracings import Tracing
from crawltracker.views.players.art import SeenPart
from crawltracker.web.art.masks import Floors, Window, box_of, grown
from crawltracker.web.art.sizes import OVERLAP, PIXELS, SIDE

_WALL = 0.35  # This many squares of the picture are shown around a floor.
_BORDER = 1.25  # Squares around a tile whose floor bears on its edge of mist.
_COARSE = 4  # The soft edge is worked out on pixels this many times as large.
_MIST = (112, 124, 138)
# From a blurred floor, which is half white at its edge, to how much shows of the picture and of the mist.
_SHOWN = [round(255 * min(1, max(0, (shade - 14) / 62))) for shade in range(256)]
_MISTY = [round(120 * min(1, max(0, (shade - 3) / 125))) for shade in range(256)]
_OPAQUE = [0] * 255 + [255]


class Cutter:
    def __init__(self, picture: bytes, tracing: Tracing, first_room: SeenPart) -> None:
        self._picture = Image.open(io.BytesIO(picture)).convert("RGB")
        self._floors = Floors(tracing, self._picture.size)
        self._rock = self._rock_around(first_room)

    def _rock_around(self, room: SeenPart) -> tuple[int, ...]:
        """Give the usual colour just outside a room's walls."""
        west, north, east, south = box_of(room.squares or [(0, 0)])
        window = Window(self._floors, (west - 2, north - 2, east + 3, south + 3))
        floor = window.seen_floor([room])
        walls = grown(floor, _WALL * 0.6 * self._floors.square)
        rim = ImageChops.subtract(self._allowed(window, floor, floor), walls)
        if not rim.getbbox():
            return _MIST
        return tuple(ImageStat.Stat(self._picture.crop(window.box), rim).median)

    def _allowed(self, window: Window, floor: Image.Image, shape: Image.Image) -> Image.Image:
        """Mask the pixels that may be sent: those on or by the shape, but for any floor that has not been seen."""
        # A traced outline may fall a pixel or two short of its floor.
        slack = 1 + self._floors.square / 40
        unseen = ImageChops.subtract(window.all_floor(), floor)
        unseen = ImageChops.subtract(grown(unseen, slack), floor)
        on_the_picture = window.blank()
        left, top = window.box[:2]
        on_the_picture.paste(255, (-left, -top, self._picture.width - left, self._picture.height - top))
        near = ImageChops.darker(grown(shape, _WALL * self._floors.square), on_the_picture)
        return ImageChops.subtract(near, unseen)

    def tile(self, tile: Spot, parts: Sequence[SeenPart]) -> bytes:
        x, y = tile[0] * SIDE, tile[1] * SIDE
        window = Window(self._floors, (x - _BORDER, y - _BORDER, x + SIDE + _BORDER, y + SIDE + _BORDER))
        floor = window.seen_floor(parts)
        shape = ImageChops.lighter(floor, window.doorways(parts))
        seen = Image.new("RGB", window.size, self._rock)
        seen.paste(self._picture.crop(window.box), mask=self._allowed(window, floor, shape))

        side = SIDE * PIXELS + OVERLAP
        art = self._upright(seen, window, (x, y), PIXELS, side)
        coarse = PIXELS // _COARSE
        shape = self._upright(shape, window, (x - _BORDER, y - _BORDER), coarse, round((SIDE + 2 * _BORDER) * coarse))

        def softened(squares: float, shades: list[int]) -> Image.Image:
            blurred = shape.filter(ImageFilter.GaussianBlur(squares * coarse))
            start, end = _BORDER * coarse, _BORDER * coarse + side / _COARSE
            return blurred.resize((side, side), Image.Resampling.BILINEAR, (start, start, end, end)).point(shades)

        art.putalpha(softened(0.3, _SHOWN))
        mist = Image.new("RGB", art.size, _MIST)
        mist.putalpha(softened(0.45, _MISTY))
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
