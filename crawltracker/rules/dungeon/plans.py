"""A dungeon's floor plan: which squares are floor, whose they are, and what stands on them.

It is saved as short strings, one for each tile of 16×16 squares, and a tile is decoded when it is first looked at.
So loading a plan costs little, and drawing it costs only as much as is in view. x grows east and y south.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import chain, groupby, pairwise, product
from typing import NamedTuple

from msgspec import field

from crawltracker.rules.dungeon.rooms import ExitKind, Spot, name_from_beyond, room_beyond
from crawltracker.rules.record import Record, replace

MOST_SQUARES = 300_000  # Of floor, on all levels together.
MOST_AREA = 4_000_000  # Squares in the rectangles that hold the levels, rock included.
MOST_LEVELS = 100
TILE = 16

STEPS: dict[str, Spot] = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
STEP_NAMES = {step: name for name, step in STEPS.items()}
_ROCK = "_"

Routes = Mapping[str, Mapping[str, Sequence[Spot]]]  # By room and exit name.


class Feature(StrEnum):
    """What is on a square. The values are the characters of the save, and of a plan in a Markdown key."""

    FLOOR = "."
    WATER = "~"
    COLUMN = "o"  # On the square's east edge.
    COLUMN_IN_WATER = "O"
    ARCH = "A"
    DOOR = "+"
    LOCKED = "L"
    STUCK = "X"
    PORTCULLIS = "P"
    BARRED = "B"
    SECRET = "S"
    STEPS = "="
    UP = "<"
    DOWN = ">"
    WAY_IN = "E"
    UNEXPLORED = "?"  # An opening that the party has seen and not taken.


DOORS = frozenset({Feature.DOOR, Feature.LOCKED, Feature.STUCK, Feature.PORTCULLIS, Feature.BARRED, Feature.SECRET})
OPEN_FLOOR = frozenset({Feature.FLOOR, Feature.WATER, Feature.COLUMN, Feature.COLUMN_IN_WATER})


class Square(NamedTuple):
    room: str = ""  # The room's key; empty in a corridor or a doorway.
    feature: Feature = Feature.FLOOR


class Outline(NamedTuple):
    """Where a room lies: its floor's bounds (inclusive), and the square nearest its middle."""

    squares: int
    west: int
    north: int
    east: int
    south: int
    x: int
    y: int


class Level(Record, dict=True):
    number: int = 1
    # Each room's `Outline`.
    rooms: dict[str, tuple[int, int, int, int, int, int, int]] = field(default_factory=dict)
    # By "column,row". Runs of squares in reading order, such as "12_ 3.0 1+": how many, the feature or "_" for
    # rock, and the room's place in `rooms`.
    tiles: dict[str, str] = field(default_factory=dict)
    # By room and exit name, for one side of each passage: its first square and the steps on, such as "4 7 een".
    routes: dict[str, dict[str, str]] = field(default_factory=dict)
    # By tile, the places in `rooms` of those whose label or routes touch it.
    touching: dict[str, tuple[int, ...]] = field(default_factory=dict)
    bounds: tuple[int, int, int, int] = (0, 0, 0, 0)  # West, north, east and south, inclusive.
    # On a level that was traced from a picture, the kind that each exit had then, by room and exit name.
    traced: dict[str, dict[str, ExitKind]] = field(default_factory=dict)

    @cached_property
    def floor(self) -> Floor:
        return Floor(self)

    def outline(self, key: str) -> Outline | None:
        return Outline(*self.rooms[key]) if key in self.rooms else None


class Plan(Record):
    levels: tuple[Level, ...] = ()
    feet: int = 10  # The side of a square.

    def level_of(self, key: str) -> Level | None:
        return next((level for level in self.levels if key in level.rooms), None)

    def squares(self, key: str) -> int | None:
        """How many squares of floor a room has; None if it is not on the plan."""
        level = self.level_of(key)
        return level.rooms[key][0] if level else None


