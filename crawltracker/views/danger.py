"""How close danger is, and what an action would cost."""

from typing import Any, NamedTuple

from crawltracker.rules import odds
from crawltracker.rules.durations import spoken
from crawltracker.rules.text import plural
from crawltracker.session import machine
from crawltracker.session.danger import check
from crawltracker.session.dungeon.events import Measured
from crawltracker.session.lights import lights
from crawltracker.session.lights.records import Light
from crawltracker.session.machine import Command
from crawltracker.session.state import State
from crawltracker.session.time.lengths import seconds_needed
from crawltracker.session.wilderness.events import Planned

CHECKS_AHEAD = 6


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is so."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{int(chance * 100 + 0.5)}%"


def checks_in(state: State, seconds: int, cadence: int) -> int:
    return (seconds + cadence - check.until(state, cadence)) // cadence if state.delve.dungeon else 0


def time_to_check(state: State, nth: int, cadence: int) -> int:
    return check.until(state, cadence) + (nth - 1) * cadence


def calamity_odds(state: State) -> list[float]:
    rules, value = state.rules.calamity, state.calamity.value
    chances = odds.calamity_within(rules, value, CHECKS_AHEAD) if rules.on else (0.0,)
    return [*chances, *chances[-1:] * (CHECKS_AHEAD - len(chances))]


def dark_within(state: State, seconds: int, safe: bool = False) -> float:
    if state.delve.dungeon is None:
        return 0.0
    shining = lights.shining(state)
    steady = (light.left(state.clock.elapsed) for light in shining if not light.die)
    if any(left is None or left > seconds for left in steady):
        return 0.0
    rules, dice = state.rules, [light.die for light in shining if light.die]
    calamity = rules.calamity.model_copy(update={"on": False}) if safe else rules.calamity
    return odds.all_gone(
        rules.usage, calamity, state.calamity.value, dice, checks_in(state, seconds, rules.check.every)
    )


def dark_odds(state: State) -> list[float]:
    every = state.rules.check.every
    return [dark_within(state, time_to_check(state, nth, every)) for nth in range(1, CHECKS_AHEAD + 1)]


def expected_life(state: State, light: Light) -> float:
    """The seconds that a light with a usage die lasts on average."""
    assert light.die
    every = state.rules.check.every
    return check.until(state, every) + (odds.average_rolls(state.rules.usage, light.die) - 1) * every


def status_data(state: State) -> dict[str, Any]:
    timer = state.calamity
    calamity = {"value": timer.value, "fired": timer.fired, "on": state.rules.calamity.on, "odds": calamity_odds(state)}
    return {"calamity": calamity, "dark_odds": dark_odds(state)}


def status_lines(state: State) -> dict[str, str]:
    if not (state.delve.dungeon and state.rules.calamity.on):
        return {}
    return {"Calamity": f"{state.calamity.value}, {percent(calamity_odds(state)[0])} at the next check"}


class Cost(NamedTuple):
    seconds: int
    rolled: bool
    checks: int
    calamity: float
    encounter: float
    dark: float
    working: str

    def brief(self) -> str:
        """Such as "30 m · 1 check · 13% calamity"; empty for what takes no time."""
        risks = {"calamity": self.calamity, "encounter": self.encounter, "dark": self.dark}
        parts = [
            f"{'about ' * self.rolled}{spoken(self.seconds)}",
            *([plural(self.checks, "check")] if self.checks else []),
            *(f"{percent(chance)} {name}" for name, chance in risks.items() if chance),
        ]
        return " · ".join(parts) if self.seconds else ""


def cost(state: State, command: Command) -> Cost:
    """Raises the refusal that the command would meet."""
    steps, entries, rolled = machine.forecast(state, command)
    rules, seconds = state.rules, seconds_needed(state, steps)
    safe = any(step.is_safe for step in steps)
    on_the_clock = max(0, seconds - state.clock.behind)
    risky = 0 if safe else on_the_clock
    return Cost(
        seconds,
        rolled,
        checks_in(state, risky, check.main_cadence(state)),
        odds.calamity_chance(rules.calamity, state.calamity.value, checks_in(state, risky, rules.check.every)),
        odds.encounter_chance(rules.encounters, checks_in(state, risky, rules.encounters.every)),
        0.0 if lights.dark(state) else dark_within(state, on_the_clock, safe),
        next((entry.event.sentence() for entry in entries if isinstance(entry.event, Measured | Planned)), ""),
    )
