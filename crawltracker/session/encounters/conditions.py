"""Conditions on foes and members. One that is given a time ends by itself, and does not stop the clock."""

from collections.abc import Callable
from dataclasses import replace

from crawltracker.rules import limits
from crawltracker.rules.durations import Duration, spoken
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session.encounters import fights, sites
from crawltracker.session.encounters.events import ConditionEnded, FoesChanged
from crawltracker.session.encounters.records import Targets, TimedCondition
from crawltracker.session.party.records import Member
from crawltracker.session.play import Play
from crawltracker.session.state import State
from crawltracker.session.steps import Step

Conditions = tuple[str, ...]


def of_member(member: Member) -> Conditions:
    return tuple(filter(None, member.condition.split(", ")))


def _without(conditions: Conditions, text: str) -> Conditions:
    """With no text, without any."""
    return tuple(each for each in conditions if text and each.casefold() != text.casefold())


def _bearers(play: Play, targets: Targets, text: str) -> TimedCondition:
    foes = sites.numbered(play.state, targets.foes)
    up = tuple(foe.number for foe in foes if foe.state == "up") or targets.foes
    members = tuple(play.active(name).id for name in targets.members)
    return TimedCondition(ends=0, text=text, site=sites.key_here(play.state), foes=up, members=members)


def _change(play: Play, bearers: TimedCondition, changed: Callable[[Conditions], Conditions]) -> str:
    """Gives the names of those for whom it made a difference."""
    state = play.state
    site = sites.site_at(state, bearers.site)
    found = (state.foes.get(sites.foe_key(bearers.site, number)) for number in bearers.foes)
    foes = [replace(foe, conditions=new) for foe in found if foe and (new := changed(foe.conditions)) != foe.conditions]
    sites.put_foes(play, foes, bearers.site)
    names = [sites.called(site, foes)] if foes else []
    for member in filter(None, map(state.party.with_id, bearers.members)):
        if (condition := ", ".join(changed(of_member(member)))) != member.condition:
            play.put_member(replace(member, condition=condition))
            names.append(member.name)
    return ", ".join(names)


def _stop_timing(play: Play, bearers: TimedCondition) -> None:
    kept = []
    for timed in play.state.timed_conditions:
        if not _without((timed.text,), bearers.text):
            foes = set(bearers.foes) if timed.site == bearers.site else set()
            timed = replace(
                timed,
                foes=tuple(number for number in timed.foes if number not in foes),
                members=tuple(id for id in timed.members if id not in bearers.members),
            )
        if timed.foes or timed.members:
            kept.append(timed)
    if tuple(kept) != play.state.timed_conditions:
        play.set(timed_conditions=tuple(kept))


def give(play: Play, targets: Targets, condition: tuple[str, Duration | None]) -> None:
    text, time = condition
    bearers = _bearers(play, targets, text)
    _stop_timing(play, bearers)
    _change(play, bearers, lambda conditions: _without(conditions, text))
    who = _change(play, bearers, lambda conditions: (*conditions, text))
    if seconds := play.seconds(time, label=text):
        timed = (*play.state.timed_conditions, replace(bearers, ends=_own_time(play.state, bearers) + seconds))
        limits.at_most(limits.TIMERS, len(timed), "conditions with a time")
        play.set(timed_conditions=tuple(sorted(timed, key=lambda each: each.ends)))
    play.log(FoesChanged(who=who, how=f"{text} for {spoken(seconds)}" if seconds else text))
    fights.something_happened(play)


def lift(play: Play, targets: Targets, text: str = "") -> None:
    bearers = _bearers(play, targets, text)
    who = _change(play, bearers, lambda conditions: _without(conditions, text))
    if not who:
        raise Refusal(f"None of those is {quoted(text)}." if text else "None of those has a condition.")
    _stop_timing(play, bearers)
    play.log(ConditionEnded(who=who, text=text or "under any condition"))


def _own_time(state: State, timed: TimedCondition) -> int:
    """In a split party, the bearers' time is the clock's less what their group has in hand."""
    for group in state.groups:
        if timed.members:
            is_theirs = any(member.id in timed.members for member in state.party.in_group(group.number))
        else:
            site = sites.room_key(state.delve.dungeon or "", group.room)
            is_theirs = timed.site == site and group.room != state.delve.room
        if is_theirs:
            return state.clock.elapsed - group.behind
    return state.clock.elapsed - state.clock.behind


def due(state: State) -> int | None:
    """Those of a group that is behind do not run. One that ran out while its group waited to be joined ends at once."""
    now = state.clock.elapsed
    return next((max(1, each.ends - now) for each in state.timed_conditions if _own_time(state, each) == now), None)


def end(play: Play, step: Step) -> None:
    state = play.state
    over = [each for each in state.timed_conditions if each.ends <= _own_time(state, each)]
    if over:
        play.set(timed_conditions=tuple(each for each in state.timed_conditions if each.ends > _own_time(state, each)))
    for each in over:
        _end(play, each)


def _end(play: Play, timed: TimedCondition) -> None:
    if who := _change(play, timed, lambda conditions: _without(conditions, timed.text)):
        play.log(ConditionEnded(who=who, text=timed.text))
