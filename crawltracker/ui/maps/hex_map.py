"""Draws the hex map in characters. Visited, investigated and unknown hexes differ by marks as well as by colour."""

from collections.abc import Iterable, Mapping, Sequence

from crawltracker.rules.wilderness import hexgrid
from crawltracker.session.records.dungeon import Dungeon
from crawltracker.session.records.wilderness import Hex
from crawltracker.views.maps.cells import Cells, CellStyle, Sign

_ACROSS, _DOWN = 7, 4
_GROUND = {
    "average": Sign(', " ,', CellStyle.GOOD),
    "difficult": Sign("^▲^▲^", CellStyle.WARNING),
    "road": Sign("═════", CellStyle.WATER),
}
_EDGES = (
    (2, 0, "_____"), (1, 1, "/"), (7, 1, "\\"), (0, 2, "/"), (8, 2, "\\"), (0, 3, "\\"), (8, 3, "/"),
    (1, 4, "\\_____/"),
)  # fmt: skip
# A hex that is unknown, visited, the party's, and selected. Of two neighbours, the later one's edge is drawn.
_OUTLINES = (CellStyle.FAINT, CellStyle.MUTED, CellStyle.FLAME, CellStyle.WATER)

_PARTY, _TRAIL, _VISITED, _INVESTIGATED = (
    Sign("@", CellStyle.PARTY),
    Sign("•", CellStyle.FLAME),
    Sign("·"),
    Sign("✓", CellStyle.GOOD),
)
_FOUND, _UNFOUND, _DUNGEON = Sign("◆", CellStyle.SECRET), Sign("◇", CellStyle.SECRET), Sign("∩", CellStyle.DANGER)
LEGEND = (
    (_PARTY, "party"), (_TRAIL, "its trail"), (_VISITED, "visited"), (_INVESTIGATED, "investigated"),
    (_FOUND, "found"), (_UNFOUND, "unfound"), (_DUNGEON, "dungeon"), (Sign(', "', CellStyle.GOOD), "average"),
    (Sign("^▲", CellStyle.WARNING), "difficult"), (Sign("══", CellStyle.WATER), "road"),
)  # fmt: skip


def draw(
    hexes: Mapping[str, Hex],
    dungeons: Iterable[Dungeon],
    party: str,
    trail: Sequence[str],
    size: tuple[int, int],
    chosen: str | None = None,
) -> Cells:
    """Draw the hexes around the chosen one, or the party's. The result's `room_at` gives the hex at a cell."""
    width, height = size
    column, row = hexgrid.position(chosen or party)
    reach = width // (2 * _ACROSS) + 2, height // (2 * _DOWN) + 2
    corners = {
        name: (
            width // 2 - 4 + _ACROSS * east,
            height // 2 - 3 + _DOWN * south + 2 * (column % 2 - (column + east) % 2),
        )
        for east in range(-reach[0], reach[0] + 1)
        for south in range(-reach[1], reach[1] + 1)
        if (name := hexgrid.name_of(column + east, row + south))
    }

    def hex_at(x: int, y: int) -> str:
        return next((name for name, (u, v) in corners.items() if 0 < x - u <= _ACROSS and 0 < y - v <= _DOWN), "")

    def prominence(name: str) -> int:
        if name in (chosen, party):
            return 3 if name == chosen else 2
        return 1 if name in hexes and hexes[name].visits else 0

    cells, with_dungeons = Cells(width, height, hex_at), {dungeon.hex for dungeon in dungeons}
    in_view = [name for name, (x, y) in corners.items() if -_ACROSS - 2 < x < width and -_DOWN - 1 < y < height]
    for name in sorted(in_view, key=prominence):
        (x, y), hex, outline = corners[name], hexes.get(name) or Hex(), _OUTLINES[prominence(name)]
        for east, south, text in _EDGES:
            cells.put(x + east, y + south, text, outline)
        cells.put(x + 2, y + 1, name, CellStyle.CHOSEN if name == chosen else outline)
        if hex.going:
            ground = _GROUND[hex.going]
            cells.put(x + 2, y + 2, ground.text, ground.style if prominence(name) else CellStyle.FAINT)
        marks = _marks(hex, name in with_dungeons, name == party, name in trail)
        cells.label(x + 4 - len(marks) // 2, y + 3, marks, name)
    return cells


def _marks(hex: Hex, dungeon: bool, party: bool, trail: bool) -> list[Sign]:
    found = {point.found for point in hex.points}
    marks = {
        _PARTY: party,
        _TRAIL: trail and not party,
        _VISITED: hex.visits and not (hex.investigated or party or trail),
        _INVESTIGATED: hex.investigated,
        _FOUND: True in found,
        _UNFOUND: False in found,
        _DUNGEON: dungeon,
    }
    return [mark for mark, so in marks.items() if so]
