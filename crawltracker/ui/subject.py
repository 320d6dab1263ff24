"""A subject, such as lights or fights, adds keys, panes and marks in the header to the screen.

Each subject's package describes itself as `SUBJECT` in its `actions.py`, and `keymap.py` lists them all.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from crawltracker.language import features
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.pane import Pane
from crawltracker.ui.widgets.text import Text

type Run = Callable[[GameController], object]


class Topic(StrEnum):
    """The help lists keys under these headings, in this order."""

    EXPLORING = "Exploring"
    TIME = "Time and light"
    FOES = "Foes and loot"
    PARTY = "Party and notes"
    PROGRAM = "Prep and the program"


# Hints up to this rank matter now. The footer keeps them before it keeps the times of the others.
MATTERS_NOW = 32


class Hint(NamedTuple):
    """A hint is a key's label in the footer. Lower ranks come first, and are the last to be left out."""

    rank: int
    label: str
    time: str = ""  # What it takes. This is left out before any hint that matters now is.


class Action(NamedTuple):
    """An action is run by a key, from the palette or by a click. The config file can give it other keys."""

    keys: str  # With spaces between; empty for what is only in the palette.
    summary: str  # A short label. More may follow a colon, and is shown where there is room.
    run: Run
    hint: Callable[[GameController], Hint | None] | None = None
    # Whether there is anything for it to act on now. Which games have it is in `language/features.py`.
    applies: Callable[[GameController], object] = lambda game: True
    timely: Callable[[GameController], object] = lambda game: True  # If not, the help leaves it to the palette.
    reword: Callable[[GameController], str] | None = None  # The summary in the words of the game being played.

    def is_offered(self, name: str, game: GameController, state: State | None = None) -> bool:
        """Tell whether to list it. `state` is for a dialog that has been asked to offer everything."""
        return features.offers(state or game.state, "keys", name) and bool(self.applies(game))

    def described(self, game: GameController) -> str:
        return self.reword(game) if self.reword else self.summary

    def label(self, game: GameController) -> str:
        return self.described(game).partition(":")[0]


class PaneSpec(NamedTuple):
    """This says where a pane stands, and when it is shown."""

    make: Callable[[GameController], Pane]
    column: Literal["side", "main"]
    rank: int  # From the top of its column.
    shown: Callable[[GameController], object]


class Subject(NamedTuple):
    """This holds everything that one package adds to the screen."""

    topic: Topic
    actions: Mapping[str, Action] = {}
    panes: Sequence[PaneSpec] = ()
    # What a click on `link(name, value)` does. Each is given the controller and the value.
    links: Mapping[str, Callable[..., object]] = {}
    # Words for the top line, such as DARK.
    marks: Callable[[GameController], Sequence[Text]] | None = None
    # Sees each key before the keymap does, while no dialog is open. True means that it took the key.
    intercept: Callable[[GameController, str], bool] | None = None
    # Runs at launch, and after each key or burst before the widgets are updated: the place to start or stop a timer.
    before_paint: Callable[[GameController], None] | None = None


def not_fighting(game: GameController) -> bool:
    return not game.state.fighting


def outdoors(game: GameController) -> bool:
    return not game.underground


def hinted(
    label: str, underground: int | None = None, outside: int | None = None
) -> Callable[[GameController], Hint | None]:
    """Make a footer hint with one rank in a dungeon and another outside. Where it has no rank, it is not shown."""

    def hint(game: GameController) -> Hint | None:
        rank = underground if game.underground else outside
        return None if rank is None else Hint(rank, label)

    return hint
