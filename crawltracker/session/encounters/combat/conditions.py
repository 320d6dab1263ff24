"""Conditions on foes and members. One that is given a time ends by itself, and does not stop the clock."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from math import ceil

from crawltracker.rules import limits
from crawltracker.rules.durations import MINUTE, Duration, spoken
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.text import plural
from crawltracker.session.encounters import initiative, sites
from crawltracker.session.encounters.combat import fights
from crawltracker.session.encounters.events import ConditionEnded, FoesChanged
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import DYING, SAVE_DUE, STABLE, Targets, TimedCondition
from crawltracker.session.records.party import Member
from crawltracker.session.state import State

Conditions = tuple[str, ...]

_MOST_ROUNDS_COUNTED = 20


def _parted(text: str) -> Conditions:
    """Commas part conditions, except inside brackets or a number: "prone, held (web, DC 12)" is two."""
    parts = re.findall(r"(?:\([^()]*\)|(?<=\d),(?=\d)|[^,])+", text)
    return tuple(dict.fromkeys(filter(None, map(str.strip, parts))))


def of_member(member: Member) -> Conditions:
    return _parted(member.condition)


def _without(conditions: Conditions, text: str) -> Conditions:
    """Leave out the conditions that the text names. An empty text leaves out all of them."""
    named = _parted(text.casefold())
    return tuple(each for each in conditions if text and each.casefold() not in named)


def _bearers(play: Play, targets: Targets, text: str) -> TimedCondition:
    """The targets, as a record with no end yet. Foes that are down are passed over, unless all of them are."""
    foes = sites.numbered(play.state, targets.foes)
    up = tuple(foe.number for foe in foes if foe.state == "up") or targets.foes
    members = tuple(play.active(name).id for name in targets.members)
    return TimedCondition(ends=0, text=text, site=sites.key_here(play.state), foes=up, members=members)


def _change(play: Play, bearers: TimedCondition, changed: Callable[[Conditions], Conditions]) -> str:
    """Apply `changed` to each bearer's conditions, and return the names of those whose conditions changed."""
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
    """Take these bearers off any time that is running for these conditions."""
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


def _start_timing(play: Play, new: list[TimedCondition]) -> None:
    timed = (*play.state.timed_conditions, *new)
    limits.at_most(limits.TIMERS, len(timed), "conditions with a time")
    play.set(timed_conditions=tuple(sorted(timed, key=lambda each: each.ends)))


def add(play: Play, targets: Targets, text: str, seconds: int = 0) -> str:
    """Give conditions without a word in the log, and return the names of their bearers."""
    given, bearers = _parted(text), _bearers(play, targets, text)
    remove(play, targets, text)
    who = _change(play, bearers, lambda conditions: (*conditions, *given))
    if seconds:
        ends, turn = _own_time(play.state, bearers) + seconds, initiative.acting(play.state)
        _start_timing(play, [replace(bearers, text=each, ends=ends, given_on=turn) for each in given])
    if STABLE in _parted(text.casefold()):
        remove(play, targets, f"{DYING}, {SAVE_DUE}")
        for name in targets.members:
            play.put_member(replace(play.active(name), dying=None))
    return who


def remove(play: Play, targets: Targets, text: str) -> str:
    """End conditions without a word in the log, and return the names of those who had any of them."""
    bearers = _bearers(play, targets, text)
    _stop_timing(play, bearers)
    return _change(play, bearers, lambda conditions: _without(conditions, text))


def _length_words(state: State, seconds: int) -> str:
    rounds, odd_seconds = divmod(seconds, state.rules.times.round)
    return plural(rounds, "round") if seconds % MINUTE and not odd_seconds else spoken(seconds)


def give(play: Play, targets: Targets, condition: tuple[str, Duration | None]) -> None:
    text, time = condition
    if not _parted(text):
        raise Refusal(f"{quoted(text)} names no condition; write it like asleep 2 rounds.")
    seconds = play.seconds(time, label=text)
    who = add(play, targets, text, seconds)
    play.log(FoesChanged(who=who, how=f"{text} for {_length_words(play.state, seconds)}" if seconds else text))
    fights.something_happened(play)


