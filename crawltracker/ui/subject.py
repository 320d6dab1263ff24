"""A subject, such as lights or fights, adds keys, panes and marks in the header to the screen.

Each subject's package describes itself as `SUBJECT` in its `actions.py`, and `keymap.py` lists them all.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.pane import Pane
from crawltracker.ui.widgets.text import Text

type Run = Callable[[GameController], object]


class Topic(StrEnum):
    """The help lists keys under these headings, in this order."""

    EXPLORING = "Exploring"
    TIME = "Time"
    DANGER = "Light and danger"
    FOES = "Foes and loot"
    PARTY = "The party"
    NOTES = "Notes, prep and the players"
    PROGRAM = "The program"


class Hint(NamedTuple):
    """A hint is a key's label in the footer. Lower ranks come first, and are the last to be left out."""

    rank: int
    label: str


class Action(NamedTuple):
    """An action is run by a key, from the palette or by a click. The config file can give it other keys."""

    keys: str  # With spaces between; empty for what is only in the palette.
    summary: str
    run: Run
    hint: Callable[[GameController], Hint | None] | None = None
    # An action with a condition can share a key. While the condition holds, the key is this action's.
    # Otherwise it is left out of the footer and the palette.
    applies: Callable[[GameController], bool] | None = None
    reword: Callable[[GameController], str] | None = None  # The summary in the words of the game being played.
    in_rules: Callable[[State], bool] = lambda state: True  # If not, this game has no such key, even in the help.

    def is_offered(self, game: GameController) -> bool:
        return self.in_rules(game.state) and (self.applies is None or self.applies(game))

    def described(self, game: GameController) -> str:
        return self.reword(game) if self.reword else self.summary


class PaneSpec(NamedTuple):
    """This says where a pane stands, and when it is shown."""

    make: Callable[[GameController], Pane]
    column: Literal["left", "middle", "right"]  # In a narrow terminal, the right column goes above the middle one.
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


def hinted(
    label: str, underground: int | None = None, outside: int | None = None
) -> Callable[[GameController], Hint | None]:
    """Make a footer hint with one rank in a dungeon and another outside. Where it has no rank, it is not shown."""

    def hint(game: GameController) -> Hint | None:
        rank = underground if game.underground else outside
        return None if rank is None else Hint(rank, label)

    return hint
