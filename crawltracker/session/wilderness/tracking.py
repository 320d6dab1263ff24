"""Searching the land and following tracks. A lost trail must be picked up before the party goes on."""

from typing import Self

from msgspec.structs import asdict

from crawltracker.rules.dungeon import movement
from crawltracker.session.party import checks
from crawltracker.session.party.events import CheckResult
from crawltracker.session.party.pace import terrain_of
from crawltracker.session.play import Play
from crawltracker.session.records.time import Clock
from crawltracker.session.records.wilderness import Wilds
from crawltracker.session.state import State
from crawltracker.session.steps import Step, unfinished_steps
from crawltracker.session.wilderness import journeys
from crawltracker.session.wilderness.events import Delayed, ObviousTracks, Tracked


class FindTrail(Step, kind="trail"):
    outdoors = True

    def begin(self, play: Play) -> Self:
        play.log(Delayed(seconds=self.seconds, cause="picking up the trail"))
        return self

    def is_owed(self, state: State) -> bool:
        return state.stage is not None and state.delve.dungeon is None


def seek(
    play: Play, score: str, who: str | None, edge: str, dc: int | None, total: int | None, penalty: int = 0
) -> CheckResult:
    """Make a check to search or track. On a journey, the DC is the terrain's unless one is given."""
    stage = play.state.stage
    if dc is None and stage and not play.state.delve.dungeon:
        dc = terrain_of(play.state, stage).search
    checks.take_total(play, total)
    return checks.make(play, checks.best(play, score, who), score, dc, checks.EDGES.get(edge, 0), penalty=penalty)


def _finding(state: State, ground: str | None = None) -> FindTrail:
    below = state.delve.dungeon or (state.stage and state.stage.terrain == "underdark")
    return FindTrail(seconds=movement.LOST_TRAIL[ground or ("caves" if below else "open")], action="hunt for the trail")


def _other_business(state: State) -> tuple[Step, ...]:
    return tuple(step for step in unfinished_steps(state) if not isinstance(step, FindTrail))


def track(
    play: Play,
    who: str | None = None,
    edge: str = "",
    obvious: bool = False,
    dc: int | None = None,
    total: int | None = None,
) -> None:
    """Follow tracks. After a failure, the trail must be picked up before the journey goes on."""
    if obvious:
        play.log(ObviousTracks())
        return
    result, finding = seek(play, "survival", who, edge, dc, total), _finding(play.state)
    lost = result.passed is False
    play.log(Tracked(**asdict(result), seconds=finding.seconds if lost else 0))
    play.update(Wilds, tracking=not lost)
    if lost:
        play.update(Clock, unfinished=(finding, *_other_business(play.state)))


def find_trail(play: Play, ground: str | None = None) -> None:
    play.update(Clock, unfinished=_other_business(play.state))
    play.undertake("", _finding(play.state, ground), keep=bool(journeys.next_leg(play.state)))
