"""Turns lines of `Content` into rows of the terminal for one widget, and keeps the rows that it painted lately."""

import re
from itertools import pairwise
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.cache import LRUCache
from textual.content import Content
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from crawltracker.ui.widgets.text import fit

_CONTROL = re.compile(r"[\x00-\x1f]")


class Frame(NamedTuple):
    """A frame is a widget's border and padding, as Textual drew them from the stylesheet."""

    width: int
    top: list[Strip]
    bottom: list[Strip]
    left: Strip
    right: Strip


class Painter:
    def __init__(self, widget: Widget) -> None:
        self.frames: LRUCache[object, Frame] = LRUCache(64)
        self._base, self._background = widget.visual_style, widget.background_colors[1]
        self._line_filters = widget.get_line_filters()
        self._styles: LRUCache[str | Style, RichStyle] = LRUCache(1024)
        self._rows: LRUCache[object, Strip] = LRUCache(256)

    def framed(self, content: Content, frame: Frame) -> Strip:
        width = frame.width - frame.left.cell_length - frame.right.cell_length
        key = content.plain, frame.width, width, *content.spans
        if (row := self._rows.get(key)) is None:
            inside = self.segments(content, width)
            for each in self._line_filters:
                inside = each.apply(inside, self._background)
            row = self._rows[key] = Strip([*frame.left, *inside, *frame.right], frame.width)
        return row

    def segments(self, content: Content, width: int) -> list[Segment]:
        if _CONTROL.search(content.plain):
            content = Content(_CONTROL.sub(" ", content.plain), list(content.spans))
        content = fit(content, width)
        text, spans = content.plain, content.spans
        if any(one.end > other.start for one, other in pairwise(spans)):
            parts = content.render(self._base, end="")
            return [Segment(part, style.rich_style) for part, style in parts]
        # With no styles to combine, a row takes a third of the time.
        segments, done, plain = [], 0, self._base.rich_style
        for start, end, style in spans:
            if start > done:
                segments.append(Segment(text[done:start], plain))
            if end > start:
                segments.append(Segment(text[start:end], self._rich_style(style)))
            done = end
        if done < len(text):
            segments.append(Segment(text[done:], plain))
        return segments

    def _rich_style(self, style: str | Style) -> RichStyle:
        if (found := self._styles.get(style)) is None:
            parsed = Style.parse(style) if isinstance(style, str) else style
            found = self._styles[style] = (self._base + parsed).rich_style
        return found
