"""Measured exploration and the quick actions, on the same clock as everything else."""

from typing import Any

from crawltracker.rules import movement
from crawltracker.rules.durations import MINUTE
from crawltracker.rules.movement import Conditions, Working
from crawltracker.session import journeys, moves, rolls, secrets
from crawltracker.session.play import Play
from crawltracker.session.records import Step
from crawltracker.session.state import State


def conditions(state: State) -> Conditions:
    speed = min((member.speed for member in state.party.present), default=movement.USUAL_SPEED)
    return Conditions(speed, state.delve.difficult, state.delve.stealth)


def set_stealth(play: Play, on: bool) -> None:
    play.update("delve", stealth=on)
    play.log("switched", what="Stealth", on=on)


def set_difficult(play: Play, on: bool) -> None:
    play.update("delve", difficult=on)
    play.log("switched", what="Difficult terrain", on=on)


def _spend(play: Play, what: str, feet: int, working: Working, action: str, **facts: Any) -> None:
    factors = {name: float(factor) for name, factor in working.factors.items()}
    base = round(working.minutes * MINUTE)
    speed = conditions(play.state).speed
    play.log("measured", what=what, feet=feet, speed=speed, base=base, factors=factors, seconds=working.seconds)
    facts["room"] = play.state.delve.room
    play.undertake(action, Step(kind="measured", seconds=working.seconds, facts=facts))


def _across(play: Play, across: int | None) -> int:
    return across or (play.state.room and play.state.room.across) or movement.TYPICAL_ROOM


def walk(play: Play, feet: int) -> None:
    _spend(play, "walk", feet, movement.walk(feet, conditions(play.state)), "walk")


def creep(play: Play, feet: int) -> None:
    _spend(play, "creep", feet, movement.creep(feet), "walk")


def explore(play: Play, across: int | None = None) -> None:
    across = _across(play, across)
    _spend(play, "explore", across, movement.explore(across, conditions(play.state)), "exploring", then="explored")


def search_hall(play: Play, feet: int, meticulous: bool = False, no_contact: bool = False) -> None:
    working = movement.search_hall(feet, meticulous, conditions(play.state))
    _seek_traps(play, "hall", feet, working, meticulous, no_contact)


def search_room(play: Play, across: int | None = None, meticulous: bool = False, no_contact: bool = False) -> None:
    across = _across(play, across)
    working = movement.search_room(across, meticulous, conditions(play.state))
    _seek_traps(play, "room", across, working, meticulous, no_contact)


def _seek_traps(play: Play, what: str, feet: int, working: Working, meticulous: bool, no_contact: bool) -> None:
    manner = {"meticulous": meticulous, "stealth": play.state.delve.stealth, "no_contact": no_contact}
    _spend(play, what, feet, working, "search", then="traps", manner=manner)


def _trap_search_ends(play: Play, step: Step) -> None:
    """The best Perception is of those who are there at the end."""
    bonus = max((member.score("perception") for member in play.state.party.adventurers), default=0)
    _find(play, step, movement.trap_total(bonus, **step.facts["manner"]), traps_only=True)


def _find(play: Play, step: Step, total: int | None, traps_only: bool) -> None:
    """What has no DC is left to the GM, unless the search cannot fail."""
    dungeon, room = play.state.delve.dungeon, play.state.plan.rooms.get(step.facts["room"])
    hidden = secrets.unfound(play.state, dungeon, room) if room else []
    sought = [thing for thing in hidden if secrets.is_trap(thing) or not traps_only]
    met = [thing for thing in sought if total is None or (thing.dc is not None and total >= thing.dc)]
    undecided = [secrets.called(thing) for thing in sought if thing.dc is None and thing not in met]
    play.log("searched", total=total, traps_only=traps_only, finds=len(met), undecided=undecided)
    if dungeon and room:
        secrets.discover_all(play, dungeon, room, met.__contains__)


def _quick(play: Play, seconds: int, traps_only: bool, who: str | None, no_contact: bool, **facts: Any) -> None:
    play.underground()
    facts |= {
        "who": rolls.best(play, "perception", who).name,
        "penalty": movement.perception_penalty(play.state.delve.stealth, no_contact),
        "room": play.state.delve.room,
        "traps_only": traps_only,
    }
    play.undertake("search", Step(kind="quick_search", seconds=seconds, facts=facts))


def check_door(play: Play, who: str | None = None, no_contact: bool = False, total: int | None = None) -> None:
    _quick(play, movement.DOOR_CHECK, True, who, no_contact, total=total, edge="")


def search(
    play: Play,
    who: str | None = None,
    no_contact: bool = False,
    edge: str = "",
    dc: int | None = None,
    total: int | None = None,
) -> None:
    if play.state.delve.dungeon:
        _quick(play, movement.QUICK_SEARCH, False, who, no_contact, total=total, edge=edge)
    else:
        journeys.seek(play, "perception", who, edge, dc, total, movement.perception_penalty(False, no_contact))


def _quick_search_ends(play: Play, step: Step) -> None:
    facts = step.facts
    searchers = sorted(play.state.party.adventurers, key=lambda member: member.name != facts["who"])
    if searchers:
        play.totals = [] if facts["total"] is None else [("", facts["total"])]
        edge = rolls.EDGES.get(facts["edge"], 0)
        result = rolls.make_check(play, searchers[0], "perception", None, edge, penalty=facts["penalty"])
        play.log("tested", **result)
        _find(play, step, result["total"], facts["traps_only"])


ENDS = {
    "explored": moves.observe,
    "traps": _trap_search_ends,
    "quick_search": _quick_search_ends,
}
