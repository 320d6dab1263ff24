"""A party that is split into groups, in one dungeon and on one clock.

Play is always with one group, whose place and business are in `delve`, `clock` and `encounter` as a whole party's are.
The others wait in `state.groups`, and fall behind as the clock moves.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.party.events import Split
from crawltracker.session.play import Play
from crawltracker.session.records.dungeon import Delve
from crawltracker.session.records.encounters import Encounter
from crawltracker.session.records.party import Group, Member, Party
from crawltracker.session.records.time import Clock
from crawltracker.session.state import State


def present_group(state: State) -> Group:
    """Describe the group whose turn it is in the same way as those that wait."""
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
    """Give all the groups, oldest first. A party that is together is one group."""
    return sorted((present_group(state), *state.groups), key=lambda group: group.number)


def room_of(state: State, group: int) -> str | None:
    return next((other.room for other in state.groups if other.number == group), state.delve.room)


def take_up(play: Play, group: Group, waiting: list[Group]) -> None:
    """Make it this group's turn, and have the others wait. A party that is whole again is no longer behind."""
    play.set(groups=tuple(other for other in waiting if other.number != group.number), encounter=group.encounter)
    play.update(Party, group=group.number)
    play.update(Delve, room=group.room, previous=group.previous, stealth=group.stealth, difficult=group.difficult)
    play.update(
        Clock, behind=group.behind if play.state.groups else 0, unfinished=group.unfinished, rounds=group.rounds
    )


def put_in(play: Play, moving: list[Member], group: int) -> None:
    ids = {member.id for member in moving}
    members = (replace(each, group=group) if each.id in ids else each for each in play.state.party.members)
    play.update(Party, members=tuple(members))


def split(play: Play, who: list[str]) -> None:
    """Split members off as a new group in the same room. A fight or a search stays with the old group."""
    if play.state.delve.dungeon is None:
        raise Refusal("The party can split only in a dungeon; outside, mark those who leave as away.")
    who = list(dict.fromkeys(who))
    leaving = [play.present(name) for name in who]
    if len(leaving) == len(play.state.party.present):
        raise Refusal("That is the whole group; someone must stay behind for the rest to split off.")
    groups, left = every_group(play.state), present_group(play.state)
    new = replace(left, number=groups[-1].number + 1, unfinished=(), rounds=None, encounter=Encounter())
    play.log(Split(who=tuple(who)))
    put_in(play, leaving, new.number)
    take_up(play, new, groups)


def _switch(play: Play, number: int) -> None:
    groups = every_group(play.state)
    take_up(play, next(group for group in groups if group.number == number), groups)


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
    """Turn play to a member's group, or else to the next group."""
    if not play.state.groups:
        raise Refusal("The party is together; split it first.")
    numbers = [group.number for group in every_group(play.state)]
    later = [number for number in numbers if number > play.state.party.group]
    _switch(play, play.active(who).group if who else (later or numbers)[0])


def fall_behind(play: Play, seconds: int) -> None:
    """Note that the clock has moved on without the waiting groups."""
    if play.state.groups:
        play.set(groups=tuple(replace(group, behind=group.behind + seconds) for group in play.state.groups))
