"""Dice notation: sums of dice and numbers, such as `2d6+1`, `d%` or `2d6 x 10`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal, quoted

_TERM = r"(?:[0-9]*d(?:[0-9]+|%)|[0-9]+)"
_NOTATION = re.compile(rf"([+-]?{_TERM}(?:[+-]{_TERM})*)(?:[x×*]([0-9]+))?")
_SIGNED_TERM = re.compile(r"([+-]?)([0-9]*)(?:d([0-9]+|%))?")
_IN_PROSE = re.compile(r"(?<![\w/.])[0-9]{0,4}[dD][0-9]{1,5}(?: ?[+-] ?[0-9]{1,5})?(?: ?[x×*] ?[0-9]{1,6})?(?!\w)")
_LONGEST = 200


class Roll(NamedTuple):
    """(dice + bonus) × times. Each die is its number of sides, negative if it is subtracted."""

    text: str
    dice: tuple[int, ...]
    bonus: int
    times: int

    def throw(self, die: Callable[[int], int]) -> tuple[int, list[int]]:
        """The total and the faces, given a way to roll one die."""
        faces = [die(abs(sides)) for sides in self.dice]
        pips = sum(face if sides > 0 else -face for sides, face in zip(self.dice, faces, strict=True))
        return (pips + self.bonus) * self.times, faces

    @property
    def lowest(self) -> int:
        return (sum(1 if sides > 0 else sides for sides in self.dice) + self.bonus) * self.times

    @property
    def highest(self) -> int:
        return (sum(sides if sides > 0 else -1 for sides in self.dice) + self.bonus) * self.times


def parse_roll(text: str) -> Roll:
    """Read dice notation. A plain number is a roll of no dice."""
    limits.at_most(_LONGEST, len(text), "characters in a roll")
    tidy = re.sub(r" ?([+\-x×*]) ?", r"\1", " ".join(text.lower().replace("−", "-").split()))
    whole = _NOTATION.fullmatch(tidy)
    if not whole:
        raise Refusal(f"{quoted(text)} is not a roll; write it like d20 or 2d6+1.")
    dice: list[int] = []
    bonus = 0
    for sign, count, size in _SIGNED_TERM.findall(whole[1]):
        if not size:
            bonus += int(sign + (count or "0"))
            continue
        number, sides = int(count or 1), 100 if size == "%" else int(size)
        limits.at_most(limits.DICE, len(dice) + number, f"dice in a roll, and {quoted(text)} has more")
        limits.at_most(limits.SIDES, sides, f"sides on a die, and {quoted(text)} has more")
        if not number or not sides:
            raise Refusal(f"{quoted(text)} has nothing to roll.")
        dice += [-sides if sign == "-" else sides] * number
    times = int(whole[2] or 1)
    limits.at_most(limits.NUMBER, max(abs(bonus), times), "for a number in a roll")
    return Roll(tidy, tuple(dice), bonus, times)


def roll_within(text: str, die: Callable[[int], int]) -> str:
    """Roll the dice in a sentence: "2d4 goblins" becomes "5 (2d4) goblins"."""

    def rolled(found: re.Match[str]) -> str:
        try:
            return f"{parse_roll(found[0]).throw(die)[0]} ({found[0]})"
        except Refusal:
            return found[0]

    return _IN_PROSE.sub(rolled, text)
