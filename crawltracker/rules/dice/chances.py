"""The chance of each total of a roll, worked out over every way the dice can fall and never sampled."""

from collections import defaultdict
from functools import lru_cache
from math import comb, fsum

from crawltracker.rules.dice.rolls import Roll, Term

Chances = dict[int, float]

# Explosions rarer than this cannot change a float's last digit.
_NOTHING = 1e-18
# The chance is shown while the GM types, so a roll that needs more steps than this goes without.
_MOST_STEPS = 400_000


class _TooLarge(Exception):
    pass


class _Budget:
    def __init__(self) -> None:
        self.left = _MOST_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise _TooLarge


def distribution(roll: Roll) -> Chances | None:
    """Give each total with its chance, or None if the roll is too large to work out at once."""
    budget, pips = _Budget(), {0: 1.0}
    try:
        for term in roll.dice:
            signed = {term.sign * value: chance for value, chance in _of_term(term, budget).items()}
            pips = _added(pips, signed, budget)
    except _TooLarge:
        return None
    totals: Chances = defaultdict(float)
    for value, chance in pips.items():
        totals[roll.total(value)] += chance
    return dict(totals)


@lru_cache(maxsize=64)
def chance_of(roll: Roll) -> float | None:
    """Give the chance that the roll meets its target, or None if it has no target or is too large."""
    if roll.target is None or (totals := distribution(roll)) is None:
        return None
    meeting = [chance for total, chance in totals.items() if roll.target.met_by(total)]
    return 1.0 if len(meeting) == len(totals) else fsum(meeting)


def _added(first: Chances, second: Chances, budget: _Budget) -> Chances:
    budget.spend(len(first) * len(second))
    sums: Chances = defaultdict(float)
    for value, chance in first.items():
        for other, other_chance in second.items():
            sums[value + other] += chance * other_chance
    return sums


def _of_one_die(term: Term) -> Chances:
    if not term.explodes:
        return dict.fromkeys(term.values, 1 / len(term.values))
    chances: Chances = {}
    so_far, chance = 0, 1 / term.sides
    while chance > _NOTHING:
        chances |= dict.fromkeys(range(so_far + 1, so_far + term.sides), chance)
        so_far, chance = so_far + term.sides, chance / term.sides
    return chances


def _of_term(term: Term, budget: _Budget) -> Chances:
    die = _of_one_die(term)
    if term.keep:
        return _of_kept(term, die, budget)
    sums = {0: 1.0}
    for _ in range(term.number):
        sums = _added(sums, die, budget)
    return sums


def _of_kept(term: Term, die: Chances, budget: _Budget) -> Chances:
    """Go through the values from best to worst, deciding for each how many of the dice show it."""
    standing = {(0, 0): 1.0}  # By the number of dice that are decided, and the sum of those kept.
    for value in sorted(die, reverse=term.keep > 0):
        budget.spend(len(standing) * (term.number + 1))
        after: dict[tuple[int, int], float] = defaultdict(float)
        for (decided, total), chance in standing.items():
            left = term.number - decided
            for showing in range(left + 1):
                kept = min(showing, max(0, abs(term.keep) - decided))
                after[decided + showing, total + kept * value] += chance * comb(left, showing) * die[value] ** showing
        standing = after
    return {total: chance for (decided, total), chance in standing.items() if decided == term.number}
