"""Turning a day's number into a date and back, and naming a date. Every calendar has a year 0, and years before it."""

from crawltracker.rules.calendars.records import Calendar, Date, Month
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import match, plural


def _leap_years_to(calendar: Calendar, year: int) -> int:
    """How many there are from year 1 to this one. Before year 1 the count runs backwards."""
    rules = ((calendar.leap_every, 1), (calendar.leap_except, -1), (calendar.leap_unless, 1))
    return sum(sign * (year // cycle) for cycle, sign in rules if cycle)


def days_in(calendar: Calendar, month: Month, year: int) -> int:
    """Give the length of a month in this year, with any leap days."""
    leap = _leap_years_to(calendar, year) > _leap_years_to(calendar, year - 1)
    return month.days + month.leap_days if leap else month.days


def _days_before(calendar: Calendar, year: int, month: int = 0, in_weeks: bool = False) -> int:
    """Days from the start of year 1 to the start of this month. `in_weeks` leaves out those outside the week."""
    leap_years, days = _leap_years_to(calendar, year - 1), 0
    for index, each in enumerate(calendar.months):
        if in_weeks and each.outside_week:
            continue
        days += (year - 1) * each.days + leap_years * each.leap_days
        if index < month:
            days += days_in(calendar, each, year)
    return days


def first_day(calendar: Calendar) -> int:
    """Give the number of the day on which a campaign starts, until the GM sets a date."""
    return _days_before(calendar, calendar.year) + 1


def day_number(calendar: Calendar, year: int, month: str, day: int) -> int:
    """Give the number of a date's day, or refuse a date that does not exist."""
    names = [each.name for each in calendar.months]
    month = match("month", month, names)
    index = names.index(month)
    length = days_in(calendar, calendar.months[index], year)
    if not length:
        raise Refusal(f"There is no {month} in {year}, which is not a leap year.")
    if not 1 <= day <= length:
        raise Refusal(f"There is no {day} {month} in {year}; {month} has {plural(length, 'day')}.")
    return _days_before(calendar, year, index) + day


def _locate(calendar: Calendar, number: int) -> tuple[int, int, int]:
    """The year, the month's place in it, and the day of the month."""
    cycle = calendar.leap_unless or calendar.leap_except or calendar.leap_every or 1
    year = (number - 1) * cycle // _days_before(calendar, cycle + 1) + 1  # A guess, by the mean length of a year.
    while _days_before(calendar, year) >= number:
        year -= 1
    while _days_before(calendar, year + 1) < number:
        year += 1
    day, index = number - _days_before(calendar, year), 0
    while day > (length := days_in(calendar, calendar.months[index], year)):
        day, index = day - length, index + 1
    return year, index, day


def date_of(calendar: Calendar, number: int) -> Date:
    year, month, day = _locate(calendar, number)
    return Date(year, calendar.months[month].name, day, _weekday(calendar, year, month, day))


def _weekday(calendar: Calendar, year: int, month: int, day: int) -> str | None:
    week = len(calendar.weekdays)
    if not week or calendar.months[month].outside_week:
        return None
    if calendar.weeks_restart:
        whole_weeks = days_in(calendar, calendar.months[month], year) // week
        return calendar.weekdays[(day - 1) % week] if day <= whole_weeks * week else None
    if calendar.first_weekday is None:
        return None
    gone = _days_before(calendar, year, month, in_weeks=True) + day - 1
    return calendar.weekdays[(calendar.first_weekday + gone) % week]


def with_weekday(calendar: Calendar, number: int, weekday: str) -> Calendar:
    """Give the calendar with its week shifted, so that the day with this number is this weekday."""
    if not calendar.weekdays:
        raise Refusal(f"The {calendar.name} calendar has no weekdays.")
    weekday = match("weekday", weekday, calendar.weekdays)
    year, month, day = _locate(calendar, number)
    if calendar.weeks_restart:
        if _weekday(calendar, year, month, day) != weekday:
            raise Refusal(f"In the {calendar.name} calendar each month starts a week, so the date fixes the weekday.")
        return calendar
    if calendar.months[month].outside_week:
        raise Refusal(f"{calendar.months[month].name} is outside the week; set the weekday on another day.")
    gone = _days_before(calendar, year, month, in_weeks=True) + day - 1
    return replace(calendar, first_weekday=(calendar.weekdays.index(weekday) - gone) % len(calendar.weekdays))


def name_day(calendar: Calendar, number: int, *, year: bool = True, weekday: bool = False) -> str:
    """Name a day as in `30 Flamerule 1492 DR` or `Midsummer`. `parse_date` reads the name back as the same day."""
    date = date_of(calendar, number)
    month = next(each for each in calendar.months if each.name == date.month)
    parts = [date.month] if month.days + month.leap_days == 1 else [str(date.day), date.month]
    if weekday and date.weekday:
        parts.insert(0, date.weekday)
    if year:
        parts += [str(date.year), calendar.era]
    return " ".join(parts).strip()
