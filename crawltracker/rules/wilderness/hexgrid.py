"""Flat-topped hexes named by column and row, `0507`. Even columns sit half a hex lower."""

import re
from math import ceil

from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.ruleset.wilderness import Going, HexRules
from crawltracker.rules.wilderness.travel import TRAVEL_DAY

SIDES = ("n", "ne", "se", "s", "sw", "nw")
LAST = 99


def name_of(column: int, row: int) -> str | None:
    """Name the hex at this column and row, or give None if it is off the map."""
    return f"{column:02}{row:02}" if 1 <= column <= LAST and 1 <= row <= LAST else None


def position(name: str) -> tuple[int, int]:
    """Give a hex's column and row."""
    return int(name[:2]), int(name[2:])


def parse_hex(text: str) -> str:
    if not re.fullmatch("[0-9]{4}", text) or not name_of(*position(text)):
        raise Refusal(f"{quoted(text)} is not on the map; hexes run from 0101 to 9999, column then row.")
    return text


def step(place: tuple[int, int], side: str) -> tuple[int, int]:
    """The column and row of the hex on this side, which may be off the map."""
    column, row = place
    if side in ("n", "s"):
        return column, row + (1 if side == "s" else -1)
    upper = row - column % 2  # Of the two hexes that touch it in a neighbouring column.
    return column + (1 if side[1] == "e" else -1), upper + 1 if side[0] == "s" else upper


def neighbour(name: str, side: str) -> str | None:
    """Name the hex on this side, or give None if it is off the map."""
    return name_of(*step(position(name), side))


def seconds_to_enter(rules: HexRules, going: Going, hustle: bool) -> int:
    a_day: float = getattr(rules, going)
    return ceil(TRAVEL_DAY / a_day / (2 if hustle else 1))
