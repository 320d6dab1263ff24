"""The plan as play has changed it: doors that the GM has edited, and rooms added beside their neighbours."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, islice, product
from typing import NamedTuple

from crawltracker.rules.dungeon import plans
from crawltracker.rules.dungeon.plans import DOORS, STEPS, Feature, Floor, Level, Outline, Plan, Square
from crawltracker.rules.dungeon.rooms import COMPASS, Exit, Room, Spot, opposite
from crawltracker.rules.record import replace
from crawltracker.views.maps.signs import EXIT_FEATURES

# On each level. The rest are shown by the overview, since placing them all again would slow each new room's key.
MOST_ADDED = 60
_LONGEST_CORRIDOR = 4


class _Added(NamedTuple):
    key: str  # Empty for a door alone.
    beside: str
    direction: str
    door: Feature


def with_edited_doors(plan: Plan, rooms: Mapping[str, Room]) -> Plan:
    """Give the plan with its doors redrawn where the GM has changed an exit's kind."""
    filed = {room.key: {way.name: way.kind for way in room.filed.exits} for room in rooms.values() if room.filed}
    levels = []
    for level in plan.levels:
        signs: dict[Spot, Feature] = {}
        for key, was in (level.traced or filed).items():
            for way in rooms[key].exits if key in rooms else ():
                if was.get(way.name) != way.kind and (route := level.floor.route(key, way.name)):
                    signs |= _signs_for(way, route, level.floor, signs)
        levels.append(_signed(level.floor, frozenset(signs.items())) if signs else level)
    return replace(plan, levels=tuple(levels))


def _signs_for(way: Exit, route: tuple[Spot, ...], floor: Floor, done: dict[Spot, Feature]) -> dict[Spot, Feature]:
    doors = [spot for spot in route if (square := floor.at(*spot)) and square.feature in DOORS]
    sign = EXIT_FEATURES.get(way.kind, Feature.FLOOR)
    if any(done.get(spot) is Feature.SECRET for spot in route):  # From the other side.
        return {}
    return dict.fromkeys(doors or route[:1], sign)


@lru_cache(maxsize=16)
def _signed(floor: Floor, signs: frozenset[tuple[Spot, Feature]]) -> Level:
    return plans.drawn_on(floor.level, {spot: Square("", sign) for spot, sign in sorted(signs)}, {})


def with_added_rooms(plan: Plan, rooms: Mapping[str, Room], unexplored: Sequence[tuple[str, Exit]] = ()) -> Plan:
    """Each room that the plan lacks is drawn beside a neighbour on its own level, if it has one.

    `unexplored` are exits that the plan lacks, each with its room's key. They become doors with nothing beyond.
    """
    missing = set(rooms).difference(*(level.rooms for level in plan.levels))
    levels = []
    for level in plan.levels:
        added = tuple(_additions(level, rooms, missing))
        keys = {each.key for each in added}
        missing -= keys
        added += tuple(
            _Added("", key, way.direction, EXIT_FEATURES.get(way.kind, Feature.UNEXPLORED))
            for key, way in unexplored
            if way.direction in COMPASS and (key in keys or key in level.rooms)
        )[-MOST_ADDED:]
        levels.append(_extended(level.floor, added) if added else level)
    return replace(plan, levels=tuple(levels))


def _additions(level: Level, rooms: Mapping[str, Room], missing: set[str]) -> Iterator[_Added]:
    placed: set[str] = set()
    waiting = sorted((rooms[key] for key in missing), key=lambda room: (room.order, len(room.key), room.key))
    front = [room for room in waiting if any(way.to in level.rooms for way in room.exits)]
    for room in front:
        if len(placed) == MOST_ADDED:
            return
        for way in room.exits:
            beside = rooms.get(way.to)
            is_drawn = way.to in level.rooms or way.to in placed
            if beside and is_drawn and beside.level == room.level and room.key not in placed:
                out = beside.exit_to(room.key) or replace(way, direction=opposite(way.direction))
                placed.add(room.key)
                front += [rooms[onward.to] for onward in room.exits if onward.to in missing]
                yield _Added(room.key, beside.key, out.direction, EXIT_FEATURES.get(out.kind, Feature.FLOOR))


