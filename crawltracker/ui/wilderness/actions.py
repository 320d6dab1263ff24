"""Lists the key for journeys, and the panes that are shown outside."""

from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Action, PaneSpec, Subject, Topic, hinted, outdoors
from crawltracker.ui.widgets.text import Text
from crawltracker.ui.wilderness import panes
from crawltracker.ui.wilderness.planner import Planner


def _journey_shown(game: GameController) -> bool:
    state = game.state
    return game.in_the_wilds and bool(state.stage or state.wilds.beyond or (state.stages and not state.hexes))


def _marks(game: GameController) -> list[Text]:
    hustling = game.state.wilds.hustle and not (game.underground or game.state.stage)
    return [("hustling", "$caution")] if hustling else []


SUBJECT = Subject(
    Topic.EXPLORING,
    actions={"journey": Action("j", "Plan a journey", Planner.show, hinted("journey", outside=70), timely=outdoors)},
    panes=(
        PaneSpec(panes.TravelPane, "side", 10, lambda game: game.in_the_wilds and not game.between_delves),
        PaneSpec(panes.JourneyPane, "main", 20, _journey_shown),
    ),
    marks=_marks,
)
