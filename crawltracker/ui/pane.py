"""Every pane starts from one of the two classes here.

A pane cannot show an old state, because it is drawn afresh after every key and keeps nothing of its own. Only the rows
that differ reach the terminal. If drawing is slow, cache a helper whose arguments are all that it reads.
"""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.content import Content
from textual.geometry import Offset, Size

from crawltracker.ui.controller import GameController
from crawltracker.ui.widgets.line_view import FRAME, Panel
from crawltracker.ui.widgets.text import BLANK, Text, cut, hint, line, muted


class PaneContent(NamedTuple):
    """A pane's `draw` returns this. The tag is shown at the right of the top border."""

    lines: Sequence[Content]
    tag: Text = ""
    alarm: bool = False  # Turns the border red.
    brief: Sequence[Content] = ()  # Stands in for lines that do not fit.
    title: Text = ""  # In place of the pane's usual one.
    last_lines_kept: int = 0  # So many stay in view when the lines do not fit. Those above them are cut instead.
    keeps: int = 0  # Lines that it holds on to while another pane in its column has any to give.
    extra: Sequence[Content] = ()  # These follow the lines only where the column has rows to spare.


class Heights(NamedTuple):
    """These are the rows that a pane asks for, with its border."""

    kept: int
    brief: int
    whole: int
    with_extra: int

    @property
    def wanted(self) -> int:
        """It may hold on to some of its extra lines too."""
        return min(max(self.whole, self.kept), self.with_extra)


class Pane(Panel):
    """A pane is as tall as its lines, if there is room. Otherwise it scrolls, and names the key that shows it all."""

    TITLE: ClassVar[str]
    ACTION: ClassVar[str] = ""  # The action that a click runs.
    FEWEST_LINES: ClassVar[int] = 1  # With room for fewer, it is left out.
    GIVES_WAY: ClassVar[bool] = False  # It turns brief before any other pane is cut off.
    EDGE: ClassVar[str] = "$faint"  # The colour that the stylesheet gives its border.

    def __init__(self, game: GameController) -> None:
        super().__init__()
        self.game = game
        self._contents: dict[Size, PaneContent] = {}
        self._topic: object = None

    def draw(self, width: int) -> PaneContent:
        """Return what the pane shows now, worked out from `self.game`."""
        raise NotImplementedError

    def topic(self) -> object:
        """Return what the pane is about, such as a room. When that changes, it scrolls back to the top."""
        return None

    def action_for_all(self) -> str:
        """Return the name of the action that shows what does not fit."""
        return self.ACTION

    def begin_frame(self) -> None:
        """Forget what was drawn. The layout may ask for one size several times, so it is kept within a frame."""
        self._contents.clear()

    def content_at(self, size: Size) -> PaneContent:
        size = size.with_height(0)
        if size not in self._contents:
            self._contents[size] = self.draw(size.width - FRAME.width)
        return self._contents[size]

    def heights(self, width: int) -> Heights:
        content = self.content_at(Size(width, 0))
        lines = len(content.lines)
        counts = content.keeps, len(content.brief) or lines, lines, lines + len(content.extra)
        return Heights(*(count + FRAME.height for count in counts))

    def shortened(self, content: PaneContent, rows: int) -> Sequence[Content]:
        """Return what to show when the lines are more than `rows`."""
        lines, kept = content.brief or content.lines, content.last_lines_kept
        if not kept or kept >= len(lines):
            return lines
        start, end = lines[:-kept], lines[-kept:]
        shown = max(rows - kept, rows // 3, 1)
        if shown >= len(start):
            return lines
        return [*start[: shown - 1], line(start[shown - 1], muted(" …")), *end, *start[shown:]]

    def show_at(self, size: Size) -> None:
        """Show the pane's content at the size that the layout has given it."""
        content, (width, rows) = self.content_at(size), size - FRAME
        spare = rows - len(content.lines)
        lines = self.shortened(content, rows) if spare < 0 else [*content.lines, *cut(content.extra, spare, width)]
        self.show(lines, rows)
        if self.topic() != self._topic:
            self._topic = self.topic()
            self.scroll_to_line(0)
        self.set_class(content.alarm, "-alarm")
        self.show_title(content.title or self.TITLE, content.tag, width, "$danger" if content.alarm else self.EDGE)
        self.show_subtitle(self._way_to_the_rest() if len(lines) > rows else BLANK)

    def _way_to_the_rest(self) -> Content:
        action = self.action_for_all()
        return hint(self.game.key(action), "shows all") if action else muted("…")

    def clicked(self, at: Offset | None) -> None:
        if self.ACTION:
            self.game.app.action_follow("action", self.ACTION)


class FillingPane(Pane):
    """This pane takes the room that the others in its column leave, as the log and the maps do."""

    FEWEST_LINES = 3
    LEAST: ClassVar[int] = 5  # Rows, with the border.

    def fill(self, width: int, height: int) -> PaneContent:
        raise NotImplementedError

    def content_at(self, size: Size) -> PaneContent:
        if size not in self._contents:
            self._contents[size] = self.fill(*(size - FRAME))
        return self._contents[size]

    def heights(self, width: int) -> Heights:
        return Heights(0, self.LEAST, self.LEAST, self.LEAST)
