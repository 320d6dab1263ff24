"""The log's lines about dungeons, rooms, doors and searches."""

from typing import Literal

from crawltracker.rules.dungeon.rooms import DIRECTIONS
from crawltracker.rules.durations import spoken, to_the_minute
from crawltracker.rules.text import all_of, figure, plural
from crawltracker.session.events import Event, Weight
from crawltracker.session.records.dungeon import RoomState

Measure = Literal["walk", "creep", "explore", "hall", "room"]


class Entered(Event, kind="entered", weight=Weight.PLAIN):
    name: str

    def sentence(self) -> str:
        return f"Entered {self.name}"


class Left(Event, kind="left", weight=Weight.PLAIN):
    name: str
    seconds: int

    def sentence(self) -> str:
        return f"Left {self.name} after {to_the_minute(self.seconds)}"


class Moved(Event, kind="moved", weight=Weight.ROUTINE):
    room: str = ""
    front: tuple[str, ...] = ()
    rush: bool = False

    def sentence(self) -> str:
        verb = "Rushed" if self.rush else "Moved"
        room = f"room {self.room}" if self.room.isdigit() else self.room
        moved = f"{verb} into {room}" if room else f"{verb} in"
        return f"{moved}, {all_of(self.front)} in front" if self.front else moved


class Cornered(Event, kind="cornered", weight=Weight.WARNING):
    reason: str

    def sentence(self) -> str:
        return f"{self.reason}, so the party stays where it is"


class Noticed(Event, kind="noticed", weight=Weight.ASIDE):
    text: str
    who: tuple[str, ...]
    hint: str
    dc: int | None

    def sentence(self) -> str:
        noticed = f"{all_of(self.who)} would notice: {self.text} (DC {self.dc})" if self.who else f"Hidden: {self.text}"
        return f"{noticed}. Hint to plant: {self.hint}" if self.hint else noticed


class Missed(Event, kind="missed", weight=Weight.WARNING):
    missed: tuple[str, ...]
    traps: tuple[str, ...]

    def sentence(self) -> str:
        lists = {"Unfound trap": self.traps, "May have missed": self.missed}
        return ". ".join(f"{heading}: {'; '.join(things)}" for heading, things in lists.items() if things)


class Observed(Event, kind="observed", weight=Weight.PLAIN):
    features: tuple[str, ...]

    def sentence(self) -> str:
        return f"In plain sight: {'; '.join(self.features)}"


class Investigated(Event, kind="investigated", weight=Weight.PLAIN):
    finds: int
    by_chance: bool = False  # A search may have missed something.

    def sentence(self) -> str:
        if self.finds:
            return "Investigated"
        return "Investigated: nothing found" if self.by_chance else "Investigated: nothing to find"


class SearchRolled(Event, kind="find_dice", weight=Weight.ASIDE):
    faces: dict[str, int]
    lucky: tuple[str, ...]

    def sentence(self) -> str:
        rolls = (f"{who} {face}{' ✓' if who in self.lucky else ''}" for who, face in self.faces.items())
        return f"Search dice: {', '.join(rolls)}"


class Found(Event, kind="found", weight=Weight.GOOD):
    text: str
    trap: bool = False
    which: tuple[str, str, int | str] | None = None  # The dungeon, the room, and a secret's number or an exit's name.
    number: int = 0  # Among all finds.
    guessed: bool = False

    def sentence(self) -> str:
        says_so = "trap" in self.text.casefold().split()
        found = f"Found a trap: {self.text}" if self.trap and not says_so else f"Found: {self.text}"
        return f"{found}, if the key was read right" if self.guessed else found


class Hid(Event, kind="hid", weight=Weight.ASIDE):
    text: str
    trap: bool
    room: str

    def sentence(self) -> str:
        return f"{'Trap' if self.trap else 'Hidden'} in {self.room}: {self.text}"


class Marked(Event, kind="marked", weight=Weight.ROUTINE):
    room: str
    mark: str
    on: bool

    def sentence(self) -> str:
        return f"{self.room} is {self.mark}" if self.on else f"{self.room} is no longer {self.mark}"


