"""The morale key checks whether the foes break."""

from functools import partial

from crawltracker.session.encounters.combat import morale
from crawltracker.session.encounters.events import MoraleChecked, roster_words
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.picker import Row, menu
from crawltracker.ui.encounters import foe_menu, selection


def check(game: GameController) -> None:
    game.play(game.command("morale"), then=partial(_ask_about_those_with_no_score, game))


def _ask_about_those_with_no_score(game: GameController) -> None:
    events = (logged.entry.event for logged in game.campaign.log.of_last_action())
    checked = next((event for event in events if isinstance(event, MoraleChecked) and event.unknown), None)
    if checked is None:
        return
    foes = morale.without_a_score(game.state)
    targets = ",".join(str(foe.number) for foe in foes)

    def type_a_score() -> None:
        selection.select(game, foes[0].number)
        foe_menu.ask_for_numbers(game)

    rows = [
        Row("They hold", partial(game.do, "morale steady", targets=targets), key="h"),
        Row("They break", partial(game.do, "morale broken", targets=targets), key="b"),
        Row("Type their numbers, for next time", type_a_score, key="="),
    ]
    menu(game, f"Morale {checked.total}, and no score for {roster_words(checked.unknown)}", rows)
