"""What every map on the screen shares: its cells as lines, its legend, and the base of the two full-size maps."""

from collections.abc import Iterable
from functools import lru_cache

from textual.content import Content, Span
from textual.geometry import Offset

from crawltracker.ui.dialogs.dialog import Dialog
from crawltracker.ui.widgets.text import flowed, line, muted
from crawltracker.views.maps.cells import TONES, Cells, Sign, runs_of


def lines_of(cells: Cells) -> list[Content]:
    return [_line(text, styles, cells.has_wide) for text, styles in zip(cells.text, cells.styles, strict=True)]


@lru_cache(maxsize=512)
def _line(text: str, styles: str, has_wide: bool) -> Content:
    """Made directly and kept, since a pan redraws every line."""
    parts, spans, end = [], [], 0
    for part, tone in runs_of(text, styles, has_wide):
        start, end = end, end + len(part)
        parts.append(part)
        if tone:
            spans.append(Span(start, end, tone))
    return Content("".join(parts), spans, cell_length=len(text), strip_control_codes=False)


def legend_lines(signs: Iterable[tuple[Sign, str]], width: int) -> list[Content]:
    parts = (line((sign.text, TONES[sign.style]), muted(f" {meaning}")) for sign, meaning in signs)
    return flowed(parts, width, "  ")


ARROWS = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
PANS = {"l": (1, 0), "h": (-1, 0), "j": (0, 1), "k": (0, -1)}


class FullMap(Dialog):
    """It pans by the wheel, and selects by a click."""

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
