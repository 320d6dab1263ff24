"""This menu sets and corrects whichever mechanism of danger the game has."""

from crawltracker.rules.durations import spoken
from crawltracker.session.danger import countdown
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import asking_row, doing_row
from crawltracker.ui.dialogs.picker import Row, menu, numbered


def _level_rows(game: GameController) -> list[Row]:
    return numbered(
        doing_row(game, "", f"This place is {level.replace('_', ' ')}", "danger", level=level)._replace(
            detail=f"a check every {spoken(every)}"
        )
        for level, every in game.state.rules.check_die.levels.items()
    )


def show(game: GameController) -> None:
    state = game.state
    timer = f"the {countdown.title(state.rules.calamity).lower()}"
    number, verb = (timer, "calamity") if state.rules.calamity.on else ("the pool", "pool")
    rows = [
        *_level_rows(game),
        asking_row(game, "s", f"Set {number}", verb),
        doing_row(game, "-", "One less", verb, value="-1")._replace(stay=True),
        doing_row(game, "+", "One more", verb, value="+1")._replace(stay=True),
        doing_row(game, "o", f"Switch {timer} off", "calamity off"),
        doing_row(game, "o", f"Switch {timer} on", "calamity on"),
        doing_row(game, "p", "Hide it from the players", "unshare calamity")
        if state.calamity.shared
        else doing_row(game, "p", "Show it to the players", "share calamity"),
        asking_row(game, "c", "Correct the time to the next check", "correct check"),
        doing_row(game, "e", "An encounter now", "encounter"),
    ]
    menu(game, "Danger", rows)
