"""How many monsters a text speaks of: `3`, `2d4`, `2 x`, `1-6`, `three`, or `5 (2d4)` once it has been rolled."""

import re

from crawltracker.rules.dice import AMOUNT

NUMBER_WORDS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
    "eleven": 11, "twelve": 12, "twenty": 20, "a pair of": 2, "a dozen": 12,
}  # fmt: skip
NUMBER = rf"\d{{1,9}} \([^()\n]{{2,20}}\)|{AMOUNT}|\d{{1,3}}[-–]\d{{1,3}}|\d{{1,9}}"
COUNT = rf"(?<![\w.+/#-])(?P<count>{NUMBER}|{'|'.join(NUMBER_WORDS)})(?:(?P<times> ?[x×]) | ?× ?| )"
LEADING_COUNT = re.compile(rf"{COUNT}(?=\S)", re.I)
TRAILING_COUNT = re.compile(rf" ?(?:\((?P<inside>{NUMBER})\)|(?<= )[x×] ?(?P<after>{NUMBER})(?!\w))", re.I)


def as_roll(count: str) -> str:
    """Notation that `parse_roll` reads."""
    count = count.lower()
    if count in NUMBER_WORDS:
        return str(NUMBER_WORDS[count])
    if span := re.fullmatch(r"(\d+)[-–](\d+)", count):
        low, high = sorted(map(int, span.groups()))
        if low and high > low and high % low == 0:
            return f"{low}d{high // low}"
        return f"d{high - low + 1}{low - 1:+}"
    return count.partition(" (")[0]
