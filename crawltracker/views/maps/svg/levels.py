"""One level of a dungeon for print: its floor plan, or its rooms and links."""

from collections.abc import Container
from itertools import pairwise
from typing import NamedTuple

from crawltracker.rules.dungeon.plans import STEPS, Feature, Level, Outline
from crawltracker.rules.dungeon.rooms import Room, Spot
from crawltracker.views.maps import walls
from crawltracker.views.maps.chart import Corridor, chart
from crawltracker.views.maps.dungeon_map import DungeonMap
from crawltracker.views.maps.signs import EXIT_FEATURES
from crawltracker.views.maps.svg.shapes import INK, PAPER, ROCK, WATER, mark, room_key

_PITCH = 2.5  # Squares from a room's middle to the lane between it and the next.


class Figure(NamedTuple):
    """One level's SVG elements, with their bounds and the features that the legend must explain."""

    left: float
    top: float
    width: float
    height: float
    body: list[str]
    features: set[Feature]


def plan_figure(shown: DungeonMap, level: Level) -> Figure:
    squares = level.floor.everything()
    special = sorted((spot, square) for spot, square in squares.items() if square.feature is not Feature.FLOOR)
    unexplored = {spot for spot, square in special if square.feature is Feature.UNEXPLORED}
    water = [spot for spot, square in special if square.feature in (Feature.WATER, Feature.COLUMN_IN_WATER)]
    leading_off = {
        spot for spot, square in special if walls.part_of(level.floor, *spot, square) in (walls.GAP, walls.LAST_DOOR)
    }
    explored = sorted(squares.keys() - unexplored)
    edges, floor = _walls(explored, squares, leading_off), _area(explored)
    marks = (
        mark(square.feature, x + 0.5, y + 0.5, runs_north=(x - 1, y) not in squares and (x + 1, y) not in squares)
        for (x, y), square in special
    )
    body = [
        f'<path d="{edges}" stroke="{ROCK}" stroke-width=".9" stroke-linecap="round"/>',
        f'<path d="{floor}{_area(sorted(unexplored))}" fill="{PAPER}"/>',
        f'<path d="{_area(water)}" fill="{WATER}"/>',
        f'<path d="{floor}" fill="url(#grid)"/>',
        f'<path d="{edges}" stroke="{INK}" stroke-width=".14" stroke-linecap="square"/>',
        *filter(None, marks),
    ]
    west, north, east, south = level.bounds
    size = min(max(0.9, (east - west) / 60, (south - north) / 70), 2)  # Legible on paper, and within a small room.
    for key, outline in level.rooms.items():
        if key in shown.index.rooms:
            body.append(room_key(*_middle(Outline(*outline)), key, key == shown.here, size))
    features = {square.feature for _, square in special}
    return Figure(west - 1, north - 1, east - west + 3, south - north + 3, body, features)


def _middle(outline: Outline) -> tuple[float, float]:
    """The middle of its bounds, unless its shape puts that far from its floor."""
    x, y = (outline.west + outline.east) / 2, (outline.north + outline.south) / 2
    if abs(x - outline.x) > 0.5 or abs(y - outline.y) > 0.5:
        x, y = outline.x, outline.y
    return x + 0.5, y + 0.5


def _walls(spots: list[Spot], floor: Container[Spot], leading_off: Container[Spot]) -> str:
    """Give a path along each side of these squares that meets rock. A way that leads off the map stays open."""
    path = []
    for east, south in STEPS.values():
        walled = [
            (x + max(east, 0), y + max(south, 0))
            for x, y in spots
            if (x + east, y + south) not in floor and not ((x, y) in leading_off and (x - east, y - south) in floor)
        ]
        if east:
            path += [f"M{x} {y}v{length}" for x, y, length in _runs(walled)]
        else:
            path += [f"M{x} {y}h{length}" for y, x, length in _runs(sorted((y, x) for x, y in walled))]
    return "".join(path)


def _area(spots: list[Spot]) -> str:
    """Give a path that covers these squares, which are sorted."""
    return "".join(f"M{x} {y}h1v{length}h-1z" for x, y, length in _runs(spots))


def _runs(spots: list[Spot]) -> list[list[int]]:
    """Join sorted squares that follow one another down a column. Each run is its first square and its length."""
    runs: list[list[int]] = []
    for x, y in spots:
        if runs and runs[-1][0] == x and runs[-1][1] + runs[-1][2] == y:
            runs[-1][2] += 1
        else:
            runs.append([x, y, 1])
    return runs


def _too_far_to_draw(rooms: list[Room], spots: dict[str, Spot], links: list[Corridor]) -> list[Corridor]:
    """A straight line for each passage that got no corridor."""
    joined = {(frozenset((room.key, way.to)), way.number) for room, way, _ in links}
    far = []
    for room in rooms:
        for way in room.exits:
            if way.to in spots and (pair := (frozenset((room.key, way.to)), way.number)) not in joined:
                joined.add(pair)
                far.append(Corridor(room, way, [(2 * x, 2 * y) for x, y in (spots[room.key], spots[way.to])]))
    return far


def overview_figure(shown: DungeonMap, rooms: list[Room]) -> Figure:
    """Draw one level's rooms as boxes joined by lines."""
    spots = {room.key: room.spot or (0, 0) for room in rooms}
    links = chart(shown.index, rooms[0].level, rooms).corridors
    far = _too_far_to_draw(rooms, spots, links)
    body, marks, features = [], [], set()
    for style, group in (('stroke-width=".14"', links), ('stroke-width=".06" stroke-dasharray=".3"', far)):
        for room, way, points in group:
            line = [(x * _PITCH, y * _PITCH) for x, y in points]
            path = " ".join(f"{x:g},{y:g}" for x, y in line)
            body.append(f'<polyline points="{path}" fill="none" stroke="{INK}" {style}/>')
            if feature := EXIT_FEATURES.get(shown.barring_side(room, way)[1].kind):
                (x, y), (u, v) = list(pairwise(line))[(len(line) - 2) // 2]
                u, v = ((x + u) / 2, (y + v) / 2) if group is far else (u, v)
                marks += [f'<circle cx="{u:g}" cy="{v:g}" r=".45" fill="{PAPER}"/>', mark(feature, u, v, x == u)]
                features.add(feature)
    for room in rooms:
        x, y = (2 * _PITCH * each for each in spots[room.key])
        box = f'x="{x - 1.5:g}" y="{y - 1.1:g}" width="3" height="2.2" rx=".3"'
        marks += [f'<rect {box} fill="{PAPER}" stroke="{INK}" stroke-width=".14"/>']
        marks += [room_key(x, y, room.key, room.key == shown.here)]
        for stairs in shown.stairs_from(room):
            marks.append(mark(stairs, x + 1.5, y + (1.1 if stairs is Feature.DOWN else -1.1)))
            features.add(stairs)
    xs, ys = zip(*spots.values(), strict=True)
    left, top = (2 * _PITCH * (min(axis) - 0.7) for axis in (xs, ys))
    width, height = (2 * _PITCH * (max(axis) - min(axis) + 1.4) for axis in (xs, ys))
    return Figure(left, top, width, height, body + marks, features)
