"""The full hex map has one hex selected, to read, key or travel to."""

from functools import partial

from textual.content import Content

from crawltracker.rules.wilderness import hexgrid
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import DialogContent, Keys
from crawltracker.ui.maps import hex_map
from crawltracker.ui.maps.cell_lines import legend_lines, lines_of
from crawltracker.ui.maps.full_map import ARROWS, PANS, FullMap
from crawltracker.ui.widgets.text import hint, joined, muted
from crawltracker.ui.wilderness import hex_key
from crawltracker.ui.wilderness.wording import hex_title, point_line


class FullHexMap(FullMap):
    title = "Hex map"
    allows_undo = True

    def __init__(self, game: GameController, hex: str) -> None:
        super().__init__(game)
        self._hex = hex

    def _select(self, hex: str | None) -> None:
        self._hex = hex or self._hex

    def pan(self, east: int, south: int) -> None:
        column, row = hexgrid.position(self._hex)
        self._select(hexgrid.name_of(column + east, row + south))

    def _side(self) -> str | None:
        here = self.game.state.wilds.hex
        return next((side for side in hexgrid.SIDES if hexgrid.neighbour(here, side) == self._hex), None)

    def keys(self) -> Keys:
        keys: Keys = {key: ("", partial(self.pan, *way)) for key, way in (ARROWS | PANS).items()}
        keys["enter"] = ("read and key", lambda: hex_key.HexKey(self.game, self._hex).open())
        if side := self._side():
            keys["m"] = ("travel there", self.leaving_for(self.game.do, "hex", side=side))
        for going in ("average", "difficult", "road"):
            keys[going[0]] = (going, partial(self.game.do, "hex key", hex=self._hex, going=going))
        return keys | {
            "p": ("party", lambda: self._select(self.game.state.wilds.hex)),
            "P": ("put them here", self.leaving_for(self.game.do, "hex at", hex=self._hex)),
            "M": ("", self.close),
        }

    def hints(self) -> list[Content]:
        return [hint("right", "select", shown_as="←↑↓→"), *super().hints()]

    def follow(self, name: str, value: object) -> None:
        if name == "room":
            self._select(str(value))

    def draw(self, width: int, height: int) -> DialogContent:
        state, hex, side = self.game.state, self.game.state.hex(self._hex), self._side()
        dungeons = [f"∩ {each.name}" for each in state.dungeons.values() if each.hex == self._hex]
        cost = self.game.cost("hex", side=side) if side else ""
        foot = [
            joined([hex_title(state, self._hex), (cost, "$flame"), *dungeons]),
            joined([*map(point_line, hex.points), muted(hex.note)]),
            *legend_lines(hex_map.LEGEND, width),
        ]
        size, wilds = (width, height - len(foot)), state.wilds
        self.cells = hex_map.draw(state.hexes, state.dungeons.values(), wilds.hex, wilds.trail, size, self._hex)
        return DialogContent([*lines_of(self.cells), *foot])
