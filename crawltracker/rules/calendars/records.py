"""A calendar's whole definition. A campaign keeps its own copy, so a save needs no file."""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from crawltracker.rules.record import Record
from crawltracker.rules.text import one_line


def tidied(written: Any) -> Any:
    return one_line(written) if isinstance(written, str) else written


# As in a ruleset, these say how a GM's file is read and checked.
Name = Annotated[str, Meta(min_length=1, max_length=40), tidied]
Count = Annotated[int, Meta(ge=0, le=1000)]


class Month(Record):
    """A festival between months is a month of its own."""

    name: Name
    days: Count
    leap_days: Count = 0  # Added in a leap year.
    outside_week: bool = False


class Moon(Record):
    name: str
    days: float  # From one full moon to the next.
    full_at: float | None = None  # A day's number, and the part of it gone, when it is full. None until that is known.


class Calendar(Record):
    name: str
    months: tuple[Month, ...]
    era: str = ""  # Written after a year, such as DR.
    year: int = 1  # A campaign starts on the first day of this year until the GM gives a date.
    weekdays: tuple[str, ...] = ()
    weeks_restart: bool = False  # Each month starts a week, and days after its last whole week are outside the week.
    first_weekday: int | None = None  # Where weeks run on: which weekday opens year 1. None until that is known.
    leap_every: int = 0
    leap_except: int = 0  # Years divisible by this are no leap years,
    leap_unless: int = 0  # unless they are divisible by this.
    moons: tuple[Moon, ...] = ()


class Date(NamedTuple):
    year: int
    month: str
    day: int
    weekday: str | None  # None outside the week, or while nobody has said which day it is.
