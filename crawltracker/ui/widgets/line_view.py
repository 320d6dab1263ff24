"""These widgets show lines of `Content` through Textual's line API, and paint only the changed lines in view."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Self

from textual import events
from textual.content import Content
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Offset, Region, Size
from textual.reactive import Reactive
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from crawltracker.ui.widgets.painter import Frame, Painter
from crawltracker.ui.widgets.stage import Stage
from crawltracker.ui.widgets.text import BLANK, Text, line

# Columns and rows that a panel's border and padding take.
FRAME = Size(4, 2)


class LineView(Widget):
    """This shows lines, and scrolls them. Textual's `ScrollView` would adjust its scrollbars after every layout."""

    # The screen gives it its size, so a change of that need not lay out the screen a second time.
    virtual_size = Reactive(Size(0, 0), layout=False, repaint=False)

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(LineView.auto_links, False)
        self.lines: Sequence[Content] = ()
        self.rows_in_view = 0
        self._made_painter: Painter | None = None
        self._frame: Frame | None = None
        self._rows_painted: dict[int, tuple[Content, Strip]] = {}  # What each row inside the frame last showed.

    def show(self, lines: Sequence[Content], rows: int | None = None) -> None:
        """Show these lines. `rows` is how many are in view at once, and by default all are."""
        old, self.lines = self.lines, lines
        rows = len(lines) if rows is None else rows
        if rows != self.rows_in_view:
            # A new place is painted anyway, but the next key may give it the old one back before the layout.
            if self.is_on_screen:
                self._repaint(range(self.rows_in_view))
            self.rows_in_view = rows
        elif old is not lines:
            top = self.scroll_offset.y
            changed = [y for y in range(rows) if not _line_at(old, top + y).is_same(_line_at(lines, top + y))]
            if changed:
                self._repaint(changed)
        if self.scroll_y > self.max_scroll_y:
            self.scroll_to_line(self.max_scroll_y)

    def _repaint(self, rows: Sequence[int]) -> None:
        """Ask the stage to repaint these rows, so that a key that changes many widgets wakes only one."""
        if isinstance(self.parent, Stage) and not self.text_selection:
            x, top, width, _ = self.virtual_region.shrink(self.styles.gutter)
            self.parent.refresh(*(Region(x, top + y, width, height) for y, height in _runs(rows)))
        else:
            self.refresh()

    def scroll_to_line(self, top: int) -> None:
        self.scroll_target_y = self.scroll_y = top

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        if round(old_value) != round(new_value):
            self.refresh(self.size.region)

    @property
    def max_scroll_y(self) -> int:
        return max(0, len(self.lines) - self.rows_in_view)

    @property
    def allow_vertical_scroll(self) -> bool:
        """The wheel scrolls it, though it has no scrollbar."""
        return self.max_scroll_y > 0

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._frame = self._made_painter = None

    @property
    def _painter(self) -> Painter:
        self._made_painter = self._made_painter or Painter(self)
        return self._made_painter

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if repaint and not regions:  # That is how a new title or size shows itself.
            self._frame = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Our colours come from the theme, so no line needs its ANSI colours replaced."""
        return [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual frames each row anew whenever it moves, which is most of the time that a scrolled log or map takes.

        So it is asked for a frame once, and a row that has been painted before is used again wherever it now stands.
        """
        size = self.outer_size
        if self.text_selection or not self.container_size:
            return super().render_lines(crop)
        painter = self._painter
        if self._frame is None or self._frame.width != size.width:
            self._frame, self._rows_painted = self._frame_from(painter, size), {}
        frame, lines = self._frame, self.lines
        first_line, below = self.scroll_offset.y - len(frame.top), size.height - len(frame.bottom)
        rows = []
        for y in crop.line_range:
            if y < len(frame.top):
                rows.append(frame.top[y])
            elif y >= below:
                rows.append(frame.bottom[y - below])
            else:
                content = _line_at(lines, first_line + y)
                if y not in self._rows_painted or self._rows_painted[y][0] is not content:
                    self._rows_painted[y] = content, painter.framed(content, frame)
                rows.append(self._rows_painted[y][1])
        return rows if crop.width == size.width else [row.crop(crop.x, crop.right) for row in rows]

    def _frame_from(self, painter: Painter, size: Size) -> Frame:
        edges = [(edge.plain, *edge.spans) for edge in self.edges()]
        if (frame := painter.frames.get(key := (size.width, self.styles.gutter, *edges))) is None:
            frame = painter.frames[key] = self._draw_frame(size)
        return frame

    def edges(self) -> Sequence[Content]:
        """Return what is written in the border."""
        return ()

    def _draw_frame(self, size: Size) -> Frame:
        (width, height), edge = size, self.styles.gutter
        if not any(edge):
            return Frame(width, [], [], Strip([]), Strip([]))
        *top, row = super().render_lines(Region(0, 0, width, edge.top + 1))
        bottom = super().render_lines(Region(0, height - edge.bottom, width, edge.bottom))
        return Frame(width, top, bottom, row.crop(0, edge.left), row.crop(width - edge.right, width))

    def render_line(self, y: int) -> Strip:
        number = self.scroll_offset.y + y
        content = _line_at(self.lines, number)
        if self.text_selection and (span := self.text_selection.get_span(number)):
            style = Style.from_styles(self.screen.get_component_styles("screen--selection"))
            content = content.stylize(style, span[0], len(content) if span[1] < 0 else span[1])
        # The offsets tell Textual which character is under the mouse.
        width = self.size.width
        return Strip(self._painter.segments(content, width), width).apply_offsets(0, number)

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
        """Act on a click that is on no link: at this column of this line, or on the border."""

    def on_mouse_scroll_down(self) -> None:
        self.scrolled(0, 1)

    def on_mouse_scroll_up(self) -> None:
        self.scrolled(0, -1)

    def on_mouse_scroll_left(self) -> None:
        self.scrolled(-1, 0)

    def on_mouse_scroll_right(self) -> None:
        self.scrolled(1, 0)

    def scrolled(self, east: int, south: int) -> None:
        """Act on one notch of the mouse wheel. Lines that do not fit also scroll by themselves."""


class Panel(LineView):
    """A panel has a border, with a title at the left of its top edge and a tag at the right."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._top_edge = self._bottom_edge = BLANK

    def edges(self) -> Sequence[Content]:
        return self._top_edge, self._bottom_edge

    def show_subtitle(self, subtitle: Content) -> None:
        if not subtitle.is_same(self._bottom_edge):
            self._bottom_edge = subtitle
            self.border_subtitle = subtitle or None

    def show_title(self, title: Text, tag: Text, width: int, edge: str) -> None:
        """`width` is that of the lines inside, and `edge` the colour of the border."""
        name, end = line(title).stylize_before("bold"), line(tag)
        gap = width - 4 - name.cell_length - end.cell_length
        if end and gap > 0:
            name = line(name, (f" {'─' * gap} ", edge), end)
        if not name.is_same(self._top_edge):
            self.border_title = self._top_edge = name


def _runs(rows: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yield the start and the length of each run of consecutive rows."""
    for _, run in groupby(enumerate(rows), key=lambda numbered: numbered[1] - numbered[0]):
        ys = [y for _, y in run]
        yield ys[0], len(ys)


def _line_at(lines: Sequence[Content], number: int) -> Content:
    return lines[number] if number < len(lines) else BLANK
