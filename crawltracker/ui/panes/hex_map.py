"""The hex map in characters. Visited, investigated and unknown hexes differ by their marks, and not by colour alone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from crawltracker.rules import hexgrid
from crawltracker.session.records import Dungeon, Hex
from crawltracker.ui.canvas import Canvas, legend
from crawltracker.ui.ink import Line, Span, line
from crawltracker.ui.panes.pane import Pane

if TYPE_CHECKING:
    from crawltracker.ui.desk import Desk

_ACROSS, _DOWN = 7, 4
_GROUND = {
    "average": (', " ,', "good"),
    "difficult": ("^▲^▲^", "warning"),
    "road": ("═════", "cold"),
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

LEGEND = legend(
    ("@", "flame bold", "party"), ("•", "flame", "its trail"), ("·", "", "visited"), ("✓", "good", "investigated"),
    ("◆", "secret", "found"), ("◇", "secret", "unfound"), ("∩", "danger", "dungeon"), (', "', "good", "average"),
    ("^▲", "warning", "difficult"), ("══", "cold", "road"),
)  # fmt: skip


def draw(
    hexes: Mapping[str, Hex],
    dungeons: Iterable[Dungeon],
    party: str,
    trail: Sequence[str],
    size: tuple[int, int],
    chosen: str | None = None,
) -> list[Line]:
    width, height = size
    column, row = hexgrid.position(chosen or party)
    canvas, delves = Canvas(width, height), {dungeon.hex for dungeon in dungeons}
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
        (x, y), hex, click = corners[name], hexes.get(name), ("hex", name)
        tone = ("faint", "muted", "flame bold", "cold bold")[prominence(name)]
        for east, south, text in _EDGES:
            canvas.put(x + east, y + south, text, tone, click)
        canvas.put(x + 2, y + 1, f"{name} ", f"{tone} {'reverse' * (name == chosen)}", click)
        ground, colour = _GROUND[hex.going if hex else None]
        canvas.put(x + 1, y + 2, f" {ground} ", colour if prominence(name) else "faint", click)
        canvas.put(x + 1, y + 3, " " * 7, "", click)
        marks = _marks(
            hex,
            name in delves,
            Span("@", "flame bold reverse") if name == party else Span("•", "flame") if name in trail else None,
        )
        for east, (mark, colour, _) in enumerate(marks, x + 4 - len(marks) // 2):
            canvas.put(east, y + 3, mark, colour, click)
    return canvas.lines()


def _marks(hex: Hex | None, dungeon: bool, party: Span | None) -> Line:
    found = {point.found for point in hex.points} if hex else set()
    return line(
        party or ("·" if hex and hex.visits and not hex.investigated else ""),
        Span("✓" * bool(hex and hex.investigated), "good bold"),
        Span("◆" * (True in found), "secret"),
        Span("◇" * (False in found), "secret"),
        Span("∩" * dungeon, "danger bold"),
    )


def pane(desk: "Desk", width: int, height: int) -> Pane:
    state = desk.state
    return Pane(
        "Hex map", draw(state.hexes, state.dungeons.values(), state.wilds.hex, state.wilds.trail, (width, height))
    )
