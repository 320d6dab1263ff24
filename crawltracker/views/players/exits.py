"""The ways out of the party's room. They are read off the players' map, so that the two cannot disagree."""

from collections.abc import Iterator
from math import atan2, tau
from typing import NamedTuple

from crawltracker.rules.dungeon.plans import DOORS, STEPS, Feature, Floor, Square
from crawltracker.rules.dungeon.rooms import COMPASS, DIRECTIONS, Exit, Room, Spot
from crawltracker.views.maps.sight import STAIRS
from crawltracker.views.players.story import room_of
from crawltracker.views.players.view import Shared

_CLOCKWISE = (*COMPASS, "up", "down", "")
_KINDS = {
    **dict.fromkeys(DOORS, "door"),
    **dict.fromkeys((Feature.STEPS, Feature.UP, Feature.DOWN), "stairs"),
    Feature.SECRET: "secret",
    Feature.PORTCULLIS: "portcullis",
    Feature.WAY_IN: "way out",
}


class SeenExit(NamedTuple):
    direction: str  # In words.
    kind: str


def exits_here(side: Shared) -> list[SeenExit]:
    """List the exits of the party's room, clockwise from the north."""
    room = room_of(side)
    if room is None or side.dungeon is None:
        return []
    plan = side.plans.get(side.dungeon)
    if level := plan and plan.level_of(room.key):
        ways = _on_a_plan(room, level.floor)
    else:
        rooms = side.rooms[side.dungeon].rooms
        ways = [(_as_laid_out(room, way, rooms.get(way.to)), way.kind) for way in room.exits]
    ways.sort(key=lambda way: _CLOCKWISE.index(way[0]))
    return [SeenExit(DIRECTIONS.get(direction, "a way on"), kind) for direction, kind in ways]


def _bearing(east: int, south: int) -> str:
    return _CLOCKWISE[round(atan2(east, -south) / tau * 8) % 8] if east or south else ""


def _as_laid_out(room: Room, way: Exit, beyond: Room | None) -> str:
    """On an overview, the passage to a known room is drawn towards wherever that room found a place."""
    if way.direction in ("up", "down") or not (beyond and beyond.spot and room.spot and beyond.level == room.level):
        return way.direction
    return _bearing(beyond.spot[0] - room.spot[0], beyond.spot[1] - room.spot[1])


def _on_a_plan(room: Room, floor: Floor) -> list[tuple[str, str]]:
    own = floor.of_room(room.key)
    drawn = list(_openings(own, floor))
    drawn += {(STAIRS[square.feature], "stairs") for square in own.values() if square.feature in STAIRS}
    # The plan cannot show every exit, such as one that was made in play between two of its rooms.
    sides = {part for direction, _ in drawn for part in _parts(direction)}
    undrawn = [(way.direction, way.kind) for way in room.exits if sides.isdisjoint(_parts(way.direction))]
    return [*drawn, *undrawn[: max(0, len(room.exits) - len(drawn))]]


def _parts(direction: str) -> list[str]:
    return list(direction) if direction in COMPASS else [direction]


def _openings(own: dict[Spot, Square], floor: Floor) -> Iterator[tuple[str, str]]:
    """Each stretch of like squares against the room's walls is one way out, however wide it is."""
    outside: dict[Spot, tuple[str, list[Spot]]] = {}
    for x, y in own:
        for east, south in STEPS.values():
            spot = (x + east, y + south)
            if spot not in own and (square := floor.at(*spot)):
                outside.setdefault(spot, (_KINDS.get(square.feature, "open"), []))[1].append((east, south))
    while outside:
        first = min(outside)
        kind, steps = outside.pop(first)
        stretch = [first]
        for x, y in stretch:
            # The mouth of a cave may run aslant, but two doors that meet at a corner are in different walls.
            for east, south in (COMPASS if kind == "open" else STEPS).values():
                spot = (x + east, y + south)
                if spot in outside and outside[spot][0] == kind:
                    stretch.append(spot)
                    steps += outside.pop(spot)[1]
        yield _bearing(sum(east for east, _ in steps), sum(south for _, south in steps)), kind
