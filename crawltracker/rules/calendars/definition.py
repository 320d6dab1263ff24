"""A calendar as it is written in a file, checked and turned into a `Calendar`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from crawltracker.rules import limits
from crawltracker.rules.calendars.dates import first_day, with_weekday
from crawltracker.rules.calendars.moons import NOON, in_phase
from crawltracker.rules.calendars.records import Calendar, Month, Moon
from crawltracker.rules.calendars.typed_dates import parse_date, plain_name
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.rules.text import one_line
from crawltracker.rules.written_keys import BadSetting, plain_key

# Pydantic's wording, and a GM's.
_PLAINER = {
    "Input should be less than or equal to": "the limit is",
    "Input should": "it must",
    "String should": "it must",
    "List should": "it must",
    " after validation": "",
    "a valid boolean": "true or false",
    "a valid integer": "a whole number",
    "a valid number": "a number",
    "a valid string": "text in quotes",
    "a valid list": "a list",
    "greater than or equal to": "at least",
}


def _text(value: Any) -> Any:
    return one_line(value) if isinstance(value, str) else value


def _names(value: Any) -> Any:
    return re.split("[,;]", value) if isinstance(value, str) else value


_Name = Annotated[str, Field(min_length=1, max_length=40), BeforeValidator(_text)]
_Count = Annotated[int, Field(ge=0, le=1000)]


class _Written(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Month(_Written):
    name: _Name
    days: _Count
    leap_days: _Count = 0
    outside_week: bool = False


class _Moon(_Written):
    name: _Name = "Moon"
    days: Annotated[float, Field(ge=4, le=10_000)]
    full: str = ""
    new: str = ""


class _Calendar(_Written):
    name: _Name
    months: Annotated[list[_Month], Field(min_length=1, max_length=100)]
    era: Annotated[str, Field(max_length=12), BeforeValidator(_text)] = ""
    year: Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)] = 1
    weekdays: Annotated[list[_Name], Field(max_length=100), BeforeValidator(_names)] = []
    weeks_restart: bool = False
    known_day: str = ""
    leap_every: _Count = 0
    leap_except: _Count = 0
    leap_unless: _Count = 0
    moons: Annotated[list[_Moon], Field(max_length=10)] = []


def define_calendar(values: Mapping[str, Any]) -> Calendar:
    """Check a calendar's file and build the calendar.

    A mistake raises `BadSetting`, whose key counts a list's entries from 0, as in `months.2.days`.
    """
    try:
        written = _Calendar.model_validate(_with_plain_keys(values))
    except ValidationError as invalid:
        raise _explained(invalid) from None
    _check(written)
    calendar = Calendar(
        months=tuple(Month(**month.model_dump()) for month in written.months),
        weekdays=tuple(written.weekdays),
        **written.model_dump(exclude={"months", "weekdays", "moons", "known_day"}),
    )
    if written.known_day:
        with _blaming("known_day"):
            calendar = _with_known_day(calendar, one_line(written.known_day))
    moons = []
    for index, moon in enumerate(written.moons):
        with _blaming(f"moons.{index}.{'new' if moon.new else 'full'}"):
            moons.append(_moon(calendar, moon))
    return replace(calendar, moons=tuple(moons))


def _with_plain_keys(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {plain_key(key): _with_plain_keys(each) for key, each in value.items()}
    return [_with_plain_keys(each) for each in value] if isinstance(value, list) else value


@contextmanager
def _blaming(key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadSetting(key, refusal) from None


def _explained(invalid: ValidationError) -> BadSetting:
    # A mistyped key is also a missing one, and is the more useful to hear of.
    error = max(invalid.errors(), key=lambda error: error["type"] == "extra_forbidden")
    path = error["loc"]
    key = ".".join(map(str, path))
    if error["type"] == "extra_forbidden":
        table = _Calendar if len(path) == 1 else _Month if path[0] == "months" else _Moon
        return BadSetting(key, unknown("setting", str(path[-1]), table.model_fields))
    what = str(path[0])
    if len(path) > 1 and isinstance(path[1], int):
        what = " of ".join([*map(str, path[2:]), f"{what.removesuffix('s')} {path[1] + 1}"])
    if error["type"] == "missing":
        return BadSetting(key, f"{what} is missing.")
    if error["type"] == "model_type":
        return BadSetting(key, f'{what} must be written like {{ name = "Frost", days = 30 }}.')
    return BadSetting(key, f"{what} cannot be {quoted(str(error['input']))}: {_plainly(error['msg'])}.")


def _plainly(message: str) -> str:
    """Reword one of pydantic's error messages for a GM."""
    message = message.split(", unable to")[0].rstrip(".")
    for theirs, ours in _PLAINER.items():
        message = message.replace(theirs, ours)
    return message


def _check(written: _Calendar) -> None:
    lists = {
        "months": [month.name for month in written.months],
        "weekdays": written.weekdays,
        "moons": [moon.name for moon in written.moons],
    }
    for key, names in lists.items():
        seen: Counter[str] = Counter()
        for index, name in enumerate(names):
            if not plain_name(name).strip("0123456789"):
                raise BadSetting(f"{key}.{index}", f"{quoted(name)} needs a letter in it.")
            seen[plain_name(name)] += 1
            if seen[plain_name(name)] > 1:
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
