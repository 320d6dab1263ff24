"""The one place that names a day or a moment. The day's number is the truth, and a calendar is a way to name it."""

from functools import lru_cache

from crawltracker.rules.calendars import dates, moons
from crawltracker.rules.calendars.records import Date
from crawltracker.rules.durations import day_of, time_of
from crawltracker.session.time.records import Dating


def calendar_day(dating: Dating, moment: int) -> int:
    """The day of this moment, as the calendar counts days. The date turns at midnight."""
    return dating.first_day + day_of(moment) - 1


def date_at(dating: Dating, moment: int) -> Date | None:
    return dates.date_of(dating.calendar, calendar_day(dating, moment)) if dating.calendar else None


def moons_at(dating: Dating, moment: int) -> list[moons.Phase]:
    return moons.phases_on(dating.calendar, calendar_day(dating, moment)) if dating.calendar else []


def name_day(dating: Dating, moment: int, in_full: bool = False) -> str:
    """Such as "Day 3", "30 Flamerule 1492 DR ●" or, `in_full`, with the weekday and the moons in words."""
    if dating.calendar is None:
        return f"Day {day_of(moment)}"
    return _date(dating, calendar_day(dating, moment), in_full)


@lru_cache(maxsize=16)
def _date(dating: Dating, day: int, in_full: bool) -> str:
    assert dating.calendar
    date, phases = dates.name_day(dating.calendar, day, weekday=in_full), moons.phases_on(dating.calendar, day)
    if not phases:
        return date
    if in_full:
        return f"{date} ({', '.join(map(str, phases))})"
    return f"{date} {''.join(phase.glyph for phase in phases)}"


def name_moment(dating: Dating, moment: int) -> str:
    return f"{name_day(dating, moment)} · {time_of(moment)}"
