"""Groups that come together, and members who leave. Both can end or change a fight, and move lights."""

from collections.abc import Iterator
from contextlib import contextmanager

from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.encounters import initiative, meeting
from crawltracker.session.lights import lights
from crawltracker.session.party.events import PresenceChanged, Rejoined, Removed
from crawltracker.session.party.groups import attending, every_group, present_group, put_in, take_up
from crawltracker.session.play import Play
from crawltracker.session.records.dungeon import Delve
from crawltracker.session.records.encounters import Encounter
from crawltracker.session.records.party import Group, Member, Party, Presence, only
from crawltracker.session.records.time import Clock
from crawltracker.session.steps import Dropped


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
    put_in(play, [member for member in state.party.members if member.group in numbers], merged.number)
    take_up(play, merged, [group for group in state.groups if group.number not in numbers])
    names = tuple(member.name for member in play.state.party.present)
    play.log(Rejoined(who=names if play.state.groups else ()))
    for group in others:
        if group.unfinished:
            play.log(Dropped(action=group.unfinished[-1].action))
    initiative.take_in_newcomers(play)


def join_those_here(play: Play) -> None:
    """Merge the present group with any others in its room, and join their fight if they are in one."""
    if others := [group for group in play.state.groups if group.room == play.state.delve.room]:
        _merge(play, others)
        if play.state.fighting:
            play.interrupted = True


def _break_off(play: Play, number: int) -> None:
    """A group parts from its foes at once. Ending its fight asks for time, which no other group must pay."""
    steps, keep = list(play.steps), play.keeps_unfinished
    with attending(play, number):
        meeting.on_leaving(play)
    play.steps, play.keeps_unfinished = steps, keep


def gather(play: Play) -> None:
    """Bring everyone to the present group, at no cost."""
    if not play.state.groups:
        return
    room = play.state.delve.room
    for group in play.state.groups:
        if group.room != room:
            _break_off(play, group.number)
            with attending(play, group.number):
                play.update(Delve, room=room)
                play.update(Clock, rounds=None)
    _merge(play, list(play.state.groups))


@contextmanager
def _losing(play: Play, member: Member) -> Iterator[None]:
    """Surrounds a member's death or going. A group that it empties is gone, and play turns from it to the oldest."""
    if not play.state.groups or member.presence != "here":
        yield
        return
    was_the_last = len(play.state.party.in_group(member.group)) == 1
    with attending(play, member.group):
        yield
    if was_the_last:
        _break_off(play, member.group)
        left = [group for group in every_group(play.state) if group.number != member.group]
        take_up(play, next((group for group in left if group.number == play.state.party.group), left[0]), left)


def regroup(play: Play) -> None:
    """Bring a split party together at once."""
    if not play.state.groups:
        raise Refusal("The party is together already.")
    gather(play)


def set_presence(play: Play, who: str, presence: Presence) -> None:
    """Mark a member as here, away or dead. One who comes back joins the group whose turn it is."""
    party = play.state.party
    member = party.named(who)
    if member.presence == presence:
        raise Refusal(f"{who} is {presence} already.")
    if party.default and party.in_default_order and not play.state.groups:
        play.update(Party, order=party.default)
    with _losing(play, member):
        play.log(PresenceChanged(who=who, presence=presence))
        lights.leave_behind(play, member)
        play.put_member(replace(member, presence=presence, group=play.state.party.group))


def remove_member(play: Play, who: str) -> None:
    """Remove a member for good. In a dungeon, their lights stay in the room."""
    gone = play.state.party.named(who)
    with _losing(play, gone):
        play.log(Removed(who=who))
        lights.leave_behind(play, gone)
        party = play.state.party
        members = tuple(member for member in party.members if member is not gone)
        ids = {member.id for member in members}
        default = party.default and only(party.default, ids)
        play.update(Party, members=members, order=only(party.order, ids), default=default)
        play.set(lights=tuple(light for light in play.state.lights if light.holder != gone.id))
