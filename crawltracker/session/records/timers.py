"""What is saved about timers."""

from typing import Literal

from crawltracker.rules.record import Record


class Timer(Record):
    label: str
    ends: int  # In elapsed seconds.
    repeat: str = ""  # The duration as typed, so that a rolled one is rolled again.
    shared: bool = False
    until: Literal["", "day", "date"] = ""  # If it was set for 08:00 on a numbered day, or on a date.
