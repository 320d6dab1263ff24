"""Which parts of a level's picture the players have seen. The server cuts those parts out, and sends no others.

Squares are counted as on the players' plan, from a corner of their first room, so no position tells where the picture's
edges are.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from crawltracker.rules.dungeon.plans import Feature, Floor, Level, Plan, Square
from crawltracker.rules.dungeon.rooms import Room, Spot
from crawltracker.rules.dungeon.tracings import Tracing, tracing_key
from crawltracker.rules.record import replace
from crawltracker.session.records.dungeon import Visit
from crawltracker.session.state import State
from crawltracker.views.identity_cache import identity_cache
from crawltracker.views.maps.known import known_map
from crawltracker.views.maps.sight import widened


class SeenPart(NamedTuple):
    """A room that the party has been in, or a stretch of passage that it has walked or looked into."""

    squares: tuple[Spot, ...]
    room: str = ""  # The GM's key, which is never sent. It is empty for a passage.
    lit: tuple[Spot, ...] = ()  # A passage's squares, and those beside them where it is wide.
    unseen: tuple[Spot, ...] = ()  # The squares where a passage goes on out of sight.


class SeenArt(NamedTuple):
    tracing: Tracing  # Its `pixel` takes the players' squares.
    parts: tuple[SeenPart, ...]  # The first is the first room that they entered.
    added: dict[Spot, Square]  # Rooms and doors that were added in play, which the picture does not show.


def seen_art(state: State) -> SeenArt | None:
    """Give what the party has seen of the level that it is on, or None if players may not see a picture of it."""
    dungeon = state.delve.dungeon or ""
    rooms = state.index_of(dungeon).rooms
    here = rooms.get(state.delve.room or "")
    tracing = state.tracings.get(tracing_key(dungeon, here.level)) if here else None
    if not (here and tracing and tracing.players_picture):
        return None
    plan = state.plans.get(dungeon)
    level = next((each for each in plan.levels if each.number == here.level), None) if plan else None
    return _seen(tracing, plan, level, rooms, state.visits.get(dungeon, {})) if plan and level else None


@identity_cache(4)
def _seen(
    tracing: Tracing, plan: Plan, level: Level, rooms: Mapping[str, Room], visits: Mapping[str, Visit]
) -> SeenArt | None:
    known = known_map(plan, rooms, visits)
    entered = [key for key, visit in visits.items() if key in level.rooms and str(visit.number) in known.rooms]
    if not (entered and known.plan):
        return None
    entered.sort(key=lambda key: visits[key].number)
    origin = level.rooms[entered[0]][1:3]
    surveyed, in_play = next(
        pair for pair in zip(known.surveyed, known.plan.levels, strict=True) if pair[0].number == level.number
    )
    parts = [_room(level.floor, origin, key) for key in entered]
    for key in entered:
        parts += _passages(level.floor, origin, rooms[key], visits[key], surveyed.floor)
    moved = replace(tracing, origin=tracing.pixel(*origin))
    return SeenArt(moved, tuple(dict.fromkeys(parts)), _added(surveyed, in_play))


def _from(origin: Spot, spots: set[Spot]) -> tuple[Spot, ...]:
    return tuple(sorted((x - origin[0], y - origin[1]) for x, y in spots))


@lru_cache(maxsize=4096)
def _room(floor: Floor, origin: Spot, key: str) -> SeenPart:
    return SeenPart(_from(origin, set(floor.of_room(key))), room=key)


def _passages(floor: Floor, origin: Spot, room: Room, visit: Visit, theirs: Floor) -> Iterator[SeenPart]:
    """Give each passage that they walked from a room, and the first square of each that their plan shows as open."""
    for name in visit.walked:
        if route := floor.route(room.key, name):
            yield _passage(floor, origin, route, True)
    for way in room.exits:
        for x, y in floor.route(room.key, way.name)[:1]:
            if theirs.at(x - origin[0], y - origin[1]) == Square("", Feature.UNEXPLORED):
                yield _passage(floor, origin, ((x, y),), False)


@lru_cache(maxsize=16384)
def _passage(floor: Floor, origin: Spot, route: tuple[Spot, ...], was_walked: bool) -> SeenPart:
    lit = set(widened(floor, set(route), []) if was_walked else route)
    around = {(x + east, y + south) for x, y in lit for east in (-1, 0, 1) for south in (-1, 0, 1)}
    unseen = {spot for spot in around - lit if (square := floor.at(*spot)) and not square.room}
    return SeenPart(_from(origin, set(route)), lit=_from(origin, lit), unseen=_from(origin, unseen))


def _added(surveyed: Level, in_play: Level) -> dict[Spot, Square]:
    changed = [name for name, runs in in_play.tiles.items() if runs != surveyed.tiles.get(name)]
    squares = (each for name in changed for each in in_play.floor.squares_of_tile(*map(int, name.split(","))))
    return {spot: square for spot, square in squares if not surveyed.floor.at(*spot)}
