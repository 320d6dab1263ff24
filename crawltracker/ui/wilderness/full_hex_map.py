"""The full hex map has one hex selected, to travel to, or to read and key in a list of what it holds."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import asdict
from textual.content import Content

from crawltracker.rules.wilderness import hexgrid
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import DialogContent, Keys, removing
from crawltracker.ui.dialogs.picker import EditableList, Row
from crawltracker.ui.dungeon.reader import list_dungeons
from crawltracker.ui.maps import hex_map
from crawltracker.ui.maps.drawing import ARROWS, PANS, FullMap, legend_lines, lines_of
from crawltracker.ui.widgets.text import hint, joined, muted, wrap
from crawltracker.ui.wilderness.wording import dungeon_line, hex_title, point_line


class HexKey(EditableList):
    def __init__(self, game: GameController, hex: str = "") -> None:
        hex = hex or game.state.wilds.hex
        keys: Keys = {
            "p": ("add a point", partial(ask, game, "point", hex=hex, hidden="no")),
            "h": ("a hidden one", partial(ask, game, "point", hex=hex, hidden="yes")),
            "a": ("a dungeon", partial(ask, game, "dungeon add", hex=hex)),
            "d": ("dungeons", partial(list_dungeons, game)),
        }
        super().__init__(game, f"Hex {hex}", keys=keys)
        self._hex = hex

    def below(self, width: int) -> list[Content]:
        note = self.game.state.hex(self._hex).note
        return wrap(note, width, "  ")[:5] if note else []

    def listing(self, text: str) -> Sequence[Row]:
        game, name, hex = self.game, self._hex, self.game.state.hex(self._hex)
        edit = partial(ask, game, "hex key", asdict(hex), hex=name)
        rows = [Row(hex_title(game.state, name), edit, "terrain, name and note", stay=True)]
        for number, point in enumerate(hex.points, 1):
            which = {"hex": name, "point": str(number)}
            label, found = ("unfind", "no") if point.found else ("found", "yes")
            keys: Keys = {
                "f": (label, partial(game.do, "points edit", found=found, **which)),
                **removing("remove", partial(game.do, "points remove", **which)),
            }
            edit = partial(ask, game, "points edit", asdict(point), **which)
            rows.append(Row(point_line(point), edit, keys=keys, stay=True))
        for dungeon in game.state.dungeons.values():
            if dungeon.hex == name:
                edit = partial(ask, game, "dungeon set", {"to": dungeon.name, "hex": name}, name=dungeon.name)
                rows.append(Row(dungeon_line(dungeon.name), edit, stay=True))
        return rows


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
        keys["enter"] = ("read and key", lambda: HexKey(self.game, self._hex).open())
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
