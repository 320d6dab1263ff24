"""The players' map, built from what the party has seen and from nothing else.

Its rooms carry the players' numbers, its squares are counted from a corner of their first room on each level, and its
overview is laid out afresh, because the GM's keys, coordinates and layout would each betray rooms that they missed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from crawltracker.rules.dungeon import plans
from crawltracker.rules.dungeon.plans import TILE, Feature, Level, Plan, Square
from crawltracker.rules.dungeon.rooms import COMPASS, Exit, ExitKind, Room, Spot, opposite
from crawltracker.rules.record import replace
from crawltracker.session.dungeon.spots import free_spot
from crawltracker.session.records.dungeon import Visit
from crawltracker.views.identity_cache import identity_cache
from crawltracker.views.maps import in_play
from crawltracker.views.maps.sight import Sight, sight_from

# They see a door, but not that it will not open.
_AS_SEEN: dict[ExitKind, ExitKind] = {"locked": "door", "stuck": "door", "impassable": "open"}


class KnownMap(NamedTuple):
    plan: Plan | None
    rooms: dict[str, Room]  # By the players' numbers, with only their exits, levels and spots.
    surveyed: tuple[Level, ...] = ()  # The plan's levels without the rooms and doors that were added in play.


class _Known(NamedTuple):
    """A room that they have been in, and those of its exits that they know of."""

    room: Room
    visit: Visit
    exits: tuple[Exit, ...]


@identity_cache(16)
def known_map(plan: Plan | None, rooms: Mapping[str, Room], visits: Mapping[str, Visit]) -> KnownMap:
    entered = (key for key, visit in visits.items() if visit.state != "unvisited" and key in rooms)
    known = [_known(rooms[key], visits[key]) for key in sorted(entered, key=lambda key: visits[key].number)]
    numbers = {each.room.key: str(each.visit.number) for each in known}
    exits = {each.room.key: each.exits for each in known}
    undrawn = dict(exits)
    levels = []
    for level in in_play.with_edited_doors(plan, rooms).levels if plan else ():
        if on_level := [each for each in known if each.room.key in level.rooms]:
            sights = _sights(level, on_level)
            levels.append(_level(level.number, tuple(sights)))
            for each, sight in zip(on_level, sights, strict=True):
                undrawn[each.room.key] = tuple(_exits_off_the_plan(each, level))
                exits[each.room.key] = (*_exits_on_the_plan(each, sight), *undrawn[each.room.key])
    theirs = _laid_out(known, {key: _as_seen(ways, numbers) for key, ways in exits.items()})
    if plan is None or not levels:
        return KnownMap(None, theirs)
    unexplored = [
        (numbers[key], way) for key, ways in undrawn.items() if ways for way in _as_seen(ways, numbers) if not way.to
    ]
    surveyed = Plan(levels=tuple(levels), feet=plan.feet)
    return KnownMap(in_play.with_added_rooms(surveyed, theirs, unexplored), theirs, surveyed.levels)


def _known(room: Room, visit: Visit) -> _Known:
    def is_known(way: Exit) -> bool:
        if way.name in visit.walked:
            return True
        is_plain_to_see = visit.state != "rushed" and way.kind != "secret"
        return not way.guessed and (is_plain_to_see or way.name in visit.doors)

    return _Known(room, visit, tuple(filter(is_known, room.exits)))


def _sights(level: Level, known: list[_Known]) -> list[Sight]:
    origin = level.rooms[known[0].room.key][1:3]
    return [
        sight_from(
            level.floor,
            room.key,
            number=str(visit.number),
            origin=origin,
            looked_around=visit.state != "rushed",
            walked=visit.walked,
            known=tuple(way.name for way in exits),
            in_doubt=bool(level.traced)
            or any(way.guessed and level.floor.route(room.key, way.name) for way in room.exits),
        )
        for room, visit, exits in known
    ]


@lru_cache(maxsize=16)
def _level(number: int, sights: tuple[Sight, ...]) -> Level:
    by_tile: dict[Spot, list[tuple[int, Sight]]] = defaultdict(list)
    touching: dict[Spot, list[int]] = defaultdict(list)
    for place, sight in enumerate(sights):
        for tile in sight.tiles:
            by_tile[tile].append((place, sight))
        for tile in sight.labelled:
            touching[tile].append(place)
    return Level(
        number=number,
        rooms={sight.number: sight.outline[:] for sight in sights},
        tiles={f"{column},{row}": _tile((column, row), tuple(by_tile[column, row])) for column, row in sorted(by_tile)},
        touching={f"{column},{row}": tuple(places) for (column, row), places in sorted(touching.items())},
        bounds=plans.bounds_of(corner for sight in sights for corner in (sight.bounds[:2], sight.bounds[2:])),
    )


@lru_cache(maxsize=4096)
def _tile(tile: Spot, sights: tuple[tuple[int, Sight], ...]) -> str:
    squares: list[Square | None] = [None] * (TILE * TILE)
    for _, sight in sights:
        for place, square in sight.tiles[tile]:
            if squares[place] is None or square.feature is not Feature.UNEXPLORED:
                squares[place] = square
    return plans.encoded_tile(squares, {sight.number: place for place, sight in sights})


def _exits_on_the_plan(known: _Known, sight: Sight) -> Iterator[Exit]:
    """An exit in the GM's key tells what lies down a corridor, so they get the openings in the walls instead."""
    for way in known.exits:
        if side := sight.sides.get(way.name):
            yield way if way.direction == side else replace(way, direction=side)
    yield from sight.openings


