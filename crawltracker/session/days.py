"""The day on the road: marching, pushing on, camping, and settling up at each 08:00."""

from dataclasses import replace

from crawltracker.rules import travel
from crawltracker.rules.durations import DAY, HOUR, until_morning
from crawltracker.session import party, rolls, stages, supplies
from crawltracker.session.play import Play
from crawltracker.session.records import Step
from crawltracker.session.state import State
from crawltracker.session.stretches import camp_ends

CAMP = Step(kind="camp", seconds=0)


def camp(play: Play, days: int = 1) -> None:
    play.undertake("camp", replace(CAMP, seconds=(days - 1) * DAY))


def _make_camp(play: Play, step: Step) -> Step:
    play.log("camps", days=step.seconds // DAY + 1)
    return replace(step, facts={"until": camp_ends(step, play.state.clock.now)})


def march(play: Play, step: Step, seconds: int) -> None:
    """Account for time just spent on the road."""
    wilds = play.state.wilds
    travelled = wilds.travelled + seconds
    play.update("wilds", travelled=travelled, hustled=wilds.hustled or step.facts.get("hustle", False))
    if "stage" in step.facts:
        stages.advance(play, step.facts["stage"], seconds)
    if travelled > travel.TRAVEL_DAY and travelled % HOUR == 0:
        _push_on(play, travelled // HOUR)


def _push_on(play: Play, hour: int) -> None:
    dc = travel.push_dc(hour)
    saves = [rolls.make_check(play, member, "constitution", dc) for member in play.state.party.present]
    party.tire(play, [save["who"] for save in saves if not save["passed"]], 1)
    play.log("pushed", hour=hour, dc=dc, saves=saves)


def tonight(state: State) -> int:
    """The levels of exhaustion that hustling costs when this day is settled."""
    return state.wilds.hustle_days + 1


def daily_needs(state: State) -> dict[str, float]:
    return {member.name: travel.DAILY_NEED[member.size] for member in state.party.present}


def due(state: State) -> int:
    return until_morning(state.clock.now)


def settle(play: Play, step: Step) -> None:
    state = play.state
    needs = daily_needs(state)
    supplies.consume(play, supplies.RATIONS, dict.fromkeys(needs, state.rules.hexes.rations))
    supplies.consume(play, supplies.FOOD, needs)
    supplies.consume(play, supplies.WATER, needs)
    levels = tonight(state) if state.wilds.hustled else 0
    if levels and needs:
        party.tire(play, list(needs), levels)
        play.log("exhaustion", who=list(needs), levels=levels, hustle=True)
    if state.wilds.travelled or state.wilds.hustle_days:
        play.update("wilds", travelled=0, hustled=False, hustle_days=levels)


STARTS = {"camp": _make_camp}
