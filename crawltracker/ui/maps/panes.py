"""These panes show the map centred on the party."""

from textual.geometry import Offset

from crawltracker.ui.maps import hex_map
from crawltracker.ui.maps.cell_lines import lines_of
from crawltracker.ui.pane import FillingPane, PaneContent
from crawltracker.ui.widgets.text import muted
from crawltracker.views.maps.around import around
from crawltracker.views.maps.cells import Cells
from crawltracker.views.maps.sources import gm_map


class MapPointer:
    """A dialog inherits this to point at a room or an exit on the map pane."""

    def pointed_at(self) -> str | None:
        raise NotImplementedError

    def rows_of_the_pane(self) -> int:
        """How many rows of the pane show above the dialog, or 0 if they are too few to be of use."""
        raise NotImplementedError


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
        if isinstance(dialog, MapPointer) and (rows := dialog.rows_of_the_pane()):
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
