"""Both full-size maps start from this class, which pans by the wheel and selects by a click."""

from textual.geometry import Offset

from crawltracker.ui.dialogs.dialog import Dialog
from crawltracker.views.maps.cells import Cells

ARROWS = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
PANS = {"l": (1, 0), "h": (-1, 0), "j": (0, 1), "k": (0, -1)}


class FullMap(Dialog):
    selectable = False
    full = True
    cells = Cells(0, 0)

    def pan(self, east: int, south: int) -> None:
        raise NotImplementedError

    def scrolled(self, east: int, south: int) -> None:
        self.pan(east, south)

    def clicked(self, at: Offset | None) -> None:
        if at is not None and (place := self.cells.room_at(*at)):
            self.follow("room", place)
