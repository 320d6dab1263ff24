"""A party that is split into groups, in one dungeon and on one clock.

Play is always with one group, whose place and business are in `delve`, `clock` and `encounter` as a whole party's are.
The others wait in `state.groups`, and fall behind as the clock moves.
"""

from collections.abc import Callable
from dataclasses import replace

from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon.records import Delve
from crawltracker.session.encounters.records import Encounter
from crawltracker.session.party.events import Rejoined, Split
from crawltracker.session.party.records import Group, Member, Party
from crawltracker.session.play import Play
from crawltracker.session.state import State
from crawltracker.session.steps import Dropped
from crawltracker.session.time.records import Clock


def present_group(state: State) -> Group:
    clock, delve = state.clock, state.delve
    return Group(
        number=state.party.group,
        room=delve.room,
        previous=delve.previous,
        behind=clock.behind,
        unfinished=clock.unfinished,
        rounds=clock.rounds,
        encounter=state.encounter,
    )


def every_group(state: State) -> list[Group]:
    """Oldest first. A party that is together is one group."""
    return sorted((present_group(state), *state.groups), key=lambda group: group.number)


def room_of(state: State, group: int) -> str | None:
    return next((other.room for other in state.groups if other.number == group), state.delve.room)


def _take_up(play: Play, group: Group, waiting: list[Group]) -> None:
    play.set(groups=tuple(other for other in waiting if other.number != group.number), encounter=group.encounter)
    play.update(Party, group=group.number)
    play.update(Delve, room=group.room, previous=group.previous)
    play.update(
        Clock, behind=group.behind if play.state.groups else 0, unfinished=group.unfinished, rounds=group.rounds
    )


def _put_in(play: Play, moving: list[Member], group: int) -> None:
    ids = {member.id for member in moving}
    members = (replace(each, group=group) if each.id in ids else each for each in play.state.party.members)
    play.update(Party, members=tuple(members))


def split(play: Play, who: list[str]) -> None:
    """The new group stands where the old one does, and is as far behind."""
    if play.state.delve.dungeon is None:
        raise Refusal("The party can split only in a dungeon; outside, mark those who leave as away.")
    leaving = [play.present(name) for name in who]
    if len(leaving) == len(play.state.party.present):
        raise Refusal("That is the whole group; someone must stay behind for the rest to split off.")
    groups, left = every_group(play.state), present_group(play.state)
    new = Group(number=groups[-1].number + 1, room=left.room, previous=left.previous, behind=left.behind)
    _put_in(play, leaving, new.number)
    _take_up(play, new, groups)
    play.log(Split(who=tuple(who)))


def _switch(play: Play, number: int) -> None:
    groups = every_group(play.state)
    _take_up(play, next(group for group in groups if group.number == number), groups)


def turn_to(play: Play, who: str | None = None) -> None:
    """To a member's group, or else to the next."""
    if not play.state.groups:
        raise Refusal("The party is together; split it first.")
    numbers = [group.number for group in every_group(play.state)]
    later = [number for number in numbers if number > play.state.party.group]
    _switch(play, play.active(who).group if who else (later or numbers)[0])


def fall_behind(play: Play, seconds: int) -> None:
    if play.state.groups:
        play.set(groups=tuple(replace(group, behind=group.behind + seconds) for group in play.state.groups))


def _merge(play: Play, others: list[Group], at_their_place: bool) -> None:
    """The present group and these become one, as old as the oldest. Whoever was further behind has waited."""
    state, numbers = play.state, {group.number for group in others} | {play.state.party.group}
    merged = replace(
        present_group(state),
        number=min(numbers),
        behind=min(state.clock.behind, *(group.behind for group in others)),
    )
    fighting = next((group for group in others if group.rounds is not None or group.encounter != Encounter()), None)
    if at_their_place and fighting and merged.rounds is None:
        merged = replace(merged, rounds=fighting.rounds, encounter=fighting.encounter)
    _put_in(play, [member for member in state.party.members if member.group in numbers], merged.number)
    _take_up(play, merged, [group for group in state.groups if group.number not in numbers])
    together = tuple(member.name for member in play.state.party.present)
    play.log(Rejoined(who=together if play.state.groups else ()))
    for group in others:
        if group.unfinished:
            play.log(Dropped(action=group.unfinished[-1].action))


def join_those_here(play: Play) -> None:
    """A group that has come to where others stand joins them, and their fight if they are in one."""
    if others := [group for group in play.state.groups if group.room == play.state.delve.room]:
        _merge(play, others, at_their_place=True)
        if play.state.clock.rounds is not None:
            play.interrupted = True


def gather(play: Play, on_leaving: Callable[[Play], None]) -> None:
    """Bring everyone to the present group, at no cost. `on_leaving` is done for each group that leaves its room."""
    join_those_here(play)
    present = play.state.party.group
    for group in play.state.groups:
        _switch(play, group.number)
        on_leaving(play)
    if play.state.groups:
        _switch(play, present)
        _merge(play, list(play.state.groups), at_their_place=False)


def drop_the_empty(play: Play) -> None:
    """A group with nobody left is gone. If it was the present one, play turns to the oldest."""
    state = play.state
    groups = every_group(state)
    alive = [group for group in groups if state.party.in_group(group.number)]
    if state.groups and len(alive) < len(groups):
        _take_up(play, next((group for group in alive if group.number == state.party.group), alive[0]), alive)
