"""Turns a map's cells into lines for a widget."""

from collections.abc import Iterable
from functools import lru_cache

from textual.content import Content, Span

from crawltracker.ui.widgets.text import flowed, line, muted
from crawltracker.views.maps.cells import TONES, Cells, Sign, runs_of


def _style(tone: str) -> str:
    """A tone is a colour's name, `bold` and `reverse`, in any mix."""
    words = tone.replace("warning", "caution").split()
    return " ".join(word if word in ("bold", "reverse") else f"${word}" for word in words)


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
            spans.append(Span(start, end, _style(tone)))
    return Content("".join(parts), spans, cell_length=len(text), strip_control_codes=False)


def legend_lines(signs: Iterable[tuple[Sign, str]], width: int) -> list[Content]:
    parts = (line((sign.text, _style(TONES[sign.style])), muted(f" {meaning}")) for sign, meaning in signs)
    return flowed(parts, width, "  ")
