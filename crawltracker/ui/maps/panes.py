"""These panes show the map centred on the party. A list of exits can point at its selected one there."""

from textual.content import Content
from textual.geometry import Offset

from crawltracker.rules.dungeon.rooms import Exit
from crawltracker.ui.dialogs.dialog import DialogContent
from crawltracker.ui.dialogs.picker import Picker
from crawltracker.ui.maps import hex_map
from crawltracker.ui.maps.drawing import lines_of
from crawltracker.ui.pane import FillingPane, PaneContent
from crawltracker.ui.widgets.line_view import FRAME
from crawltracker.ui.widgets.text import cut, fit, line, muted, padded, wrap
from crawltracker.views.maps.around import around
from crawltracker.views.maps.bearings import exits_toward
from crawltracker.views.maps.cells import Cells
from crawltracker.views.maps.sources import gm_map

ARROWS = {"up": "n", "right": "e", "down": "s", "left": "w"}
LONGEST_NOTE = 2  # Lines.

_LIST_ROWS = 8
_LEAST_MAP_ROWS = 9
_MAP_SHARE = 45  # Percent of the width.


class MapPane(FillingPane):
    """A click opens the full map, on the room or hex that was clicked."""

    ALLOW_SELECT = False
    LEAST = 9
    cells = Cells(0, 0)

    def is_to_scale(self) -> bool:
        """A map that is drawn to scale needs more room than the log does, and a sketch needs less."""
        return True

    def clicked(self, at: Offset | None) -> None:
        self.game.app.action_follow("room", self.cells.room_at(*at) if at is not None else "")


class DungeonMapPane(MapPane):
    TITLE = "Map"

    def is_to_scale(self) -> bool:
        return self.game.state.delve.dungeon in self.game.state.plans

    def _pointing(self) -> tuple[str | None, int]:
        dialog = self.game.dialog
        if isinstance(dialog, PointingPicker) and (rows := dialog.rows_of_the_pane()):
            return dialog.pointed_at(), rows
        return None, 0

    def fill(self, width: int, height: int) -> PaneContent:
        state, room = self.game.state, self.game.state.room
        assert room and state.delve.dungeon
        chosen, rows = self._pointing()
        self.cells = around(gm_map(state, state.delve.dungeon), room.key, (width, rows or height), chosen)
        return PaneContent(lines_of(self.cells), muted("" if room.level == 1 else f"level {room.level}"))


class HexMapPane(MapPane):
    TITLE = "Hex map"

    def fill(self, width: int, height: int) -> PaneContent:
        state, wilds = self.game.state, self.game.state.wilds
        self.cells = hex_map.draw(state.hexes, state.dungeons.values(), wilds.hex, wilds.trail, (width, height))
        return PaneContent(lines_of(self.cells))


def note_lines(way: Exit | None, width: int) -> list[Content]:
    """Return the start of an exit's note. The reader has the whole of it."""
    return cut(wrap(muted(way.note), width, "  "), LONGEST_NOTE, width) if way and way.note else []


class PointingPicker(Picker):
    """It uses the map pane if enough of that shows above the list, and else has a map of its own beside the list."""

    _cells = Cells(0, 0)
    _map_left = 0
    _pane_rows: int | None = None
    _last_side = ""
    has_own_map = False  # Beside the list, which is then narrow.

    def pointed_at(self) -> str | None:
        raise NotImplementedError

    def point_at(self, name: str) -> None:
        """Select the row of this room or exit, if there is one."""

    def next_exit_toward(self, side: str) -> tuple[Exit | None, bool]:
        """The exit that an arrow picks, and whether it has come round to the first again."""
        state = self.game.state
        if state.room is None or state.delve.dungeon is None:
            return None, False
        ways = exits_toward(gm_map(state, state.delve.dungeon), state.room, side)
        ways = [way for way in ways if self.can_point_at(way)]
        names = [way.name for way in ways]
        is_repeated, self._last_side = self._last_side == side and self.pointed_at() in names, side
        place = names.index(self.pointed_at() or "") + 1 if is_repeated else 0
        return (ways[place % len(ways)], place == len(ways)) if ways else (None, False)

    def can_point_at(self, way: Exit) -> bool:
        return True

    def rows_of_the_pane(self) -> int:
        """How many rows of the pane show above the dialog, or 0 if they are too few to be of use."""
        if self._pane_rows is None:
            placed = self.game.pane_regions
            regions = (at for pane, at in placed.items() if isinstance(pane, DungeonMapPane))
            clear = max((at.bottom for at in placed.values()), default=0) - _LIST_ROWS - FRAME.height
            rows = next((min(at.height - FRAME.height, clear - at.y - 1) for at in regions), 0)
            self._pane_rows = rows if rows >= _LEAST_MAP_ROWS else 0
        return self._pane_rows

    def draw(self, width: int, height: int) -> DialogContent:
        state = self.game.state
        focus = state.delve.room or self.pointed_at()
        self._map_left, self.has_own_map = width, False
        if self.rows_of_the_pane():
            return super().draw(width, min(height, _LIST_ROWS))
        if focus not in state.index.rooms or len(state.index.rooms) < 2 or not self.game.show_map:
            return super().draw(width, height)
        assert focus and state.delve.dungeon
        self._map_left, self.has_own_map = width - width * _MAP_SHARE // 100, True
        listed = super().draw(self._map_left - 2, height)
        shown = gm_map(state, state.delve.dungeon)
        self._cells = around(shown, focus, (width - self._map_left, height), self.pointed_at())
        beside: list[Content] = [
            line(fit(row, self._map_left - 2), ("│ ", "$faint"), drawn)
            for row, drawn in zip(padded(listed.lines, height), lines_of(self._cells), strict=True)
        ]
        return listed._replace(lines=beside, entry_width=self._map_left - 4)

    def clicked(self, at: Offset | None) -> None:
        if at is not None and at.x >= self._map_left:
            self.follow("room", self._cells.room_at(at.x - self._map_left, at.y))
        else:
            super().clicked(at)

    def follow(self, name: str, value: object) -> None:
        if name == "room" and value:
            self.point_at(str(value))
