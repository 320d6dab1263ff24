"""A window on a floor plan, in terminal cells. Only the tiles in view are looked at."""

from itertools import product
from typing import NamedTuple

from crawltracker.rules.dungeon.plans import DOORS, TILE, Feature, Level, Outline, Square
from crawltracker.rules.dungeon.rooms import Spot, room_beyond
from crawltracker.views.maps import shading, walls
from crawltracker.views.maps.cells import Cells, CellStyle, width_of
from crawltracker.views.maps.dungeon_map import DungeonMap
from crawltracker.views.maps.signs import FOOTSTEP, FOUND, OPENED

_SHUT = DOORS - {Feature.DOOR}


class Window(NamedTuple):
    """The part of a plan that is in view. `left` is in cells, two to a square, and `top` is in squares."""

    left: int
    top: int
    width: int
    height: int

    @property
    def middle(self) -> Spot:
        return self.square(self.width // 2, self.height // 2)

    def cell(self, x: int, y: int) -> Spot:
        return 2 * x - self.left, y - self.top

    def square(self, x: int, y: int) -> Spot:
        return (x + self.left) // 2, y + self.top


def window_on(level: Level, middle: Spot, size: tuple[int, int]) -> Window:
    """Centre a window on a square, but never leave it blank on one side while the plan is cut off on the other."""

    def start(wanted: int, low: int, high: int, length: int) -> int:
        if high - low < length:
            return (low + high - length + 1) // 2
        return max(low, min(wanted - length // 2, high - length + 1))

    (x, y), (width, height), (west, north, east, south) = middle, size, level.bounds
    return Window(start(2 * x, 2 * west - 2, 2 * east + 2, width), start(y, north - 1, south + 1, height), *size)


def draw(shown: DungeonMap, level: Level, window: Window, chosen: str | None = None) -> Cells:
    """Draw a window on a plan. `chosen` is a room to pick out with the way to it, or the name of an exit to no room."""
    left, top, width, height = window
    cells = Cells(width, height, room_under=lambda x, y: (level.floor.at(*window.square(x, y)) or Square()).room)
    columns = range(left // (2 * TILE), (left + width - 1) // (2 * TILE) + 1)
    rows = range(top // TILE, (top + height - 1) // TILE + 1)
    start = left - columns.start * 2 * TILE
    for row in rows:
        pictures = [_picture(shown, level, (column, row)) for column in columns]
        for y in range(max(top, row * TILE), min(top + height, (row + 1) * TILE)):
            line = y % TILE
            cells.text[y - top] = "".join([each.text[line] for each in pictures])[start : start + width]
            cells.styles[y - top] = "".join([each.styles[line] for each in pictures])[start : start + width]
    keys = dict.fromkeys(key for tile in product(columns, rows) for key in level.floor.keys_touching(*tile))
    for key in keys:
        _draw_open_doors(cells, shown, level, window, key)
    if chosen and shown.here:
        for spot in level.floor.route(shown.here, chosen):
            _draw_footstep(cells, level, window, spot)
    picked = room_beyond(chosen or "")
    for key in sorted(keys, key=lambda key: key in (picked, shown.here)):
        if key in shown.index.rooms:
            _draw_label(cells, shown, key, Outline(*level.rooms[key]), window, key == picked)
    return cells


def _picture(shown: DungeonMap, level: Level, tile: Spot) -> walls.Picture:
    floor, keys = level.floor, walls.drawing(level.floor, *tile).rooms
    here = shown.here if shown.here in keys else None
    if shown.for_players:
        return shading.picture(floor, tile, None, (), here)
    visited = tuple(key for key in keys if shown.visit(key).state != "unvisited")
    walked = tuple((key, name) for key in floor.keys_touching(*tile) for name in shown.visit(key).walked)
    return shading.picture(floor, tile, visited, walked, here)


def _draw_open_doors(cells: Cells, shown: DungeonMap, level: Level, window: Window, key: str) -> None:
    visit = shown.visit(key)
    for names, features, sign in ((visit.opened, _SHUT, OPENED), (visit.doors, {Feature.SECRET}, FOUND)):
        for name in names:
            for spot, feature in level.floor.doors_on(key, name).items():
                if feature in features:
                    cells.put(*window.cell(*spot), *sign)


def _draw_footstep(cells: Cells, level: Level, window: Window, spot: Spot) -> None:
    square, (x, y) = level.floor.at(*spot), window.cell(*spot)
    if square and 0 <= x < cells.width and 0 <= y < cells.height:
        if square.feature in (Feature.FLOOR, Feature.WATER):
            cells.put(x, y, *FOOTSTEP)
        else:
            cells.put(x, y, cells.text[y][x], CellStyle.PARTY)


def _draw_label(cells: Cells, shown: DungeonMap, key: str, outline: Outline, window: Window, is_chosen: bool) -> None:
    x, y = window.cell(outline.x, outline.y)
    if not -1 <= y < cells.height:
        return
    if outline.x + outline.x + 1 == outline.west + outline.east:  # An even width has its middle between two squares.
        x += 1
    label, contents = shown.label(key, is_chosen), shown.contents(key)
    if contents and outline.south > outline.y:
        cells.label(x - width_of(contents) // 2, y + 1, contents, key)
    else:
        label += contents
    cells.label(x - (width_of(label) - 1) // 2, y, label, key)
