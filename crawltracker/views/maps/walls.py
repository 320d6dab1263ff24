"""One tile of a floor plan in characters: walls in the rock around the floor, and a sign for each feature.

A square is two cells: its own, and the gap east of it, where walls run on and columns stand.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from crawltracker.rules.dungeon.plans import DOORS, OPEN_FLOOR, STEPS, TILE, Feature, Floor, Square
from crawltracker.rules.dungeon.rooms import Spot
from crawltracker.views.maps.cells import BLANK, CellStyle
from crawltracker.views.maps.signs import COLUMN, LINES, SIGNS

# What a square is to the walls around it. A last door or a gap leads off what is drawn, so nothing walls it in.
ROCK, FLOOR, DOOR, LAST_DOOR, GAP = " ", "f", "d", "l", "g"
# In a block of 3×3 squares in reading order: each neighbour, and the four squares that flank the way to it.
_FLANKS = {"e": (5, (1, 2, 7, 8)), "n": (1, (0, 2, 3, 5)), "s": (7, (3, 5, 6, 8)), "w": (3, (0, 1, 6, 7))}


class Picture(NamedTuple):
    text: Sequence[str]
    styles: Sequence[str]


class Drawing(NamedTuple):
    """A tile in full light, with the floor of each room on it or next to it."""

    picture: Picture
    rooms: dict[str, list[Spot]]


def part_of(floor: Floor, x: int, y: int, square: Square) -> str:
    """Tell what a square is to the walls around it: floor, a door, or an opening that leads off the map."""
    if square.room or square.feature in OPEN_FLOOR:
        return FLOOR
    if square.feature is Feature.UNEXPLORED:
        return GAP
    beside = (floor.at(x + east, y + south) for east, south in STEPS.values())
    leads_on = sum(1 for each in beside if each and each.feature is not Feature.UNEXPLORED) > 1
    if square.feature in DOORS:
        return DOOR if leads_on else LAST_DOOR
    return FLOOR if leads_on else GAP


@cache
def _rock(block: str) -> tuple[str, str]:
    """The two cells of the rock square in the middle of the block, and their styles."""
    if FLOOR not in block and DOOR not in block:
        return "  ", BLANK * 2
    joins = "".join(
        side
        for side, (beside, flanks) in _FLANKS.items()
        if block[beside] in (DOOR, LAST_DOOR)
        or (block[beside] == ROCK and any(block[flank] in (FLOOR, DOOR) for flank in flanks))
    )
    if not joins and FLOOR not in block[1::2]:  # A corner between two openings, of which they know nothing.
        return "  ", BLANK * 2
    return (LINES[joins] + "─", CellStyle.MUTED * 2) if "e" in joins else (LINES[joins] + " ", CellStyle.MUTED + BLANK)


@cache
def _floor(feature: Feature, row: str) -> tuple[str, str]:
    """The two cells of the floor square in the middle of a row of three, and their styles."""
    sign, style = SIGNS[feature]
    if feature in (Feature.COLUMN, Feature.COLUMN_IN_WATER):
        return sign + COLUMN, style + CellStyle.MUTED
    if row in (ROCK + DOOR + ROCK, ROCK + LAST_DOOR + ROCK):
        return sign + "─", style + CellStyle.MUTED
    if feature is Feature.UNEXPLORED and row[2] == GAP:
        return sign * 2, style * 2
    return sign + " ", style + BLANK


@lru_cache(maxsize=512)
def drawing(floor: Floor, column: int, row: int) -> Drawing:
    """Draw one tile in full light."""
    left, top = column * TILE, row * TILE
    squares = [_strip(floor, column, y) for y in range(top - 1, top + TILE + 1)]
    rooms: dict[str, list[Spot]] = {}
    parts = []
    for y, strip in enumerate(squares, top - 1):
        part = [ROCK] * (TILE + 2)
        for x, square in enumerate(strip, left - 1):
            if square:
                part[x - left + 1] = FLOOR if square.feature in OPEN_FLOOR else part_of(floor, x, y, square)
                if square.room:
                    rooms.setdefault(square.room, []).append((x, y))
        parts.append("".join(part))
    text, styles = [], []
    for above, line, below, strip in zip(parts, parts[1:], parts[2:], squares[1:], strict=False):
        cells = [
            _floor(square.feature, line[x : x + 3])
            if square
            else _rock(above[x : x + 3] + line[x : x + 3] + below[x : x + 3])
            for x, square in enumerate(strip[1:-1])
        ]
        text.append("".join([cell[0] for cell in cells]))
        styles.append("".join([cell[1] for cell in cells]))
    return Drawing(Picture(text, styles), rooms)


def _strip(floor: Floor, column: int, y: int) -> list[Square | None]:
    """A row of a tile, with one more square at each end."""
    row, start = y // TILE, y % TILE * TILE
    west, east = floor.tile(column - 1, row)[start + TILE - 1], floor.tile(column + 1, row)[start]
    return [west, *floor.tile(column, row)[start : start + TILE], east]
