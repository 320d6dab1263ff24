"""A party that is split into groups, in one dungeon and on one clock.

Play is always with one group, whose place and business are in `delve`, `clock` and `encounter` as a whole party's are.
The others wait in `state.groups`, and fall behind as the clock moves.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon.records import Delve
from crawltracker.session.encounters.combat import initiative
from crawltracker.session.encounters.records import Encounter
from crawltracker.session.party.events import Rejoined, Split, WaitsToLeave
from crawltracker.session.party.records import Group, Member, Party
from crawltracker.session.play import Play
from crawltracker.session.state import State
from crawltracker.session.steps import Dropped
from crawltracker.session.time.records import Clock

# What happens to the foes in a room when the present group leaves it.
OnLeaving = Callable[[Play], None]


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
        stealth=delve.stealth,
        difficult=delve.difficult,
    )


def every_group(state: State) -> list[Group]:
    """Oldest first. A party that is together is one group."""
    return sorted((present_group(state), *state.groups), key=lambda group: group.number)


def room_of(state: State, group: int) -> str | None:
    return next((other.room for other in state.groups if other.number == group), state.delve.room)


def _take_up(play: Play, group: Group, waiting: list[Group]) -> None:
    """Make this the present group. A party that is whole again has no time in hand."""
    play.set(groups=tuple(other for other in waiting if other.number != group.number), encounter=group.encounter)
    play.update(Party, group=group.number)
    play.update(Delve, room=group.room, previous=group.previous, stealth=group.stealth, difficult=group.difficult)
    play.update(
        Clock, behind=group.behind if play.state.groups else 0, unfinished=group.unfinished, rounds=group.rounds
    )


def _put_in(play: Play, moving: list[Member], group: int) -> None:
    ids = {member.id for member in moving}
    members = (replace(each, group=group) if each.id in ids else each for each in play.state.party.members)
    play.update(Party, members=tuple(members))


def split(play: Play, who: list[str]) -> None:
    """The new group stands where the old one does, and is as far behind. A fight or a search stays with the old."""
    if play.state.delve.dungeon is None:
        raise Refusal("The party can split only in a dungeon; outside, mark those who leave as away.")
    who = list(dict.fromkeys(who))
    leaving = [play.present(name) for name in who]
    if len(leaving) == len(play.state.party.present):
        raise Refusal("That is the whole group; someone must stay behind for the rest to split off.")
    groups, left = every_group(play.state), present_group(play.state)
    new = replace(left, number=groups[-1].number + 1, unfinished=(), rounds=None, encounter=Encounter())
    play.log(Split(who=tuple(who)))
    _put_in(play, leaving, new.number)
    _take_up(play, new, groups)


def _switch(play: Play, number: int) -> None:
    groups = every_group(play.state)
    _take_up(play, next(group for group in groups if group.number == number), groups)


@contextmanager
def attending(play: Play, number: int) -> Iterator[None]:
    """Turn to a group for a moment, so that what happens is logged in its room."""
    present = play.state.party.group
    if number == present:
        yield
        return
    _switch(play, number)
    yield
    _switch(play, present)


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


def _merge(play: Play, others: list[Group]) -> None:
    """The groups in this room become one, as old as the oldest. Whoever was further behind has waited."""
    state, present = play.state, present_group(play.state)
    numbers = {group.number for group in (present, *others)}
    busiest = max(present, *others, key=lambda group: (group.rounds is not None, group.encounter != Encounter()))
    merged = replace(
        present,
        number=min(numbers),
        behind=min(group.behind for group in (present, *others)),
        rounds=busiest.rounds,
        encounter=busiest.encounter,
        stealth=all(group.stealth for group in (present, *others)),
    )
    _put_in(play, [member for member in state.party.members if member.group in numbers], merged.number)
    _take_up(play, merged, [group for group in state.groups if group.number not in numbers])
    play.log(Rejoined(who=_names(play.state) if play.state.groups else ()))
    for group in others:
        if group.unfinished:
            play.log(Dropped(action=group.unfinished[-1].action))
    initiative.take_in_newcomers(play)


def _names(state: State) -> tuple[str, ...]:
    return tuple(member.name for member in state.party.present)


def join_those_here(play: Play) -> None:
    """A group that has come to where others stand joins them, and their fight if they are in one."""
    if others := [group for group in play.state.groups if group.room == play.state.delve.room]:
        _merge(play, others)
        if play.state.clock.rounds is not None:
            play.interrupted = True


def _break_off(play: Play, number: int, on_leaving: OnLeaving) -> None:
    """A group parts from its foes at once. Ending its fight asks for time, which no other group must pay."""
    steps, keep = list(play.steps), play.keeps_unfinished
    with attending(play, number):
        on_leaving(play)
    play.steps, play.keeps_unfinished = steps, keep


def gather(play: Play, on_leaving: OnLeaving) -> None:
    """Bring everyone to the present group, at no cost."""
    if not play.state.groups:
        return
    room = play.state.delve.room
    for group in play.state.groups:
        if group.room != room:
            _break_off(play, group.number, on_leaving)
            with attending(play, group.number):
                play.update(Delve, room=room)
                play.update(Clock, rounds=None)
    _merge(play, list(play.state.groups))


def wait_at_the_way_out(play: Play) -> None:
    """The party leaves a dungeon together, so a group that walks out before the others waits for them."""
    play.log(WaitsToLeave(who=_names(play.state)))


@contextmanager
def losing(play: Play, member: Member, on_leaving: OnLeaving) -> Iterator[None]:
    """Surrounds a member's death or going. A group that it empties is gone, and play turns from it to the oldest."""
    if not play.state.groups or member.presence != "here":
        yield
        return
    was_the_last = len(play.state.party.in_group(member.group)) == 1
    with attending(play, member.group):
        yield
    if was_the_last:
        _break_off(play, member.group, on_leaving)
        left = [group for group in every_group(play.state) if group.number != member.group]
        _take_up(play, next((group for group in left if group.number == play.state.party.group), left[0]), left)
