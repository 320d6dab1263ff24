"""Levels of exhaustion. At the deadly level the GM is warned, and only the GM says that someone is dead."""

from crawltracker.rules.dice import Roll
from crawltracker.rules.record import replace
from crawltracker.session.events import Event
from crawltracker.session.party.events import DeadlyExhaustion, Exhausted
from crawltracker.session.play import Play, somebody
from crawltracker.session.records.party import Member, Party
from crawltracker.session.state import State


def speed(state: State, member: Member) -> int:
    """Their speed as it stands."""
    return max(0, member.speed - member.exhaustion * state.rules.rest.exhaustion_slows)


def penalty(state: State, member: Member) -> int:
    """What comes off each d20 that is rolled for them."""
    return member.exhaustion * state.rules.rest.exhaustion_penalty


def change(play: Play, members: list[Member], levels: int, cause: Event) -> None:
    """Change these members' exhaustion, log `cause`, and warn of any who reach the deadly level."""
    ids, deadly = {member.id for member in members}, play.state.rules.rest.deadly_exhaustion
    changed = tuple(
        replace(member, exhaustion=max(0, member.exhaustion + levels)) if member.id in ids else member
        for member in play.state.party.members
    )
    play.update(Party, members=changed)
    play.log(cause)
    dying = tuple(member.name for member in changed if member.id in ids and member.exhaustion >= deadly)
    if deadly and dying and levels > 0:
        play.log(DeadlyExhaustion(who=dying, levels=deadly))


def gain(play: Play, members: list[Member], levels: int, hustle: bool = False) -> None:
    who = tuple(member.name for member in members)
    change(play, members, levels, Exhausted(who=who, levels=levels, hustle=hustle))


def recover(play: Play, members: list[Member]) -> None:
    """Remove the exhaustion that a long rest removes."""
    relief = play.state.rules.rest.long_removes_exhaustion
    weary = [member for member in members if member.exhaustion]
    if relief and weary:
        gain(play, weary, -relief)


def exhaust(play: Play, levels: Roll, who: list[str] | None = None) -> None:
    """Add or remove levels of exhaustion. One roll serves everyone named."""
    members = somebody([play.active(name) for name in who] if who else play.state.party.present)
    gain(play, members, play.throw(levels, "Levels of exhaustion")[0])
