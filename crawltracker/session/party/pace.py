"""How fast the party can travel a stage of a journey, and what that pace does to its checks."""

from typing import NamedTuple

from crawltracker.rules.ruleset import Pace, Terrain
from crawltracker.rules.wilderness import travel
from crawltracker.session.party import exhaustion
from crawltracker.session.records.wilderness import Stage
from crawltracker.session.state import State


class TravelTime(NamedTuple):
    pace: Pace | None  # A vehicle has none.
    seconds: int
    held_by: str = ""  # What keeps the pace below the one asked for: a terrain, or a member's name.


def terrain_of(state: State, stage: Stage) -> Terrain:
    """Give a stage's terrain. One planned under other rules may name a terrain that has gone, and is grassland."""
    return state.rules.terrain.get(stage.terrain) or state.rules.terrain["grassland"]


def _top_pace(state: State, stage: Stage) -> tuple[Pace, str]:
    if slowed := [each.name for each in state.party.present if 2 * exhaustion.speed(state, each) <= each.usual]:
        return "slow", slowed[0]
    top = terrain_of(state, stage).top_pace
    if stage.flying or top == "vehicle" or (stage.skis and stage.terrain == "arctic"):
        return "fast", ""
    return travel.faster(top) if stage.road else top, stage.terrain


def travel_time(state: State, stage: Stage) -> TravelTime:
    """The pace and travelling time as things stand now, or as they were for a stage that is done."""
    if stage.run and stage.run.done:
        return TravelTime(stage.run.pace, stage.run.seconds)
    longer = 100 + (stage.run.detour if stage.run else 0)
    if stage.vehicle:
        return TravelTime(None, -(-travel.by_vehicle(stage.vehicle, stage.hours).seconds(stage.miles) * longer // 100))
    top, why = _top_pace(state, stage)
    pace = travel.slower_of(stage.pace, top)
    rate = travel.at_speed(stage.speed, pace, stage.hours) if stage.speed else travel.on_foot(pace, stage.hours)
    return TravelTime(pace, -(-rate.seconds(stage.miles) * longer // 100), why if pace != stage.pace else "")


def pace_edge(state: State, score: str) -> int:
    """Give 1 if the pace of the journey gives advantage on this check, -1 for disadvantage, and otherwise 0."""
    pace = travel_time(state, state.stage).pace if state.stage else None
    return travel.PACES[pace].edges.get(score, 0) if pace else 0
