"""Which exits lie which way on the map, for pointing at them with the arrow keys."""

from crawltracker.rules.dungeon.plans import STEPS
from crawltracker.rules.dungeon.rooms import COMPASS, Exit, Room
from crawltracker.views.maps.dungeon_map import DungeonMap


def wall_of(shown: DungeonMap, room: Room, way: Exit) -> str:
    """Give the wall in which the plan has an exit. A winding corridor makes that differ from the exit's direction."""
    level = shown.level_of(room.key)
    for x, y in level.floor.route(room.key, way.name)[:1] if level else ():
        for side, (east, south) in STEPS.items():
            if level and (square := level.floor.at(x - east, y - south)) and square.room == room.key:
                return side
    return ""


def _heading(shown: DungeonMap, room: Room, way: Exit) -> tuple[int, int]:
    """Its direction, or if it has none, where the map has put the room beyond."""
    beyond = shown.index.rooms.get(way.to)
    if way.direction or beyond is None or beyond.level != room.level:
        return COMPASS.get(way.direction, (0, 0))
    level = shown.level_of(room.key)
    if level and beyond.key in level.rooms:
        (x, y), (u, v) = level.rooms[room.key][-2:], level.rooms[beyond.key][-2:]
    else:
        (x, y), (u, v) = room.spot or (0, 0), beyond.spot or (0, 0)
    return u - x, v - y


def exits_toward(shown: DungeonMap, room: Room, side: str) -> list[Exit]:
    """Give the exits toward one side, with those that the party knows first, and then those in that wall."""
    east, south = COMPASS[side]
    found = shown.visit(room.key).doors
    ranked = []
    for way in room.exits:
        x, y = _heading(shown, room, way)
        ahead, aside = x * east + y * south, abs(x * south + y * east)
        is_in_the_wall = wall_of(shown, room, way) == side
        if is_in_the_wall or (ahead > 0 and ahead >= aside):
            is_hidden = way.kind == "secret" and way.name not in found
            ranked.append(((is_hidden, not is_in_the_wall, not way.to, aside > 0), way))
    return [way for _, way in sorted(ranked, key=lambda pair: pair[0])]
