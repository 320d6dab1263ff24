"""What is saved about the party, its members and its groups."""

from collections.abc import Container
from typing import Literal

from msgspec import field

from crawltracker.rules.dungeon.movement import USUAL_SPEED
from crawltracker.rules.record import Record
from crawltracker.rules.text import all_of
from crawltracker.rules.wilderness.travel import Size
from crawltracker.session.records.encounters import Encounter
from crawltracker.session.records.time import PendingStep

Presence = Literal["here", "away", "dead"]
Role = Literal["character", "hireling", "mount"]
Ranks = tuple[tuple[int, ...], ...]  # Of members' ids, from the front.
NamedRanks = tuple[tuple[str, ...], ...]

# Revolver's stats are rolled under; the others are bonuses to a d20.
STATS = ("brawn", "agility", "mind", "grit")
BONUSES = ("perception", "investigation", "survival", "stealth", "constitution", "wisdom", "initiative")
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SCORES = tuple(dict.fromkeys((*BONUSES, *ABILITIES, *STATS)))


class Dying(Record):
    """A dying member's death saves so far."""

    successes: int = 0
    failures: int = 0


class Member(Record):
    """A character, a hireling or a mount."""

    id: int  # Never used twice.
    name: str
    number: int  # The digit that picks this member on the screen.
    role: Role = "character"
    presence: Presence = "here"
    group: int = 1
    size: Size = "medium"
    speed: int = USUAL_SPEED
    usual: int = USUAL_SPEED
    scores: dict[str, int] = field(default_factory=dict)
    exhaustion: int = 0
    condition: str = ""
    acted: int = 0  # Higher is later.
    deed: str = ""
    foraged: int = 0  # The day.
    hp: int | None = None
    max_hp: int | None = None
    xp: int = 0
    next: int | None = None  # The experience that brings the next level.
    ac: int | None = None  # As it was given: ascending, descending or Armor, by the rules in force.
    level: int | None = None
    search: int | None = None  # The highest face of the die that finds something.
    loyalty: int | None = None
    darkvision: bool = False
    temp_hp: int = 0
    strength_lost: int = 0  # In games where damage past 0 hit points comes off STR.
    dying: Dying | None = None
    loyalty_due: bool = False  # A hireling who has come out of a dungeon, and has yet to be checked.

    @property
    def strength(self) -> int | None:
        """Their strength as it stands after any damage to it, if the GM has given one."""
        return self.scores["strength"] - self.strength_lost if "strength" in self.scores else None

    def score(self, name: str) -> int:
        return self.scores.get(name, 10 if name in STATS else 0)


class Party(Record):
    """The members and their marching order. The orders hold the absent and every group too, so all keep a place."""

    members: tuple[Member, ...] = ()
    order: Ranks = ()
    default: Ranks | None = None
    taking_turns: bool = False
    last_id: int = 0
    group: int = 1  # Whose turn it is. A lower number is an older group.

    @property
    def everyone(self) -> list[Member]:
        """Those who are neither away nor dead, in every group."""
        return [member for member in self.members if member.presence == "here"]

    def in_group(self, group: int) -> list[Member]:
        return [member for member in self.members if member.presence == "here" and member.group == group]

    @property
    def present(self) -> list[Member]:
        """The group whose turn it is, which is everyone unless the party is split."""
        return self.in_group(self.group)

    @property
    def adventurers(self) -> list[Member]:
        return [member for member in self.present if member.role != "mount"]

    def marching(self, group: int | None = None) -> NamedRanks:
        """Give the names in each rank of a group, by default the one whose turn it is."""
        names = {member.id: member.name for member in self.in_group(group or self.group)}
        return tuple(tuple(names[id] for id in rank) for rank in only(self.order, names))

    def in_order(self) -> list[Member]:
        """The group whose turn it is, from the front of the marching order to the back."""
        return [self.named(name) for rank in self.marching() for name in rank]

    def label(self, group: int) -> str:
        """What a group is called: "Bo and Cy", or "Ada and 4 others". One that has just been emptied has no name."""
        names = [member.name for member in self.in_group(group)]
        if not names:
            return ""
        return all_of(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} others"

    @property
    def in_default_order(self) -> bool:
        here = {member.id for member in self.present}
        return self.default is not None and only(self.default, here) == only(self.order, here)

    def named(self, name: str) -> Member:
        return next(member for member in self.members if member.name == name)

    def with_id(self, id: int | None) -> Member | None:
        return next((member for member in self.members if member.id == id), None)

    def name_of(self, id: int | None) -> str | None:
        member = self.with_id(id)
        return member.name if member else None


class Group(Record):
    """Where a group of a split party stands and what it is in the middle of."""

    number: int
    room: str | None = None
    previous: str | None = None
    behind: int = 0  # Seconds.
    unfinished: tuple[PendingStep, ...] = ()
    rounds: int | None = None
    encounter: Encounter = Encounter()
    stealth: bool = False
    difficult: bool = False


def only(ranks: Ranks, ids: Container[int]) -> Ranks:
    """Give the ranks with only these members in them."""
    kept = (tuple(id for id in rank if id in ids) for rank in ranks)
    return tuple(rank for rank in kept if rank)
