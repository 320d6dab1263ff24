from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Action, Hint, Subject
from crawltracker.ui.widgets.text import Text


def _start_or_end(game: GameController) -> None:
    if game.state.clock.rounds is None:
        game.do("fight start")
        game.say(f"A fight: {game.key('turn')} counts a round, and {game.key('fight')} ends it")
    else:
        game.do("fight end")


def _fight_hint(game: GameController) -> Hint | None:
    if game.state.clock.rounds is not None:
        return Hint(5, "end the fight")
    return Hint(70, "fight") if game.underground else None


def _marks(game: GameController) -> list[Text]:
    rounds = game.state.clock.rounds
    return [] if rounds is None else [(f" FIGHT round {rounds} ", "$caution bold reverse")]


SUBJECT = Subject(actions={"fight": Action("f", "Start or end a fight", _start_or_end, _fight_hint)}, marks=_marks)
