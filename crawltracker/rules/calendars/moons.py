"""The phases of a calendar's moons. A new, quarter or full moon is named on the one day on which it falls."""

from math import ceil
from typing import NamedTuple

from crawltracker.rules.calendars.records import Calendar, Moon
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, either
from crawltracker.rules.text import match

# From one full moon to the next, each with a glyph that is one cell wide and drawn light on dark.
PHASES = {
    "full": "●",
    "waning gibbous": "◕",
    "last quarter": "◐",
    "waning crescent": "☾",
    "new": "○",
    "waxing crescent": "☽",
    "first quarter": "◑",
    "waxing gibbous": "◕",
}
NOON = 0.5


class Phase(NamedTuple):
    moon: str
    name: str
    glyph: str

    def __str__(self) -> str:
        return f"{self.moon} {self.name}"


def phases_on(calendar: Calendar, number: int) -> list[Phase]:
    """Give each moon's phase on a day. A moon is left out until the GM has given one of its phases."""
    phases = []
    for moon in calendar.moons:
        if moon.full_at is None:
            continue
        quarter = moon.days / 4
        at_midnight = number - moon.full_at
        coming = ceil(at_midnight / quarter)
        falls_today = coming * quarter < at_midnight + 1
        name = list(PHASES)[(2 * coming if falls_today else 2 * coming - 1) % len(PHASES)]
        phases.append(Phase(moon.name, name, PHASES[name]))
    return phases


def in_phase(moon: Moon, moment: float, phase: str) -> Moon:
    """Shift a moon so that it is in this phase at `moment`, which is a day's number plus a fraction of that day."""
    eighths = list(PHASES).index(match("phase", phase, PHASES))
    return replace(moon, full_at=moment - moon.days * eighths / len(PHASES))


def with_phase(calendar: Calendar, number: int, phase: str, moon: str = "") -> Calendar:
    """Give the calendar with a moon shifted to be in this phase on that day. A lone moon need not be named."""
    names = [each.name for each in calendar.moons]
    if not names:
        raise Refusal(f"The {calendar.name} calendar has no moon.")
    if not moon and len(names) > 1:
        raise Refusal(f"Say which moon: {either(names)}.")
    name = match("moon", moon, names) if moon else names[0]
    moons = (in_phase(each, number + NOON, phase) if each.name == name else each for each in calendar.moons)
    return replace(calendar, moons=tuple(moons))
