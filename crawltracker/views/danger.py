"""The odds of danger and darkness, as the panes and `status` show them."""

from math import prod
from typing import Any, NamedTuple

from crawltracker.rules import odds
from crawltracker.rules.durations import to_the_minute
from crawltracker.rules.odds import percent
from crawltracker.rules.ruleset.danger import TROUBLE, Outcome
from crawltracker.session.danger import check, check_die, pool, schedule
from crawltracker.session.danger.countdown import COUNTDOWN
from crawltracker.session.danger.mechanism import Checks, Mechanism
from crawltracker.session.lights import lights
from crawltracker.session.records.lights import Light
from crawltracker.session.state import State
from crawltracker.session.steps import Step
from crawltracker.session.time.turns import Turn

CHECKS_AHEAD = 6
_AHEAD = range(1, CHECKS_AHEAD + 1)


class Outlook(NamedTuple):
    """What some steps would set off if nothing interrupted them."""

    spans: list[tuple[Step, int, int]]
    checks: dict[Mechanism, Checks]

    @property
    def seconds(self) -> int:
        """How far they move the clock."""
        return self.spans[-1][2] if self.spans else 0


def _turns(state: State, seconds: int) -> Outlook:
    """Plain turns that move the clock by so much."""
    spans: list[tuple[Step, int, int]] = [(Turn(seconds=seconds), 0, seconds)]
    return Outlook(spans, {each: schedule.checks_during(state, each, spans) for each in schedule.in_play(state)})


def time_to_check(state: State, mechanism: Mechanism, nth: int) -> int | None:
    """Seconds to a mechanism's nth check, or outside a dungeon from entering one. None if time does not set it off."""
    if "time" not in mechanism.rules(state).triggers:
        return None
    cadence = mechanism.cadence(state)
    return (mechanism.until(state) if state.delve.dungeon else cadence) + (nth - 1) * cadence


def next_check(state: State) -> tuple[int, int] | None:
    """Seconds to the next check that the GM watches, and between such checks. None if time brings no check."""
    if state.delve.dungeon is None:
        return None
    if timed := schedule.set_off_by(state, "time"):
        return timed[0].until(state), timed[0].cadence(state)
    every = state.rules.check.every
    return (schedule.until_beat_of(state, every), every) if check.dice_burn_by_time(state) else None


def _to_check(state: State, mechanism: Mechanism, nth: int) -> Outlook:
    """From now to a mechanism's nth check. Others that time sets off have their checks on the way."""
    seconds = time_to_check(state, mechanism, nth)
    if seconds is None:
        return Outlook([], {mechanism: Checks(nth)})
    outlook = _turns(state, seconds)
    return outlook._replace(checks=outlook.checks | {mechanism: Checks(nth)})


def chance_of(state: State, outlook: Outlook, *outcomes: Outcome) -> float:
    """Give the chance that an outlook's checks bring any of these outcomes."""
    chances = [each.chance(state, outcomes, checks) for each, checks in outlook.checks.items()]
    return float(chances[0] if len(chances) == 1 else 1 - prod(1 - chance for chance in chances))


def danger_odds(state: State) -> list[float]:
    """The chance of an encounter or a calamity within 1 to 6 checks."""
    mechanisms = schedule.in_play(state)
    return [chance_of(state, _to_check(state, mechanisms[0], nth), *TROUBLE) if mechanisms else 0.0 for nth in _AHEAD]


def calamity_odds(state: State) -> list[float]:
    """The chance that the countdown runs out within 1 to 6 checks."""
    rules = state.rules.calamity
    return [odds.countdown_within(rules, state.calamity.value, nth) if rules.on else 0.0 for nth in _AHEAD]


def _burns(state: State, outlook: Outlook, dice: list[int]) -> odds.Counts:
    """How many times the usage dice burn."""
    rules = state.rules
    if burners := schedule.burning_lights(state):
        most = odds.most_burns(rules.usage, dice)
        return odds.added(each.burns(state, outlook.checks.get(each, Checks()), most) for each in burners)
    every = rules.check.every
    beats = schedule.beats_between(0, outlook.seconds, schedule.until_beat_of(state, every), every)
    repeats = rules.calamity.repeat_rolls_lights and "time" in rules.calamity.triggers
    # More rolls cannot make it surer, so a long wait needs no count of them.
    if not (repeats and outlook.checks.get(COUNTDOWN, Checks()).ordinary) or _gone(state, dice, {beats: 1}) > 1 - 1e-12:
        return {beats: 1.0}
    return odds.countdown_counts(rules.calamity, state.calamity.value, beats, of_rolls=True)


