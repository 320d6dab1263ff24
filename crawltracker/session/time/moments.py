"""Naming days and moments. Only the day's number is saved, and a calendar is a way to name it."""

from functools import partial

from crawltracker.rules.calendars import dates, moons
from crawltracker.rules.calendars.records import Calendar, Date
from crawltracker.rules.durations import day_of, time_of
from crawltracker.session.records.time import Dating


def calendar_day(dating: Dating, moment: int) -> int:
    """Give the day of this moment as the calendar numbers days. The date turns at midnight."""
    return dating.first_day + day_of(moment) - 1


def date_at(dating: Dating, moment: int) -> Date | None:
    return dates.date_of(dating.calendar, calendar_day(dating, moment)) if dating.calendar else None


def moons_at(dating: Dating, moment: int) -> list[moons.Phase]:
    return moons.phases_on(dating.calendar, calendar_day(dating, moment)) if dating.calendar else []


def name_day(dating: Dating, moment: int, in_full: bool = False) -> str:
    """Name a day as in "Day 3" or "30 Flamerule 1492 DR ●". `in_full` adds the weekday and spells out the moons."""
    if dating.calendar is None:
        return f"Day {day_of(moment)}"
    day = calendar_day(dating, moment)
    if not in_full:
        return _with_moons(dating.calendar, day)
    date, phases = dates.name_day(dating.calendar, day, weekday=True), moons.phases_on(dating.calendar, day)
    return f"{date} ({', '.join(map(str, phases))})" if phases else date


def _with_moons(calendar: Calendar, day: int, year: bool = True, weekday: bool = False) -> str:
    glyphs = "".join(phase.glyph for phase in moons.phases_on(calendar, day))
    return f"{dates.name_day(calendar, day, year=year, weekday=weekday)} {glyphs}".rstrip()


def day_names(dating: Dating, moment: int) -> tuple[str, ...]:
    """Give names for a day from the longest to the shortest, for a line that may be short of room."""
    if dating.calendar is None:
        return (name_day(dating, moment),)
    name = partial(_with_moons, dating.calendar, calendar_day(dating, moment))
    return name(weekday=True), name(), name(year=False)


def name_moment(dating: Dating, moment: int) -> str:
    """Name a moment as in "Day 3 · 08:30"."""
    return f"{name_day(dating, moment)} · {time_of(moment)}"
