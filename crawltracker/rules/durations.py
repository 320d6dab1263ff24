"""Lengths of time as people type and read them, and times of day.

All time is whole seconds. A moment counts from the midnight before day 1.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from crawltracker.rules import limits
from crawltracker.rules.dice import AMOUNT, Roll, parse_roll
from crawltracker.rules.refusal import Refusal, quoted

ROUND, MINUTE, TURN, HOUR, DAY = 6, 60, 600, 3600, 86400
MORNING = 8 * HOUR

UNITS = {
    word: seconds
    for seconds, words in (
        (1, "s sec secs second seconds"),
        (ROUND, "r rd rds round rounds"),
        (MINUTE, "m min mins minute minutes"),
        (TURN, "t turn turns"),
        (HOUR, "h hr hrs hour hours"),
        (DAY, "d day days"),
        (7 * DAY, "w week weeks"),
        (30 * DAY, "month months"),
        (365 * DAY, "yr yrs year years"),
    )
    for word in words.split()
}
_TERM = re.compile(rf"(?:({AMOUNT})|([0-9]*[.,][0-9]+|[0-9]+)) ?([a-z]*) ?")
_LONGEST = 60


class Duration(NamedTuple):
    """A length of time as it was typed. Each term is an amount, fixed or rolled, with its unit in seconds."""

    text: str
    terms: tuple[tuple[Fraction | Roll, int], ...]

    @property
    def rolled(self) -> bool:
        return any(isinstance(amount, Roll) for amount, _ in self.terms)

    def seconds(self, die: Callable[[int], int]) -> int:
        """Give its length, using `die` to roll any dice. The result is at least one second."""
        amounts = (unit * (each.throw(die)[0] if isinstance(each, Roll) else each) for each, unit in self.terms)
        return max(1, ceil(sum(amounts)))


def parse_duration(text: str, round: int = ROUND) -> Duration:
    """Read `10m`, `1h30`, `1.5 hours` or `2d4m`. Units go from large to small; a bare number is minutes.

    `round` is how many seconds the rules give a round.
    """
    terms = _terms(text)
    if not terms:
        raise Refusal(f"{quoted(text)} is not a length of time; write it like 10m, 1h30, 3 turns or 2d4m.")
    terms = [(amount, round if unit == ROUND else unit) for amount, unit in terms]
    longest = sum(unit * (each.highest if isinstance(each, Roll) else each) for each, unit in terms)
    if longest <= 0:
        raise Refusal(f"{quoted(text)} is no time at all.")
    limits.within_a_year(ceil(longest))
    return Duration(text, tuple(terms))


def _terms(text: str) -> list[tuple[Fraction | Roll, int]]:
    """Give each amount with its unit, or nothing if any of the text is not understood."""
    rest = re.sub(r"^([0-9]+):([0-5][0-9])$", r"\1h\2", " ".join(text.lower().split()))
    rest = re.sub(r"(?<=[a-z]),? (?:and )?(?=[0-9])", " ", rest)
    terms: list[tuple[Fraction | Roll, int]] = []
    while rest:
        term = _TERM.match(rest) if len(rest) <= _LONGEST else None
        if not term:
            return []
        dice, number, word = term.groups("")
        before = terms[-1][1] if terms else None
        rest = rest[term.end() :]
        is_bare_minutes = not word and not rest and before in (None, HOUR)
        unit = MINUTE if is_bare_minutes else UNITS.get(word)
        if unit is None or (before and unit >= before):
            return []
        if re.fullmatch(r"[0-9]+,[0-9]{3}", number):  # This could be a thousand, or one and a fraction.
            return []
        terms.append((parse_roll(dice) if dice else Fraction(number.replace(",", ".")), unit))
    return terms


def fixed_seconds(text: str) -> int:
    """Read a length of time that must have no dice in it."""
    duration = parse_duration(text)
    if duration.rolled:
        raise Refusal(f"{quoted(text)} is rolled, and this needs a fixed length of time such as 30m.")
    return duration.seconds(int)


def spoken(seconds: int) -> str:
    """Write a length of time exactly, in a form that can be typed back: `1 h 30`, `2 min 30 s` or `3 d 4 h`."""
    parts: list[str] = []
    for unit, size in (("d", DAY), ("h", HOUR), ("min", MINUTE), ("s", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            after_hours = unit == "min" and parts and parts[-1].endswith("h") and not seconds
            parts.append(f"{count:02}" if after_hours else f"{count} {unit}")
    return " ".join(parts) or "0 min"


def to_the_minute(seconds: int) -> str:
    """Write a time that is running. Its seconds are given only in its last two minutes."""
    return spoken(seconds if seconds < 2 * MINUTE else round(seconds / MINUTE) * MINUTE)


def roughly(seconds: float) -> str:
    """Write a length of time to the nearest minute or, if it is a day or more, to the nearest hour."""
    grain = HOUR if seconds >= DAY else MINUTE if seconds >= 2 * MINUTE else 1
    return spoken(round(seconds / grain) * grain)


def day_of(moment: int) -> int:
    """Give the number of the day on which a moment falls, counting from 1."""
    return moment // DAY + 1


def time_of(moment: int) -> str:
    """Write a moment's time of day, as in 08:30."""
    return f"{moment % DAY // HOUR:02}:{moment % HOUR // MINUTE:02}"


def until_beat(moment: int, origin: int, cadence: int) -> int:
    """Give the seconds until something that repeats every `cadence` seconds from `origin` next happens.

    At the very moment when it happens, the answer is a whole cadence.
    """
    return cadence - (moment - origin) % cadence


def until_morning(moment: int) -> int:
    """Give the seconds until the next 08:00."""
    return until_beat(moment, MORNING, DAY)
