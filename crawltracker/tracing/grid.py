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
    # Lines that repeat every 30 pixels also repeat every 15 and 10, so the widest strong spacing is the true one.
    best = int(strength.argmax())
    strongest = best
    for multiple in range(2, 9):
        near = np.flatnonzero(np.abs(sizes / (sizes[strongest] * multiple) - 1) < 0.01)
        if len(near) and strength[near].max() > 0.6 * strength[strongest]:
            best = int(near[strength[near].argmax()])
    corner = [np.angle(wave[best]) / (2 * np.pi) * sizes[best] + 0.5 for wave in waves]
    return Grid(size=round(float(sizes[best]) / canvas.scale, 3), corner=canvas.points([corner])[0])


def _peaks(profile: Array) -> Array:
    peaks: Array = profile - cv2.GaussianBlur(profile[None], (0, 0), 25)[0]
    return peaks
