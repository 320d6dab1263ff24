"""A pager shows a long text that covers the panes and scrolls."""

from collections.abc import Sequence

from textual.content import Content

from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys, stepping
from crawltracker.ui.widgets.text import muted

_ROWS_A_NOTCH = 2
_WIDEST = 116
_ALL_THE_WAY = 10**6


class Pager(Dialog):
    """Override `page` to give the text."""

    full = True
    top_line = 0
    stops_short = False  # Its `page` heeds `lines_wanted`, until it is first scrolled.
    _height = 11  # Until it is first drawn.
    _page: tuple[object, Sequence[Content]] = (None, ())

    def page(self, width: int) -> Sequence[Content]:
        raise NotImplementedError

    def lines_wanted(self) -> int | None:
        """A long page may stop after this many lines, since most are never scrolled and wrapping takes time."""
        return 2 * self.game.app.size.height if self.stops_short else None

    def view(self) -> object:
        """Return all that `page` depends on. The text is laid out again only when this changes."""
        return self.game.state

    def move_by(self, rows: int) -> None:
        self.top_line = max(0, self.top_line + rows)

    def keys(self) -> Keys:
        screenful = max(1, self._height - 1)
        return stepping(self.move_by, "scroll", screenful) | {
            "home": ("", lambda: self.move_by(-_ALL_THE_WAY)),
            "end": ("", lambda: self.move_by(_ALL_THE_WAY)),
            "space": ("", lambda: self.move_by(screenful)),
        }

    def scrolled(self, east: int, south: int) -> None:
        self.move_by(_ROWS_A_NOTCH * south)

    def from_the_top_line(self, width: int, height: int) -> Sequence[Content]:
        """Return the page from the first line in view to its end."""
        if self.top_line:
            self.stops_short = False
        view = self.view(), width, self.lines_wanted()
        if self._page[0] != view:
            self._page = view, self.page(min(width, _WIDEST))
        lines, self._height = self._page[1], height
        self.top_line = max(0, min(self.top_line, len(lines) - height))
        return lines[self.top_line :]

    def draw(self, width: int, height: int) -> DialogContent:
        lines = self.from_the_top_line(width, height)
        below = len(lines) - height
        count = "" if len(lines) >= (self.lines_wanted() or _ALL_THE_WAY) else f" {below}"
        return DialogContent(lines[:height], tag=muted(f"↓{count} more") if below > 0 else "")
