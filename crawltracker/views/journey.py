"""What a journey's plan adds up to."""

from typing import NamedTuple

from crawltracker.rules.durations import DAY, MORNING
from crawltracker.session import days, stages, supplies
from crawltracker.session.records import Stage, Step
from crawltracker.session.state import State
from crawltracker.session.stretches import seconds_needed


class Need(NamedTuple):
    name: str
    needed: float
    carried: float | None  # None if it is not counted.


class Totals(NamedTuple):
    miles: float
    seconds: int
    arrival: int
    days: int
    needs: list[Need]


def miles_left(stage: Stage) -> float:
    return stage.miles * (1 - stage.run.travelled / stage.run.seconds if stage.run else 1)


def daily_use(state: State) -> dict[str, float]:
    daily = days.daily_needs(state)
    a_day = dict.fromkeys((supplies.FOOD, supplies.WATER), sum(daily.values()))
    if state.supply(supplies.RATIONS):
        a_day[supplies.RATIONS] = len(daily) * state.rules.hexes.rations
    return a_day


def totals(state: State) -> Totals:
    """Provisions are for every day on which the party travels, the day of arrival included."""
    ahead = [stage for stage in state.stages if not stage.done]
    marches = [
        Step(kind="march", seconds=stages.seconds_left(state, each), facts={"hours": each.hours}) for each in ahead
    ]
    now = state.clock.now
    arrival = now + seconds_needed(state, marches)
    count = (arrival - MORNING) // DAY - (now - MORNING) // DAY + bool(ahead)
    needs = [
        Need(name, amount * count, supply.count if (supply := state.supply(name)) and not supply.die else None)
        for name, amount in daily_use(state).items()
    ]
    return Totals(sum(map(miles_left, ahead)), sum(step.seconds for step in marches), arrival, count, needs)
