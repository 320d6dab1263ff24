"""Ways to pick from a table with a die."""

from collections.abc import Callable, Sequence

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.monsters.books.entries import Json

type Die = Callable[[int], int]


def pick[T](choices: Sequence[T], die: Die) -> T:
    return choices[die(len(choices)) - 1]


def total(dice: str, die: Die) -> int:
    return parse_roll(dice).throw(die)[0]


def row_of(rows: list[Json], die: Die, top: str = "roll_max") -> Json:
    """Roll on one of `osrlib`'s tables, whose rows give their highest face under the name `top`."""
    face = die(rows[-1][top])
    return next(row for row in rows if face <= row[top])


def for_level(bands: list[Json], level: int) -> Json:
    """The one of `osrlib`'s tables that serves this level of a dungeon."""
    return next((band for band in reversed(bands) if band["min_level"] <= level), bands[0])
