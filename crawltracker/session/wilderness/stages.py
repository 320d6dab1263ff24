"""Planning a journey: its stages, their pace and their length."""

from typing import Any

from crawltracker.rules import limits
from crawltracker.rules.durations import DAY, HOUR
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import Pace
from crawltracker.session.events import Prepared, Unprepared
from crawltracker.session.party.pace import terrain_of, travel_time
from crawltracker.session.play import Play
from crawltracker.session.records.wilderness import Challenge, Stage
from crawltracker.session.state import State
from crawltracker.session.wilderness.events import Planned, StageEvent

CHALLENGES = ("encounter", "obstacle", "search", "tracking", "foraging", "navigation", "other")


def seconds_left(state: State, stage: Stage) -> int:
    """Give the travelling time that remains of a stage, at the present pace."""
    seconds, run = travel_time(state, stage).seconds, stage.run
    return seconds - seconds * run.travelled // run.seconds if run else seconds


def days_of(state: State, stage: Stage) -> int:
    """Give the number of days on which a stage is travelled."""
    return -(-travel_time(state, stage).seconds // (stage.hours * HOUR))


def keep(play: Play, stage: Stage) -> None:
    play.set(stages=tuple(stage if old.number == stage.number else old for old in play.state.stages))


def numbered(state: State, number: int) -> Stage:
    """Give the stage with this lasting number, which is not its place in the journey."""
    return next(stage for stage in state.stages if stage.number == number)


def described[Told: StageEvent](state: State, stage: Stage, event: type[Told]) -> Told:
    """Make an event of this kind that describes a stage."""
    pace, seconds, held_by = travel_time(state, stage)
    return event(
        miles=stage.miles,
        terrain=stage.terrain,
        to=stage.to,
        asked=stage.pace,
        pace=pace,
        seconds=seconds,
        held_by=held_by,
        hours=stage.hours,
    )


def _with_ids(play: Play, fields: dict[str, Any]) -> dict[str, Any]:
    named = {job: play.state.party.named(fields[job]).id for job in ("navigator", "helper") if job in fields}
    return fields | named


def _at(play: Play, place: int) -> Stage:
    if not 1 <= place <= len(play.state.stages):
        raise Refusal(f"There is no stage '{place}'; the journey has {len(play.state.stages)}.")
    return play.state.stages[place - 1]


def _settle(play: Play, stage: Stage) -> None:
    if terrain_of(play.state, stage).top_pace == "vehicle" and not (stage.vehicle or stage.speed):
        raise Refusal(f"A {stage.terrain} stage goes at its vehicle's speed; give that in miles an hour, as vehicle=3.")
    limits.within_a_year(days_of(play.state, stage) * DAY)
    keep(play, stage)
    play.log(described(play.state, stage, Planned))


def add(play: Play, **fields: Any) -> None:
    """Add a stage to the end of the journey."""
    stages = play.state.stages
    limits.at_most(limits.LISTED, len(stages) + 1, "stages in a journey")
    fields.setdefault("start", stages[-1].to if stages else "")
    stage = Stage(number=max((stage.number for stage in stages), default=0) + 1, **_with_ids(play, fields))
    play.set(stages=(*stages, stage))
    _settle(play, stage)


def edit(play: Play, stage: int, **fields: Any) -> None:
    """Change the stage at this place in the journey, unless it has been travelled."""
    old = _at(play, stage)
    if old.done:
        raise Refusal(f"Stage {stage} has been travelled, and the past does not change.")
    _settle(play, replace(old, **_with_ids(play, fields)))


def set_pace(play: Play, pace: Pace) -> None:
    if play.state.stage is None:
        raise Refusal("No stage is planned; add one first.")
    edit(play, play.state.stages.index(play.state.stage) + 1, pace=pace)


def reorder(play: Play, stage: int, to: int) -> None:
    moved, _ = _at(play, stage), _at(play, to)
    stages = [other for other in play.state.stages if other is not moved]
    stages.insert(to - 1, moved)
    play.set(stages=tuple(stages))


def remove(play: Play, stage: int) -> None:
    gone = _at(play, stage)
    play.set(stages=tuple(other for other in play.state.stages if other is not gone))
    play.log(Unprepared(what=f"stage {stage}"))


def clear(play: Play) -> None:
    """Forget the stages that are behind the party."""
    play.set(stages=tuple(stage for stage in play.state.stages if not stage.done))


def add_challenge(play: Play, stage: int, **fields: Any) -> None:
    old, challenge = _at(play, stage), Challenge(**fields)
    if old.done or (challenge.mile or 0) > old.miles:
        raise Refusal(f"Stage {stage} {'has been travelled' if old.done else f'is only {old.miles:g} miles long'}.")
    limits.at_most(limits.LISTED, len(old.challenges) + 1, "challenges on a stage")
    keep(play, replace(old, challenges=(*old.challenges, challenge)))
    play.log(Prepared(what=f"a challenge on stage {stage}"))


def edit_challenge(play: Play, stage: int, challenge: int, remove: bool = False, **fields: Any) -> None:
    old = _at(play, stage)
    if not 1 <= challenge <= len(old.challenges):
        raise Refusal(f"Stage {stage} has no challenge '{challenge}'; it has {len(old.challenges)}.")
    changed = [] if remove else [replace(old.challenges[challenge - 1], **fields)]
    keep(play, replace(old, challenges=(*old.challenges[: challenge - 1], *changed, *old.challenges[challenge:])))
