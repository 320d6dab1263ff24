"""The overview in terminal cells: rooms as labels on a grid, and lines for the exits between them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from crawltracker.rules.dungeon.plans import Feature
from crawltracker.rules.dungeon.rooms import Exit, Room, Spot, name_from_beyond, room_beyond
from crawltracker.session.records.dungeon import Visit
from crawltracker.session.records.room_index import RoomIndex
from crawltracker.views.identity_cache import identity_cache
from crawltracker.views.maps.cells import Cells, CellStyle, Sign, width_of
from crawltracker.views.maps.chart import Chart, Corridor, chart, rooms_near
from crawltracker.views.maps.dungeon_map import DungeonMap
from crawltracker.views.maps.signs import EXIT_FEATURES, FOUND, LINES, MORE_EXITS, OPENED, SIGNS

_SIDES = {(1, 0): "e", (-1, 0): "w", (0, 1): "s", (0, -1): "n"}
_ENDS = {"e": "ew", "w": "ew", "n": "ns", "s": "ns"}
_DASHED = str.maketrans("─│", "╌╎")
_LAYOUTS_KEPT = 32


class _Grid(NamedTuple):
    """Where the lattice lies in the cells. A step is half the distance between neighbouring rooms."""

    left: int
    top: int
    across: int
    down: int

    def cell(self, x: int, y: int) -> Spot:
        return self.left + x * self.across, self.top + y * self.down


class _Layout(NamedTuple):
    """All that follows from the rooms alone, whatever has happened in them."""

    grid: _Grid
    rooms: list[tuple[Room, Spot, list[Sign]]]  # Those in view, each with its cell and the signs of its other exits.
    chart: Chart
    joints: dict[Spot, str]
    barriers: list[tuple[Room, Exit]]  # For each corridor, the side of it that may be in the way.


def draw(
    shown: DungeonMap, focus: Room, size: tuple[int, int], centre: Spot | None = None, chosen: str | None = None
) -> Cells:
    """Draw the level that `focus` is on, around that room or around `centre`."""
    layouts, view = _layouts_of(shown.index), (focus.level, centre or focus.spot or (0, 0), centre is not None, size)
    if view not in layouts:
        if len(layouts) == _LAYOUTS_KEPT:
            del layouts[next(iter(layouts))]
        layouts[view] = _layout(shown, *view)
    layout, cells = layouts[view], Cells(*size)
    drawn, lighting = _corridors_on(layout, shown.visits), (shown.here, chosen, shown.for_players)
    if lighting not in drawn:
        drawn[lighting] = Cells(*size)
        _draw_corridors(drawn[lighting], layout, shown, chosen)
    cells.text, cells.styles = list(drawn[lighting].text), list(drawn[lighting].styles)
    for room, (x, y), ways_off in layout.rooms:
        label = shown.label(room.key, room.key == room_beyond(chosen or ""))
        cells.label(x - (width_of(label) - 1) // 2, y, label + ways_off + shown.contents(room.key), room.key)
    return cells


@identity_cache(2)
def _layouts_of(index: RoomIndex) -> dict[object, _Layout]:
    return {}


@identity_cache(2)
def _corridors_on(layout: _Layout, visits: Mapping[str, Visit]) -> dict[object, Cells]:
    """Most keys change no corridor, so the labels are drawn over a copy of these."""
    return {}


def _layout(shown: DungeonMap, level: int, middle: Spot, is_panned: bool, size: tuple[int, int]) -> _Layout:
    width, height = size
    near = rooms_near(shown.index, level, middle, width // 6 + 1, height // 2 + 1)
    grid = _grid(near, middle, is_panned, size)
    # A room just beyond the edge still has corridors in view.
    columns = {x for x, _ in near if -grid.across < grid.left + 2 * x * grid.across < width + grid.across}
    rows = {y for _, y in near if -grid.down < grid.top + 2 * y * grid.down < height + grid.down}
    in_view = [(room, grid.cell(2 * x, 2 * y)) for (x, y), room in near.items() if x in columns and y in rows]
    drawn = chart(shown.index, level, [room for room, _ in in_view])
    rooms = [(room, cell, _ways_off(shown, room, room.key in drawn.undrawn)) for room, cell in in_view]
    barriers = [shown.barring_side(room, way) for room, way, _ in drawn.corridors]
    return _Layout(grid, rooms, drawn, _joints(drawn.corridors), barriers)


def _joints(corridors: list[Corridor]) -> dict[Spot, str]:
    """The line at each point that a longer corridor passes. Elsewhere a line runs straight between neighbours."""
    passed = {point for _, _, points in corridors if not _joins_neighbours(points) for point in points}
    sides: dict[Spot, set[str]] = defaultdict(set)
    for _, _, points in corridors:
        if not passed.isdisjoint(points):
            for (x, y), (u, v) in pairwise(points):
                sides[x, y].add(_SIDES[u - x, v - y])
                sides[u, v].add(_SIDES[x - u, y - v])
    return {point: _joint(sides[point]) for point in passed}


def _joins_neighbours(points: list[Spot]) -> bool:
    return len(points) == 3


def _grid(near: dict[Spot, Room], middle: Spot, is_panned: bool, size: tuple[int, int]) -> _Grid:
    """Its steps are wider where there is room, or where keys are long."""
    (width, height), (xs, ys) = size, zip(*(near or [middle]), strict=True)
    west, east, north, south = min(xs), max(xs), min(ys), max(ys)
    narrowest = 4 if any(len(room.key) > 2 for room in near.values()) else 3
    across = max(narrowest, min(6, width // (2 * (east - west + 1))))
    down = 2 if 4 * (south - north) + 1 <= height and across > 3 else 1

    def offset(first: int, wanted: int, last: int, length: int, step: int, margin: int) -> int:
        """Centred on the party, but never showing blank space on one side while rooms are cut off on the other."""
        low, high, centred = 2 * step * first, 2 * step * last, length // 2 - 2 * step * wanted
        if is_panned:
            return centred
        if high - low + 2 * margin < length:
            return (length - low - high) // 2
        return max(length - 1 - margin - high, min(centred, margin - low))

    left = offset(west, middle[0], east, width, across, 3)
    return _Grid(left, offset(north, middle[1], south, height, down, 1 if height > 4 else 0), across, down)


def _joint(sides: set[str]) -> str:
    named = "".join(sorted(sides))
    return LINES[_ENDS.get(named, named)]


def _ways_off(shown: DungeonMap, room: Room, has_undrawn: bool) -> list[Sign]:
    """Signs for the exits that no line shows."""
    signs = [Sign(*SIGNS[stairs]) for stairs in shown.stairs_from(room)]
    if has_undrawn or any(not way.to and not way.direction for way in room.exits):
        signs.append(MORE_EXITS)
    return signs


def _lighting(shown: DungeonMap, chosen: str | None) -> Callable[[Room, Exit], bool]:
    """The chosen exit of the party's room is lit. Otherwise all exits of the chosen room are, or of the party's."""
    here = shown.index.rooms.get(shown.here or "")
    if here and chosen and here.exit_named(chosen):
        sides = {(here.key, chosen), (room_beyond(chosen), name_from_beyond(chosen, here.key))}
        return lambda room, way: (room.key, way.name) in sides
    return lambda room, way: (chosen or shown.here) in (room.key, way.to)


def _draw_corridors(cells: Cells, layout: _Layout, shown: DungeonMap, chosen: str | None) -> None:
    is_lit = _lighting(shown, chosen)
    lit, doors = [], []
    for (room, way, points), barrier in zip(layout.chart.corridors, layout.barriers, strict=True):
        is_dashed = shown.visit(room.key).state == "unvisited" or shown.visit(way.to).state == "unvisited"
        if is_lit(room, way):
            style = CellStyle.FLAME
            lit.append((points, is_dashed))
        else:
            style = CellStyle.FAINT if is_dashed else CellStyle.MUTED
            _draw_line(cells, layout, points, style, is_dashed)
        if sign := _door(shown, *barrier, style):
            doors.append((layout.grid.cell(*points[len(points) // 2]), sign))
    for points, is_dashed in lit:  # Last, since corridors can share a stretch.
        _draw_line(cells, layout, points, CellStyle.FLAME, is_dashed)
    for cell, sign in doors:
        cells.put(*cell, *sign)


def _draw_line(cells: Cells, layout: _Layout, points: list[Spot], style: CellStyle, is_dashed: bool) -> None:
    grid, (level, upright) = layout.grid, "╌╎" if is_dashed else "─│"
    if _joins_neighbours(points) and points[1] not in layout.joints:  # Most do, and take one stroke.
        x, y = grid.cell(*points[1])
        if points[0][1] == points[2][1]:
            cells.put(x - grid.across, y, level * (2 * grid.across + 1), style)
        else:
            for row in range(y - grid.down + 1, y + grid.down):
                cells.put(x, row, upright, style)
        return
    for one, other in pairwise(points):
        (x, y), (u, v) = grid.cell(*one), grid.cell(*other)
        if y == v:
            cells.put(min(x, u) + 1, y, level * (grid.across - 1), style)
        for row in range(min(y, v) + 1, max(y, v)):
            cells.put(x, row, upright, style)
        if other[0] % 2 or other[1] % 2 or other != points[-1]:  # A room's label covers its own point.
            joint = layout.joints[other]
            cells.put(u, v, joint.translate(_DASHED) if is_dashed else joint, style)


def _door(shown: DungeonMap, room: Room, way: Exit, style: CellStyle) -> Sign | None:
    if way.kind == "open":
        return None
    visit = shown.visit(room.key)
    if way.kind == "secret":
        return FOUND if shown.for_players or way.name in visit.doors else Sign(*SIGNS[Feature.SECRET])
    if way.kind in ("locked", "stuck") and way.name in visit.opened:
        return OPENED
    return Sign(SIGNS[EXIT_FEATURES[way.kind]][0], CellStyle.MUTED if style is CellStyle.FAINT else style)
