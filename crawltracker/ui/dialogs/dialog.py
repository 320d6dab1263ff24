"""Every dialog starts from the class here.

A dialog is a plain object that says what to draw and what each key does. The newest open one takes all the keys, and
the drawer at the foot of the screen shows it. So it works from the moment that it is opened, even in a burst of keys.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Offset

from crawltracker.rules.record import replace
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.widgets.text import Text, hint

# For each key, what the footer calls it and what it does. One with no name is left out of the footer.
Keys = dict[str, tuple[str, Callable[[], object]]]

# In the footer one arrow stands for its opposite too.
_ARROW_PAIRS = {"down": ("up", "↑↓"), "right": ("left", "←→")}


class DialogContent(NamedTuple):
    """A dialog's `draw` returns this. The tag is shown at the right of the top border."""

    lines: Sequence[Content]
    entry_at: Offset | None = None  # Where the text being typed begins.
    tag: Text = ""
    entry_width: int | None = None  # By default it runs to the right edge.


class Dialog:
    """Override `draw` and `keys`, and call `open`. Most dialogs start from `Picker`, `Form` or `Pager` instead."""

    title: Text = ""
    full = False  # It covers the panes.
    selectable = True  # The mouse can select its text.
    allows_undo = False  # The keys for undo and redo work while it is open.
    entry: str | None = None  # The text being typed, in a dialog that takes any.
    placeholder = ""  # Shown while nothing is typed.
    select_entry = False  # Asks, once, that the entry be selected so that typing replaces it.
    cursor_at_end = True
    shows_everything = False  # The GM has asked it for what this game does not use, too.

    def __init__(self, game: GameController) -> None:
        self.game = game

    @classmethod
    def show(cls, game: GameController) -> None:
        """Open one. This is the action of a key whose dialog needs nothing but the game."""
        cls(game).open()

    def open(self) -> None:
        self.game.dialogs.append(self)

    def close(self) -> None:
        if self in self.game.dialogs:
            self.game.dialogs.remove(self)

    def do_and_close(self, verb: str, /, **values: str) -> None:
        """The dialog stays open while real dice are asked for, and after a refusal."""
        self.game.play(self.game.command(verb, **values), self.close)

    def leaving_for[**P](self, then: Callable[P, object], /, *given: P.args, **named: P.kwargs) -> Callable[[], None]:
        """Return an action for a key or a row, which closes the dialog and calls `then` with these arguments."""

        def leave() -> None:
            self.close()
            then(*given, **named)

        return leave

    def draw(self, width: int, height: int) -> DialogContent:
        """Return what the dialog shows now, in at most `height` lines."""
        raise NotImplementedError

    def keys(self) -> Keys:
        """Return what the keys do now. Escape closes the dialog unless it is given another meaning."""
        return {}

    @property
    def offering(self) -> State:
        """The state that decides what to list, which offers everything once the GM has asked for that."""
        state, rules = self.game.state, self.game.state.rules
        if not self.shows_everything:
            return state
        return replace(state, rules=replace(rules, offer=replace(rules.offer, everything=True)))

    def everything_key(self, then: Callable[[], None] = lambda: None) -> Keys:
        """Return the key that switches between what this game uses and everything."""

        def switch() -> None:
            self.shows_everything = not self.shows_everything
            then()

        return {"ctrl+o": ("only this game" if self.shows_everything else "show everything", switch)}

    @property
    def text(self) -> str:
        return (self.entry or "").strip()

    def typed(self, text: str) -> None:
        self.entry = text

    def follow(self, name: str, value: object) -> None:
        """Act on a click on a link."""

    def clicked(self, at: Offset | None) -> None:
        """Act on a click that is on no link: at this column of this line, or on the border."""

    def scrolled(self, east: int, south: int) -> None:
        """Act on one notch of the mouse wheel."""

    def _all_keys(self) -> Keys:
        game, keys = self.game, self.keys()
        if self.allows_undo:
            keys = {key: ("", partial(game.do, name)) for name in ("undo", "redo") for key in game.keys[name]} | keys
        if self.entry is None:
            keys.setdefault("q", ("", self.close))
        keys.setdefault("escape", ("close", self.close))
        return keys

    def press(self, key: str) -> bool:
        """Act on a key. Return False if it is left for the text being typed."""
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


def newest(game: GameController) -> Dialog | None:
    """Return the dialog that takes the keys. The controller holds the dialogs without knowing their class."""
    return game.dialog if isinstance(game.dialog, Dialog) else None


def stepping(step: Callable[[int], object], label: str = "", page: int = 10) -> Keys:
    """Return the keys that go up and down a list."""
    moves = {"down": 1, "up": -1, "pageup": -page, "pagedown": page}
    return {key: (label if key == "down" else "", partial(step, by)) for key, by in moves.items()}


def removing(label: str, remove: Callable[[], object], key: str = "x") -> Keys:
    """Return the keys that remove a row. A Mac's delete key sends Backspace."""
    return {"delete": ("", remove), "backspace": ("", remove)} | {key: (label, remove)}
