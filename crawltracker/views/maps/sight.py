"""The squares that the party has seen from one room, and along the corridors that it walked from there."""

from collections import defaultdict
from collections.abc import Container, Iterator
from functools import lru_cache

from msgspec import Struct

from crawltracker.rules.dungeon import plans
from crawltracker.rules.dungeon.plans import DOORS, OPEN_FLOOR, STEPS, TILE, Feature, Floor, Outline, Square
from crawltracker.rules.dungeon.rooms import Exit, ExitKind, Spot

# A cave's passage is wider than the line that they walk along it. They see this many squares to each side.
_TORCHLIGHT = 3
_LOOKS_LIKE_A_DOOR = DOORS - {Feature.PORTCULLIS}
STAIRS = {Feature.UP: "up", Feature.DOWN: "down"}
_KINDS: dict[Feature, ExitKind] = {
    **dict.fromkeys((Feature.DOOR, Feature.PORTCULLIS), "door"),
    **dict.fromkeys((Feature.STEPS, Feature.UP, Feature.DOWN), "stairs"),
}


class Sight(Struct, frozen=True, eq=False):
    """What the party has seen from one room, in the players' coordinates and with their number for the room."""

    number: str
    outline: Outline
    bounds: tuple[int, int, int, int]
    tiles: dict[Spot, list[tuple[int, Square]]]  # Each square's place in its tile.
    labelled: set[Spot]  # The tiles that the room's label touches.
    sides: dict[str, str]  # The wall in which each walked exit lies.
    openings: tuple[Exit, ...]  # Ways out that they have seen and not taken.


@lru_cache(maxsize=16384)
def sight_from(
    floor: Floor,
    key: str,
    *,
    number: str,
    origin: Spot,
    looked_around: bool,
    walked: tuple[str, ...],
    known: tuple[str, ...],
    in_doubt: bool,
) -> Sight:
    """Work out what the party has seen from a room. If it rushed through, that is only the doors that it used.

    `walked` and `known` are names of exits.
    """
    own = floor.of_room(key)
    trodden = _squares_along(floor, key, walked)
    unhidden = {route[0] for name in known if (route := floor.route(key, name))}
    seen = {spot: Square(number, _as_seen(square.feature)) for spot, square in own.items()}
    looked_from = list(own) if looked_around else []
    openings = _stairs_in(own)
    corridors = sorted(trodden) if in_doubt else widened(floor, trodden, looked_from)
    certain = _squares_along(floor, key, known) if in_doubt else None
    for spot in corridors:
        seen[spot] = Square("", _as_seen((floor.at(*spot) or Square()).feature))
    for spot, side, square in _edges(floor, [*looked_from, *corridors]):
        if (square.feature is Feature.SECRET and spot not in unhidden) or (certain is not None and spot not in certain):
            continue
        glimpse = _glimpsed(square)
        east, south = STEPS[side]
        if seen.setdefault(spot, glimpse) is glimpse and (spot[0] - east, spot[1] - south) in own:
            openings.setdefault(side, _KINDS.get(glimpse.feature, "open"))
    sides = {name: side for name in walked for side in _walls_crossed(floor.route(key, name), own)}
    ways = tuple(Exit(direction=side, kind=kind) for side, kind in openings.items())
    return _from_origin(
        {(x - origin[0], y - origin[1]): square for (x, y), square in seen.items()}, number, sides, ways
    )


def _squares_along(floor: Floor, key: str, exit_names: tuple[str, ...]) -> set[Spot]:
    return {spot for name in exit_names for spot in floor.route(key, name)}


def _stairs_in(room: dict[Spot, Square]) -> dict[str, ExitKind]:
    return {STAIRS[square.feature]: "stairs" for square in room.values() if square.feature in STAIRS}


def _glimpsed(square: Square) -> Square:
    """Of a square that they have not walked, they see only a door or stairs, or that there is a way on."""
    is_plain = square.room or square.feature in OPEN_FLOOR
    return Square("", Feature.UNEXPLORED if is_plain else _as_seen(square.feature))


def _walls_crossed(route: tuple[Spot, ...], room: Container[Spot]) -> list[str]:
    """Give the sides of a room that the first square of a route lies against."""
    return [side for x, y in route[:1] for side, (east, south) in STEPS.items() if (x - east, y - south) in room]


def _as_seen(feature: Feature) -> Feature:
    return Feature.DOOR if feature in _LOOKS_LIKE_A_DOOR else feature


def _edges(floor: Floor, spots: list[Spot]) -> Iterator[tuple[Spot, str, Square]]:
    """The floor squares just outside these, each with the side that it lies on."""
    inside = set(spots)
    for x, y in spots:
        for side, (east, south) in STEPS.items():
            if (spot := (x + east, y + south)) not in inside and (square := floor.at(*spot)):
                yield spot, side, square


def widened(floor: Floor, trodden: set[Spot], room: list[Spot]) -> list[Spot]:
    """Give the squares that were walked, and those beside them or the room where a passage is wide."""

    def is_passage(x: int, y: int) -> bool:
        square = floor.at(x, y)
        return square is not None and not square.room and square.feature in OPEN_FLOOR

    def is_wide(x: int, y: int) -> bool:
        corners = ((east, south) for east in (-1, 1) for south in (-1, 1))
        return any(is_passage(x + i, y) and is_passage(x, y + j) and is_passage(x + i, y + j) for i, j in corners)

    seen = sorted(trodden)
    front = room + [spot for spot in seen if is_passage(*spot)]
    for _ in range(_TORCHLIGHT):
        beside = {spot for spot, _, _ in _edges(floor, front)}.difference(seen)
        front = sorted(spot for spot in beside if is_passage(*spot) and is_wide(*spot))
        seen += front
    return seen


def _from_origin(seen: dict[Spot, Square], number: str, sides: dict[str, str], openings: tuple[Exit, ...]) -> Sight:
    tiles = defaultdict(list)
    for (x, y), square in seen.items():
        tiles[x // TILE, y // TILE].append((y % TILE * TILE + x % TILE, square))
    outline = plans.outline_of([spot for spot, square in seen.items() if square.room])
    labelled = plans.tiles_around([(outline.x, outline.y)])
    return Sight(number, outline, plans.bounds_of(seen), dict(tiles), labelled, sides, openings)
