"""Journeys: pace, days on the road, weather and daily needs."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import Literal, NamedTuple

from crawltracker.rules.durations import HOUR, MINUTE, spoken
from crawltracker.rules.ruleset.wilderness import Pace, WeatherRules

Size = Literal["tiny", "small", "medium", "large", "huge"]

DAY_HOURS = 8
TRAVEL_DAY = DAY_HOURS * HOUR
NIGHT = 8 * HOUR  # It ends at 08:00.
STAGINGS = {
    "ambush": "an ambush",
    "above": "an attack from above",
    "sighting": "a distant sighting",
    "chance": "found by chance",
    "pursuit": "a pursuit",
}
# Pounds of food, and as many gallons of water.
DAILY_NEED: dict[Size, float] = {"tiny": 0.25, "small": 1, "medium": 1, "large": 4, "huge": 16}


class PaceRow(NamedTuple):
    feet_a_minute: int
    miles_an_hour: int
    miles_a_day: int
    edges: dict[str, int]  # 1 is advantage, -1 disadvantage.


PACES: dict[Pace, PaceRow] = {
    "slow": PaceRow(200, 2, 18, {"perception": 1, "survival": 1}),
    "normal": PaceRow(300, 3, 24, {"stealth": -1}),
    "fast": PaceRow(400, 4, 30, {"perception": -1, "survival": -1, "stealth": -1}),
}
_ORDER = list(PACES)


class Rate(NamedTuple):
    """A speed of travel: the miles covered in an hour, and in a whole day of `hours`."""

    an_hour: Fraction
    a_day: Fraction
    hours: int

    def seconds(self, miles: float) -> int:
        """Give the time for a distance. Whole days go by the day's miles, and the rest by the hour's."""
        days, rest = divmod(Fraction(str(miles)), self.a_day)
        return ceil((days * self.hours + min(rest / self.an_hour, Fraction(self.hours))) * HOUR)


def on_foot(pace: Pace, hours: int = DAY_HOURS) -> Rate:
    row = PACES[pace]
    if hours >= DAY_HOURS:
        a_day = row.miles_a_day + (hours - DAY_HOURS) * row.miles_an_hour
    else:
        a_day = min(hours * row.miles_an_hour, row.miles_a_day)
    return Rate(Fraction(row.miles_an_hour), Fraction(a_day), hours)


def at_speed(speed: int, pace: Pace, hours: int = DAY_HOURS) -> Rate:
    """Give the rate of a party with a special speed in feet, such as a flying one."""
    normal = Fraction(speed * hours, 10)
    paced = normal * PACES[pace].miles_an_hour / PACES["normal"].miles_an_hour
    a_day = normal if pace == "normal" else Fraction(floor(paced)) or paced
    return Rate(a_day / hours, a_day, hours)


def by_vehicle(miles_an_hour: float, hours: int = DAY_HOURS) -> Rate:
    return Rate(Fraction(str(miles_an_hour)), Fraction(str(miles_an_hour)) * hours, hours)


def road_time(seconds: int, hours: int = DAY_HOURS) -> str:
    """Write a travelling time as the planner, the log and the pane all do: "20 h on the road"."""
    whole, minutes = divmod(ceil(seconds / MINUTE), 60)
    time = spoken(whole * HOUR + minutes * MINUTE) if whole < 24 else f"{whole} h {minutes:02}".removesuffix(" 00")
    days = ceil(seconds / (hours * HOUR))
    return f"{time} on the road ({days} days)" if days > 1 else f"{time} on the road"


def faster(pace: Pace) -> Pace:
    return _ORDER[min(_ORDER.index(pace) + 1, len(_ORDER) - 1)]


def slower_of(one: Pace, other: Pace) -> Pace:
    return min(one, other, key=_ORDER.index)


def push_dc(hour: int) -> int:
    """Give the DC of the save at the end of this hour of walking."""
    return 10 + hour - DAY_HOURS


def weather(rules: WeatherRules, roll: Callable[[int, str], int]) -> str:
    """Roll and describe the weather: the temperature, with a d4 if it is unseasonal, then wind, then precipitation."""
    face = roll(20, "Temperature")
    temperature = "seasonal"
    if face >= min(rules.colder_from, rules.hotter_from):
        temperature = f"{10 * roll(4, 'Degrees, in tens')} °F {'hotter' if face >= rules.hotter_from else 'colder'}"
    face = roll(20, "Wind")
    wind = "strong" if face >= rules.strong_wind_from else "light" if face >= rules.light_wind_from else "no"
    face = roll(20, "Precipitation")
    rain = "heavy" if face >= rules.heavy_rain_from else "light" if face >= rules.light_rain_from else "no"
    return f"{temperature}, {wind} wind, {rain} rain or snow"
