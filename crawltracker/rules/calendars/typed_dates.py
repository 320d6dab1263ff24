"""Dates as people type them: `30 Flamerule 1492`, `Flamerule 30th, 1492 DR`, `Midsummer`, `2024-02-28`."""

import re
import unicodedata

from crawltracker.rules import limits
from crawltracker.rules.calendars.dates import date_of, day_number, days_in, first_day, name_day
from crawltracker.rules.calendars.records import Calendar, Month
from crawltracker.rules.refusal import Refusal, either, quoted, unknown

_DAY = r"([0-9]{1,4})(?:st|nd|rd|th|\.)?,?"
_YEAR = r"([−-]?[0-9]{1,12}),?"
_SHORTEST_START = 3
_MOST_WORDS = 8  # In the name of a month or a weekday.
_NEAR_YEARS = 100
_MONEY = ("pp", "gp", "ep", "sp", "cp", "gold", "silver", "copper", "coins", "pips", "xp")


def parse_date(calendar: Calendar, text: str, today: int) -> int:
    """The number of the day that `text` names. With no year, it is in the same year as `today`."""
    month, day, rest = _day_and_month(calendar, text)
    year, rest = _year(calendar, rest)
    if rest:
        raise _no_date(calendar, text)
    return day_number(calendar, date_of(calendar, today).year if year is None else year, month.name, day)


def split_coming_date(calendar: Calendar, text: str, today: int) -> tuple[int, str]:
    """The day that `text` starts with, and the words after it. With no year, it is the next one from `today` on."""
    month, day, rest = _day_and_month(calendar, text)
    this_year = date_of(calendar, today).year
    year, after_year = _year(calendar, rest)
    if year is not None and _is_a_year(calendar, year - this_year, rest, after_year):
        return day_number(calendar, year, month.name, day), " ".join(after_year)
    for year in range(this_year, this_year + 2 * max(calendar.leap_every, 1) + 1):
        if 1 <= day <= days_in(calendar, month, year) and day_number(calendar, year, month.name, day) >= today:
            return day_number(calendar, year, month.name, day), " ".join(rest)
    return day_number(calendar, this_year, month.name, day), " ".join(rest)  # No year has it, so this refuses.


def _is_a_year(calendar: Calendar, years_ahead: int, words: list[str], after_year: list[str]) -> bool:
    """Whether the number that starts `words` is the date's year, or the start of a label such as "3000 gp due"."""
    if after_year and plain_name(after_year[0]) in _MONEY:
        return False
    has_an_era = len(words) - len(after_year) > 1 or words[0].lower().endswith(calendar.era.lower() or ",")
    return has_an_era or words[0].endswith(",") or not after_year or abs(years_ahead) <= _NEAR_YEARS


def _no_date(calendar: Calendar, text: str) -> Refusal:
    return Refusal(f"{quoted(text)} is not a date; write it like {name_day(calendar, first_day(calendar))}.")


def plain_name(text: str) -> str:
    """Without case, accents, spaces or punctuation, so that `readyreat` finds Ready'reat."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", text.casefold()) if letter.isalnum())


def _named(words: list[str], names: list[str]) -> tuple[int, list[str]] | None:
    """Which of the names the words start with, and the words that are left."""
    plain = [plain_name(name) for name in names]
    for count in range(min(len(words), _MOST_WORDS), 0, -1):
        typed = plain_name("".join(words[:count]))
        if typed in plain and plain_name(words[count - 1]):
            return plain.index(typed), words[count:]
    return None


def _day_and_month(calendar: Calendar, text: str) -> tuple[Month, int, list[str]]:
    """The month and the day that the text starts with, and the words after them."""
    words = text.split()
    names = [month.name for month in calendar.months]
    if not _named(words, names) and (weekday := _named(words, list(calendar.weekdays))):
        words = weekday[1]
    words = _without("the", words, names)
    if numbers := re.fullmatch(r"([0-9]{3,6})-([0-9]{1,2})-([0-9]{1,2})", words[0] if words else ""):
        # Months are numbered without the short festivals between them.
        longest = max(month.days for month in calendar.months)
        numbered = [month for month in calendar.months if month.days * 2 > longest]
        if not 1 <= int(numbers[2]) <= len(numbered):
            raise Refusal(f"There is no month {numbers[2]}; the year has {len(numbered)}.")
        return numbered[int(numbers[2]) - 1], int(numbers[3]), [f"{numbers[1]},", *words[1:]]
    day = None
    if not _named(words, names):
        day, words = _day(words)
        words = _without("the", _without("of", words, names), names)
    if not words or (words[0][0].isdigit() and not _named(words, names)):
        raise _no_date(calendar, text)
    index, words = _named(words, names) or (_month_starting(words[0], names), words[1:])
    month = calendar.months[index]
    if day is None and month.days + month.leap_days == 1:
        day = 1
    elif day is None:
        day, words = _day(words)
    if day is None:
        raise Refusal(f"Say which day of {month.name}, as in 1 {month.name}.")
    return month, day, words


def _without(word: str, words: list[str], names: list[str]) -> list[str]:
    return words[1:] if words and words[0].casefold() == word and not _named(words, names) else words


def _day(words: list[str]) -> tuple[int | None, list[str]]:
    day = re.fullmatch(_DAY, words[0].lower()) if words else None
    return (int(day[1]), words[1:]) if day else (None, words)


def _month_starting(word: str, names: list[str]) -> int:
    start = plain_name(word)
    found = [name for name in names if len(start) >= _SHORTEST_START and plain_name(name).startswith(start)]
    if len(found) > 1:
        raise Refusal(f"{quoted(word)} could be {either(found)}.")
    if not found:
        raise unknown("month", word, names)
    return names.index(found[0])


def _year(calendar: Calendar, words: list[str]) -> tuple[int | None, list[str]]:
    era = re.escape(calendar.era.lower())
    year = re.fullmatch(rf"{_YEAR}(?:{era})?", words[0].lower()) if words else None
    if not year:
        return None, words
    number = int(year[1].replace("−", "-"))
    limits.at_most(limits.NUMBER, abs(number), "for a year")
    with_era = _named(words[1:], [calendar.era]) if calendar.era else None
    return number, with_era[1] if with_era else words[1:]
