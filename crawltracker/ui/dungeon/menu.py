"""This menu holds the less common actions in a dungeon."""

from functools import partial

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import asking_row, doing_row, is_offered, switch_row
from crawltracker.ui.dialogs.picker import Row, menu
from crawltracker.ui.dungeon.revealing import reveal
from crawltracker.ui.dungeon.routes import ON_MARK


def _searches(game: GameController) -> None:
    """List every way to search side by side, each with what it finds and what it costs."""
    asking = partial(asking_row, game)
    rows = [
        doing_row(game, "i", "Investigate: everything hidden here", "investigate", **ON_MARK),
        asking("p", "A quick look: what one Perception check finds", "search"),
        asking("t", "Traps in this room", "traps room"),
        asking("h", "Traps in a hallway", "traps hall", feet="60"),
        asking("d", "Traps on a door", "door"),
    ]
    menu(game, "Search for what?", rows)


def show(game: GameController) -> None:
    delve, asking = game.state.delve, partial(asking_row, game)
    rows = [
        Row(
            "Search…",
            partial(_searches, game),
            "thoroughly, quickly or for traps",
            "x",
            applies=is_offered(game, "traps room"),
        ),
        Row("Reveal a secret", partial(reveal, game), "for a clever find; it takes no time", "f"),
        doing_row(game, "p", "Roll who springs a trap", "trap"),
        asking("k", "Make a check", "check"),
        switch_row(game, "s", "Stealth", "stealth", delve.stealth, "half speed, and harder to surprise"),
        switch_row(game, "d", "Difficult terrain", "difficult", delve.difficult, "half speed"),
        asking("w", "Explore a corridor", "walk", feet="120"),
        asking("e", "Explore a chamber", "explore"),
        asking("c", "Creep down a hallway", "creep", feet="200"),
    ]
    menu(game, "More to do here", rows)
