"""The menu for the calamity timer and encounters."""

from functools import partial

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_rows import asking_row, doing_row
from crawltracker.ui.dialogs.picker import menu


def show(game: GameController) -> None:
    asking, doing = partial(asking_row, game), partial(doing_row, game)
    switch = "off" if game.state.rules.calamity.on else "on"
    if game.state.calamity.shared:
        sharing = doing("p", "Hide it from the players", "unshare calamity")
    else:
        sharing = doing("p", "Show it to the players", "share calamity")
    rows = [
        doing("k", "Roll the calamity die, for noise", "calamity roll"),
        asking("s", "Set or shift the timer", "calamity"),
        doing("-", "One less", "calamity", value="-1")._replace(stay=True),
        doing("+", "One more", "calamity", value="+1")._replace(stay=True),
        doing("o", f"Switch it {switch}", f"calamity {switch}"),
        sharing,
        asking("c", "Correct the time to the next check", "correct check"),
        doing("e", "An encounter now", "encounter"),
        asking("h", "Hearing distance", "hear"),
    ]
    menu(game, "Calamity and encounters", rows)
