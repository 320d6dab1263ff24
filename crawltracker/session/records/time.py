"""What is saved about the clock and the calendar."""

from crawltracker.rules.calendars.records import Calendar
from crawltracker.rules.durations import MORNING
from crawltracker.rules.record import Record
from crawltracker.session.records.steps import PendingStep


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
