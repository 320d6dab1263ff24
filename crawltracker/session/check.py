"""The check: usage dice, then the calamity die, then the encounter die, as one line of the log."""

from typing import Any

from crawltracker.rules.durations import Duration, spoken, until_beat
from crawltracker.rules.refusal import Refusal
from crawltracker.session import calamity, encounters, lights
from crawltracker.session.play import Play
from crawltracker.session.records import Step
from crawltracker.session.state import State


def cadences(state: State) -> list[int]:
    """The beats on which something would be rolled now."""
    rules = state.rules
    rolls = rules.calamity.on or bool(lights.burning(state))
    return [every for every, on in ((rules.check.every, rolls), (rules.encounters.every, rules.encounters.on)) if on]


def until(state: State, cadence: int) -> int:
    return until_beat(state.clock.elapsed, state.delve.beat, cadence)


def due(state: State) -> int | None:
    return min((until(state, every) for every in cadences(state)), default=None) if state.delve.dungeon else None


def resolve(play: Play, step: Step) -> None:
    rules, safe = play.state.rules, step.facts.get("safe", False)
    facts: dict[str, Any] = {}
    if until(play.state, rules.check.every) == rules.check.every:
        rolls = facts["lights"] = lights.roll_usage(play)

        def on_repeat() -> None:
            if rules.calamity.repeat_rolls_lights:
                rolls.extend(lights.roll_usage(play, again=True))

        if rules.calamity.on and not safe:
            facts |= calamity.count_down(play, on_repeat)
    if rules.encounters.on and not safe and until(play.state, rules.encounters.every) == rules.encounters.every:
        facts["encounter"] = play.roll(rules.encounters.die, "Encounter check")
    if any(facts.values()):
        play.log("check", **facts)
    calamity.strike_if_spent(play)
    if "encounter" in facts:
        encounters.read_check(play, facts["encounter"])


def main_cadence(state: State) -> int:
    """The check that the GM watches: the encounter check where it stands in for the calamity timer."""
    rules = state.rules
    return rules.encounters.every if rules.encounters.on and not rules.calamity.on else rules.check.every


def correct(play: Play, time: Duration) -> None:
    play.underground()
    seconds, cadence = play.seconds(time), main_cadence(play.state)
    if seconds > cadence:
        raise Refusal(f"Checks come every {spoken(cadence)}, so the next cannot be {spoken(seconds)} away.")
    play.update("delve", beat=play.state.clock.elapsed + seconds)
    play.log("check_corrected", seconds=seconds)