@lru_cache(maxsize=16)
def _extended(floor: Floor, added: tuple[_Added, ...]) -> Level:
    """One room at a time, so that adding another starts from the level that is already drawn."""
    *earlier, last = added
    level = _extended(floor, tuple(earlier)) if earlier else floor.level
    outline = Outline(*level.rooms[last.beside])
    if not last.key:
        walls = (wall for wall, _ in _doorways(level, last, outline) if not level.floor.at(*wall))
        return plans.drawn_on(level, dict.fromkeys(islice(walls, 1), Square("", last.door)), {})
    for size in (3, 1):
        for start, step in _doorways(level, last, outline):
            if dug := _dig(level.floor, start, step, size):
                corridor, chamber = dug
                squares = dict.fromkeys(chamber, Square(last.key))
                if last.direction not in COMPASS:  # Nobody said which way it lies, so no passage is drawn.
                    return plans.drawn_on(level, squares, {})
                squares |= dict.fromkeys(corridor, Square()) | {corridor[0]: Square("", last.door)}
                return plans.drawn_on(level, squares, {last.beside: {last.key: corridor}})
    return plans.drawn_on(level, {}, {}, labels={last.key: _label_spot(level, outline, last.direction)})


def _doorways(level: Level, room: _Added, outline: Outline) -> Iterator[tuple[Spot, Spot]]:
    """The wall squares where its door could be, from the best on, each with the step that leads out."""
    own = level.floor.of_room(room.beside) or {(outline.x, outline.y): Square()}
    east, south = COMPASS.get(room.direction, (0, 0))
    steps = [step for step in STEPS.values() if step in ((east, 0), (0, south))] or list(STEPS.values())
    # A diagonal starts from the corner that it points at.
    x = (outline.x, outline.east, outline.west)[east]
    y = (outline.y, outline.south, outline.north)[south]
    walls = [((u + step[0], v + step[1]), step) for u, v in own for step in steps]
    free = [(wall, step) for wall, step in walls if wall not in own]
    yield from sorted(free, key=lambda door: (abs(door[0][0] - x) + abs(door[0][1] - y), door))[:12]


def _dig(floor: Floor, start: Spot, step: Spot, size: int) -> tuple[list[Spot], list[Spot]] | None:
    """A straight corridor and a square chamber, with rock left all round them."""
    (x, y), (east, south), reach = start, step, size // 2
    corridor: list[Spot] = []
    for _ in range(_LONGEST_CORRIDOR):
        if floor.at(x, y) or floor.at(x + south, y + east) or floor.at(x - south, y - east):
            return None
        corridor.append((x, y))
        x, y = x + east, y + south
        u, v = x + east * reach, y + south * reach
        if not any(floor.at(u + i, v + j) for i, j in product(range(-reach - 1, reach + 2), repeat=2)):
            return corridor, [(u + i, v + j) for i, j in product(range(-reach, reach + 1), repeat=2)]
    return None


def _label_spot(level: Level, outline: Outline, direction: str) -> Spot:
    """Where there is no rock to dig in, the room is only a label on its neighbour's wall, clear of other labels."""
    east, south = COMPASS.get(direction, (1, 0))
    x = (outline.x, outline.east + 1, outline.west - 1)[east]
    y = (outline.y, outline.south + 1, outline.north - 1)[south]

    def is_clear(row: int) -> bool:
        if level.floor.at(x, row) and abs(row - y) < _LONGEST_CORRIDOR:
            return False
        keys = (key for tile in plans.tiles_around([(x, row)]) for key in level.floor.keys_touching(*tile))
        return not any(abs(other.x - x) < 2 and other.y == row for other in (Outline(*level.rooms[k]) for k in keys))

    return x, next(filter(is_clear, count(y, south or 1)))
