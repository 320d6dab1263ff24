"""The check: usage dice, then the calamity die, then the encounter die, as one line of the log."""

from dataclasses import replace

from crawltracker.rules.durations import Duration, spoken, until_beat
from crawltracker.rules.refusal import Refusal
from crawltracker.session.danger import calamity
from crawltracker.session.danger.events import Check, CheckCorrected, Omen
from crawltracker.session.dungeon.records import Delve
from crawltracker.session.encounters import meeting
from crawltracker.session.lights import lights
from crawltracker.session.lights.events import UsageRoll
from crawltracker.session.play import Play
from crawltracker.session.state import State
from crawltracker.session.steps import Step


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
    rules, check = play.state.rules, Check()
    rolls: list[UsageRoll] = []
    if until(play.state, rules.check.every) == rules.check.every:
        rolls += lights.roll_usage(play)

        def on_repeat() -> None:
            if rules.calamity.repeat_rolls_lights:
                rolls.extend(lights.roll_usage(play, again=True))

        if rules.calamity.on and not step.is_safe:
            timer = calamity.count_down(play, on_repeat)
            check = Check(faces=timer.last, value=timer.value)
    if rules.encounters.on and not step.is_safe and until(play.state, rules.encounters.every) == rules.encounters.every:
        check = replace(check, encounter=play.roll(rules.encounters.die, "Encounter check"))
    if rolls or check != Check():
        play.log(replace(check, lights=tuple(rolls)))
    calamity.strike_if_spent(play)
    if check.encounter in rules.encounters.encounter_on:
        meeting.meet(play)
    elif check.encounter in rules.encounters.omen_on:
        play.log(Omen())


def main_cadence(state: State) -> int:
    """The check that the GM watches: the encounter check where it stands in for the calamity timer."""
    rules = state.rules
    return rules.encounters.every if rules.encounters.on and not rules.calamity.on else rules.check.every


def correct(play: Play, time: Duration) -> None:
    play.underground()
    seconds, cadence = play.seconds(time), main_cadence(play.state)
    if seconds > cadence:
        raise Refusal(f"Checks come every {spoken(cadence)}, so the next cannot be {spoken(seconds)} away.")
    play.update(Delve, beat=play.state.clock.elapsed + seconds)
    play.log(CheckCorrected(seconds=seconds))
