"""This list shows what a hex holds, and changes it."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import asdict
from textual.content import Content

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.picker import EditableList, Row
from crawltracker.ui.dungeon.reader import list_dungeons
from crawltracker.ui.widgets.text import wrap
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
