"""Hit dice as stat lines give them: `2+1*`, `1-1`, `1/2`, `3d8+6`, `1/4d8`, `1hp`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from crawltracker.rules import limits

_FORM = re.compile(r"(?:1/([1-9]\d?)|(\d{1,3}))?(?:d([1-9]\d{0,2}))?([+-]\d{1,4})?(hp)?(\**)")


class HitDice(NamedTuple):
    number: int
    sides: int | None  # None for the ruleset's own hit die.
    bonus: int = 0
    asterisks: int = 0
    part: int = 1  # 2 for half a hit die.

    def die(self, usual: int) -> int:
        return max(1, (self.sides or usual) // self.part)

    def roll(self, die: Callable[[int], int], usual: int) -> int:
        sides = self.die(usual)
        pips = self.number if sides == 1 else sum(die(sides) for _ in range(self.number))
        return max(1, pips + self.bonus)

    @property
    def under_one(self) -> bool:
        if self.number == 1:
            return self.part > 1 or self.bonus < 0 or (self.sides or 8) <= 4
        return self.number == 0


def parse_hit_dice(text: str) -> HitDice | None:
    found = _FORM.fullmatch(text)
    if not found or not any(found.group(1, 2, 3)):
        return None
    part, sides = int(found[1] or 1), int(found[3]) if found[3] else None
    number, bonus, asterisks = int(found[2] or 1), int(found[4] or 0), len(found[6])
    if found[5] and not sides:
        # Points in place of dice: "1hp", or "1-4hp" for a d4.
        return HitDice(1, -bonus, 0, asterisks) if bonus < 0 else HitDice(0, None, number, asterisks)
    if not sides and 1 < number < -bonus:
        bonus = 0  # "3-5" is a range of sizes, and the smallest stands for them.
    if number == 0:
        return HitDice(1, sides, bonus, asterisks, part=2)
    return HitDice(min(number, limits.DICE), sides, bonus, asterisks, part)
