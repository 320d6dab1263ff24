"""What is saved about foes and fights."""

from typing import Literal, NamedTuple

from crawltracker.rules.dice import Roll
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.monsters.records import BookName, Monster
from crawltracker.rules.record import Record, replace

Side = Literal["party", "foes"]
FoeState = Literal["up", "dead", "defeated"]

# The conditions that the rules themselves give and read.
DYING = "dying"
STABLE = "stable"
CRITICAL = "critical damage"
SAVE_DUE = "save due"


class Foe(Record):
    """One foe. Each is saved separately, so that one hit among 500 foes writes one record."""

    number: int
    kind: int  # Its place among its site's kinds.
    name: str = ""  # If it has one of its own.
    hp: int | None = None
    max_hp: int | None = None
    damage: int = 0  # Tallied while it has no hit points.
    strength: int | None = None
    state: FoeState = "up"
    conditions: tuple[str, ...] = ()
    broken: bool = False
    passes: int = 0  # Morale checks.
    stays: bool = True  # When the party moves on. A wanderer does only once it has been fought.
    seen: bool = False  # The players know of it.
    named: bool = False  # The players may see its name.
    fell_earlier: bool = False  # It was down when an earlier fight ended, so it is no part of this one.

    @property
    def fate(self) -> FoeState | Literal["fled"]:
        """A foe that left the fight with its morale broken has fled."""
        return "fled" if self.broken and self.state == "defeated" else self.state

    def slain(self) -> Foe:
        return replace(self, state="dead", hp=None if self.hp is None else 0)


class Site(Record):
    """The foes and loot of one place, which is a room, a hex or the road."""

    kinds: tuple[Monster, ...] = ()
    numbers: tuple[int, ...] = ()  # Of the foes in it.
    last_number: int = 0
    met: tuple[str, ...] = ()  # The lines of the room's stock and text that have become foes.
    stocked: tuple[tuple[BookName, Monster], ...] = ()  # The built-in monsters of its stock, as they were then.
    taken: tuple[str, ...] = ()  # The items of treasure in the room's text and secrets that have become loot.
    spoils: tuple[tuple[str, int], ...] = ()  # Treasure types of those beaten here, and how many times to roll each.
    lair_gold: int = 0  # What their lair holds besides its type, as in "C + 1,000 gp".
    reaction: str = ""  # How its foes last took the party.
    left: int | None = None  # When the party last left foes standing here, in elapsed seconds.
    cleared: int | None = None  # When the last of its foes fell.
    rolled: Room | None = None  # What `stock` last added to the room, so that it can be rolled again.


class Combatant(Record):
    """A member, or all foes of one kind, in a one-by-one initiative order."""

    total: int
    member: int | None = None
    kind: int | None = None


class Encounter(Record):
    """What one group knows of the foes before it. It goes with the group when the party is split."""

    at: int | None = None  # When distance, surprise or reaction was last settled, in elapsed seconds.
    distance: str = ""
    surprised: tuple[Side, ...] | None = None  # None until it is settled.
    surprised_at: int = 0  # By the group's own time. Surprise wears off as soon as that moves on.
    reaction: str = ""
    sides: tuple[Side, ...] = ()  # This round's order.
    simultaneous: bool = False
    order: tuple[Combatant, ...] = ()
    called: tuple[tuple[str, int], ...] = ()  # Initiative totals that were given for the first round, by name.
    turn: int = 0  # An index into the order.
    acted: bool = False  # Something has happened in the round under way.
    morale_due: bool = False
    shaken_by: tuple[str, ...] = ()  # What has made morale due already.


class TimedCondition(Record):
    """A condition that ends at a set time, and who has it."""

    ends: int  # In elapsed seconds.
    text: str
    site: str = ""
    foes: tuple[int, ...] = ()
    members: tuple[int, ...] = ()
    given_on: Combatant | None = None  # Whose turn it was. In its last round, it lasts until that turn comes again.


class Points(NamedTuple):
    """Damage or healing as it was typed: a roll, which may be halved or doubled."""

    roll: Roll
    times: float = 1


class Targets(NamedTuple):
    """Foes by number and members by name."""

    foes: tuple[int, ...] = ()
    members: tuple[str, ...] = ()
