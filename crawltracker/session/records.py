"""The parts of a campaign. Their fields are the save format, so a change here needs a migration."""

from dataclasses import field
from typing import Any, Literal

from crawltracker.rules.durations import MORNING
from crawltracker.rules.movement import USUAL_SPEED
from crawltracker.rules.record import Record
from crawltracker.rules.ruleset import Going, Pace
from crawltracker.rules.tables import Use
from crawltracker.rules.travel import DAY_HOURS, Size

RoomState = Literal["unvisited", "rushed", "observed", "investigated"]
Presence = Literal["here", "away", "dead"]
Role = Literal["character", "hireling", "mount"]
DiceMode = Literal["auto", "players", "manual"]
Ranks = tuple[tuple[str, ...], ...]

# Revolver's stats are rolled under; the others are bonuses to a d20.
STATS = ("brawn", "agility", "mind", "grit")
BONUSES = ("perception", "investigation", "survival", "stealth", "constitution", "wisdom")


class Entry(Record):
    """A line of the log: a fact with its outcome, stamped with its moment and place."""

    kind: str
    at: int  # On the calendar, from the midnight before day 1.
    elapsed: int
    dungeon: str | None = None
    place: str | None = None  # A room's key, or outside a dungeon the hex; None on a journey.
    facts: dict[str, Any] = field(default_factory=dict)


class Step(Record):
    """A part of an action that takes time. What it earns comes at its end."""

    kind: str
    seconds: int
    action: str = ""  # What the GM calls the whole of it: "search", "journey".
    begun: bool = False
    facts: dict[str, Any] = field(default_factory=dict)


class Clock(Record):
    elapsed: int = 0
    offset: int = MORNING  # Correcting the time of day moves this, so no timer notices.
    unfinished: tuple[Step, ...] = ()
    rounds: int | None = None  # Of a fight that is being counted.

    @property
    def now(self) -> int:
        return self.elapsed + self.offset


class Luck(Record):
    seed: int = 0
    draws: int = 0
    mode: DiceMode = "auto"


class Delve(Record):
    """The times are elapsed seconds. `dungeon` is None outside."""

    dungeon: str | None = None
    room: str | None = None
    previous: str | None = None
    entered: int = 0
    beat: int = 0  # Checks and turns count from here.
    rested: int = 0
    stealth: bool = False
    difficult: bool = False


class Calamity(Record):
    value: int = 20
    fired: int = 0
    last: tuple[int, ...] = ()
    shared: bool = False


class Member(Record):
    name: str
    number: int
    role: Role = "character"
    presence: Presence = "here"
    size: Size = "medium"
    speed: int = USUAL_SPEED
    usual: int = USUAL_SPEED
    scores: dict[str, int] = field(default_factory=dict)
    exhaustion: int = 0
    condition: str = ""
    acted: int = 0  # Higher is later.
    deed: str = ""
    foraged: int = 0  # The day.

    def score(self, name: str) -> int:
        return self.scores.get(name, 10 if name in STATS else 0)


class Party(Record):
    """`order` and `default` hold the absent too, so that they keep their places."""

    members: tuple[Member, ...] = ()
    order: Ranks = ()
    default: Ranks | None = None
    taking_turns: bool = False

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.presence == "here"]

    @property
    def adventurers(self) -> list[Member]:
        return [member for member in self.present if member.role != "mount"]

    def marching(self, ranks: Ranks | None = None) -> Ranks:
        here = {member.name for member in self.present}
        return only(self.order if ranks is None else ranks, here)

    @property
    def in_default_order(self) -> bool:
        return self.default is not None and self.marching(self.default) == self.marching()

    def named(self, name: str) -> Member:
        return next(member for member in self.members if member.name == name)


def only(ranks: Ranks, names: set[str]) -> Ranks:
    kept = (tuple(name for name in rank if name in names) for rank in ranks)
    return tuple(rank for rank in kept if rank)


class Light(Record):
    """With no holder it lies in `room` of `dungeon`."""

    number: int
    kind: str
    holder: str | None
    die: int | None = None
    seconds: int | None = None  # Left when it was last lit or doused.
    lit: bool = True
    lit_at: int = 0
    lit_order: int = 0
    dungeon: str | None = None
    room: str | None = None

    def left(self, elapsed: int) -> int | None:
        return None if self.seconds is None else self.seconds - (elapsed - self.lit_at) * self.lit


class Timer(Record):
    label: str
    ends: int
    repeat: str = ""  # The duration as typed, so that a rolled one is rolled again.
    shared: bool = False


class Supply(Record):
    name: str
    count: float = 0
    die: int | None = None


class Dungeon(Record):
    name: str
    hex: str | None = None
    description: str = ""
    uses: dict[Use, str] = field(default_factory=dict)
    imported_as: str = ""  # The title in its file, which a later import goes by.
    name_shared: bool = True


class Visit(Record):
    """What has happened in a room."""

    state: RoomState = "unvisited"
    found: tuple[int, ...] = ()
    doors: tuple[str, ...] = ()  # Secret exits that the party knows.
    marks: tuple[str, ...] = ()
    way_in: bool = False
    name_shared: str = ""  # As they were when shared.
    text_shared: str = ""

    @property
    def standing(self) -> str:
        return ", ".join((*self.marks, self.state))


class Point(Record):
    text: str
    hidden: bool = False
    found: bool = False
    suggested: bool = False


class Hex(Record):
    going: Going | None = None
    name: str = ""
    note: str = ""
    points: tuple[Point, ...] = ()
    visits: int = 0
    investigated: bool = False


class Wilds(Record):
    hex: str = "1010"
    trail: tuple[str, ...] = ()
    hustle: bool = False
    travelled: int = 0  # Seconds, since the day was last settled.
    hustled: bool = False
    hustle_days: int = 0


class Challenge(Record):
    kind: str
    text: str = ""
    mile: float | None = None
    met: bool = False


class Run(Record):
    """A stage that has been started."""

    pace: Pace | None
    seconds: int
    travelled: int = 0
    detour: int = 0  # Per cent longer, for being lost.
    done: bool = False


class Stage(Record):
    number: int  # Stays the same when stages are reordered.
    miles: float
    terrain: str
    start: str = ""
    to: str = ""
    road: bool = False
    pace: Pace = "normal"
    hours: int = DAY_HOURS
    speed: int | None = None
    vehicle: float | None = None
    skis: bool = False
    flying: bool = False
    off_path: bool = False
    navigator: str = ""
    helper: str = ""
    weather: str = ""
    challenges: tuple[Challenge, ...] = ()
    foragers: tuple[str, ...] = ()
    run: Run | None = None

    @property
    def done(self) -> bool:
        return self.run is not None and self.run.done


class Revision(Record):
    """What has been done to a note since it was written."""

    text: str | None = None
    pinned: bool = False
    struck: bool = False
