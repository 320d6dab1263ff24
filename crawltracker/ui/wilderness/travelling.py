"""The travel list asks which hex the party goes to next."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from textual.content import Content

from crawltracker.rules.dungeon.rooms import DIRECTIONS, direction_named
from crawltracker.rules.ruleset import Going
from crawltracker.rules.text import plural
from crawltracker.rules.wilderness import hexgrid
from crawltracker.session.wilderness import days
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.picker import Picker, Row, matching
from crawltracker.ui.widgets.text import joined, line, muted
from crawltracker.ui.wilderness.wording import hex_standing


class HexPicker(Picker):
    """Type a side and, for a new hex, the start of its terrain: `ne`, `s d`. Enter alone keeps the party's heading."""

    verb = "travel"
    empty = "Type a side (n, ne, se, s, sw, nw) and perhaps a terrain (average, difficult, road)."

    def __init__(self, game: GameController) -> None:
        super().__init__(game, "Travel to", typing=True)
        wilds = game.state.wilds
        if wilds.trail:
            onward = (side for side in hexgrid.SIDES if hexgrid.neighbour(wilds.trail[-1], side) == wilds.hex)
            self.selected = hexgrid.SIDES.index(next(onward, "n"))

    def above(self, width: int) -> list[Content]:
        if self.game.state.wilds.hustle:
            levels = plural(days.tonight(self.game.state), "level")
            return [line((f"  Hustling: tonight everyone gains {levels} of exhaustion.", "$caution bold"))]
        return [muted("  Type a side, and for new ground its terrain: ne, s d, sw road")]

    def _row(self, side: str, going: str | None) -> Row:
        game, name = self.game, hexgrid.neighbour(self.game.state.wilds.hex, side)
        hex, values = game.state.hex(name or ""), {"side": side, "going": going or ""}
        seen = hex_standing(game.state, name or "")
        ground = going or hex.going or "average"
        label = line((f"{side:<3}", "$flame bold"), f"{name or 'the edge'} ", muted(f"{ground:<10}"), hex.name)
        return Row(label, partial(game.do, "hex", **values), lambda: joined([game.cost("hex", **values), seen]))

    def listing(self, text: str) -> Sequence[Row]:
        game, state = self.game, self.game.state
        word, _, ground = text.lower().partition(" ")
        if (side := direction_named(word)) in hexgrid.SIDES:
            usual = state.hex(hexgrid.neighbour(state.wilds.hex, side) or "").going or "average"
            goings = sorted(get_args(Going), key=lambda going: going != usual)
            return [self._row(side, going) for going in goings if going.startswith(ground.strip())]
        rows = [self._row(side, None) for side in hexgrid.SIDES if DIRECTIONS[side].startswith(text.lower())]
        here = [each.name for each in state.dungeons.values() if each.hex == state.wilds.hex]
        entering = ((name, Row(f"Enter {name}", partial(game.do, "enter", name=name))) for name in here)
        return rows + matching(text, entering)
