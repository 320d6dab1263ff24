"""Decoding a map picture: an image, or a Universal VTT file with its walls."""

import hashlib
import io
import warnings
from base64 import b64decode
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from crawltracker.rules import limits
from crawltracker.rules.dungeon.tracings import Barriers, Grid, Point
from crawltracker.rules.refusal import Refusal
from crawltracker.tracing.raster import Array

MOST_BYTES = 100_000_000
MOST_PIXELS = 80_000_000
_FEWEST_PIXELS = 32  # Along each side.
_MOST_WALL_POINTS = 200_000
# The copy in the campaign is at most this long, and is kept exact if that takes no more than these bytes.
_KEPT_SIDE = 3072
_KEPT_EXACT = 1_500_000
_FORMATS = ("PNG", "JPEG", "WEBP", "HEIF", "AVIF", "GIF", "BMP", "TIFF")
_SIDEWAYS = (5, 6, 7, 8)  # Values of the EXIF orientation tag.
_GRAPH_PAPER = (64, 48)  # Squares.
_PAPER_SQUARE = 32

pillow_heif.register_heif_opener()


class Picture(NamedTuple):
    size: tuple[int, int]  # As a viewer shows the original. All points are in these pixels.
    data: bytes = b""  # The copy that the campaign keeps, as PNG or JPEG. Empty for graph paper.
    barriers: Barriers | None = None
    grid: Grid | None = None  # Where the file states it.

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:32] if self.data else ""

    @property
    def media_type(self) -> str:
        return "image/png" if self.data.startswith(b"\x89PNG") else "image/jpeg"

    def colours(self) -> Array:
        return np.asarray(Image.open(io.BytesIO(self.data)).convert("RGB"))


def graph_paper() -> Picture:
    columns, rows = _GRAPH_PAPER
    return Picture((columns * _PAPER_SQUARE, rows * _PAPER_SQUARE), grid=Grid(size=_PAPER_SQUARE))


def picture_from(data: bytes, name: str) -> Picture:
    """It goes by what the bytes are. `name` is only for messages."""
    text = data.removeprefix(b"\xef\xbb\xbf")
    if text[:1000].lstrip().startswith(b"{"):
        return _from_vtt(text, name)
    return _from_image(data, name)


def _from_image(data: bytes, name: str) -> Picture:
    too_large = f"{name} is too large: the limit is {MOST_PIXELS // 1_000_000} megapixels."
    try:
        # Our own limit on size is lower than the one that Pillow warns of.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(too_large)
            if min(image.size) < _FEWEST_PIXELS:
                raise Refusal(f"{name} is too small to be a map: it is {image.width}×{image.height} pixels.")
            width, height = image.size
            size = (height, width) if image.getexif().get(0x0112) in _SIDEWAYS else (width, height)
            return Picture(size, _kept_copy(image))
    except Image.DecompressionBombError:
        raise Refusal(too_large) from None
    except UnidentifiedImageError:
        raise Refusal(
            f"{name} is not a picture that can be read: use PNG, JPEG, WebP, HEIC, a PDF or a Universal VTT file."
        ) from None
    except OSError, ValueError, SyntaxError, EOFError, RuntimeError:
        raise Refusal(f"{name} is damaged or cut short, so it cannot be read; save or download it again.") from None


def _kept_copy(image: Image.Image) -> bytes:
    """Upright, on white where it was transparent, and without the camera's notes of time and place."""
    is_photo = image.format in ("JPEG", "MPO", "HEIF")
    if image.mode.startswith("I"):  # Sixteen bits of grey, which Pillow would clip and not scale.
        image = image.point(lambda value: value / 256).convert("L")
    elif image.mode not in ("RGB", "RGBA", "L"):
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((_KEPT_SIDE, _KEPT_SIDE), reducing_gap=1)
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    if not is_photo:
        flat.save(exact := io.BytesIO(), "PNG", compress_level=2)
        if exact.tell() <= _KEPT_EXACT:
            return exact.getvalue()
    flat.save(close := io.BytesIO(), "JPEG", quality=85)
    return close.getvalue()


class _Place(msgspec.Struct):
    x: Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)] = 0
    y: Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)] = 0


class _Resolution(msgspec.Struct):
    map_size: _Place
    map_origin: _Place = msgspec.field(default_factory=_Place)


class _Portal(msgspec.Struct):
    bounds: list[_Place]


class _Vtt(msgspec.Struct):
    resolution: _Resolution
    image: str
    line_of_sight: list[list[_Place]] | None = None
    portals: list[_Portal] | None = None


def _from_vtt(text: bytes, name: str) -> Picture:
    try:
        vtt = msgspec.json.decode(text, type=_Vtt, strict=False)
        data = b64decode(vtt.image.rpartition(",")[2])
    except msgspec.ValidationError as error:
        raise Refusal(f"{name} is neither a picture nor a whole Universal VTT file: {error}.") from None
    except ValueError:
        raise Refusal(f"{name} is damaged or cut short, so it cannot be read; export it again.") from None
    walls, doors = vtt.line_of_sight or [], [portal.bounds for portal in vtt.portals or []]
    limits.at_most(_MOST_WALL_POINTS, sum(map(len, walls + doors)), "points in the walls of a Universal VTT file")
    if vtt.resolution.map_size.x < 1:
        raise Refusal(f"{name} gives its map no width, so its walls cannot be placed.")
    picture = _from_image(data, f"The picture in {name}")
    # The picture's own width is trusted over `pixels_per_grid`, since people shrink the picture and leave the rest.
    square, origin = picture.size[0] / vtt.resolution.map_size.x, vtt.resolution.map_origin

    def paths(lines: list[list[_Place]]) -> tuple[tuple[Point, ...], ...]:
        return tuple(
            tuple((round((at.x - origin.x) * square, 1), round((at.y - origin.y) * square, 1)) for at in line)
            for line in lines
            if len(line) > 1
        )

    barriers = Barriers(walls=paths(walls), doors=paths(doors)) if paths(walls) else None
    return picture._replace(barriers=barriers, grid=Grid(size=square))
