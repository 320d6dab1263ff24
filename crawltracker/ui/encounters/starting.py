"""The fight key."""

from crawltracker.rules.monsters.lines import bands_words
from crawltracker.session.encounters import sites, stock
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.picker import Row, menu


def start_or_end(game: GameController) -> None:
    state = game.state
    if state.clock.rounds is not None:
        game.do("fight end")
    elif not sites.standing(state) and (bands := stock.offered(state)):
        rows = [
            Row(
                f"Fight {bands_words(bands)}",
                lambda: _take_up_and_start(game),
                "from the room's text",
                game.key("fight"),
            ),
            Row("Only count the rounds", lambda: _start(game), key="c"),
        ]
        menu(game, "A fight", rows)
    else:
        _start(game)


def _take_up_and_start(game: GameController) -> None:
    game.play(game.command("foe from-text"), then=lambda: _start(game))


def _start(game: GameController) -> None:
    def started() -> None:
        if sites.standing(game.state):
            game.alarms = []  # The Foes pane says it all now, and needs the room.
            game.say("To hit a foe, type its number and the damage: 2 5, then enter")
        else:
            game.say(f"A fight: {game.key('turn')} counts a round, and {game.key('fight')} ends it")

    game.play(game.command("fight start"), then=started)
