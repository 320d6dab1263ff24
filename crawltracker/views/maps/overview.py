"""The overview in terminal cells: rooms as labels on a grid, and lines for the exits between them."""

from collections import defaultdict
from functools import cache
from itertools import pairwise

from crawltracker.rules.plans import Feature
from crawltracker.rules.rooms import Room, Spot
from crawltracker.views.maps.cells import Cells, Ink, Sign, width_of
from crawltracker.views.maps.chart import REACH, Corridor, chart, rooms_near
from crawltracker.views.maps.dungeon_map import DungeonMap
from crawltracker.views.maps.in_play import EXIT_FEATURES
from crawltracker.views.maps.plan_window import FOUND, OPENED
from crawltracker.views.maps.walls import LINES, SIGNS

MORE_EXITS = Sign("»", Ink.WATER)

_SIDES = {(1, 0): ("e", "w"), (-1, 0): ("w", "e"), (0, 1): ("s", "n"), (0, -1): ("n", "s")}
_ENDS = {"e": "ew", "w": "ew", "n": "ns", "s": "ns"}
_DASHED = {"─": "╌", "│": "╎"}


def draw(
    shown: DungeonMap, focus: Room, size: tuple[int, int], centre: Spot | None = None, chosen: str | None = None
) -> Cells:
    """The level of `focus`, around that room or around `centre`."""
    width, height = size
    middle = centre or focus.spot or (0, 0)
    near = rooms_near(shown.index, focus.level, middle, width // 6 + REACH, height // 2 + REACH)
    spots = list(near) or [middle]
    # Half the distance between neighbours: wider where there is room, or where keys are long.
    columns, rows = (max(axis) - min(axis) + 1 for axis in zip(*spots, strict=True))
    narrowest = 4 if any(len(room.key) > 2 for room in near.values()) else 3
    across = max(narrowest, min(6, width // (2 * columns)))
    down = 2 if 4 * rows - 3 <= height and across > 3 else 1

    def offset(axis: int, length: int, step: int, margin: int) -> int:
        """Centred on the party, but never showing blank space on one side while rooms are cut off on the other."""
        low, high = (2 * step * extreme(spot[axis] for spot in spots) for extreme in (min, max))
        if centre is None and high - low + 2 * margin < length:
            return (length - low - high) // 2
        wanted = length // 2 - 2 * step * middle[axis]
        return wanted if centre else max(length - 1 - margin - high, min(wanted, margin - low))

    left, top = offset(0, width, across, 3), offset(1, height, down, 1 if height > 4 else 0)

    def cell(point: Spot) -> Spot:
        return left + point[0] * across, top + point[1] * down

    places = ((room, *cell((2 * x, 2 * y))) for (x, y), room in near.items())
    in_view = [(room, x, y) for room, x, y in places if -across < x < width + across and -down < y < height + down]
    drawn, cells = chart(shown.index, [room for room, _, _ in in_view], near), Cells(width, height)
    lines = [(corridor, _line([cell(point) for point in corridor.points])) for corridor in drawn.corridors]
    _draw_corridors(cells, lines, shown, chosen)
    for room, x, y in in_view:
        label = shown.label(room.key, room.key == chosen)
        signs = [*label, *_ways_off(shown, room, room.key in drawn.undrawn), *shown.contents(room.key)]
        cells.label(x - (width_of(label) - 1) // 2, y, signs, room.key)
    return cells


def _ways_off(shown: DungeonMap, room: Room, has_undrawn: bool) -> list[Sign]:
    """Signs for the exits that no line shows."""
    signs = [Sign(*SIGNS[stairs]) for stairs in shown.stairs_from(room)]
    if has_undrawn or any(not way.to and not way.direction for way in room.exits):
        signs.append(MORE_EXITS)
    return signs


def _line(corners: list[Spot]) -> list[Spot]:
    line = corners[:1]
    for (x, y), (u, v) in pairwise(corners):
        steps = max(abs(u - x), abs(v - y))
        line += [(x + (u - x) * step // steps, y + (v - y) * step // steps) for step in range(1, steps + 1)]
    return line


def _draw_corridors(
    cells: Cells, corridors: list[tuple[Corridor, list[Spot]]], shown: DungeonMap, chosen: str | None
) -> None:
    def is_lit(corridor: Corridor) -> bool:
        """The way to the chosen room if one leads straight there, or else all exits of the chosen or the party's."""
        ends = corridor.room.key, corridor.exit.name
        if chosen and (here := shown.index.rooms.get(shown.here or "")) and any(w.name == chosen for w in here.exits):
            return chosen in ends and shown.here in ends
        return (chosen or shown.here) in ends

    sides: dict[Spot, set[str]] = defaultdict(set)
    looks: dict[Spot, tuple[Ink, bool]] = {}
    doors = []
    for is_bright, (corridor, line) in sorted(((is_lit(pair[0]), pair) for pair in corridors), key=lambda it: it[0]):
        room, way, points = corridor
        unexplored = "unvisited" in (shown.visit(room.key).state, shown.visit(way.to).state)
        ink = Ink.FLAME if is_bright else Ink.FAINT if unexplored else Ink.MUTED
        for one, other in pairwise(line):
            out, back = _SIDES[other[0] - one[0], other[1] - one[1]]
            sides[one].add(out)
            sides[other].add(back)
            looks[one] = looks[other] = ink, unexplored
        if sign := _door(shown, corridor, ink):
            doors.append((line[(len(line) - 1) // (len(points) - 1) * (len(points) // 2)], sign))
    marks = {spot: (_joint(frozenset(joins), looks[spot][1]), looks[spot][0]) for spot, joins in sides.items()}
    cells.scatter(marks | dict(doors))


@cache
def _joint(sides: frozenset[str], is_dashed: bool) -> str:
    named = "".join(sorted(sides))
    mark = LINES[_ENDS.get(named, named)]
    return _DASHED.get(mark, mark) if is_dashed else mark


def _door(shown: DungeonMap, corridor: Corridor, ink: Ink) -> Sign | None:
    room, way = shown.barring_side(corridor.room, corridor.exit)
    visit = shown.visit(room.key)
    if way.kind == "secret":
        return FOUND if shown.for_players or way.name in visit.doors else Sign(*SIGNS[Feature.SECRET])
    if way.kind in ("locked", "stuck") and way.name in visit.opened:
        return OPENED
    if way.kind in EXIT_FEATURES:
        return Sign(SIGNS[EXIT_FEATURES[way.kind]][0], Ink.MUTED if ink is Ink.FAINT else ink)
    return None
