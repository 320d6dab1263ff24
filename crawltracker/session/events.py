"""The base class of events, which are what the log is made of. Each subject declares its own.

An event is the GM's alone unless `views/players/log.py` lists it. Its fields are saved, and are its `facts` in JSON.
"""

from enum import Enum, auto
from typing import Any, ClassVar

from crawltracker.rules.record import Record
from crawltracker.session.tagged import Tagged


class Weight(Enum):
    """How much an event matters, which decides its colour on the screen and its place in a recap.

    It says nothing of who may see the event: `views/players/log.py` decides that.
    """

    # Recaps leave out these three.
    BOOKKEEPING = auto()
    REMINDER = auto()
    ASIDE = auto()  # A word in the GM's ear, such as what the party walked past.

    ROUTINE = auto()
    PLAIN = auto()
    TOLD = auto()
    GOOD = auto()
    WARNING = auto()
    ALERT = auto()
    DANGER = auto()

    @property
    def in_recap(self) -> bool:
        return self not in (Weight.BOOKKEEPING, Weight.REMINDER, Weight.ASIDE)


class Event(Tagged):
    """Something that happened. With a `headline`, it raises a banner."""

    kinds: ClassVar[dict[str, Any]] = {}
    usual_weight: ClassVar[Weight]
    headline: ClassVar[str] = ""

    @classmethod
    def declare(cls, kind: str = "", weight: Weight | None = None, headline: str = "") -> None:
        super().declare(kind)
        cls.headline = headline
        if weight:
            cls.usual_weight = weight

    @property
    def weight(self) -> Weight:
        """An event whose weight depends on its outcome overrides this."""
        return self.usual_weight

    def sentence(self) -> str:
        """Write the event as a line of the log."""
        raise NotImplementedError


class Entry(Record):
    """A line of the log: an event, stamped with its moment and place."""

    event: Event
    at: int  # Seconds from the midnight before day 1.
    elapsed: int
    dungeon: str | None = None
    place: str | None = None  # A room's key, or outside a dungeon the hex; None on a journey.
    group: str = ""  # While the party is split, who it happened to.


class Switched(Event, kind="switched", weight=Weight.BOOKKEEPING):
    what: str
    on: bool

    def sentence(self) -> str:
        return f"{self.what} is {'on' if self.on else 'off'}"


class SharingChanged(Event, kind="shared", weight=Weight.BOOKKEEPING):
    what: str
    on: bool
    text: str = ""  # What goes out, where the GM did not type it.

    def sentence(self) -> str:
        sees = f"The players {'now' if self.on else 'no longer'} see {self.what}"
        return f"{sees}: {self.text}" if self.text else sees


class Prepared(Event, kind="prepared", weight=Weight.BOOKKEEPING):
    what: str

    def sentence(self) -> str:
        return f"Prepared {self.what}"


class Unprepared(Event, kind="unprepared", weight=Weight.BOOKKEEPING):
    what: str

    def sentence(self) -> str:
        return f"Removed {self.what}"