class Floor:
    """A level's squares, decoded as they are asked for."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._keys = list(level.rooms)
        self._tiles: dict[Spot, Sequence[Square | None]] = {}
        self._routes: dict[tuple[str, str], tuple[Spot, ...]] = {}
        self._doors: dict[tuple[str, str], dict[Spot, Feature]] = {}

    def at(self, x: int, y: int) -> Square | None:
        """None in rock."""
        return self.tile(x // TILE, y // TILE)[y % TILE * TILE + x % TILE]

    def tile(self, column: int, row: int) -> Sequence[Square | None]:
        """Its squares in reading order."""
        if (column, row) not in self._tiles:
            self._tiles[column, row] = self._decoded(self.level.tiles.get(f"{column},{row}", ""))
        return self._tiles[column, row]

    def _decoded(self, runs: str) -> list[Square | None]:
        squares: list[Square | None] = []
        for run in runs.split():
            length, feature, room = _parts(run)
            square = Square(self._keys[room] if room is not None else "", feature) if feature else None
            squares += [square] * length
        return squares + [None] * (TILE * TILE - len(squares))

    def keys_touching(self, column: int, row: int) -> list[str]:
        return [self._keys[place] for place in self.level.touching.get(f"{column},{row}", ())]

    def squares_of_tile(self, column: int, row: int) -> Iterator[tuple[Spot, Square]]:
        for place, square in enumerate(self.tile(column, row)):
            if square:
                yield (column * TILE + place % TILE, row * TILE + place // TILE), square

    def everything(self) -> dict[Spot, Square]:
        tiles = (map(int, name.split(",")) for name in self.level.tiles)
        return {spot: square for tile in tiles for spot, square in self.squares_of_tile(*tile)}

    def of_room(self, key: str) -> dict[Spot, Square]:
        outline = self.level.outline(key)
        if outline is None:
            return {}
        spots = product(range(outline.north, outline.south + 1), range(outline.west, outline.east + 1))
        return {(x, y): square for y, x in spots if (square := self.at(x, y)) and square.room == key}

    def route(self, key: str, exit_name: str) -> tuple[Spot, ...]:
        """The squares that an exit passes through, from the room outward. Empty if the plan does not show it."""
        if (key, exit_name) not in self._routes:
            routes = self.level.routes
            outward = _walked(routes.get(key, {}).get(exit_name, ""))
            inward = routes.get(room_beyond(exit_name), {}).get(name_from_beyond(exit_name, key), "")
            self._routes[key, exit_name] = outward or _walked(inward)[::-1]
        return self._routes[key, exit_name]

    def doors_on(self, key: str, exit_name: str) -> dict[Spot, Feature]:
        if (key, exit_name) not in self._doors:
            squares = ((spot, self.at(*spot)) for spot in self.route(key, exit_name))
            self._doors[key, exit_name] = {spot: at.feature for spot, at in squares if at and at.feature in DOORS}
        return self._doors[key, exit_name]


@lru_cache(maxsize=4096)
def _parts(run: str) -> tuple[int, Feature | None, int | None]:
    rest = run.lstrip("0123456789")
    feature = None if rest[0] == _ROCK else Feature(rest[0])
    return int(run[: -len(rest)]), feature, int(rest[1:]) if rest[1:] else None


def _walked(route: str) -> tuple[Spot, ...]:
    if not route:
        return ()
    x, y, steps = route.split(" ")
    squares = [(int(x), int(y))]
    for east, south in map(STEPS.__getitem__, steps):
        squares.append((squares[-1][0] + east, squares[-1][1] + south))
    return tuple(squares)


def _encoded_route(squares: Sequence[Spot]) -> str:
    steps = "".join(STEP_NAMES[u - x, v - y] for (x, y), (u, v) in pairwise(squares))
    return f"{squares[0][0]} {squares[0][1]} {steps}"


def encoded_tile(squares: Sequence[Square | None], places: Mapping[str, int]) -> str:
    """`places` gives each room's place in its level's `rooms`."""
    signs = {each: f"{each.feature}{places.get(each.room, '')}" if each else _ROCK for each in set(squares)}
    return " ".join([f"{len(list(run))}{signs[square]}" for square, run in groupby(squares)])


def outline_of(spots: Sequence[Spot]) -> Outline:
    xs, ys = zip(*spots, strict=True)
    across, down = sum(xs) / len(xs), sum(ys) / len(ys)
    _, y, x = min(((x - across) ** 2 + (y - down) ** 2, y, x) for x, y in spots)
    return Outline(len(spots), min(xs), min(ys), max(xs), max(ys), x, y)


def bounds_of[T: float](spots: Iterable[tuple[T, T]]) -> tuple[T, T, T, T]:
    """West, north, east and south."""
    xs, ys = zip(*spots, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def tiles_around(spots: Iterable[Spot]) -> set[Spot]:
    """The tiles that hold these squares or their walls."""
    spans = {((x - 1) // TILE, (x + 1) // TILE, (y - 1) // TILE, (y + 1) // TILE) for x, y in spots}
    return {tile for span in spans for tile in product(span[:2], span[2:])}


def drawn_on(
    level: Level, squares: Mapping[Spot, Square], routes: Routes, labels: Mapping[str, Spot] | None = None
) -> Level:
    """The level with more on it. A room in `squares` must be new and whole; one in `labels` has no floor."""
    tiles: dict[Spot, list[Square | None]] = {}
    floors: dict[str, list[Spot]] = defaultdict(list)
    for (x, y), square in squares.items():
        tile = x // TILE, y // TILE
        if tile not in tiles:
            tiles[tile] = list(level.floor.tile(*tile))
        tiles[tile][y % TILE * TILE + x % TILE] = square
        if square.room:
            floors[square.room].append((x, y))
    outlines = {key: outline_of(floors[key]) for key in sorted(floors)}
    outlines |= {key: Outline(0, x, y, x, y, x, y) for key, (x, y) in (labels or {}).items()}
    rooms = level.rooms | {key: outline[:] for key, outline in outlines.items()}
    places = {key: place for place, key in enumerate(rooms)}
    touching = dict(level.touching)
    for key in sorted({*outlines, *routes}):
        middle = Outline(*rooms[key])
        for column, row in tiles_around(chain([(middle.x, middle.y)], *routes.get(key, {}).values())):
            touching[f"{column},{row}"] = (*touching.get(f"{column},{row}", ()), places[key])
    encoded = {key: {name: _encoded_route(route) for name, route in ways.items()} for key, ways in routes.items()}
    corners = [level.bounds[:2], level.bounds[2:]] if level.tiles else []
    return replace(
        level,
        rooms=rooms,
        tiles=level.tiles | {f"{column},{row}": encoded_tile(tiles[column, row], places) for column, row in tiles},
        routes=level.routes | {key: level.routes.get(key, {}) | ways for key, ways in encoded.items() if ways},
        touching=touching,
        bounds=bounds_of(chain(squares, (labels or {}).values(), corners)),
    )