class Measured(Event, kind="measured", weight=Weight.ROUTINE):
    what: Measure
    feet: int
    speed: int
    base: int
    factors: dict[str, float]
    seconds: int

    def sentence(self) -> str:
        what = {
            "walk": f"Walk {self.feet} ft at speed {self.speed}",
            "creep": f"Creep {self.feet} ft",
            "explore": f"Explore {self.feet} ft across",
            "hall": f"Search {self.feet} ft of hall for traps",
            "room": f"Search {self.feet} ft across for traps",
        }[self.what]
        factors = "".join(f" × {figure(factor)} {name}" for name, factor in self.factors.items())
        working = f"{spoken(self.base)}{factors} = " if factors else ""
        return f"{what}: {working}{spoken(self.seconds)}"


class Searched(Event, kind="searched", weight=Weight.PLAIN):
    total: int | None
    traps_only: bool
    finds: int
    undecided: tuple[str, ...]

    def sentence(self) -> str:
        total = "cannot fail" if self.total is None else f"totals {self.total}"
        noun = "trap" if self.traps_only else "secret"
        searched = f"The search {total} and finds {plural(self.finds, noun) if self.finds else f'no {noun}'}"
        return f"{searched}. No DC, so you decide: {'; '.join(self.undecided)}" if self.undecided else searched


class RoomCorrected(Event, kind="room_corrected", weight=Weight.BOOKKEEPING):
    room: str
    state: RoomState

    def sentence(self) -> str:
        return f"Correction: {self.room} is {self.state}"


class FindCorrected(Event, kind="find_corrected", weight=Weight.ROUTINE):
    text: str
    room: str

    def sentence(self) -> str:
        return f"Correction: not found after all, in {self.room}: {self.text}"


class PlaceCorrected(Event, kind="place_corrected", weight=Weight.ROUTINE):
    room: str

    def sentence(self) -> str:
        return f"Correction: the party is in {self.room}"


class PassedFoes(Event, kind="passed_foes", weight=Weight.REMINDER, headline="Foes"):
    foes: str
    room: str

    def sentence(self) -> str:
        return f"The route led past {self.foes} in {self.room}. Undo it if they would stop the party"


class DoorEvent(Event):
    direction: str = ""
    to: str = ""  # The title of the room beyond.

    @property
    def door(self) -> str:
        if self.to:
            return f"the door to {self.to}"
        return f"the door ({DIRECTIONS[self.direction]})" if self.direction else "a door"


class Attempt(DoorEvent):
    who: str
    worked: bool
    roll: str = ""  # In words: "2 on a d6".

    def with_roll(self, words: str) -> str:
        return f"{words} ({self.roll})" if self.roll else words


class Forced(Attempt, kind="forced", weight=Weight.PLAIN):
    def sentence(self) -> str:
        return self.with_roll(f"{self.who} {'forces' if self.worked else 'fails to force'} {self.door}")


class Picked(Attempt, kind="picked", weight=Weight.PLAIN):
    def sentence(self) -> str:
        return f"{self.who} {'picks' if self.worked else 'fails to pick'} the lock of {self.door}"


class Listened(Attempt, kind="listened", weight=Weight.PLAIN):
    beyond: str = ""

    def sentence(self) -> str:
        listens = self.with_roll(f"{self.who} listens at {self.door}")
        if not self.worked:
            return f"{listens} and hears nothing"
        return f"{listens} and hears: {self.beyond}" if self.beyond else f"{listens}, and all is quiet"


class Unlocked(DoorEvent, kind="unlocked", weight=Weight.ROUTINE):
    def sentence(self) -> str:
        return f"Opened {self.door}"


class Shut(DoorEvent, kind="shut", weight=Weight.ROUTINE):
    def sentence(self) -> str:
        return f"Shut {self.door}"


class PassedBarrier(DoorEvent, kind="passed_barrier", weight=Weight.WARNING):
    barrier: str  # "locked", "stuck", "impassable" or "one-way".

    def sentence(self) -> str:
        where = f"to {self.to}" if self.to else "at the way in"
        if self.barrier == "one-way":
            return f"Passed a one-way exit the wrong way, {where}"
        if self.barrier == "impassable":
            return f"Passed an impassable exit {where}"
        return f"Passed a {self.barrier} door {where}, which is now open"


class DoorTrapped(DoorEvent, kind="door_trapped", weight=Weight.ALERT, headline="Trap"):
    traps: tuple[str, ...]

    def sentence(self) -> str:
        return f"Trap: {'; '.join(self.traps)}, unfound on {self.door}"
