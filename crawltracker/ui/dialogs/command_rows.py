"""Makes menu rows that run a command, each beside what it would cost."""

from functools import partial

from crawltracker.language import features
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.picker import Row


def is_offered(game: GameController, verb: str) -> bool:
    return features.offers(game.state, "commands", verb)


def asking_row(game: GameController, key: str, label: str, verb: str, **typical: str) -> Row:
    """Return a row that opens the command's form. `typical` values are used only to show a cost."""

    def detail() -> str:
        cost = game.cost(verb, **typical)
        return f"{typical['feet']} ft: {cost}" if cost and "feet" in typical else cost

    return Row(label, partial(ask, game, verb), detail, key, applies=is_offered(game, verb))


def doing_row(game: GameController, key: str, label: str, verb: str, **values: str) -> Row:
    """Return a row that runs the command at once."""
    cost = partial(game.cost, verb, **values)
    return Row(label, partial(game.do, verb, **values), cost, key, applies=is_offered(game, verb))


def switch_row(game: GameController, key: str, label: str, verb: str, on: bool, effect: str) -> Row:
    """Return a row that turns a mode on or off."""
    switch = partial(game.do, verb, on="off" if on else "on")
    detail = effect, "$cold" if on else "$muted"
    return Row(f"{label}: {'stop' if on else 'start'}", switch, detail, key, applies=is_offered(game, verb))
