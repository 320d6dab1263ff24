"""The picture as tracing works on it: turned, cropped and brought to one size, whatever size it came in."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from crawltracker.rules.dungeon.tracings import Path, Point, Rings
from crawltracker.tracing.raster import Array, Pixel, as_bytes, window

SIDE = 1000  # Pixels along the longer side. Any more would slow each click, and any fewer would lose thin walls.


class Canvas:
    """Converts between points of the picture and pixels of the canvas."""

    def __init__(self, size: tuple[int, int], turn: float, crop: Path = ()) -> None:
        self._size = width, height = size
        cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
        rotation = np.array([[cos, -sin], [sin, cos]])
        corners = np.array(crop or ((0, 0), (width, 0), (width, height), (0, height))) @ rotation.T
        extent = np.maximum(np.ptp(corners, axis=0), 1)
        self.scale = float(SIDE / extent.max())
        self._forward, self._shift = rotation * self.scale, -corners.min(axis=0) * self.scale
        self._backward = np.linalg.inv(self._forward)
        self.width, self.height = (max(round(side * self.scale), 16) for side in extent)

    def blank(self) -> Array:
        return np.zeros((self.height, self.width), np.uint8)

    def painted(self, colours: Array) -> Array:
        """`colours` is the whole picture at any size."""
        size = [max(round(side * self.scale), 1) for side in self._size]
        if size[0] < colours.shape[1]:
            colours = cv2.resize(colours, size, interpolation=cv2.INTER_AREA)
        stretch = np.array(self._size) / colours.shape[1::-1]
        matrix = np.column_stack([self._forward * stretch, self._shift])
        return cv2.warpAffine(colours, matrix, (self.width, self.height), borderMode=cv2.BORDER_REPLICATE)

    def places(self, points: Sequence[Point]) -> Array:
        """Exact, and perhaps off the canvas."""
        places: Array = np.array(points, float).reshape(-1, 2) @ self._forward.T + self._shift
        return places

    def pixels(self, points: Sequence[Point]) -> Array:
        """Rounded, as OpenCV's drawing functions take them."""
        pixels: Array = np.clip(self.places(points).round(), -30_000, 30_000).astype(np.int32)
        return pixels

    def pixel(self, point: Point) -> Pixel:
        """The nearest that is on the canvas."""
        x, y = self.pixels([point])[0].tolist()
        return min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)

    def holds(self, point: Point) -> bool:
        x, y = self.places([point])[0]
        return bool(-1 <= x <= self.width + 1 and -1 <= y <= self.height + 1)

    def points(self, places: Iterable[Sequence[float]] | Array, digits: int = 1) -> Path:
        points = (np.array(places, float).reshape(-1, 2) - self._shift) @ self._backward.T
        return tuple((x, y) for x, y in points.round(digits).tolist())

    def rings(self, mask: Array) -> Rings:
        """The outline of an area, on the picture."""
        if not mask.any():
            return ()
        rows, columns = window(mask)
        # Doubled, so that the line runs around the edge pixels and not through their middles.
        doubled = cv2.resize(as_bytes(mask[rows, columns]), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
        found = cv2.findContours(doubled, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        simple = (cv2.approxPolyDP(ring, 2, closed=True) for ring in found)
        return tuple(self.points(ring / 2 + (columns.start, rows.start)) for ring in simple if len(ring) > 2)
