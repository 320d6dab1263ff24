"""What a subject's package adds to the screen. Each lists it as `SUBJECT` in its `actions.py`."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from crawltracker.session.state import State
    from crawltracker.ui.controller import GameController
    from crawltracker.ui.widgets.pane import Pane
    from crawltracker.ui.widgets.text import Text


class Hint(NamedTuple):
    """A key's place in the footer. Lower ranks come first, and are the last to be left out."""

    rank: int
    label: str


class Action(NamedTuple):
    keys: str  # With spaces between; empty for what is only in the palette.
    summary: str
    run: Callable[..., object]  # Given the controller.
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
    """A pane is imported and mounted when it is first shown."""

    make: Callable[[GameController], Pane]
    column: Literal["left", "middle", "right"]  # In a narrow terminal, the right column goes above the middle one.
    rank: int  # From the top of its column.
    shown: Callable[[GameController], object]


class Subject(NamedTuple):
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


LAZY_PATHS: list[str] = []  # mypy cannot follow them, so a test does.


def resolve(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"crawltracker.ui.{module}"), name)


def lazy(path: str, *arguments: object) -> Callable[..., Any]:
    """A function or class under `ui`, imported on first use so that launch does not pay for it."""
    LAZY_PATHS.append(path)

    def call(game: GameController, *more: object) -> Any:
        return resolve(path)(game, *arguments, *more)

    return call


def hinted(
    label: str, underground: int | None = None, outside: int | None = None
) -> Callable[[GameController], Hint | None]:
    """A footer hint with its rank in a dungeon and its rank outside. Where it has none, it is not shown."""

    def hint(game: GameController) -> Hint | None:
        rank = underground if game.underground else outside
        return None if rank is None else Hint(rank, label)

    return hint
