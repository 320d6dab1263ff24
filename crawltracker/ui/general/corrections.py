"""One list of the ways to correct a mistake that is too old to undo."""

from functools import partial

from crawltracker.rules.durations import time_of
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_rows import asking_row
from crawltracker.ui.dialogs.picker import Row, menu
from crawltracker.ui.log import search


def show(game: GameController) -> None:
    state, asking = game.state, partial(asking_row, game)
    rows = [asking("t", "The time of day", "clock")._replace(detail=time_of(state.clock.now))]
    if state.room:
        rows += [
            asking("p", "Where the party is", "correct place")._replace(detail=state.room.heading),
            asking("r", "How far a room was explored", "correct room"),
            asking("f", "A secret that they did not find", "unreveal"),
        ]
    if game.underground:
        rows += [
            asking("c", "The time to the next check", "correct check"),
            asking("k", state.rules.calamity.name, "calamity"),
            asking("d", "The dice in the pool", "pool"),
        ]
    else:
        rows.append(asking("p", "Where the party is", "hex at")._replace(detail=f"hex {state.wilds.hex}"))
    if state.lights:
        rows.append(asking("l", "A light's die or time", "correct light"))
    if state.supplies:
        rows.append(asking("s", "A supply", "supply"))
    if state.notes:
        rows.append(Row("A note", partial(search.show, game), key="n"))
    menu(game, "What needs correcting?", rows)
