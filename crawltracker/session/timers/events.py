from crawltracker.rules.durations import spoken
from crawltracker.session.events import Event, Weight


class TimerSet(Event, kind="timer_set", weight=Weight.ROUTINE):
    label: str
    seconds: int
    repeat: bool = False
    shared: bool = False

    def sentence(self) -> str:
        return f"Timer {self.label}: {spoken(self.seconds)}{', repeating' if self.repeat else ''}"


class TimerCancelled(Event, kind="timer_cancelled", weight=Weight.BOOKKEEPING):
    label: str
    shared: bool = False

    def sentence(self) -> str:
        return f"Timer {self.label} is cancelled"


class TimerRang(Event, kind="timer", weight=Weight.ALERT, headline="Time is up"):
    label: str
    again: int = 0  # Seconds.
    shared: bool = False

    def sentence(self) -> str:
        again = f"; again in {spoken(self.again)}" if self.again else ""
        return f"Time is up: {self.label}{again}"
