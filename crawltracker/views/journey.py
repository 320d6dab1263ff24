"""What a journey's plan adds up to."""

from typing import NamedTuple

from crawltracker.rules.durations import DAY, MORNING
from crawltracker.rules.wilderness.travel import road_time
from crawltracker.session import supplies
from crawltracker.session.party.pace import travel_time
from crawltracker.session.records.wilderness import Stage
from crawltracker.session.state import State
from crawltracker.session.time.lengths import seconds_needed
from crawltracker.session.wilderness import days, stages


class Need(NamedTuple):
    """How much of a supply a journey needs, and how much the party has."""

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


def stage_time(state: State, stage: Stage) -> str:
    """Write a stage's travelling time in the words that the log uses."""
    return road_time(travel_time(state, stage).seconds, stage.hours)


def daily_use(state: State) -> dict[str, float]:
    daily = days.daily_needs(state)
    a_day = dict.fromkeys((supplies.FOOD, supplies.WATER), sum(daily.values()))
    if state.supply(supplies.RATIONS):
        a_day[supplies.RATIONS] = len(daily) * state.rules.hexes.rations
    return a_day


def _needs(state: State, days: int) -> list[Need]:
    """Food is eaten first, and rations only on the days for which it does not last."""
    a_day = daily_use(state)
    carried = {name: supply.count for name in a_day if (supply := state.supply(name)) and not supply.die}
    needed = {name: amount * days for name, amount in a_day.items()}
    if supplies.RATIONS in needed:
        fed = min(days, carried.get(supplies.FOOD, 0) // (a_day[supplies.FOOD] or 1))
        needed |= {supplies.FOOD: fed * a_day[supplies.FOOD], supplies.RATIONS: (days - fed) * a_day[supplies.RATIONS]}
    return [Need(name, amount, carried.get(name)) for name, amount in needed.items() if amount or name in carried]


def totals(state: State) -> Totals:
    """Add up the stages ahead. Provisions are counted for every day of travel, the day of arrival included."""
    ahead = [stage for stage in state.stages if not stage.done]
    marches = [
        days.March(seconds=stages.seconds_left(state, each), hours=each.hours, riding=bool(each.vehicle))
        for each in ahead
    ]
    now = state.clock.now
    arrival = now + seconds_needed(state, marches)
    count = (arrival - MORNING) // DAY - (now - MORNING) // DAY + bool(ahead)
    needs = _needs(state, count)
    return Totals(sum(map(miles_left, ahead)), sum(step.seconds for step in marches), arrival, count, needs)
