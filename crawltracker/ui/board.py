"""The widget that shows a frame of lines.

One widget draws every pane. A widget for each would cost a mount at launch and a layout whenever a pane grows, and
this way only the cells that changed are painted.
"""

from collections.abc import Callable

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from crawltracker.ui.ink import Line, Target, fit, width_of
from crawltracker.ui.theme import Inks


class Board(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], list[Line]]) -> None:
        super().__init__()
        self._draw = draw
        self._rows: list[Line] = []
        self._inks: Inks | None = None

    def restyle(self) -> None:
        self._inks = None
        self.refresh()

    def redraw(self) -> None:
        width, height = self.size
        if not width or not height:
            return
        old, self._rows = self._rows, self._draw(width, height)[:height]
        if len(old) != len(self._rows):
            self.refresh()
        elif changed := [
            _difference(*pair, y, width)
            for y, pair in enumerate(zip(old, self._rows, strict=True))
            if pair[0] != pair[1]
        ]:
            self.refresh(*changed)

    def on_resize(self, event: events.Resize) -> None:
        self._rows = []
        self.redraw()

    def render_line(self, y: int) -> Strip:
        if not self._rows:
            self.redraw()
        inks = self._inks = self._inks or Inks(self.app.theme_variables, self.app.current_theme.dark)
        row = fit(self._rows[y] if y < len(self._rows) else (), self.size.width)
        return Strip([Segment(span.text, inks.style(span.tone)) for span in row], self.size.width)

    def target_at(self, x: int, y: int) -> Target | None:
        for span in self._rows[y] if 0 <= y < len(self._rows) else ():
            x -= width_of((span,))
            if x < 0:
                return span.click
        return None


def _difference(old: Line, new: Line, y: int, width: int) -> Region:
    """From the first span that differs to the last."""

    def shared(one: Line, other: Line) -> Line:
        return one[: next((index for index, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)]

    start = width_of(shared(old, new))
    tail = width_of(shared(old[::-1], new[::-1])) if width_of(old) == width_of(new) == width else 0
    return Region(start, y, max(width - start - tail, 1), 1)
