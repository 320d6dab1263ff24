"""The log's lines about waiting, resting and setting the clock."""

from crawltracker.rules.durations import spoken, time_of, to_the_minute
from crawltracker.session.events import Event, Weight


class Waits(Event, kind="waits", weight=Weight.BOOKKEEPING):
    seconds: int

    def sentence(self) -> str:
        return f"Waiting {spoken(self.seconds)}"


class Rests(Event, kind="rests", weight=Weight.ROUTINE):
    seconds: int
    safe: bool = False

    def sentence(self) -> str:
        return f"Resting {spoken(self.seconds)}{' in safety' if self.safe else ''}"


class RealTimeStarted(Event, kind="real_time", weight=Weight.BOOKKEEPING):
    def sentence(self) -> str:
        return "The clock follows real time"


class Weary(Event, kind="weary", weight=Weight.REMINDER):
    seconds: int

    def sentence(self) -> str:
        return f"{to_the_minute(self.seconds)} without a rest: the party should take one"


class ClockSet(Event, kind="clock_set", weight=Weight.BOOKKEEPING):
    was: int

    def sentence(self) -> str:
        return f"Correction: the clock is set, from {time_of(self.was)}"


class DateSet(Event, kind="date_set", weight=Weight.BOOKKEEPING):
    today: str

    def sentence(self) -> str:
        return f"Today is {self.today}"
