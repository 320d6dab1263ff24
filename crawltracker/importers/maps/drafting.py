"""From squares to a saved plan, with the route that each exit takes through the corridors."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping

from crawltracker.rules import limits
from crawltracker.rules.dungeon import plans
from crawltracker.rules.dungeon.plans import DOORS, STEPS, Feature, Level, Plan, Square
from crawltracker.rules.dungeon.rooms import SHUT, Exit, Room, Spot

Squares = dict[Spot, Square]

_BARRIERS = {"locked": Feature.LOCKED, "stuck": Feature.STUCK, "secret": Feature.SECRET}
_SHUT = {Feature.LOCKED, Feature.STUCK, Feature.PORTCULLIS, Feature.BARRED}
_STAIRS = {"up": Feature.UP, "down": Feature.DOWN}
# Squares that the search for routes may look at, for each square of floor. Real maps need about three.
_EFFORT = 20
# The search for the further routes between two rooms may use one part in this many of the effort that is left.
_SHARE = 60


def drafted(levels: Mapping[int, Squares], rooms: Iterable[Room], feet: int) -> Plan:
    """Make a plan of each level's squares, and find the route of each exit. Raises `PastLimit` if it is too large."""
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
        used: dict[str, set[Spot]] = defaultdict(set)  # For each room, the mouths that have an exit.
        joined: set[tuple[str, int, str]] = set()
        for room in rooms:
            for key in dict.fromkeys(way.to for way in room.exits if way.to in self._mouths):
                ways = [way for way in room.exits_to(key) if (key, way.number, room.key) not in joined]
                joined |= {(room.key, way.number, key) for way in ways}
                for way, route in self._routes(room, ways):
                    found[room.key][way.name] = route
                    used[room.key].add(route[0])
                    used[key].add(route[-1])
        for room in rooms:
            for way in room.exits:
                if way.to not in self._mouths and (route := self._out_of(room, way, used[room.key])):
                    found[room.key][way.name] = route
                    used[room.key].add(route[0])
        return plans.drawn_on(Level(number=number), self._squares, found)

    def _routes(self, room: Room, ways: list[Exit]) -> list[tuple[Exit, list[Spot]]]:
        """The route of each of these exits, which all lead to one room. One that the drawing lacks is left out."""
        sides = [(way, self._rooms[way.to].other_side(room.key, way) or way.seen_from_beyond(room.key)) for way in ways]
        if len(sides) == 1:
            routes = [self._shortest(*sides[0])]
        else:
            routes = self._shared_out(sides)
        for (way, back), route in zip(sides, routes, strict=True):
            self._agree(route, way)
            self._agree(route[::-1], back)
        return [(way, route) for way, route in zip(ways, routes, strict=True) if route]

    def _shortest(self, way: Exit, back: Exit) -> list[Spot]:
        """The shortest route that meets nothing worse than the exit is said to have."""
        routes = (self._search(back.to, self._mouths[way.to].__contains__, each) for each in _to_avoid(way, back))
        return next(filter(None, routes), [])

    def _shared_out(self, sides: list[tuple[Exit, Exit]]) -> list[list[Spot]]:
        """Give each of several passages between two rooms the route that fits it best, and no two the same doors."""
        if not sides:
            return []
        there, here = (side.to for side in sides[0])
        further = self._effort // _SHARE
        candidates: list[list[Spot]] = []
        for avoided in ({Feature.SECRET, *_SHUT}, {Feature.SECRET}, set()):
            candidates += self._reaching(here, self._mouths[there].__contains__, avoided, further)
            inward = self._reaching(there, self._mouths[here].__contains__, avoided, further)
            candidates += [route[::-1] for route in inward]
        fits = sorted(
            (self._misfit(route, *passage), place, route) for place, passage in enumerate(sides) for route in candidates
        )
        routes: list[list[Spot]] = [[] for _ in sides]
        taken: set[Spot] = set()
        for _, place, route in fits:
            landmarks = {route[0], route[-1], *(spot for spot in route if self._corridors[spot] in DOORS)}
            if not routes[place] and not landmarks <= taken:
                routes[place] = route
                taken |= landmarks
        return routes

    def _misfit(self, route: list[Spot], way: Exit, back: Exit) -> tuple[bool, bool, bool, int, int]:
        """How badly a route suits a passage: first by its doors, then by its walls, then by its length."""
        kinds, features = {way.kind, back.kind}, {self._corridors[spot] for spot in route}
        walls = (self._mouths[back.to][route[0]], way), (self._mouths[way.to][route[-1]], back)
        return (
            ("secret" in kinds) != (Feature.SECRET in features),
            "secret" not in kinds and kinds.isdisjoint(SHUT) != features.isdisjoint(_SHUT),
            (kinds <= {"open", "stairs"}) != features.isdisjoint(DOORS),
            sum(wall not in side.direction for wall, side in walls),
            len(route),
        )

    def _out_of(self, room: Room, way: Exit, used: set[Spot]) -> list[Spot]:
        """Find the route of an exit that leads to no room: to its stairs, or else as far as the door on that side."""
        goal = _STAIRS.get(way.direction)
        if goal is None:
            mouths = [spot for spot, side in self._mouths[room.key].items() if side == way.direction]
            if spare := [spot for spot in mouths if spot not in used]:
                is_secret = way.kind == "secret"
                return [min(spare, key=lambda spot: (self._corridors[spot] is Feature.SECRET) != is_secret)]
            return []
        avoided = set() if way.kind == "secret" else {Feature.SECRET}
        return self._search(room.key, lambda spot: self._corridors[spot] is goal, avoided)

    def _search(self, key: str, is_goal: Callable[[Spot], bool], avoided: set[Feature]) -> list[Spot]:
        return next(self._reaching(key, is_goal, avoided), [])

    def _reaching(
        self, key: str, is_goal: Callable[[Spot], bool], avoided: set[Feature], further: int = 0
    ) -> Iterator[list[Spot]]:
        """The shortest route from a room to each goal, nearest first. It looks at `further` squares past the first."""
        corridors = self._corridors
        came_from: dict[Spot, Spot | None] = {
            spot: None for spot in self._mouths[key] if corridors[spot] not in avoided
        }
        front = deque(came_from)
        stop_at = 0
        while front and self._effort > stop_at:
            self._effort -= 1
            x, y = here = front.popleft()
            if is_goal(here):
                stop_at = stop_at or max(0, self._effort - further)
                route = [here]
                while before := came_from[route[-1]]:
                    route.append(before)
                yield route[::-1]
            for there in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                if there in corridors and there not in came_from and corridors[there] not in avoided:
                    came_from[there] = here
                    front.append(there)

    def _agree(self, route: list[Spot], way: Exit) -> None:
        """Where the key calls an exit locked, stuck or secret and the drawing has a plain door, the key is right."""
        features = [self._corridors[spot] for spot in route]
        if way.kind in _BARRIERS and Feature.DOOR in features and DOORS.intersection(features) == {Feature.DOOR}:
            spot = route[features.index(Feature.DOOR)]
            self._corridors[spot] = _BARRIERS[way.kind]
            self._squares[spot] = Square("", _BARRIERS[way.kind])


def _to_avoid(way: Exit, back: Exit) -> list[set[Feature]]:
    """What a passage's route should keep clear of, from the strictest wish to none."""
    kinds = {way.kind, back.kind}
    if "secret" in kinds:
        return [set()]
    if "locked" in kinds:
        return [{Feature.SECRET}, set()]
    return [{Feature.SECRET, *_SHUT} - ({Feature.STUCK} if "stuck" in kinds else set()), {Feature.SECRET}, set()]