def _exits_off_the_plan(known: _Known, level: Level) -> Iterator[Exit]:
    """Those that have no corridor: made in play, or leading to a room that is not drawn on this level."""
    for way in known.exits:
        leaves_the_plan = bool(way.to) and way.to not in level.rooms
        is_walked = way.name in known.visit.walked
        if level.floor.route(known.room.key, way.name):
            continue
        if is_walked or leaves_the_plan or not way.imported:
            yield way


def _as_seen(exits: tuple[Exit, ...], numbers: Mapping[str, str]) -> tuple[Exit, ...]:
    """In an order of their own, since the GM's order follows the rooms beyond."""
    seen = sorted({(numbers.get(way.to, ""), way.direction, _AS_SEEN.get(way.kind, way.kind)) for way in exits})
    return _exits(tuple(seen))


@lru_cache(maxsize=16384)
def _exits(seen: tuple[tuple[str, str, ExitKind], ...]) -> tuple[Exit, ...]:
    """They are numbered afresh, by kind so that both sides agree, since the GM's numbers would betray unfound exits."""
    ways = [Exit(to=to, direction=direction, kind=kind) for to, direction, kind in seen]
    counts: Counter[str] = Counter()
    for place, way in sorted(enumerate(ways), key=lambda pair: pair[1].kind):
        counts[way.name] += 1
        ways[place] = replace(way, number=counts[way.name])
    return tuple(ways)


def _laid_out(known: list[_Known], exits: Mapping[str, tuple[Exit, ...]]) -> dict[str, Room]:
    """Each room goes beside the latest of the earlier rooms that it is known to join."""
    theirs: dict[str, Room] = {}
    taken: dict[tuple[int, Spot | None], str] = {}
    last: Spot = (0, 0)
    for room, visit, _ in known:
        ways = [way for way in exits[room.key] if way.to in theirs]
        back = max(ways, key=lambda way: (way.direction in COMPASS, int(way.to)), default=None)
        beside = (theirs[back.to].spot or last) if back else last
        last = free_spot(taken, room.level, beside, opposite(back.direction) if back else "")
        key = taken[room.level, last] = str(visit.number)
        theirs[key] = Room(key=key, exits=exits[room.key], level=room.level, spot=last, order=visit.number)
    return theirs
