"""Which rooms a doorway or a corridor joins, and by what path."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from crawltracker.tracing.doors import Door
from crawltracker.tracing.raster import Array, Pixel, patches

# A corridor that serves this few rooms joins each to each. A larger one joins each room to its nearest.
_FEW_ROOMS = 5
_NEAREST = 3

Node = tuple[int, int, int]  # A region's label, and the column and row of one block of its pixels.


class Join(NamedTuple):
    rooms: tuple[int, int]
    path: list[Pixel]  # From just inside the first room to just inside the second.
    door: Pixel | None
    is_direct: bool  # No corridor lies between.


class Network:
    """The corridors as a graph of small blocks, which is far quicker to walk than their pixels."""

    def __init__(self, rooms: Array, corridors: Array, doors: list[Door], passage: float) -> None:
        self._last_room = int(rooms.max())
        self._block = max(round(passage / 2), 3)
        parts = patches(corridors)
        self._regions = np.where(corridors, parts + self._last_room, rooms)
        self._next: dict[Node, list[Node]] = defaultdict(list)
        self._doors: dict[frozenset[Node], Pixel] = {}
        self._places: dict[Node, Pixel] = {}
        self._link_neighbours()
        self._centre_blocks(corridors)
        for door in doors:
            one, other = (self._node(*side) for side in door.sides)
            if one[0] and other[0] and one[0] != other[0]:
                self._link(*door.sides)
                self._doors[frozenset((one, other))] = door.middle

    def _node(self, x: int, y: int) -> Node:
        return int(self._regions[y, x]), x // self._block, y // self._block

    def _link(self, here: Pixel, there: Pixel) -> None:
        one, other = self._node(*here), self._node(*there)
        self._next[one].append(other)
        self._next[other].append(one)
        self._places.setdefault(one, here)
        self._places.setdefault(other, there)

    def _link_neighbours(self) -> None:
        regions, block = self._regions, self._block
        for east, south in ((1, 0), (0, 1)):
            here, there = regions[: regions.shape[0] - south, : regions.shape[1] - east], regions[south:, east:]
            crosses = (here != there) & (here > 0) & (there > 0)
            seam = np.s_[:, block - 1 :: block] if east else np.s_[block - 1 :: block]
            crosses[seam] |= (here[seam] > self._last_room) & (there[seam] > 0)
            ys, xs = np.nonzero(crosses)
            kinds = (here[ys, xs].astype(np.int64) << 16 | there[ys, xs]) << 24 | (xs // block) << 12 | ys // block
            for place in np.unique(kinds, return_index=True)[1]:
                x, y = int(xs[place]), int(ys[place])
                self._link((x, y), (x + east, y + south))

    def _centre_blocks(self, corridors: Array) -> None:
        """Paths go by the middle of each block's floor, and so keep off the walls."""
        ys, xs = np.nonzero(corridors)
        blocks = self._regions[ys, xs].astype(np.int64) << 24 | (xs // self._block) << 12 | ys // self._block
        names, places, counts = np.unique(blocks, return_inverse=True, return_counts=True)
        across, down = (np.bincount(places, each, len(names)) // counts for each in (xs, ys))
        self._fullness: dict[Node, int] = {}
        for name, x, y, count in zip(names.tolist(), across.tolist(), down.tolist(), counts.tolist(), strict=True):
            node = name >> 24, name >> 12 & 0xFFF, name & 0xFFF
            self._places[node], self._fullness[node] = (int(x), int(y)), count
        for neighbours in self._next.values():
            neighbours.sort(key=lambda node: -self._fullness.get(node, 0))

    def joins(self) -> list[Join]:
        mouths: dict[int, list[Node]] = defaultdict(list)
        for node in self._next:
            if node[0] <= self._last_room:
                mouths[node[0]].append(node)
        paths: dict[tuple[int, int], list[Node]] = {}
        wanted: set[tuple[int, int]] = set()
        for room, starts in sorted(mouths.items()):
            by_mouth: dict[int, list[tuple[int, int]]] = defaultdict(list)
            for path in self._walk(self._middle_first(starts)):
                other = path[-1][0]
                pair = min(room, other), max(room, other)
                paths.setdefault(pair, path if room < other else path[::-1])
                by_mouth[path[1][0]].append(pair)
            for pairs in by_mouth.values():
                wanted.update(pairs if len(pairs) < _FEW_ROOMS else pairs[:_NEAREST])
        wanted |= _bridges(wanted, sorted(paths, key=lambda pair: len(paths[pair])))
        return [self._join(pair, paths[pair]) for pair in sorted(wanted)]

    def _middle_first(self, starts: list[Node]) -> list[Node]:
        return sorted(starts, key=lambda node: -max(self._fullness.get(each, 0) for each in self._next[node]))

    def _walk(self, starts: list[Node]) -> Iterator[list[Node]]:
        """The shortest path to each other room that passes through no third, nearest first."""
        came_from: dict[Node, Node | None] = dict.fromkeys(starts)
        met = {starts[0][0]}
        front = deque(starts)
        while front:
            here = front.popleft()
            for there in self._next[here]:
                if there in came_from or there[0] in met:
                    continue
                came_from[there] = here
                if there[0] > self._last_room:
                    front.append(there)
                    continue
                met.add(there[0])
                path = [there]
                while before := came_from[path[-1]]:
                    path.append(before)
                yield path[::-1]

    def _join(self, pair: tuple[int, int], path: list[Node]) -> Join:
        steps = map(frozenset, pairwise(path))
        door = next((self._doors[step] for step in steps if step in self._doors), None)
        points = np.array([self._places[node] for node in path], np.int32)
        simple = cv2.approxPolyDP(points, self._block * 0.7, closed=False).reshape(-1, 2).tolist()
        bends = simple if len(simple) > 1 else points[[0, -1]].tolist()
        return Join(pair, [(int(x), int(y)) for x, y in bends], door, is_direct=len(path) == 2)


def _bridges(joined: set[tuple[int, int]], pairs: list[tuple[int, int]]) -> set[tuple[int, int]]:
    """The first of these pairs that are needed so that no group of rooms is cut off from another."""
    groups = {room: {room} for pair in pairs for room in pair}
    needed = set()
    for one, other in [*joined, *pairs]:
        if groups[one] is not groups[other]:
            needed.add((one, other))
            both = groups[one] | groups[other]
            groups |= dict.fromkeys(both, both)
    return needed