def lift(play: Play, targets: Targets, text: str = "") -> None:
    who = remove(play, targets, text)
    if not who:
        raise Refusal(f"None of those is {quoted(text)}." if text else "None of those has a condition.")
    play.log(ConditionEnded(who=who, text=text or "under any condition"))


def carry_over(play: Play, before: State, numbers: dict[int, int]) -> None:
    """Foes have come here from where play was `before`. `numbers` maps their old numbers to their new ones."""
    carried = []
    for timed in before.timed_conditions:
        foes = tuple(numbers[number] for number in timed.foes if number in numbers)
        if foes and timed.site == sites.key_here(before):
            moved = replace(timed, site=sites.key_here(play.state), foes=foes, members=())
            left = timed.ends - _own_time(before, timed)
            carried.append(replace(moved, ends=_own_time(play.state, moved) + left))
    if carried:
        _start_timing(play, carried)


def _own_time(state: State, timed: TimedCondition) -> int:
    """The elapsed seconds that the bearers have lived through: fewer than the clock's, if their group is behind."""
    for group in state.groups:
        if timed.members:
            is_theirs = any(member.id in timed.members for member in state.party.in_group(group.number))
        else:
            site = sites.room_key(state.delve.dungeon or "", group.room)
            is_theirs = timed.site == site and group.room != state.delve.room
        if is_theirs:
            return state.group_time(group.number)
    return state.group_time()


def _ends(state: State, timed: TimedCondition) -> int:
    """When it ends, unless the turn on which it was given comes round before then."""
    order, acting = state.encounter.order, initiative.acting(state)
    if not timed.given_on or not acting:
        return timed.ends
    places = [(turn.member, turn.kind) for turn in order]
    is_to_come = (timed.given_on.member, timed.given_on.kind) in places[order.index(acting) + 1 :]
    return timed.ends + state.rules.times.round if is_to_come else timed.ends


def rounds_left(state: State, timed: TimedCondition) -> int:
    return max(1, ceil((timed.ends - _own_time(state, timed)) / state.rules.times.round))


def _running(state: State, text: str, member: int | None, foe: int | None) -> TimedCondition | None:
    site = sites.key_here(state)
    running = (each for each in state.timed_conditions if each.text.casefold() == text.casefold())
    return next((each for each in running if member in each.members or (each.site == site and foe in each.foes)), None)


def rounds_to_live(state: State, member: Member) -> int | None:
    timed = _running(state, DYING, member.id, None)
    return rounds_left(state, timed) if timed else None


def dies_as_the_round_ends(state: State, member: Member) -> bool:
    timed = _running(state, DYING, member.id, None)
    return bool(timed and _ends(state, timed) <= _own_time(state, timed) + state.rules.times.round)


def with_time_left(state: State, text: str, member: int | None = None, foe: int | None = None) -> str:
    """A member's or a foe's condition as it is shown: "asleep 2 rounds"."""
    timed = _running(state, text, member, foe)
    if not timed:
        return text
    rounds = rounds_left(state, timed)
    minutes = ceil(rounds * state.rules.times.round / MINUTE)
    return f"{text} {plural(rounds, 'round') if rounds <= _MOST_ROUNDS_COUNTED else spoken(minutes * MINUTE)}"


def due(state: State) -> int | None:
    """Seconds until the next condition ends, and at least 1 if one is overdue.

    The conditions of a group that is behind the clock are left out, since they run only as that group catches up.
    """
    now = state.clock.elapsed
    running = (each for each in state.timed_conditions if _own_time(state, each) == now)
    return min((max(1, _ends(state, each) - now) for each in running), default=None)


def end_those_over(play: Play) -> Iterator[tuple[TimedCondition, str]]:
    """End the conditions whose time is up, and yield each with the names of those who bore it."""
    state = play.state
    over = [each for each in state.timed_conditions if _ends(state, each) <= _own_time(state, each)]
    if over:
        play.set(timed_conditions=tuple(each for each in state.timed_conditions if each not in over))
    for each in over:
        if who := _change(play, each, partial(_without, text=each.text)):
            yield each, who
