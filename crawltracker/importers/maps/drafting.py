"""From squares to a saved plan, with the route that each exit takes through the corridors."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping

from crawltracker.rules import limits
from crawltracker.rules.dungeon import plans
from crawltracker.rules.dungeon.plans import DOORS, STEPS, Feature, Level, Plan, Square
from crawltracker.rules.dungeon.rooms import Exit, Room, Spot

Squares = dict[Spot, Square]

_BARRIERS = {"locked": Feature.LOCKED, "stuck": Feature.STUCK, "secret": Feature.SECRET}
_SHUT = {Feature.LOCKED, Feature.STUCK, Feature.PORTCULLIS, Feature.BARRED}
_STAIRS = {"up": Feature.UP, "down": Feature.DOWN}
# Squares that the search for routes may look at, for each square of floor. Real maps need about three.
_EFFORT = 20


def drafted(levels: Mapping[int, Squares], rooms: Iterable[Room], feet: int) -> Plan:
    """Raises `PastLimit` if it is too large."""
    limits.at_most(plans.MOST_LEVELS, len(levels), "levels in a floor plan")
    limits.at_most(plans.MOST_SQUARES, sum(map(len, levels.values())), "squares of floor in a floor plan")
    bounds = {number: plans.bounds_of(squares) for number, squares in levels.items() if squares}
    area = sum((east - west + 1) * (south - north + 1) for west, north, east, south in bounds.values())
    limits.at_most(plans.MOST_AREA, area, "squares in a floor plan, rock included")
    by_key = {room.key: room for room in rooms}
    drawn = []
    for number, (west, north, _, _) in sorted(bounds.items()):
        squares = {(x - west, y - north): square for (x, y), square in levels[number].items()}
        drawn.append(_Router(squares, by_key).level(number))
    return Plan(levels=tuple(drawn), feet=feet)


class _Router:
    def __init__(self, squares: Squares, rooms: Mapping[str, Room]) -> None:
        self._squares, self._rooms = squares, rooms
        self._corridors = {spot: square.feature for spot, square in squares.items() if not square.room}
        self._effort = _EFFORT * len(squares) + 100_000
        # For each room, the corridor squares that touch it, and on which of its sides.
        self._mouths: dict[str, dict[Spot, str]] = defaultdict(dict)
        for (x, y), key in sorted((spot, square.room) for spot, square in squares.items() if square.room):
            for side, (east, south) in STEPS.items():
                if (x + east, y + south) in self._corridors:
                    self._mouths[key][x + east, y + south] = side

    def level(self, number: int) -> Level:
        found: dict[str, dict[str, list[Spot]]] = defaultdict(dict)
        rooms = [room for key, room in self._rooms.items() if key in self._mouths]
        for room in rooms:
            for way in room.exits:
                if way.to in self._mouths and room.key not in found[way.to] and (route := self._between(room, way)):
                    found[room.key][way.to] = route
        for room in rooms:
            used = {route[0] for route in found[room.key].values()}
            used |= {found[way.to][room.key][-1] for way in room.exits if room.key in found.get(way.to, ())}
            for way in room.exits:
                if way.to not in self._mouths and (route := self._out_of(room, way, used)):
                    found[room.key][way.name] = route
        return plans.drawn_on(Level(number=number), self._squares, found)

    def _between(self, room: Room, way: Exit) -> list[Spot]:
        """The shortest route that meets nothing worse than the exit is said to have."""
        back = self._rooms[way.to].exit_to(room.key) or way
        kinds = {way.kind, back.kind}
        avoided: list[set[Feature]] = [set()]
        if "secret" not in kinds:
            avoided.insert(0, {Feature.SECRET})
            if "locked" not in kinds:
                avoided.insert(0, {Feature.SECRET, *_SHUT} - ({Feature.STUCK} if "stuck" in kinds else set()))
        for features in avoided:
            if route := self._search(room.key, self._mouths[way.to].__contains__, features):
                self._agree(route, way)
                self._agree(route[::-1], back)
                return route
        return []

    def _out_of(self, room: Room, way: Exit, used: set[Spot]) -> list[Spot]:
        """To the stairs or the way in, or else only as far as the door on that side."""
        goal = _STAIRS.get(way.direction)
        if goal is None:
            mouths = [spot for spot, side in self._mouths[room.key].items() if side == way.direction]
            if spare := [spot for spot in mouths if spot not in used]:
                is_secret = way.kind == "secret"
                return [min(spare, key=lambda spot: (self._corridors[spot] is Feature.SECRET) != is_secret)]
            return []
        if way.kind == "secret":
            return self._search(room.key, lambda spot: self._corridors[spot] is goal, set())
        return self._search(room.key, lambda spot: self._corridors[spot] is goal, {Feature.SECRET})

    def _search(self, key: str, is_goal: Callable[[Spot], bool], avoided: set[Feature]) -> list[Spot]:
        corridors = self._corridors
        came_from: dict[Spot, Spot | None] = {
            spot: None for spot in self._mouths[key] if corridors[spot] not in avoided
        }
        front = deque(came_from)
        while front and self._effort > 0:
            self._effort -= 1
            x, y = here = front.popleft()
            if is_goal(here):
                route = [here]
                while before := came_from[route[-1]]:
                    route.append(before)
                return route[::-1]
            for there in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                if there in corridors and there not in came_from and corridors[there] not in avoided:
                    came_from[there] = here
                    front.append(there)
        return []

    def _agree(self, route: list[Spot], way: Exit) -> None:
        """Where the key calls an exit locked, stuck or secret and the drawing has a plain door, the key is right."""
        features = [self._corridors[spot] for spot in route]
        if way.kind in _BARRIERS and Feature.DOOR in features and DOORS.intersection(features) == {Feature.DOOR}:
            spot = route[features.index(Feature.DOOR)]
            self._corridors[spot] = _BARRIERS[way.kind]
            self._squares[spot] = Square("", _BARRIERS[way.kind])
