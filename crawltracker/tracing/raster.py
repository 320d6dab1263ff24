"""Small operations on masks, which the other steps of tracing share. A mask is an array of booleans."""

from collections.abc import Iterable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pixel = tuple[int, int]  # x and y.


def as_bytes(mask: Array) -> Array:
    return np.ascontiguousarray(mask).view(np.uint8)


def clearance(mask: Array) -> Array:
    """Each pixel's distance from the nearest one outside the mask. The edge of the array is no obstacle."""
    distances: Array = cv2.distanceTransform(as_bytes(mask), cv2.DIST_L2, cv2.DIST_MASK_5)
    np.minimum(distances, max(mask.shape), out=distances)
    return distances


def grown(mask: Array, radius: float, shape: int = cv2.MORPH_RECT) -> Array:
    side = 2 * round(radius) + 1
    return cv2.dilate(as_bytes(mask), cv2.getStructuringElement(shape, (side, side))).view(bool)


def opened(mask: Array, radius: float) -> Array:
    """The parts of a mask that a square of twice this radius fits into."""
    return grown(~grown(~mask, radius), radius)


def borders(labels: Array) -> Array:
    """The labelled pixels that lie right beside a higher label."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    borders: Array = (labels > 0) & (cv2.dilate(labels.astype(np.float32), cross) > labels)
    return borders


def patches(mask: Array) -> Array:
    """Number the connected parts of a mask from 1. All the rest is 0."""
    return cv2.connectedComponents(as_bytes(mask), connectivity=4)[1]


def patches_with_boxes(mask: Array, connectivity: int = 4) -> tuple[Array, Array]:
    """Like `patches`, with each one's x, y, width, height and area."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(as_bytes(mask), connectivity=connectivity)
    return labels, boxes


def having(labels: Array, wanted: Iterable[int]) -> Array:
    """The mask of the pixels that have one of these labels. Label 0 is never wanted."""
    table = np.zeros(int(labels.max()) + 1, bool)
    table[list(wanted)] = True
    table[0] = False
    return table.take(labels)


def window(mask: Array, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns that hold the mask, so that further work can be done on that part alone."""
    return around(cv2.boundingRect(as_bytes(mask)), margin)


def around(box: Iterable[int], margin: int) -> tuple[slice, slice]:
    x, y, width, height = box
    return slice(max(y - margin, 0), y + height + margin), slice(max(x - margin, 0), x + width + margin)


def flooded(seeds: Array, mask: Array, room: Array) -> Array:
    """Spread the seeds' labels over the mask, first to where there is most `room`, so that they meet at the narrows."""
    # OpenCV floods by the difference between neighbours. On a chequerboard of heights and zeros, that is the height.
    heights = np.where(mask, 250 - np.minimum(room * 2, 250).astype(np.uint8), np.uint8(255))
    heights[::2, ::2] = heights[1::2, 1::2] = 0
    rock = int(seeds.max()) + 1
    markers: Array = np.where(grown(mask, 2), seeds, rock).astype(np.int32)
    markers = cv2.watershed(cv2.cvtColor(np.pad(heights, 1), cv2.COLOR_GRAY2BGR), np.pad(markers, 1))[1:-1, 1:-1]
    labels = np.where(mask & (markers > 0) & (markers < rock), markers, 0).astype(np.uint16)
    # It leaves a line between two labels, which goes to either.
    labels = np.where(mask & (labels == 0), cv2.dilate(labels, np.ones((3, 3), np.uint8)), labels)
    parts = patches(mask)
    return labels * having(parts, np.unique(parts[seeds > 0]))


def basins_of(floor: Array, room: Array, spots: dict[int, Pixel], passage: float) -> Array:
    """Give each part of the floor the label of the spot that reaches it by the widest way."""
    seeds = np.zeros(floor.shape, np.int32)
    for label, (x, y) in spots.items():
        cv2.circle(seeds, (x, y), int(min(room[y, x] / 2, passage / 3)), label, cv2.FILLED)
    return flooded(seeds * floor, floor, room)


def nearest_labels(labels: Array) -> tuple[Array, Array]:
    """For every pixel, the distance to the nearest labelled one, and its label."""
    is_labelled = labels > 0
    distance, found = cv2.distanceTransformWithLabels(
        as_bytes(~is_labelled), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    places: Array = found
    table: Array = np.zeros(int(places.max()) + 1, np.int32)
    table[places[is_labelled]] = labels[is_labelled]
    return distance, table.take(places)


def roomiest_near(room: Array, pixel: Pixel, reach: float) -> Pixel:
    """Climb from a pin toward the middle of its room, since a pin may be on a numeral or beside a wall."""
    x, y = pixel
    for _ in range(6):
        step = max(int(room[y, x] * 0.7), 2)
        while not (near := room[around((x, y, 1, 1), step)]).any() and step < reach:
            step += 2
        row, column = np.unravel_index(near.argmax(), near.shape)
        best = max(x - step, 0) + int(column), max(y - step, 0) + int(row)
        is_too_far = room[y, x] > 0 and np.hypot(best[0] - pixel[0], best[1] - pixel[1]) > reach
        if near.max() <= room[y, x] + 0.2 or is_too_far:
            break
        x, y = best
    return x, y


def middles(room: Array, pins: list[Pixel]) -> list[Pixel]:
    """`roomiest_near` for each pin, but never half-way to another pin."""
    points = np.array(pins, float).reshape(-1, 2)
    gaps = np.linalg.norm(points[:, None] - points[None], axis=2) + np.eye(len(pins)) * max(room.shape)
    reaches = np.minimum(gaps.min(axis=1, initial=np.inf) * 0.4, max(room.shape) / 12)
    return [roomiest_near(room, pin, reach) for pin, reach in zip(pins, reaches, strict=True)]
