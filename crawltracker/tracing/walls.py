"""Which pixels of a picture are wall or rock.

No one rule fits ink, pencil, blue print and painted maps. So the picture is read in several ways, each at several
strengths, and the reading wins in which the pins stand in the roomiest and most cleanly enclosed spaces.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from crawltracker.tracing.raster import Array, Pixel, around, as_bytes, clearance, middles, patches_with_boxes

# How far from the floor's shade toward the walls' a pixel must be to count as wall.
_STRENGTHS = (0.2, 0.32, 0.44, 0.56, 0.68, 0.8)
_USUAL = (0.56,)  # The only one that a hasty reading tries.
_BLURS = (0.8, 1.7)
_RAYS = 48
_MOST_PINS = 24
_WIDEST_STROKE = 21  # In pixels of the canvas.


class Readings:
    def __init__(self, colours: Array, square: float) -> None:
        """`square` is the side of the grid's squares, or 0."""
        self._square = square
        self._plain_shades, self._palette = _plain_shades(colours, square), _palette(colours)
        self._side = max(colours.shape[:2])

    def walls(self, pins: list[Pixel], hasty: bool = False) -> Array:
        """The best reading, without the numerals, pillars and rubble that stand free on the floor."""
        judges = pins[:: len(pins) // _MOST_PINS + 1]
        best_score, best = -np.inf, np.zeros(self._palette.shape, bool)
        for shade, handicap in self._shades(judges):
            floor, wall = _floor_and_wall(shade, judges)
            if wall - floor < 6:
                continue
            masks = [shade > floor + (wall - floor) * strength for strength in (_USUAL if hasty else _STRENGTHS)]
            scores = np.array([_score(mask, judges, self._square) for mask in masks]) - handicap
            scores += 0.2 * min(np.log((wall - floor) / 70), 0)  # So faint a difference may be only noise.
            # A reading that stays good when the strength changes a little is more likely right than a lucky one.
            steady = np.convolve(np.pad(scores, 1, "edge"), (0.2, 0.6, 0.2), "valid")
            if steady.max() > best_score:
                best_score, best = steady.max(), masks[steady.argmax()]
        return _without_clutter(best, pins)

    def _shades(self, pins: list[Pixel]) -> Iterator[tuple[Array, float]]:
        """Pictures in which walls are bright and floors dark, if the map is drawn in the way that each expects.

        Each has a handicap, since a vaguer one looks cleaner but loses doors and thin walls.
        """
        yield from self._plain_shades
        unlike = self._unlike_the_floor(pins)
        yield unlike, 0.1
        yield np.maximum(unlike, cv2.convertScaleAbs(self._plain_shades[1][0], alpha=1.5)), 0.1

    def _unlike_the_floor(self, pins: list[Pixel]) -> Array:
        """How much more common each pixel's colour is far from the pins than near them."""
        elsewhere = np.ones(self._palette.shape, bool)
        for x, y in pins:
            elsewhere[y, x] = False
        distance = clearance(elsewhere)
        near = _colour_shares(self._palette[distance < self._side / 36])
        far = _colour_shares(self._palette[distance >= np.percentile(distance[::8, ::8], 75)])
        table = (255 * far / (far + near + 2e-4)).astype(np.uint8)
        unlike: Array = cv2.GaussianBlur(table.take(self._palette), (0, 0), 1.5)
        return unlike


def _plain_shades(colours: Array, square: float) -> list[tuple[Array, float]]:
    grey = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)
    # The brightest channel hardly shows the blue or green lines of graph paper.
    brightest = np.maximum.reduce(cv2.split(colours))
    shades = [_strokes(grey), 255 - grey]
    if cv2.absdiff(brightest, grey).mean() > 2:
        shades.append(_strokes(brightest))
    blurred = [(cv2.GaussianBlur(shade, (0, 0), blur), 0.0) for shade in shades for blur in _BLURS]
    # A median leaves flat areas and drops all lines. A wide blur turns stipple into solid rock.
    flat = cv2.medianBlur(grey, 7)
    light, stippled = cv2.GaussianBlur(grey, (0, 0), 1), cv2.GaussianBlur(shades[0], (0, 0), 4)
    # Pale rock shows only once every dark line is gone.
    pale = 255 - cv2.morphologyEx(cv2.GaussianBlur(grey, (0, 0), 0.6), cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    readings = [*blurred, (light, 0), (255 - flat, 0.04), (flat, 0.04), (pale, 0.06), (stippled, 0.25)]
    if square:  # Where the floor's grid is as black as its walls, rock is whatever is blank for more than a square.
        blank = cv2.morphologyEx(light, cv2.MORPH_OPEN, np.ones((round(square * 1.15) | 1,) * 2, np.uint8))
        readings.append((blank, 0.4))
    return readings


def _palette(colours: Array) -> Array:
    """Each pixel's place among 16×16×16 colours, in a space where near colours look alike."""
    lightness, green_red, blue_yellow = cv2.split(cv2.cvtColor(cv2.medianBlur(colours, 5), cv2.COLOR_RGB2Lab))
    first, second = (np.clip((each.astype(np.int32) - 80) // 6, 0, 15) for each in (green_red, blue_yellow))
    places: Array = (lightness.astype(np.int32) // 16) * 256 + first * 16 + second
    return places


def _colour_shares(places: Array) -> Array:
    counts = np.bincount(places, minlength=4096).reshape(16, 16, 16).astype(float)
    for axis in range(3):
        counts = counts + 0.15 * (np.roll(counts, 1, axis) + np.roll(counts, -1, axis))
    shares: Array = counts.ravel() / max(counts.sum(), 1)
    return shares


def _strokes(channel: Array) -> Array:
    """How much darker each pixel is than the paper around it, whatever the light."""
    paper = cv2.morphologyEx(channel, cv2.MORPH_CLOSE, np.ones((_WIDEST_STROKE, _WIDEST_STROKE), np.uint8))
    strokes: Array = 255 - cv2.divide(channel, np.maximum(paper, 1), scale=255)
    return strokes


def _along_rays(picture: Array, pins: list[Pixel], length: int, beyond: int) -> Array:
    """The pixels along straight lines from each pin, by pin, ray and step."""
    angles = (np.arange(_RAYS) + 0.5) * 2 * np.pi / _RAYS
    steps = np.arange(length, dtype=np.float32)
    starts = np.array(pins, np.float32)
    xs = starts[:, 0, None, None] + np.cos(angles, dtype=np.float32)[:, None] * steps
    ys = starts[:, 1, None, None] + np.sin(angles, dtype=np.float32)[:, None] * steps
    flat = xs.reshape(-1, length), ys.reshape(-1, length)
    return cv2.remap(picture, *flat, cv2.INTER_NEAREST, borderValue=beyond).reshape(len(pins), _RAYS, length)


def _floor_and_wall(shade: Array, pins: list[Pixel]) -> tuple[float, float]:
    """The usual shade beside the pins, and the shade of a wall: nearly every ray from a pin must cross one."""
    side = max(shade.shape)
    rays = _along_rays(shade, pins, side // 3, 0)
    return float(np.median(rays[:, :, 4 : side // 36])), float(np.percentile(rays[:, :, side // 60 :].max(axis=2), 35))


def _score(walls: Array, pins: list[Pixel], square: float) -> float:
    """Look around from each pin. Far walls are good. Ragged ones, none at all and other pins in sight are bad."""
    height, width = (side // 2 for side in walls.shape)
    small = cv2.resize(as_bytes(walls) * 255, (width, height), interpolation=cv2.INTER_AREA) > 0
    pins = [(min(x // 2, width - 1), min(y // 2, height - 1)) for x, y in pins]
    small = _without_clutter(small, pins)
    spots = middles(clearance(~small), pins)
    length = int(max(small.shape) * 0.45)
    rays = _along_rays(as_bytes(small), spots, length, 2)
    rays[:, :, -1] = 2
    reach = (rays > 0).argmax(axis=2)
    escaped = np.take_along_axis(rays, reach[:, :, None], 2)[:, :, 0] == 2
    logs = np.log(reach + 2)
    ragged = np.minimum(np.abs(2 * logs - np.roll(logs, 1, 1) - np.roll(logs, -1, 1)), 1).mean(axis=1)
    size = np.median(reach, axis=1)
    points = np.array(pins, float)
    gaps = np.linalg.norm(points[:, None] - points[None], axis=2) + np.eye(len(pins)) * length
    # A room that reaches most of the way to the next pin has lost a wall.
    usual = np.minimum(gaps.min(axis=1), length / 2) * 0.6
    too_large = np.maximum(np.log((size + 2) / (usual * 1.25 + 2)), 0)
    roomy = np.log(np.minimum(size, np.minimum(usual, square * 1.5 or length)) + 2) - 1.5 * too_large
    busy = np.count_nonzero(small[1:] != small[:-1]) / small.size
    each = roomy - 2 * ragged - 3 * escaped.mean(axis=1) - 0.3 * _sees_a_neighbour(small, spots, gaps)
    is_one_square = np.percentile(reach, 90, axis=1) * 2 < square * 0.85
    return float((each - 0.8 * is_one_square).mean() - 1.5 * busy)


def _sees_a_neighbour(walls: Array, spots: list[Pixel], gaps: Array) -> Array:
    """For each pin, the share of its two nearest neighbours that no wall hides."""
    starts = np.array(spots, float)
    ends = starts[gaps.argsort(axis=1)[:, :2]]
    xs, ys = np.linspace(starts[:, None], ends, max(walls.shape) // 2).round().astype(int).transpose(3, 1, 2, 0)
    shares: Array = (~walls[ys, xs].any(axis=2)).mean(axis=1)
    return shares


def _without_clutter(walls: Array, pins: list[Pixel]) -> Array:
    """Drop the marks that touch no wall and are small, or that are a numeral or its ring under a pin."""
    side = max(walls.shape)
    labels, boxes = patches_with_boxes(walls, connectivity=8)
    longest = boxes[:, 2:4].max(axis=1)
    is_rock = (boxes[:, 4] > 0.85 * boxes[:, 2] * boxes[:, 3]) & (boxes[:, 2:4].min(axis=1) > side / 70)
    stays = longest > side / 28
    for x, y in pins:
        for label in np.unique(labels[around((x, y, 1, 1), side // 50)]):
            stays[label] &= longest[label] > side / 14
    stays |= is_rock
    stays[0] = False
    cleared: Array = stays.take(labels)
    return cleared
