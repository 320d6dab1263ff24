"""How a tile of a floor plan is lit: dim where the party has not been, and by torchlight where it stands."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from itertools import chain, product
from operator import or_

from crawltracker.rules.dungeon.plans import TILE, Floor
from crawltracker.rules.dungeon.rooms import Spot
from crawltracker.views.maps.cells import CellStyle
from crawltracker.views.maps.walls import Picture, drawing

_DIMMED = str.maketrans({style.value: CellStyle.FAINT.value for style in CellStyle if style is not CellStyle.SECRET})
_EXPLORED = str.maketrans({CellStyle.MUTED.value: CellStyle.PLAIN.value, CellStyle.FAINT.value: CellStyle.MUTED.value})
_TORCHLIT = str.maketrans(dict.fromkeys((CellStyle.MUTED.value, CellStyle.FAINT.value), CellStyle.FLAME.value))
_ROW = 2 * TILE  # In cells.
_WHOLE_ROW = (1 << _ROW) - 1
_SET_BITS = re.compile("1+")


@lru_cache(maxsize=512)
def picture(
    floor: Floor, tile: Spot, visited: tuple[str, ...] | None, walked: tuple[tuple[str, str], ...], here: str | None
) -> Picture:
    """Draw a tile dim, except for the `visited` rooms and `walked` exits. With None for `visited`, nothing is dim."""
    full = drawing(floor, *tile).picture
    rooms = (_room_mask(floor, tile, key) for key in visited or ())
    ways = (_mask(floor.route(key, name), tile) for key, name in walked)
    explored = reduce(or_, chain(rooms, ways), 0)
    lit = _room_mask(floor, tile, here) if here else 0
    styles = [
        _shaded(row, visited is not None, explored >> y * _ROW & _WHOLE_ROW, lit >> y * _ROW & _WHOLE_ROW)
        for y, row in enumerate(full.styles)
    ]
    return Picture(full.text, styles)


@lru_cache(maxsize=4096)
def _shaded(full: str, is_dim: bool, explored: int, lit: int) -> str:
    row = full.translate(_DIMMED if is_dim else _EXPLORED)
    for mask, light in ((explored, _EXPLORED), (lit, _TORCHLIT)):
        for run in _SET_BITS.finditer(f"{mask:b}"[::-1]):
            start, end = run.span()
            row = row[:start] + full[start:end].translate(light) + row[end:]
    return row


@lru_cache(maxsize=2048)
def _room_mask(floor: Floor, tile: Spot, key: str) -> int:
    return _mask(drawing(floor, *tile).rooms.get(key, []), tile)


def _mask(spots: Iterable[Spot], tile: Spot) -> int:
    """A bit for each cell of the tile, in reading order, which is set for these squares and the walls around them."""
    left, top, mask = tile[0] * TILE, tile[1] * TILE, 0
    for x, y in spots:
        if -1 <= x - left <= TILE and -1 <= y - top <= TILE:
            mask |= _halo(x - left, y - top)
    return mask


@cache
def _halo(x: int, y: int) -> int:
    cells = product(range(max(0, y - 1), min(TILE, y + 2)), range(max(0, 2 * x - 2), min(_ROW, 2 * x + 3)))
    return sum(1 << row * _ROW + cell for row, cell in cells)
