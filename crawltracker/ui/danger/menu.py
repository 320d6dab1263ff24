"""The menu for danger and encounters offers only what the rules in force have."""

from crawltracker.language.commands import VERBS
from crawltracker.session.danger import countdown
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_rows import asking_row, doing_row
from crawltracker.ui.dialogs.picker import menu


def show(game: GameController) -> None:
    state, rows = game.state, []

    def offer(key: str, label: str, verb: str, stay: bool = False, **values: str) -> None:
        if VERBS[verb].applies(state):
            asks = any(param.required and param.argument not in values for param in VERBS[verb].params)
            row = asking_row(game, key, label, verb) if asks else doing_row(game, key, label, verb, **values)
            rows.append(row._replace(stay=stay))

    timer = f"the {countdown.title(state.rules.calamity).lower()}"
    number, verb = (timer, "calamity") if state.rules.calamity.on else ("the pool", "pool")
    offer("k", "Roll for noise", "noise")
    for key, level in enumerate(state.rules.check_die.levels, 1):
        offer(str(key) if key < 10 else "", f"This place is {level.replace('_', ' ')}", "danger", level=level)
    offer("s", f"Set or shift {number}", verb)
    offer("-", "One less", verb, stay=True, value="-1")
    offer("+", "One more", verb, stay=True, value="+1")
    offer("o", f"Switch {timer} off", "calamity off")
    offer("o", f"Switch {timer} on", "calamity on")
    if state.calamity.shared:
        offer("p", "Hide it from the players", "unshare calamity")
    else:
        offer("p", "Show it to the players", "share calamity")
    offer("c", "Correct the time to the next check", "correct check")
    offer("e", "An encounter now", "encounter")
    offer("r", "Roll a reaction", "reaction")
    rows.append(asking_row(game, "h", "Hearing distance", "hear"))
    menu(game, "Danger and encounters", rows)
