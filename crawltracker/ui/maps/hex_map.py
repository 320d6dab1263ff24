"""The hex map in characters. Visited, investigated and unknown hexes differ by their marks, and not by colour alone."""

from collections.abc import Iterable, Mapping, Sequence

from textual.content import Content

from crawltracker.rules import hexgrid
from crawltracker.session.dungeon.records import Dungeon
from crawltracker.session.wilderness.records import Hex
from crawltracker.ui.maps.grid import CharacterGrid

_ACROSS, _DOWN = 7, 4
_GROUND = {
    "average": (', " ,', "$good"),
    "difficult": ("^▲^▲^", "$caution"),
    "road": ("═════", "$cold"),
    None: ("     ", ""),
}
_EDGES = (
    (2, 0, "_____"),
    (1, 1, "/"),
    (7, 1, "\\"),
    (0, 2, "/"),
    (8, 2, "\\"),
    (0, 3, "\\"),
    (8, 3, "/"),
    (1, 4, "\\_____/"),
)

LEGEND = (
    ("@", "$flame bold", "party"), ("•", "$flame", "its trail"), ("·", "", "visited"), ("✓", "$good", "investigated"),
    ("◆", "$secret", "found"), ("◇", "$secret", "unfound"), ("∩", "$danger", "dungeon"), (', "', "$good", "average"),
    ("^▲", "$caution", "difficult"), ("══", "$cold", "road"),
)  # fmt: skip


def draw(
    hexes: Mapping[str, Hex],
    dungeons: Iterable[Dungeon],
    party: str,
    trail: Sequence[str],
    size: tuple[int, int],
    chosen: str | None = None,
) -> list[Content]:
    width, height = size
    column, row = hexgrid.position(chosen or party)
    grid, delves = CharacterGrid(width, height), {dungeon.hex for dungeon in dungeons}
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

    def prominence(name: str) -> int:
        return 3 if name == chosen else 2 if name == party else int(name in hexes and hexes[name].visits > 0)

    for name in sorted(corners, key=prominence):
        (x, y), hex, link = corners[name], hexes.get(name), ("hex", name)
        style = ("$faint", "$muted", "$flame bold", "$cold bold")[prominence(name)]
        for east, south, text in _EDGES:
            grid.put(x + east, y + south, text, style, link)
        grid.put(x + 2, y + 1, f"{name} ", f"{style} reverse" if name == chosen else style, link)
        ground, colour = _GROUND[hex.going if hex else None]
        grid.put(x + 1, y + 2, f" {ground} ", colour if prominence(name) else "$faint", link)
        grid.put(x + 1, y + 3, " " * 7, "", link)
        marks = _marks(hex, name in delves, name == party, name in trail)
        for east, (mark, colour) in enumerate(marks, x + 4 - len(marks) // 2):
            grid.put(east, y + 3, mark, colour, link)
    return grid.lines()


def _marks(hex: Hex | None, dungeon: bool, party: bool, trail: bool) -> list[tuple[str, str]]:
    found = {point.found for point in hex.points} if hex else set()
    marks = {
        ("@", "$flame bold reverse"): party,
        ("•", "$flame"): trail and not party,
        ("·", ""): hex and hex.visits and not (hex.investigated or party or trail),
        ("✓", "$good bold"): hex and hex.investigated,
        ("◆", "$secret"): True in found,
        ("◇", "$secret"): False in found,
        ("∩", "$danger bold"): dungeon,
    }
    return [mark for mark, so in marks.items() if so]
