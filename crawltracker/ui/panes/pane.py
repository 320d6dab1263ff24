"""What a pane hands to the layout."""

from collections.abc import Sequence
from typing import NamedTuple

from crawltracker.ui.ink import Line, Part, Target


class Pane(NamedTuple):
    title: Part
    lines: Sequence[Line]
    tag: Part = ""
    tone: str = "faint"
    click: Target | None = None
    key: str = ""  # Shows what does not fit.
    keeps: int = 0  # Lines that it holds on to when room is short.
    brief: Sequence[Line] = ()  # Stands in for lines that do not fit.
