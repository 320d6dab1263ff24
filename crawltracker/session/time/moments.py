"""The one place that names a day or a moment."""

from crawltracker.rules.durations import day_of, time_of
from crawltracker.session.time.records import Dating


def name_day(dating: Dating, moment: int) -> str:
    return f"Day {day_of(moment)}"


def name_moment(dating: Dating, moment: int) -> str:
    return f"{name_day(dating, moment)} · {time_of(moment)}"
