"""A grid of terminal cells that maps are drawn on. A tone is a style in the colours of the screen's theme."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len


class CellStyle(StrEnum):
    """One character for each tone, so that a row's tones are a string like its text."""

    PLAIN = "p"
    MUTED = "m"
    FAINT = "x"
    FLAME = "f"
    PARTY = "P"
    GROUP = "G"
    CHOSEN = "C"
    WATER = "w"
    SECRET = "s"
    GOOD = "g"
    WARNING = "!"
    DANGER = "d"


TONES: dict[str, str] = {
    CellStyle.PLAIN: "",
    CellStyle.MUTED: "$muted",
    CellStyle.FAINT: "$faint",
    CellStyle.FLAME: "$flame",
    CellStyle.PARTY: "$flame bold reverse",
    CellStyle.GROUP: "$cold bold reverse",
    CellStyle.CHOSEN: "bold reverse",
    CellStyle.WATER: "$cold",
    CellStyle.SECRET: "$secret",
    CellStyle.GOOD: "$good",
    CellStyle.WARNING: "$caution",
    CellStyle.DANGER: "$danger",
}
BLANK = " "  # The style of a blank cell, which joins the run before it: fewer runs are quicker to paint.

_SECOND_HALF = "\0"  # Of a wide character.
_RUN = re.compile(r" *([^ ])(?:\1| )*| +")


_width = lru_cache(maxsize=4096)(cell_len)


class Sign(NamedTuple):
    """A few characters of a map, in one style."""

    text: str
    style: CellStyle = CellStyle.PLAIN


class Run(NamedTuple):
    text: str
    tone: str


def width_of(signs: Iterable[Sign]) -> int:
    return sum([_width(sign.text) for sign in signs])


class Cells:
    """A grid of terminal cells. Whatever is drawn outside it is dropped."""

    def __init__(self, width: int, height: int, room_under: Callable[[int, int], str] | None = None) -> None:
        self.width, self.height = width, height
        self._room_under = room_under
        self.text = [" " * width] * height
        self.styles = [BLANK * width] * height
        self._labels: list[tuple[int, int, int, str]] = []
        self.has_wide = False

    def put(self, x: int, y: int, text: str, style: CellStyle) -> None:
        if _width(text) != len(text):
            text = "".join((each + _SECOND_HALF)[: cell_len(each)] for each in text)
            self.has_wide = True
        end = x + len(text)
        if x < 0 or end > self.width:
            text, x = text[max(0, -x) : max(0, self.width - x)], max(0, x)
            end = x + len(text)
        if text and 0 <= y < self.height:
            self.text[y] = self.text[y][:x] + text + self.text[y][end:]
            self.styles[y] = self.styles[y][:x] + style * len(text) + self.styles[y][end:]

    def label(self, x: int, y: int, signs: Iterable[Sign], key: str) -> None:
        """Draw signs from `x` on, and remember that they stand for this room."""
        start = x
        for text, style in signs:
            self.put(x, y, text, style)
            x += _width(text)
        self._labels.append((start, x, y, key))

    def room_at(self, x: int, y: int) -> str:
        """The key of the room whose label or floor is at a cell, or ""."""
        labelled = next((key for start, end, row, key in self._labels if row == y and start <= x < end), "")
        return labelled or (self._room_under(x, y) if self._room_under else "")


def runs_of(text: str, styles: str, has_wide: bool) -> list[Run]:
    if has_wide:
        text = _whole_characters(text)
    runs = []
    for found in _RUN.finditer(styles):
        start, end = found.span()
        part, tone = text[start:end].replace(_SECOND_HALF, ""), TONES.get(found[1], "")
        if "reverse" in tone:  # It would show on the blanks around it.
            run = found[0]
            before, after = len(run) - len(run.lstrip()), len(run) - len(run.rstrip())
            parts = (Run(" " * before, ""), Run(part[before : len(part) - after], tone), Run(" " * after, ""))
            runs += [each for each in parts if each.text]
        else:
            runs.append(Run(part, tone))
    return runs


def _whole_characters(text: str) -> str:
    """A wide character that was cut in half, by the edge or by another label, becomes a blank."""
    cells = list(text)
    for x, cell in enumerate(text):
        lost_its_second = cell != _SECOND_HALF and cell_len(cell) == 2 and text[x + 1 : x + 2] != _SECOND_HALF
        lost_its_first = cell == _SECOND_HALF and (x == 0 or cell_len(text[x - 1]) != 2)
        if lost_its_second or lost_its_first:
            cells[x] = " "
    return "".join(cells)
