"""How long steps take. A camp or a march depends on the time of day, so this is more than a sum."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from crawltracker.rules import limits
from crawltracker.rules.durations import HOUR, until_morning
from crawltracker.rules.travel import DAY_HOURS, TRAVEL_DAY
from crawltracker.session.records import Step
from crawltracker.session.state import State


class Stretch(NamedTuple):
    """Time in which the party does one thing. A night's camp does not count toward a march."""

    seconds: int
    counts: bool = True

    @property
    def over(self) -> bool:
        return self.seconds <= 0


def camp_ends(step: Step, now: int) -> int:
    """Fixed when the camp is made, so that a fight at dawn does not cost another day."""
    until: int = step.facts.get("until", now + until_morning(now) + step.seconds)
    return until


def next_stretch(step: Step, now: int, travelled: int) -> Stretch:
    if step.kind == "camp":
        return Stretch(camp_ends(step, now) - now, counts=False)
    if step.kind != "march" or not step.seconds:
        return Stretch(step.seconds)
    left_today = step.facts.get("hours", DAY_HOURS) * HOUR - travelled
    if left_today <= 0:
        return Stretch(until_morning(now), counts=False)
    to_next_save = max(TRAVEL_DAY + HOUR - travelled, HOUR - travelled % HOUR)
    return Stretch(min(step.seconds, left_today, until_morning(now), to_next_save))


def seconds_needed(state: State, steps: Iterable[Step]) -> int:
    """How long the steps would take from now if nothing interrupted them."""
    now, travelled = state.clock.now, state.wilds.travelled
    for step in steps:
        started = now
        if step.kind == "camp":
            step = replace(step, facts={"until": camp_ends(step, now)})
        while not (stretch := next_stretch(step, now, travelled)).over:
            marched = stretch.seconds if step.kind == "march" and stretch.counts else 0
            travelled = 0 if stretch.seconds >= until_morning(now) else travelled + marched
            now += stretch.seconds
            if step.kind != "march":
                break
            if now - started > limits.ACTION_SECONDS:  # It will be refused, so the exact figure is not needed.
                break
            step = replace(step, seconds=step.seconds - marched)
    return now - state.clock.now


def unfinished_seconds(state: State) -> int:
    return seconds_needed(state, state.clock.unfinished)
