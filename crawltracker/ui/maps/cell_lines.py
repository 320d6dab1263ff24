"""A map's cells as lines for a widget."""

from collections.abc import Iterable
from functools import cache

from textual.content import Content

from crawltracker.ui.widgets.text import flowed, line, muted
from crawltracker.views.maps.cells import TONES, Cells, Sign


@cache
def _style(tone: str) -> str:
    """A tone is a colour's name, `bold` and `reverse`, in any mix."""
    words = tone.replace("warning", "caution").split()
    return " ".join(word if word in ("bold", "reverse") else f"${word}" for word in words)


def lines_of(cells: Cells) -> list[Content]:
    return [line(*((run.text, _style(run.tone)) for run in row)) for row in cells.rows()]


def legend_lines(signs: Iterable[tuple[Sign, str]], width: int) -> list[Content]:
    parts = (line((sign.text, _style(TONES[sign.ink])), muted(f" {meaning}")) for sign, meaning in signs)
    return flowed(parts, width, "  ")
