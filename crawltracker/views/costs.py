"""What an action would cost, in time and in risk, before it is done."""

from typing import NamedTuple

from crawltracker.rules.durations import spoken
from crawltracker.rules.odds import percent
from crawltracker.rules.text import plural
from crawltracker.session import machine
from crawltracker.session.command import Command
from crawltracker.session.danger import schedule
from crawltracker.session.dungeon.events import Measured
from crawltracker.session.dungeon.moves import Move
from crawltracker.session.lights import lights
from crawltracker.session.state import State
from crawltracker.session.steps import Step
from crawltracker.session.time.lengths import seconds_needed
from crawltracker.session.wilderness.events import Planned
from crawltracker.views.danger import Outlook, chance_of, dark_after


class Cost(NamedTuple):
    """An action's time, its checks and their risks. `working` says how a measured action's time was worked out."""

    seconds: int
    rolled: bool
    checks: int
    calamity: float
    encounter: float
    dark: float
    working: str

    def brief(self) -> str:
        """Such as "30 min · 1 check · 13% calamity"; empty for what takes no time."""
        if not self.seconds:
            return ""
        parts = [f"about {spoken(self.seconds)}" if self.rolled else spoken(self.seconds)]
        if self.checks:
            parts.append(plural(self.checks, "check"))
        risks = {"calamity": self.calamity, "encounter": self.encounter, "dark": self.dark}
        return " · ".join([*parts, *(f"{percent(chance)} {name}" for name, chance in risks.items() if chance)])


def cost(state: State, command: Command) -> Cost:
    """Work out what a command would cost. This raises any refusal that the command would meet."""
    steps, entries, rolled = machine.forecast(state, command)
    working = next((entry.event.sentence() for entry in entries if isinstance(entry.event, Measured | Planned)), "")
    return _cost_of(state, steps, rolled, working)


def seconds_taken(state: State, command: Command) -> int:
    """Give only the time of a command's `cost`, which is quicker than working out its odds."""
    steps, _, _ = machine.forecast(state, command)
    return seconds_needed(state, steps)


def move_cost(state: State, seconds: int, rush: bool) -> Cost:
    """Work out the cost of a move on this level. In some games it sets off other checks than a wait would."""
    return _cost_of(state, [Move(seconds=seconds, room="", rush=rush)])


def _cost_of(state: State, steps: list[Step], rolled: bool = False, working: str = "") -> Cost:
    outlook = _outlook(state, steps)
    return Cost(
        seconds_needed(state, steps),
        rolled,
        _checks_counted(state, outlook),
        chance_of(state, outlook, "calamity"),
        chance_of(state, outlook, "encounter"),
        0.0 if lights.dark(state) else dark_after(state, outlook) or 0.0,
        working,
    )


def _outlook(state: State, steps: list[Step]) -> Outlook:
    spans = list(schedule.spans(state, steps))
    mechanisms = schedule.in_play(state) if state.delve.dungeon else []
    return Outlook(spans, {each: schedule.checks_during(state, each, spans) for each in mechanisms})


def _checks_counted(state: State, outlook: Outlook) -> int:
    """Those of the watched mechanism. With none in play, the usage dice are all that is checked."""
    if outlook.checks:
        return sum(next(iter(outlook.checks.values())))
    if state.delve.dungeon is None or not any(light.lit and light.die for light in state.lights):
        return 0
    every = state.rules.check.every
    return schedule.beats_between(0, outlook.seconds, schedule.until_beat_of(state, every), every)
