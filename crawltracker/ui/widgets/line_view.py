"""A scrolling widget for lines of `Content`, on Textual's line API: only lines in view that changed are painted."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.cache import LRUCache
from textual.content import Content
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Offset, Region, Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style

from crawltracker.ui.widgets.text import BLANK, Text, fit, line

# Columns and rows that a panel's border and padding take.
FRAME = Size(4, 2)

_ON_ONE_LINE = str.maketrans("\n\t", "  ")


class _Paint(NamedTuple):
    """What every line of one paint needs, and is slow to look up."""

    top: int
    width: int
    selection: Selection | None


class LineView(ScrollView, can_focus=False, inherit_bindings=False):
    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(LineView.auto_links, False)
        self.lines: Sequence[Content] = ()
        self.rows_in_view = 0
        self._strips: LRUCache[object, Strip] = LRUCache(256)
        self._paint: _Paint | None = None

    def show(self, lines: Sequence[Content], rows: int | None = None) -> None:
        """`rows` is how many are in view at once; by default, all."""
        old, self.lines = self.lines, lines
        rows = len(lines) if rows is None else rows
        if len(old) != len(lines):
            # Assigning it would lay out the whole screen, though no widget has moved.
            self.set_reactive(LineView.virtual_size, Size(0, len(lines)))
        if rows != self.rows_in_view:
            self.rows_in_view = rows
            self.refresh(layout=self.styles.is_auto_height)
        elif old is not lines:
            top = self.scroll_offset.y
            changed = [y for y in range(rows) if not _line_at(old, top + y).is_same(_line_at(lines, top + y))]
            if changed:
                self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))
        if self.scroll_y > self.max_scroll_y:
            self.scroll_to_line(self.max_scroll_y)

    def scroll_to_line(self, top: int) -> None:
        self.scroll_target_y = self.scroll_y = top

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.rows_in_view

    @property
    def max_scroll_y(self) -> int:
        return max(0, len(self.lines) - self.rows_in_view)

    @property
    def is_scrollable(self) -> bool:
        """To Textual's layout this means having children or scrollbars to place, which takes time."""
        return False

    @property
    def allow_vertical_scroll(self) -> bool:
        """The wheel scrolls it, though it has no scrollbar."""
        return self.max_scroll_y > 0

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Our colours come from the theme, so no line needs its ANSI colours replaced."""
        return [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]

    def render_lines(self, crop: Region) -> list[Strip]:
        self._paint = self._paint_settings()
        try:
            return super().render_lines(crop)
        finally:
            self._paint = None

    def _paint_settings(self) -> _Paint:
        return _Paint(self.scroll_offset.y, self.size.width, self.text_selection)

    def render_line(self, y: int) -> Strip:
        top, width, selection = self._paint or self._paint_settings()
        content = _line_at(self.lines, top + y)
        if selection and (span := selection.get_span(top + y)):
            style = Style.from_styles(self.screen.get_component_styles("screen--selection"))
            content = content.stylize(style, span[0], len(content) if span[1] < 0 else span[1])
        key = content.plain, tuple(content.spans), width
        if (strip := self._strips.get(key)) is None:
            parts = fit(content, width).render(self.visual_style, end="")
            segments = [Segment(text.translate(_ON_ONE_LINE), style.rich_style) for text, style in parts]
            strip = self._strips[key] = Strip(segments, width)
        # The offsets tell Textual which character is under the mouse. They are slow to add, and painting needs none.
        return strip if self._paint else strip.apply_offsets(0, top + y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        spans = ((content.plain, selection.get_span(number)) for number, content in enumerate(self.lines))
        texts = (text[span[0] : None if span[1] < 0 else span[1]].rstrip() for text, span in spans if span)
        return "\n".join(texts), "\n"

    def on_click(self, event: events.Click) -> None:
        if self.screen.selections:  # The button came up at the end of a drag, which is no click.
            event.prevent_default()
        elif "@click" not in event.style.meta:
            offset = event.get_content_offset(self)
            self.clicked(None if offset is None else offset + self.scroll_offset)

    def clicked(self, at: Offset | None) -> None:
        """A click that is on no link: at this column of this line, or on the border."""


class Panel(LineView):
    """Lines in a border, with a title at the left of its top edge and a tag at the right."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._top_edge = BLANK

    def show_title(self, title: Text, tag: Text, width: int, edge: str = "$faint") -> None:
        """`width` is that of the lines inside, and `edge` the colour of the border."""
        name, end = line(title).stylize_before("bold"), line(tag)
        gap = width - 4 - name.cell_length - end.cell_length
        if end and gap > 0:
            name = line(name, (f" {'─' * gap} ", edge), end)
        if not name.is_same(self._top_edge):
            self.border_title = self._top_edge = name


def _line_at(lines: Sequence[Content], number: int) -> Content:
    return lines[number] if number < len(lines) else BLANK
