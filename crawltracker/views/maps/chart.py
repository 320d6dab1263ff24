"""The part of a dungeon's map that is in view: its rooms, and corridors that never run into one another.

Rooms stand on the even points of a lattice, and corridors run between them along the rest. Only the rooms in view
are looked at, so the size of the dungeon does not matter.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from crawltracker.rules.dungeon.rooms import COMPASS, Exit, Room, Spot
from crawltracker.session.records.room_index import RoomIndex

# Rooms further apart than this are marked as joined, and no corridor is drawn.
REACH = 4


class Corridor(NamedTuple):
    room: Room
    exit: Exit
    points: list[Spot]


class Chart(NamedTuple):
    corridors: list[Corridor]
    undrawn: set[str]  # Rooms with an exit that could not be drawn.


def rooms_near(index: RoomIndex, level: int, centre: Spot, across: int, down: int) -> dict[Spot, Room]:
    """Give the rooms of a level that lie within so many spots of `centre`."""
    x, y = centre
    spots = product(range(x - across, x + across + 1), range(y - down, y + down + 1))
    return {spot: index.rooms[key] for spot in spots if (key := index.spots.get((level, spot)))}


def chart(index: RoomIndex, level: int, rooms: list[Room]) -> Chart:
    """Lay out corridors for the exits of these rooms, which are all on one level."""
    lanes = _Lanes(index, level)
    corridors, undrawn = [], set()
    for rank, distance, room, way, beyond in _passages(index, level, rooms):
        start, end, ends = _point(room), _point(beyond), {room.key, beyond.key}
        if distance > REACH:
            points = None
        elif rank:  # A further passage between two rooms needs a lane to itself, or it could not be seen.
            points = lanes.claim(_toward(way.direction, _routes(start, end)), ends, alone=True)
        elif distance == 1:
            points = lanes.join(start, end, ends)
        else:
            points = lanes.claim(_routes(start, end), ends)
        if points:
            corridors.append(Corridor(room, way, points))
        else:
            undrawn |= ends
    for room in rooms:
        for way in room.exits:
            if way.to in index.rooms or way.direction not in COMPASS:
                continue
            if points := lanes.claim(_stubs(_point(room), way.direction), {room.key}, alone=True):
                corridors.append(Corridor(room, way, points))
            else:
                undrawn.add(room.key)
    return Chart(corridors, undrawn)


def _passages(index: RoomIndex, level: int, rooms: list[Room]) -> list[tuple[int, int, Room, Exit, Room]]:
    """Each passage once, in the order for drawing, with its rank among those between its rooms and its length."""
    found, seen = [], set()
    ranks: Counter[frozenset[str]] = Counter()
    for room in rooms:
        for way in room.exits:
            beyond = index.rooms.get(way.to)
            if beyond and beyond.level == level and (beyond.key, room.key, way.number) not in seen:
                seen.add((room.key, beyond.key, way.number))
                pair = frozenset((room.key, beyond.key))
                found.append((ranks[pair], _distance(room, beyond), room, way, beyond))
                ranks[pair] += 1
    return sorted(found, key=lambda passage: (passage[0], passage[1], passage[2].order))


def _toward(direction: str, routes: Iterator[list[Spot]]) -> Iterator[list[Spot]]:
    """The same routes, with those that set off in this direction first."""
    east, south = COMPASS.get(direction, (0, 0))
    return iter(sorted(routes, key=lambda at: (at[0][0] - at[1][0]) * east + (at[0][1] - at[1][1]) * south))


def _stubs(start: Spot, direction: str) -> Iterator[list[Spot]]:
    """The ways to draw an exit that leads to no room."""
    (x, y), (east, south) = start, COMPASS[direction]
    return ([start, end] for end in ((x + east, y), (x, y + south)) if end != start)


def _point(room: Room) -> Spot:
    x, y = room.spot or (0, 0)
    return 2 * x, 2 * y


def _distance(one: Room, other: Room) -> int:
    (x, y), (u, v) = one.spot or (0, 0), other.spot or (0, 0)
    return abs(u - x) + abs(v - y)


def _routes(start: Spot, end: Spot) -> Iterator[list[Spot]]:
    """Straight, then with one bend, then with two, then round by the lanes between the rooms."""
    (x, y), (u, v) = start, end
    east, south = (1 if u >= x else -1), (1 if v >= y else -1)
    bends: list[list[Spot]] = [[(u, y)], [(x, v)]]
    if x != u and y != v:
        bends += [[(lane, y), (lane, v)] for lane in (x + east, u - east)]
        bends += [[(x, lane), (u, lane)] for lane in (y + south, v - south)]
        bends += [
            [(x + east, y), (x + east, v - south), (u, v - south)],
            [(x, y + south), (u - east, y + south), (u - east, v)],
        ]
    else:
        bends += [[(x, y + side), (u, y + side)] if y == v else [(x + side, y), (x + side, v)] for side in (1, -1)]
    for corners in bends:
        points = [start]
        for goal_x, goal_y in (*corners, end):
            while points[-1] != (goal_x, goal_y):
                at_x, at_y = points[-1]
                points.append((at_x + (goal_x > at_x) - (goal_x < at_x), at_y + (goal_y > at_y) - (goal_y < at_y)))
        yield points


class _Lanes:
    """Corridors may share a point where they have a room in common, or where they cross at right angles."""

    def __init__(self, index: RoomIndex, level: int) -> None:
        self._spots, self._level = index.spots, level
        self._used: dict[Spot, list[tuple[set[str], str]]] = {}

    def join(self, start: Spot, end: Spot, ends: set[str]) -> list[Spot]:
        """Neighbours are joined first, so the point between them is free."""
        between = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
        self._used[between] = [(ends, "-" if start[1] == end[1] else "|")]
        return [start, between, end]

    def claim(self, routes: Iterator[list[Spot]], ends: set[str], alone: bool = False) -> list[Spot] | None:
        best: tuple[int, list[Spot], list[tuple[Spot, str]]] | None = None
        for points in routes:
            runs = self._runs(points)
            shared = [(theirs, run, mine) for point, mine in runs for theirs, run in self._used.get(point, ())]
            blocked = any(self._is_a_room(*point) for point, _ in runs)
            if blocked or any(
                alone or not (theirs & ends or {run, mine} == {"-", "|"}) for theirs, run, mine in shared
            ):
                continue
            if best is None or len(shared) < best[0]:
                best = len(shared), points, runs
            if not shared:
                break
        if best is None:
            return None
        for point, run in best[2]:
            self._used.setdefault(point, []).append((ends, run))
        return best[1]

    def _is_a_room(self, x: int, y: int) -> bool:
        return x % 2 == y % 2 == 0 and (self._level, (x // 2, y // 2)) in self._spots

    @staticmethod
    def _runs(points: list[Spot]) -> list[tuple[Spot, str]]:
        """Each point between the ends, with whether the corridor runs across, runs down or bends there."""
        if len(points) == 2:  # It leads to no room.
            return [(points[-1], "+")]
        return [
            (point, "-" if before[1] == after[1] else "|" if before[0] == after[0] else "+")
            for (before, point), (_, after) in pairwise(pairwise(points))
        ]
