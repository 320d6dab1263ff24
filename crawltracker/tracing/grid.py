"""Finding how far a picture is askew, and the grid that is printed on it."""

import cv2
import numpy as np

from crawltracker.rules.dungeon.tracings import Grid
from crawltracker.tracing.canvas import Canvas
from crawltracker.tracing.raster import Array

_MOST_ASKEW = 12  # Degrees.
_SMALLEST, _LARGEST = 7, 130  # A square's side, in pixels of the canvas.


def skew(colours: Array) -> float:
    """The turn that brings the picture's straight lines level. It is 0 if there are few, as in a cave."""
    canvas = Canvas(colours.shape[1::-1], 0)
    grey = cv2.GaussianBlur(cv2.cvtColor(canvas.painted(colours), cv2.COLOR_RGB2GRAY), (0, 0), 1)
    ys, xs = np.nonzero(cv2.Canny(grey, 15, 40))
    xs, ys = (each[:: len(each) // 40_000 + 1] for each in (xs, ys))
    if len(xs) < 100:
        return 0
    # Edges lie at any fraction of a pixel. Without this, no turn at all would always look the sharpest.
    across, down = np.array([xs, ys]) + np.random.default_rng(0).uniform(-0.5, 0.5, (2, len(xs)))

    def sharpness(degrees: float) -> float:
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        turned = across * cos - down * sin, across * sin + down * cos
        profiles = (np.bincount((each + 2000).astype(int) // 2) for each in turned)
        return sum(float((np.diff(profile) ** 2).sum()) for profile in profiles)

    turns = np.arange(-_MOST_ASKEW, _MOST_ASKEW + 0.1, 0.5)
    scores = [sharpness(turn) for turn in turns]
    best = max(turns[np.argmax(scores)] + np.arange(-0.4, 0.5, 0.1), key=sharpness)
    return round(float(best), 1) if abs(best) > 0.35 and max(scores) > 2.5 * np.median(scores) else 0


def find_grid(canvas: Canvas, colours: Array) -> Grid | None:
    """`colours` is the painted canvas. A grid is a spacing at which lines repeat both across and down."""
    grey = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)
    # Capped, so that many faint lines outweigh a few strong walls.
    lines = np.minimum(cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8)), 40)
    profiles = [_peaks(lines.mean(axis=axis)) for axis in (0, 1)]
    sizes = np.geomspace(_SMALLEST, _LARGEST, 2500)
    waves = [np.exp(2j * np.pi * np.arange(len(each)) / sizes[:, None]) @ each for each in profiles]
    strength = np.sqrt(np.abs(waves[0]) * np.abs(waves[1]))
    if strength.max() <= 4.5 * np.median(strength):
        return None
    size = float(sizes[strength.argmax()])
    corner = [np.angle(wave[strength.argmax()]) / (2 * np.pi) * size % size for wave in waves]
    # Lines that repeat every 30 pixels also seem to repeat every 15 and 10, but then most of the places are empty.
    for multiple in range(min(int(_LARGEST / size), 9), 1, -1):
        firsts = [_only_every(multiple, each, start, size) for each, start in zip(profiles, corner, strict=True)]
        if firsts[0] is not None and firsts[1] is not None:
            corner, size = [corner[0] + firsts[0] * size, corner[1] + firsts[1] * size], size * multiple
            break
    return Grid(size=round(size / canvas.scale, 3), corner=canvas.points([np.add(corner, 0.5).tolist()])[0])


def _only_every(multiple: int, profile: Array, start: float, size: float) -> int | None:
    """If only one in every `multiple` of these places has a line, the first that has."""
    places = np.arange(start, len(profile) - 1, size).round().astype(int)
    if len(places) < multiple * 3:
        return None
    heights = np.maximum(profile, np.maximum(np.roll(profile, 1), np.roll(profile, -1)))[places]
    means = np.array([heights[first::multiple].mean() for first in range(multiple)])
    return int(means.argmax()) if np.sort(means)[-2] < 0.3 * means.max() else None


def _peaks(profile: Array) -> Array:
    peaks: Array = profile - cv2.GaussianBlur(profile[None], (0, 0), 25)[0]
    return peaks
