"""The base of every dialog: a widget in the drawer that takes all keys while it is the newest one open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Offset, Region, Size

from crawltracker.ui.controller import GameController
from crawltracker.ui.widgets.line_view import FRAME, Panel
from crawltracker.ui.widgets.text import Text, hint

# For each key, what the footer calls it and what it does. One with no name is left out of the footer.
Keys = dict[str, tuple[str, Callable[[], object]]]

# In the footer one arrow stands for its opposite too.
_ARROW_PAIRS = {"down": ("up", "↑↓"), "right": ("left", "←→")}


class DialogContent(NamedTuple):
    lines: Sequence[Content]
    entry_at: Offset | None = None  # Where the text being typed begins.
    tag: Text = ""


class Dialog(Panel):
    """It takes keys from the moment that it is opened, which in a burst is before it is mounted."""

    title: Text = ""
    full = False  # It covers the panes.
    entry: str | None = None  # The text being typed, in a dialog that takes any.
    select_entry = False  # Asks, once, that the entry be selected so that typing replaces it.
    cursor_at_end = True
    entry_region: Region | None = None

    def __init__(self, game: GameController) -> None:
        super().__init__()
        self.game = game

    def open(self) -> None:
        self.game.dialogs.append(self)

    def close(self) -> None:
        if self in self.game.dialogs:
            self.game.dialogs.remove(self)

    def draw(self, width: int, height: int) -> DialogContent:
        """`height` is the most that it may take."""
        raise NotImplementedError

    def keys(self) -> Keys:
        """What the keys do now. Escape closes the dialog unless it is given another meaning."""
        return {}

    def typed(self, text: str) -> None:
        self.entry = text

    def placeholder(self) -> str:
        return ""

    def follow(self, name: str, value: object) -> None:
        """A click on a link."""

    def _all_keys(self) -> Keys:
        keys = self.keys()
        if self.entry is None:
            keys.setdefault("q", ("", self.close))
        keys.setdefault("escape", ("close", self.close))
        return keys

    def press(self, key: str) -> bool:
        """False if the key is left for the text being typed."""
        if bound := self._all_keys().get(key):
            bound[1]()
            return True
        return self.entry is None

    def hints(self) -> list[Content]:
        keys, hints = self._all_keys(), []
        for key, (label, _) in keys.items():
            if label:
                opposite, pair = _ARROW_PAIRS.get(key, ("", ""))
                hints.append(hint(key, label, shown_as=pair if opposite in keys else ""))
        return hints

    def show_in(self, space: Size) -> None:
        width, height = space - FRAME
        lines, entry_at, tag = self.draw(width, height)
        self.show(lines, height if self.full else min(height, len(lines)))
        self.show_title(self.title, tag, width, "$flame")
        if entry_at is not None:
            x, y = entry_at
            self.entry_region = Region(x + FRAME.width // 2, y + FRAME.height // 2, width - x, 1)


def newest(game: GameController) -> Dialog | None:
    """The dialog that takes the keys. The controller knows dialogs only as widgets."""
    return game.dialog if isinstance(game.dialog, Dialog) else None


def stepping(step: Callable[[int], object], label: str = "", page: int = 10) -> Keys:
    """The keys that go up and down a list."""
    moves = {"down": 1, "up": -1, "pageup": -page, "pagedown": page}
    return {key: (label if key == "down" else "", partial(step, by)) for key, by in moves.items()}


def removing(label: str, remove: Callable[[], object], key: str = "x") -> Keys:
    """The keys that remove a row. A Mac's delete key sends Backspace."""
    return {"delete": ("", remove), "backspace": ("", remove)} | {key: (label, remove)}
