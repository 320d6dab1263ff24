"""Reading and keying a hex."""

from collections.abc import Sequence
from functools import partial

from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, line, wrap
from crawltracker.ui.panes.wilds import hex_title, point_line
from crawltracker.ui.screens.form import ask
from crawltracker.ui.screens.picker import Row
from crawltracker.ui.screens.rosters import Roster
from crawltracker.ui.screens.screen import Keys


class HexKey(Roster):
    def __init__(self, desk: Desk, name: str, more: Keys) -> None:
        keys: Keys = {
            "p": ("add a point", partial(ask, desk, "point", hex=name, hidden="no")),
            "h": ("a hidden one", partial(ask, desk, "point", hex=name, hidden="yes")),
            "a": ("a dungeon", partial(ask, desk, "dungeon add", hex=name)),
        }
        super().__init__(desk, f"Hex {name}", keys=keys | more)
        self._name = name

    def below(self, width: int) -> list[Line]:
        note = self.desk.state.hex(self._name).note
        return wrap(note, width, "  ")[:5] if note else []

    def listing(self, text: str) -> Sequence[Row]:
        desk, name, hex = self.desk, self._name, self.desk.state.hex(self._name)
        rows = [
            Row(
                hex_title(desk.state, name),
                partial(ask, desk, "hex key", vars(hex), hex=name),
                "terrain, name and note",
                stay=True,
            )
        ]
        for number, point in enumerate(hex.points, 1):
            which = {"hex": name, "point": str(number)}
            keys: Keys = {
                "f": (
                    "unfind" if point.found else "found",
                    partial(desk.do, "points edit", found="no" if point.found else "yes", **which),
                ),
                "x": ("remove", partial(desk.do, "points remove", **which)),
            }
            rows.append(
                Row(point_line(point), partial(ask, desk, "points edit", vars(point), **which), keys=keys, stay=True)
            )
        for dungeon in desk.state.dungeons.values():
            if dungeon.hex == name:
                edit = partial(ask, desk, "dungeon set", {"to": dungeon.name, "hex": name}, name=dungeon.name)
                rows.append(Row(line(Span("∩ ", "danger bold"), dungeon.name), edit, stay=True))
        return rows


def show(desk: Desk, name: str, more: Keys | None = None) -> None:
    HexKey(desk, name, more or {}).open()
