"""What every screen is: some lines in a frame, some keys, and perhaps a text being typed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Part, Target, fit, framed, line, muted, typing

# For a key, what the footer calls it and what it does. One with no name is left out of the footer.
Keys = dict[str, tuple[str, Callable[[], object]]]


class Drawing(NamedTuple):
    lines: list[Line]
    entry: tuple[int, int, int] | None = None  # The column, row and height of the text being typed.
    tag: Part = ""


class Screen:
    title: Part = ""
    full = False
    multiline = False
    entry: str | None = None
    selection = (0, 0)  # In the entry: where the selection began, and the cursor.
    select_all = False  # Asks the editor, once, to select the entry so that typing replaces it.

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def open(self) -> None:
        self.desk.screens.append(self)

    def close(self) -> None:
        if self in self.desk.screens:
            self.desk.screens.remove(self)

    def draw(self, width: int, height: int) -> Drawing:
        raise NotImplementedError

    def keys(self) -> Keys:
        return {}

    def typed(self, text: str) -> None:
        self.entry = text

    def placeholder(self) -> str:
        return ""

    def click(self, target: Target) -> bool:
        return False

    def _all_keys(self) -> Keys:
        keys = self.keys()
        if self.entry is None:
            keys.setdefault("q", ("", self.close))
        keys.setdefault("escape", ("close", self.close))
        return keys

    def press(self, key: str) -> bool:
        for names, (_, deed) in self._all_keys().items():
            if key == names or (names == "down/up" and key == "down") or (names == "right/left" and key == "right"):
                deed()
                return True
        return self.entry is None

    def hints(self) -> list[tuple[str, str]]:
        return [(key, label) for key, (label, _) in self._all_keys().items() if label]

    def framed(self, width: int, height: int) -> tuple[list[Line], tuple[int, int, int, int] | None]:
        lines, entry, tag = self.draw(width - 4, height - 2)
        tall = height if self.full else min(height, len(lines) + 2)
        if entry and not self.multiline and entry[1] < len(lines):
            column, row, _ = entry
            text = typing(self.entry or "", *self.selection, width - 4 - column, self.placeholder())
            lines[row] = line(fit(lines[row], column), text)
        box = entry and (entry[0] + 2, entry[1] + 1, min(width - 4 - entry[0], 116), entry[2])
        return framed(self.title, lines, width, tall, "flame", tag), box


def stepping(step: Callable[[int], object], label: str = "", page: int = 10) -> Keys:
    """The keys that go up and down a list."""
    moves = {"up": -1, "pageup": -page, "pagedown": page}
    return {"down/up": (label, lambda: step(1))} | {key: ("", partial(step, by)) for key, by in moves.items()}


class Pager(Screen):
    """A text that fills the screen and scrolls."""

    full = True
    _top = 0
    _page = 10

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def scroll(self, rows: int) -> None:
        self._top = max(0, self._top + rows)

    def keys(self) -> Keys:
        ends: Keys = {"home": ("", lambda: self.scroll(-(10**6))), "end": ("", lambda: self.scroll(10**6))}
        return stepping(self.scroll, "scroll", self._page) | ends | {"space": ("", lambda: self.scroll(self._page))}

    def draw(self, width: int, height: int) -> Drawing:
        lines, self._page = self.lines(min(width, 116)), height - 1
        self._top = max(0, min(self._top, len(lines) - height))
        below = len(lines) - height - self._top
        return Drawing(lines[self._top :], tag=muted(f"↓ {below} more") if below > 0 else "")
