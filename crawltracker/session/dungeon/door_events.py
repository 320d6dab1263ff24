"""The log's lines about doors."""

from crawltracker.rules.dungeon.rooms import DIRECTIONS
from crawltracker.session.events import Event, Weight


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
