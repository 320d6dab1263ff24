"""Choosing the next hex."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from crawltracker.rules import hexgrid
from crawltracker.rules.rooms import DIRECTIONS, direction_named
from crawltracker.rules.ruleset import Going
from crawltracker.rules.text import plural
from crawltracker.session import days
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, joined, line, muted
from crawltracker.ui.panes.wilds import hex_standing
from crawltracker.ui.screens.picker import Picker, Row, matching


class HexPicker(Picker):
    """Type a side and, for a new hex, the start of its terrain: `ne`, `s d`. Enter alone keeps the party's heading."""

    verb = "travel"
    empty = "Type a side (n, ne, se, s, sw, nw) and perhaps a terrain (average, difficult, road)."

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Travel to", typing=True)
        wilds = desk.state.wilds
        heading = (
            side for side in hexgrid.SIDES if wilds.trail and hexgrid.neighbour(wilds.trail[-1], side) == wilds.hex
        )
        self.selected = hexgrid.SIDES.index(next(heading, "n"))

    def above(self, width: int) -> list[Line]:
        if self.desk.state.wilds.hustle:
            levels = plural(days.tonight(self.desk.state), "level")
            return [line(Span(f"  Hustling: tonight everyone gains {levels} of exhaustion.", "warning bold"))]
        return [line(muted("  Type a side, and for new ground its terrain: ne, s d, sw road"))]

    def _row(self, side: str, going: str | None) -> Row:
        desk, name = self.desk, hexgrid.neighbour(self.desk.state.wilds.hex, side)
        hex, values = desk.state.hex(name or ""), {"side": side, "going": going or ""}
        seen = hex_standing(desk.state, name or "")
        ground = going or hex.going or "average"
        label = line(Span(f"{side:<3}", "flame bold"), f"{name or 'the edge'} ", muted(f"{ground:<10}"), hex.name)
        return Row(label, partial(desk.do, "hex", **values), lambda: joined([desk.cost("hex", **values), seen]))

    def listing(self, text: str) -> Sequence[Row]:
        desk, state = self.desk, self.desk.state
        word, _, ground = text.lower().partition(" ")
        if (side := direction_named(word)) in hexgrid.SIDES:
            usual = state.hex(hexgrid.neighbour(state.wilds.hex, side) or "").going or "average"
            goings = sorted(get_args(Going), key=lambda going: going != usual)
            return [self._row(side, going) for going in goings if going.startswith(ground.strip())]
        rows = [self._row(side, None) for side in hexgrid.SIDES if DIRECTIONS[side].startswith(text.lower())]
        here = [each.name for each in state.dungeons.values() if each.hex == state.wilds.hex]
        return rows + matching(
            text, ((name, Row(f"Enter {name}", partial(desk.do, "enter", name=name))) for name in here)
        )
