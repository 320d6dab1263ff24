"""Lists the keys for turns, timers, camp and the calendar."""

from crawltracker.rules.durations import HOUR, roughly
from crawltracker.rules.text import capitalised, with_article
from crawltracker.session.encounters import initiative
from crawltracker.session.state import State
from crawltracker.session.time import turns
from crawltracker.session.time.lengths import unfinished_seconds
from crawltracker.ui.controller import GameController
from crawltracker.ui.real_time import RealTime
from crawltracker.ui.subject import Action, Hint, Subject, Topic, hinted, not_fighting, outdoors
from crawltracker.ui.time import calendar, resting, timers
from crawltracker.ui.widgets.text import Text


def _next_verb(state: State) -> str:
    """What the space bar does now."""
    if state.fighting:
        return "fight next" if state.encounter.order else "fight round"
    if state.clock.unfinished:
        return "continue"
    return "travel" if state.stage and not state.delve.dungeon else "turn"


def _go_on(game: GameController) -> None:
    verb = _next_verb(game.state)
    game.do(verb)
    if verb == "fight next" and (turn := initiative.acting(game.state)) and game.state.encounter.acted:
        news = (entry.event.sentence() for entry in game.last_entries())
        game.say(" · ".join((f"Now: {initiative.name_of(game.state, turn)}", *news)))


def _turn_hint(game: GameController) -> Hint:
    """The footer is the space bar's preview, so for more than an hour it gives the odds too."""
    verb = _next_verb(game.state)
    if verb.startswith("fight"):
        return Hint(0, "next round" if verb == "fight round" else "next turn")
    if verb == "travel":
        return Hint(0, f"travel {game.cost(verb)}".strip())
    if verb == "continue":
        label, seconds = "go on", unfinished_seconds(game.state)
    else:
        label, seconds = game.state.rules.times.turn_name, turns.until_turn(game.state)
    if not seconds:
        return Hint(0, label)
    return Hint(0, f"{label} {game.cost(verb)}") if seconds > HOUR else Hint(0, label, roughly(seconds))


def _turn_summary(game: GameController) -> str:
    if game.state.fighting:
        return capitalised(_turn_hint(game).label)
    turn = capitalised(with_article(game.state.rules.times.turn_name))
    return f"{turn}: or go on with an unfinished action or a journey"


def _marks(game: GameController) -> list[Text]:
    return [(" REAL TIME ", "$cold bold reverse")] if game.real_time else []


SUBJECT = Subject(
    Topic.TIME,
    actions={
        "turn": Action(
            "space",
            "A turn: or go on with a fight or an unfinished action",
            _go_on,
            _turn_hint,
            reword=_turn_summary,
        ),
        "timer": Action(
            "a",
            "Timers: for spells and anything else that ends",
            lambda game: timers.TimerPrompt(game, "timer ").open(),
            hinted("timer", underground=130),
        ),
        "rest": Action(
            "Z",
            "Rest or wait: a short rest, a long rest, or camp",
            resting.RestList.show,
            hinted("rest", 31, 32),
            timely=not_fighting,
        ),
        "camp": Action(
            "c",
            "Camp until 08:00",
            lambda game: game.do_after_preview(game.key("camp"), "camp"),
            hinted("camp", outside=31),
            timely=outdoors,
        ),
        "calendar": Action("A", "Calendar: today's date, weekday and moons", calendar.show, timely=not_fighting),
        "real-time": Action(
            "R", "Real-time clock: start or stop it", lambda game: game.service(RealTime).toggle(), timely=not_fighting
        ),
    },
    marks=_marks,
    before_paint=lambda game: game.service(RealTime).keep_running(),
)
