"""A calendar as it is written in a file, checked and turned into a `Calendar`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from crawltracker.rules import limits
from crawltracker.rules.calendars.dates import first_day, with_weekday
from crawltracker.rules.calendars.moons import NOON, in_phase
from crawltracker.rules.calendars.records import Calendar, Count, Month, Moon, Name, tidied
from crawltracker.rules.calendars.typed_dates import parse_date, plain_name
from crawltracker.rules.record import Record, replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.ruleset.checking import BadSetting, Invalid, built
from crawltracker.rules.text import one_line


def _names(value: Any) -> Any:
    return re.split("[,;]", value) if isinstance(value, str) else value


class _Moon(Record):
    name: Name = "Moon"
    days: Annotated[float, Meta(ge=4, le=10_000)]
    full: str = ""
    new: str = ""


class _Calendar(Record):
    name: Name
    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=100)]
    era: Annotated[str, Meta(max_length=12), tidied] = ""
    year: Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)] = 1
    weekdays: Annotated[tuple[Name, ...], Meta(max_length=100), _names] = ()
    weeks_restart: bool = False
    known_day: str = ""
    leap_every: Count = 0
    leap_except: Count = 0
    leap_unless: Count = 0
    moons: Annotated[tuple[_Moon, ...], Meta(max_length=10)] = ()


def define_calendar(values: Mapping[str, Any]) -> Calendar:
    """Check a calendar's file and build the calendar.

    A mistake raises `BadSetting`, whose key counts a list's entries from 0, as in `months.2.days`.
    """
    try:
        written = built(_Calendar, values)
    except Invalid as invalid:
        raise _explained(invalid) from None
    _check(written)
    calendar = Calendar(**{key: value for key, value in asdict(written).items() if key not in ("moons", "known_day")})
    if written.known_day:
        with _blaming("known_day"):
            calendar = _with_known_day(calendar, one_line(written.known_day))
    moons = []
    for index, moon in enumerate(written.moons):
        with _blaming(f"moons.{index}.{'new' if moon.new else 'full'}"):
            moons.append(_moon(calendar, moon))
    return replace(calendar, moons=tuple(moons))


@contextmanager
def _blaming(key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadSetting(key, refusal) from None


def _explained(invalid: Invalid) -> BadSetting:
    what, *within = invalid.path.split(".")
    if within:
        what = " of ".join([*within[1:], f"{what.removesuffix('s')} {int(within[0]) + 1}"])
    if not invalid.why:
        return BadSetting(invalid.path, f"{what} is missing.")
    return BadSetting(invalid.path, f"{what} cannot be {quoted(str(invalid.written))}: {invalid.why}.")


def _check(written: _Calendar) -> None:
    lists = {
        "months": [month.name for month in written.months],
        "weekdays": list(written.weekdays),
        "moons": [moon.name for moon in written.moons],
    }
    for key, names in lists.items():
        for index, name in enumerate(names):
            if not plain_name(name).strip("0123456789"):
                raise BadSetting(f"{key}.{index}", f"{quoted(name)} needs a letter in it.")
            if plain_name(name) in map(plain_name, names[:index]):
                raise BadSetting(f"{key}.{index}", f"Two {key} are called {quoted(name)}.")
    for index, month in enumerate(written.months):
        if not month.days + month.leap_days:
            raise BadSetting(f"months.{index}.days", f"{month.name} has no days.")
        if month.leap_days and not written.leap_every:
            raise BadSetting(f"months.{index}.leap_days", f"{month.name} has leap_days, so leap_every is needed.")
    if not any(month.days for month in written.months):
        raise BadSetting("months", "An ordinary year has no days.")
    for key, within in (("leap_except", "leap_every"), ("leap_unless", "leap_except")):
        cycle, shorter = getattr(written, key), getattr(written, within)
        if cycle and (not shorter or cycle % shorter or cycle == shorter):
            raise BadSetting(key, f"{key} must be a larger multiple of {within}.")


def _with_known_day(calendar: Calendar, text: str) -> Calendar:
    named = [weekday for weekday in calendar.weekdays if text.casefold().startswith(weekday.casefold())]
    if not named:
        raise Refusal("known_day must be one of the weekdays and then a date that falls on it.")
    return with_weekday(calendar, parse_date(calendar, text, first_day(calendar)), max(named, key=len))


def _moon(calendar: Calendar, written: _Moon) -> Moon:
    moon = Moon(name=written.name, days=written.days)
    if written.full and written.new:
        raise Refusal(f"Give a date for {moon.name} as full or as new, not both.")
    date = written.full or written.new
    if not date:
        return moon
    part_of_day = NOON
    if time := re.search(r" ([01]?[0-9]|2[0-3]):([0-5][0-9])$", date):
        date, part_of_day = date[: time.start()], (int(time[1]) + int(time[2]) / 60) / 24
    moment = parse_date(calendar, date, first_day(calendar)) + part_of_day
    return in_phase(moon, moment, "full" if written.full else "new")
