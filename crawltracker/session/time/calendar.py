"""Choosing a calendar and saying what today is. No time passes, and earlier days get new names too."""

import re
from contextlib import suppress

from crawltracker.rules.calendars import dates, moons, typed_dates
from crawltracker.rules.calendars.records import Calendar
from crawltracker.rules.durations import DAY, MORNING, day_of
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session import timers
from crawltracker.session.play import Play
from crawltracker.session.records.time import Dating
from crawltracker.session.records.timers import Timer
from crawltracker.session.time.events import DateSet
from crawltracker.session.time.moments import calendar_day, name_day


def _calendar(play: Play) -> Calendar:
    if play.state.dating.calendar is None:
        raise Refusal("The campaign has no calendar; choose one first, such as: calendar harptos.")
    return play.state.dating.calendar


def _today(play: Play) -> int:
    return calendar_day(play.state.dating, play.state.clock.now)


def _adopt(play: Play, calendar: Calendar | None, today: int) -> None:
    now = play.state.clock.now
    play.set(dating=Dating(calendar=calendar, first_day=today - day_of(now) + 1) if calendar else Dating())
    play.log(DateSet(today=name_day(play.state.dating, now, in_full=True)))


def choose(play: Play, calendar: Calendar | None = None) -> None:
    """Use a calendar, or none. Today keeps its date if it is the same calendar again, as after editing its file."""
    old, today = play.state.dating.calendar, dates.first_day(calendar) if calendar else 0
    if calendar and old and old.name == calendar.name:
        date = dates.date_of(old, _today(play))
        with suppress(Refusal):
            today = dates.day_number(calendar, date.year, date.month, date.day)
    _adopt(play, calendar, today)


def set_date(play: Play, text: str) -> None:
    calendar = _calendar(play)
    today = typed_dates.parse_date(calendar, text, _today(play))
    timers.keep_to_their_day(play, (today - _today(play)) * DAY, "date")
    _adopt(play, calendar, today)


def set_weekday(play: Play, name: str) -> None:
    _adopt(play, dates.with_weekday(_calendar(play), _today(play), name), _today(play))


def set_moon(play: Play, phase: str, moon: str = "") -> None:
    _adopt(play, moons.with_phase(_calendar(play), _today(play), phase, moon), _today(play))


def timer_until(play: Play, text: str, shared: bool = False) -> None:
    """It ends at 08:00 on the day that the text starts with: a date, or `day 12`. The rest is its label."""
    now = play.state.clock.now
    if numbered := re.fullmatch(r"day ([0-9]{1,6})\b ?(.*)", text, re.IGNORECASE):
        days_ahead, label = int(numbered[1]) - day_of(now), numbered[2]
    else:
        earliest = _today(play) if now % DAY < MORNING else _today(play) + 1
        day, label = typed_dates.split_coming_date(_calendar(play), text, earliest)
        days_ahead = day - _today(play)
    seconds = days_ahead * DAY + MORNING - now % DAY
    if seconds <= 0:
        raise Refusal(f"08:00 on {quoted(text.removesuffix(label))} is past; it is {name_day(play.state.dating, now)}.")
    ends = play.state.clock.elapsed + seconds
    timers.add(play, Timer(label=label or "Timer", ends=ends, shared=shared, until="day" if numbered else "date"))
