"""This menu holds the less common actions in a dungeon."""

from functools import partial

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_rows import asking_row, doing_row, switch_row
from crawltracker.ui.dialogs.picker import Row, menu
from crawltracker.ui.dungeon.revealing import reveal


def show(game: GameController) -> None:
    delve, asking = game.state.delve, partial(asking_row, game)
    rows = [
        asking("t", "Search this room for traps", "traps room"),
        asking("h", "Search a hallway for traps", "traps hall", feet="60"),
        asking("w", "Walk a corridor", "walk", feet="120"),
        asking("e", "Explore a chamber", "explore"),
        switch_row(game, "s", "Stealth", "stealth", delve.stealth, "half speed, half the surprise"),
        switch_row(game, "d", "Difficult terrain", "difficult", delve.difficult, "half speed"),
        Row("A clever find", partial(reveal, game), "reveal a secret, no time", "f"),
        asking("r", "Rest", "rest"),
        asking("z", "Wait", "wait"),
        asking("c", "Quick: creep down a hallway", "creep", feet="200"),
        asking("o", "Quick: check a door", "door"),
        asking("x", "Quick: search the chamber", "search"),
        asking("k", "Make a check", "check"),
        doing_row(game, "p", "Who springs a trap?", "trap"),
    ]
    menu(game, "More to do here", rows)
