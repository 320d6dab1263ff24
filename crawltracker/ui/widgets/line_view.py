"""A scrolling widget for lines of `Content`, on Textual's line API: only lines in view that changed are painted."""

from collections.abc import Sequence
from typing import NamedTuple, Self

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


class _Frame(NamedTuple):
    """The border and padding as Textual drew them from the stylesheet."""

    size: Size
    top: list[Strip]
    bottom: list[Strip]
    left: Strip
    right: Strip
    rows: dict[int, tuple[Content, Strip]]  # What each row between them last showed.


class LineView(ScrollView, can_focus=False, inherit_bindings=False):
    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(LineView.auto_links, False)
        self.lines: Sequence[Content] = ()
        self.rows_in_view = 0
        self._frame: _Frame | None = None
        self._rows_painted: LRUCache[object, Strip] = LRUCache(256)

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
        self._frame = None
        self._rows_painted.clear()

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if repaint and not regions:  # That is how a new title or size shows itself.
            self._frame = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Our colours come from the theme, so no line needs its ANSI colours replaced."""
        return [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual frames each row anew whenever it moves, which is most of the time that a scrolled log or map takes.

        So it is asked for the frame once, and a row that has been painted before is used again wherever it now stands.
        """
        size = self.region.size
        if self.text_selection or not self.content_size:
            return super().render_lines(crop)
        if self._frame is None or self._frame.size != size:
            self._frame = self._draw_frame(size)
        frame = self._frame
        first_line, below = self.scroll_offset.y - len(frame.top), size.height - len(frame.bottom)
        rows = []
        for y in crop.line_range:
            if y < len(frame.top):
                rows.append(frame.top[y])
            elif y >= below:
                rows.append(frame.bottom[y - below])
            else:
                content = _line_at(self.lines, first_line + y)
                if y not in frame.rows or frame.rows[y][0] is not content:
                    frame.rows[y] = content, self._framed(content, frame)
                rows.append(frame.rows[y][1])
        return rows if crop.width == size.width else [row.crop(crop.x, crop.right) for row in rows]

    def _draw_frame(self, size: Size) -> _Frame:
        (width, height), edge = size, self.styles.gutter
        if not any(edge):
            return _Frame(size, [], [], Strip([]), Strip([]), {})
        *top, row = super().render_lines(Region(0, 0, width, edge.top + 1))
        bottom = super().render_lines(Region(0, height - edge.bottom, width, edge.bottom))
        return _Frame(size, top, bottom, row.crop(0, edge.left), row.crop(width - edge.right, width), {})

    def _framed(self, content: Content, frame: _Frame) -> Strip:
        key = content.plain, tuple(content.spans), frame.size.width
        if (row := self._rows_painted.get(key)) is None:
            inside = self._strip(content, frame.size.width - frame.left.cell_length - frame.right.cell_length)
            for each in self.get_line_filters():
                inside = inside.apply_filter(each, self.background_colors[1])
            row = self._rows_painted[key] = Strip([*frame.left, *inside, *frame.right], frame.size.width)
        return row

    def _strip(self, content: Content, width: int) -> Strip:
        parts = fit(content, width).render(self.visual_style, end="")
        return Strip([Segment(text.translate(_ON_ONE_LINE), style.rich_style) for text, style in parts], width)

    def render_line(self, y: int) -> Strip:
        number = self.scroll_offset.y + y
        content = _line_at(self.lines, number)
        if self.text_selection and (span := self.text_selection.get_span(number)):
            style = Style.from_styles(self.screen.get_component_styles("screen--selection"))
            content = content.stylize(style, span[0], len(content) if span[1] < 0 else span[1])
        # The offsets tell Textual which character is under the mouse.
        return self._strip(content, self.size.width).apply_offsets(0, number)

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