def _gone(state: State, dice: list[int], burns: odds.Counts) -> float:
    return odds.all_gone(state.rules.usage, dice, burns)


def dark_after(state: State, outlook: Outlook) -> float | None:
    """The chance that the present group has no light left at the end of the steps; None if it is too long to tell."""
    if state.delve.dungeon is None:
        return 0.0
    shining = lights.shining(state)
    if any(light.die is None and light.seconds is None for light in shining):
        return 0.0
    off_stage = sum(end - start for step, start, end in outlook.spans if step.off_stage)
    times = ((state.burns_for(light), off_stage if light.real else outlook.seconds) for light in shining)
    outlasts = any(left is not None and left > burnt for left, burnt in times)
    if outlasts and not state.rules.lights_burn_by_outcome:
        return 0.0
    dice = [light.die for light in shining if light.die]
    try:
        burns = _burns(state, outlook, dice)
    except odds.TooLong:
        return None
    return _gone(state, dice, {count: chance for count, chance in burns.items() if count or not outlasts})


def _to_light_check(state: State, nth: int) -> Outlook:
    if burners := schedule.burning_lights(state):
        return _to_check(state, burners[0], nth)
    every = state.rules.check.every
    return _turns(state, schedule.until_beat_of(state, every) + (nth - 1) * every)


def dark_within(state: State, seconds: int) -> float | None:
    """The chance of darkness after so many seconds of turns."""
    return dark_after(state, _turns(state, seconds))


def dark_odds(state: State) -> list[float | None]:
    """The chance of darkness within 1 to 6 of the checks that burn lights."""
    return [dark_after(state, _to_light_check(state, nth)) if state.delve.dungeon else 0.0 for nth in _AHEAD]


def expected_life(state: State, light: Light) -> float | None:
    """The seconds that a light with a usage die lasts on average; None where time alone does not burn it."""
    assert light.die
    burns, every = odds.average_rolls(state.rules.usage, light.die), state.rules.check.every
    burners = schedule.burning_lights(state)
    if not burners:
        return schedule.until_beat_of(state, every) + (burns - 1) * every
    die = check_die.CHECK_DIE
    if burners != [die] or "time" not in state.rules.check_die.triggers:
        return None
    return die.until(state) + (burns / die.chance(state, ("lights",), Checks(1)) - 1) * die.cadence(state)


def light_warning(state: State) -> str:
    """A warning if the last light can go out at its next check or within a turn; otherwise empty."""
    shining = lights.shining(state)
    if state.delve.dungeon is None or not shining:
        return ""
    times = [left for light in shining if (left := state.burns_for(light)) is not None]
    if len(times) == len(shining) and max(times) <= state.rules.times.turn:
        return f"Last light: dark in {to_the_minute(max(times))}"
    if len(times) == len(shining) and not state.rules.lights_burn_by_outcome:
        return ""
    chance = dark_after(state, _to_light_check(state, 1))
    return f"Last light: {percent(chance)} dark at the next check" if chance else ""


def status_data(state: State) -> dict[str, Any]:
    timer = state.calamity
    calamity = {"value": timer.value, "fired": timer.fired, "on": state.rules.calamity.on, "odds": calamity_odds(state)}
    return {
        "calamity": calamity,
        "danger_odds": danger_odds(state),
        "danger_level": check_die.level(state) or None,
        "pool": pool.dice_in(state) if state.rules.pool.on else None,
        "dark_odds": dark_odds(state),
    }


def status_lines(state: State) -> dict[str, str]:
    """Give danger's lines of `status` by their headings, such as "Calamity" and "14, 8% at the next check"."""
    lines = {}
    for mechanism in schedule.in_play(state) if state.delve.dungeon else ():
        name, standing = "Danger", check_die.level(state)
        if mechanism is COUNTDOWN:
            name, standing = state.rules.calamity.name, str(state.calamity.value)
        elif mechanism is pool.POOL:
            name, standing = state.rules.pool.name, f"{pool.dice_in(state)} of {state.rules.pool.size} dice"
        chance = f"{percent(mechanism.chance(state, TROUBLE, Checks(1)))} at the next check"
        lines[name] = f"{standing}, {chance}" if standing else chance
    return lines | {"Warning": light_warning(state)}
