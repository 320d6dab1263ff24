"""What the players know of the map, as JSON: a floor plan, rooms with their links, or hexes.

An event holds only what is near the party, so that its size has a limit. The page asks for the rest when it is needed.
"""

from collections.abc import Iterable
from itertools import product
from typing import Any

from crawltracker.rules.dungeon.plans import TILE, Level
from crawltracker.rules.dungeon.rooms import Room, Spot
from crawltracker.rules.wilderness import hexgrid
from crawltracker.views.players import Shared
from crawltracker.views.players.story import room_of

Json = dict[str, Any]
# How far an event reaches: in tiles of the plan, in places for rooms, and in hexes.
_TILES, _SPOTS, _HEXES = 2, 5, 8
_MOST_EXITS = 12  # Of a room, on an overview.


def map_data(side: Shared, whole: bool = False) -> Json | None:
    """`party` is where the party stands, and `more` says that something was left out."""
    if outdoors := side.outdoors:
        is_a_lone_town = outdoors.setting == "town" and len(side.hexes) < 2
        return _hexes(side, whole) if outdoors.on_the_map and not is_a_lone_town else None
    here = room_of(side)
    if side.dungeon is None or here is None:
        return None
    plan = side.plans.get(side.dungeon)
    level = plan.level_of(here.key) if plan else None
    shown = _plan(side, level, here, whole) if level else _overview(side, here, whole)
    return shown | {"sheet": f"{shown['kind']} {side.dungeons[side.dungeon].name} {here.level}"}


def within(reach: int, spots: Iterable[Spot]) -> set[Spot]:
    """All the places that are at most so many steps from one of these, straight or aslant."""
    steps = range(-reach, reach + 1)
    return {(x + east, y + south) for (x, y), east, south in product(spots, steps, steps)}


def _room(side: Shared, room: Room, x: float, y: float) -> Json:
    state = side.visits[side.dungeon or ""][room.key].state
    return {"key": room.key, "name": room.name, "x": x, "y": y, "state": state}


def _occupied(side: Shared, here: Room) -> list[str]:
    """The rooms that hold a group. An event has what is near each of them."""
    return [here.key, *(group.room for group in side.groups if group.room)]


def _plan(side: Shared, level: Level, here: Room, whole: bool) -> Json:
    """`runs` are rows of like squares, each as x, y, length and feature."""
    x, y = level.rooms[here.key][-2:]
    tiles = {(int(column), int(row)) for column, row in (name.split(",") for name in level.tiles)}
    middles = [level.rooms[key][-2:] for key in _occupied(side, here) if key in level.rooms]
    near = tiles if whole else tiles & within(_TILES, {(u // TILE, v // TILE) for u, v in middles})
    squares = sorted((y, x, square.feature) for tile in near for (x, y), square in level.floor.squares_of_tile(*tile))
    runs: list[list[Any]] = []
    following = None
    for row, column, feature in squares:
        if (row, column, feature) != following:
            runs.append([column, row, 0, feature.name.lower()])
        runs[-1][2] += 1
        following = row, column + 1, feature
    known = side.rooms[side.dungeon or ""].rooms
    rooms = [
        _room(side, known[key], outline[-2] + 0.5, outline[-1] + 0.5)
        for key, outline in level.rooms.items()
        if key in known and (outline[-2] // TILE, outline[-1] // TILE) in near
    ]
    return {"kind": "plan", "party": [x + 0.5, y + 0.5], "runs": runs, "rooms": rooms, "more": near != tiles}


def _overview(side: Shared, here: Room, whole: bool) -> Json:
    known = side.rooms[side.dungeon or ""].rooms
    spots = {key: room.spot for key, room in known.items() if room.spot and room.level == here.level}
    x, y = here.spot or (0, 0)
    around = within(_SPOTS, {spots[key] for key in _occupied(side, here) if key in spots})
    near = [key for key, spot in spots.items() if whole or spot in around]
    rooms = [
        _room(side, known[key], *spots[key])
        | {"exits": [[way.direction, way.kind, spots.get(way.to)] for way in known[key].exits[:_MOST_EXITS]]}
        for key in near
    ]
    return {"kind": "rooms", "party": [x, y], "rooms": rooms, "more": len(near) < len(spots)}


def _middle(name: str) -> tuple[int, float]:
    """In columns and rows. Even columns lie half a row lower."""
    column, row = hexgrid.position(name)
    return column, row if column % 2 else row + 0.5


def _hexes(side: Shared, whole: bool) -> Json:
    x, y = _middle(side.hex)
    middles = {name: _middle(name) for name in (*side.hexes, side.hex)}
    near = [name for name, (u, v) in middles.items() if whole or max(abs(u - x), abs(v - y)) <= _HEXES]
    hexes = [
        {
            "key": name,
            "x": middles[name][0],
            "y": middles[name][1],
            "going": side.hexes[name].going if name in side.hexes else None,
            "finds": len(side.hexes[name].points) if name in side.hexes else 0,
            "dungeon": next((each.name for each in side.dungeons.values() if each.hex == name), ""),
        }
        for name in near
    ]
    trail = [_middle(name) for name in (*side.trail[-40:], side.hex)]
    more = len(near) < len(middles)
    return {"kind": "hexes", "sheet": "hexes", "party": [x, y], "hexes": hexes, "trail": trail, "more": more}
