"""What is saved about the clock, the steps that it has yet to take, and the calendar."""

from typing import ClassVar, Self

from crawltracker.rules.calendars.records import Calendar
from crawltracker.rules.durations import MORNING
from crawltracker.rules.record import Record


class PendingStep:
    """A step that has yet to be taken. Every one is a `Step` of `session/steps.py`, which says what it does.

    This class is no record, so that the save file's codec is asked to read each as its own kind.
    """

    __slots__ = ()

    outdoors: ClassVar[bool]
    seconds: int
    action: str

    @property
    def rooms(self) -> tuple[str, ...]:
        """The keys of the rooms that it needs."""
        return ()

    def as_part_of(self, action: str) -> Self:
        """Give it the name of the whole action, unless it has one."""
        raise NotImplementedError


class Clock(Record):
    """The campaign's one clock. The last three fields belong to the group whose turn it is."""

    elapsed: int = 0
    offset: int = MORNING  # Correcting the time of day moves this, so no timer notices.
    unfinished: tuple[PendingStep, ...] = ()
    rounds: int | None = None  # Of a fight that is being counted.
    behind: int = 0  # Seconds that can be spent before the clock moves.

    @property
    def now(self) -> int:
        return self.elapsed + self.offset


class Dating(Record):
    """How days are named."""

    calendar: Calendar | None = None
    first_day: int = 0  # Day 1 of the campaign, as the calendar counts days.
