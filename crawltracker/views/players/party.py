"""What players may see of their own party. Conditions that the GM typed may be secrets, so only the rules' are told."""

from typing import Literal, NamedTuple

from crawltracker.rules.text import plural
from crawltracker.session.encounters.combat import conditions
from crawltracker.session.party import exhaustion
from crawltracker.session.records.encounters import CRITICAL, DYING, STABLE
from crawltracker.session.records.party import Member
from crawltracker.session.state import State

_MOST_ROUNDS_COUNTED = 20


class Plight(NamedTuple):
    """How badly off a member is, beyond their hit points."""

    state: Literal["", "down", "stable", "critical", "dying"]
    rounds: int | None  # Left to live.
    strength: int | None  # Only once damage has come off it.

    def words(self) -> str:
        state = f"dies in {plural(self.rounds, 'round')}" if self.rounds else self.state
        return ", ".join(filter(None, (state, "" if self.strength is None else f"STR {self.strength}")))


def seen_member(state: State, member: Member) -> Member:
    """Copy what the players know of a member."""
    return Member(
        id=member.id,
        name=member.name,
        number=member.number,
        role=member.role,
        presence=member.presence,
        speed=exhaustion.speed(state, member),
        exhaustion=member.exhaustion,
        hp=member.hp,
        max_hp=member.max_hp,
        temp_hp=member.temp_hp,
        dying=None if STABLE in conditions.of_member(member) else member.dying,
        xp=member.xp,
        next=member.next,
    )


def plight(state: State, member: Member) -> Plight:
    """Work out a member's plight. One who still has hit points is shown none, since a poison may be the GM's secret."""
    has = {condition.casefold() for condition in conditions.of_member(member)}
    strength = member.strength if member.strength_lost else None
    if member.hp is None or member.hp > 0:
        return Plight("", None, strength)
    if STABLE in has:
        return Plight("stable", None, strength)
    if member.dying or DYING in has:
        rounds = conditions.rounds_to_live(state, member)
        return Plight("dying", rounds if rounds and rounds <= _MOST_ROUNDS_COUNTED else None, strength)
    if state.rules.wounds.at_zero == "strength":  # There, one fights on at 0 hit points until a save fails.
        return Plight("critical" if CRITICAL in has else "", None, strength)
    return Plight("down", None, strength)
