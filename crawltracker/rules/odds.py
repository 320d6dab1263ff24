"""The exact chances of danger and darkness. They are worked out over every way the dice can fall, and never sampled."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import exp, log, log1p, prod

from crawltracker.rules.ruleset.danger import CalamityRules
from crawltracker.rules.ruleset.lights import UsageRules

# The chance that something happens exactly 0, 1, 2, … times.
Counts = dict[int, float]

# Far below what a float can add to a chance; dropping it lets long waits end early.
_NOTHING = 1e-20
_MOST_STEPS = 200_000


class TooLong(Exception):
    """The odds cannot be worked out at once. That takes days of waiting, under a countdown that burns the lights."""


def percent(chance: float, decimals: int = 0) -> str:
    """Write a chance as a percentage. It is never rounded to 0% or 100%."""
    grain = 10**-decimals
    if 0 < chance * 100 < grain / 2:
        return f"<{grain:g}%"
    if 100 - grain / 2 <= chance * 100 and chance < 1 - 1e-9:
        return f">{100 - grain:g}%"
    return f"{int(chance * 100 / grain + 0.5) * grain:g}%"


@lru_cache(maxsize=256)
def countdown_within(rules: CalamityRules, value: int, checks: int) -> float:
    """Give the chance that a countdown which stands at `value` runs out within so many checks."""
    lowest = 0 if rules.zero_goes_to else 1
    standing = [0.0] * (max(value, rules.zero_goes_to) + 1)
    standing[value] = 1.0
    spent = 0.0
    for _ in range(checks):
        if sum(standing) < _NOTHING:
            return 1.0
        after = [0.0] * len(standing)
        # Downwards, so that a repeating face lands on a value that is still to be rolled in this check.
        for number in range(len(standing) - 1, lowest - 1, -1):
            share = standing[number] / rules.die
            if share < _NOTHING:
                continue
            safe_faces = min(rules.die, number - lowest)
            spent += share * (rules.die - safe_faces)
            for face in range(1, safe_faces + 1):
                if face in rules.repeat_on:
                    standing[number - face] += share
                else:
                    after[rules.settled(number - face)] += share
        standing = after
    return min(spent, 1.0)


@lru_cache(maxsize=256)
def countdown_counts(rules: CalamityRules, value: int, checks: int, of_rolls: bool) -> Counts:
    """Give the chances of how often a countdown runs out in so many checks.

    With `of_rolls`, count how often its die is rolled instead.
    """
    standing = {(value, 0): 1.0}
    steps = 0
    for _ in range(checks):
        rolling, standing = standing, defaultdict(float)
        while rolling:
            steps += len(rolling) * rules.die
            again: dict[tuple[int, int], float] = defaultdict(float)
            for (number, count), chance in rolling.items():
                for face in range(1, rules.die + 1) if chance > _NOTHING else ():
                    left = number - face
                    counted = count + 1 if of_rolls or rules.spent(left) else count
                    if face in rules.repeat_on and not rules.spent(left):
                        again[left, counted] += chance / rules.die
                    else:
                        standing[rules.settled(left), counted] += chance / rules.die
            rolling = again
            if steps > _MOST_STEPS:
                raise TooLong
    counts: Counts = defaultdict(float)
    for (_, count), chance in standing.items():
        counts[count] += chance
    return dict(counts)


def at_least_once(chance: float, tries: int) -> float:
    """Give the chance of at least one success in so many independent tries."""
    return 1 - (1 - chance) ** tries


def successes(chance: float, tries: int, most: int) -> Counts:
    """Give the chance of each number of successes. All numbers from `most` up are counted as `most`."""
    if chance in (0, 1):
        return {min(tries, most) if chance else 0: 1.0}
    counts: Counts = {}
    logarithm = tries * log1p(-chance)  # Over a long wait the first chances are too small for a float.
    for count in range(min(tries + 1, most)):
        if exp(logarithm) > _NOTHING:
            counts[count] = exp(logarithm)
        if count < tries:
            logarithm += log((tries - count) * chance / ((count + 1) * (1 - chance)))
    return counts if tries < most else counts | {most: max(0.0, 1 - sum(counts.values()))}


def added(counts: Iterable[Counts]) -> Counts:
    """Give the chances of the total of independent counts."""
    total = {0: 1.0}
    for each in counts:
        sums: Counts = defaultdict(float)
        for first, chance in total.items():
            for second, other in each.items():
                sums[first + second] += chance * other
        total = sums
    return total


def _sizes(usage: UsageRules, die: int) -> list[int]:
    return [die, *sorted({sides for sides in usage.chain if sides < die}, reverse=True)]


@lru_cache(maxsize=128)
def _gone_by_burn(usage: UsageRules, die: int) -> list[float]:
    """The chance that a usage die is gone after 0, 1, 2, … burns, until that is certain."""
    failing = [usage.failing(sides) for sides in _sizes(usage, die)]
    standing = [1.0] + [0.0] * len(failing)
    gone = []
    while sum(standing[:-1]) > _NOTHING:
        gone.append(standing[-1])
        for step in reversed(range(len(failing))):
            lost = standing[step] * failing[step]
            standing[step] -= lost
            standing[step + 1] += lost
    return gone


def gone_within(usage: UsageRules, die: int, burns: int) -> float:
    """Give the chance that a usage die is gone after it has burnt so many times."""
    gone = _gone_by_burn(usage, die)
    return gone[burns] if burns < len(gone) else 1.0


def most_burns(usage: UsageRules, dice: list[int]) -> int:
    """Give the number of burns after which all these dice are certainly gone."""
    return max((len(_gone_by_burn(usage, die)) for die in dice), default=1)


def average_rolls(usage: UsageRules, die: int) -> float:
    return sum(1 / (usage.failing(sides) or 1) for sides in _sizes(usage, die))


def all_gone(usage: UsageRules, dice: list[int], burns: Counts) -> float:
    """Give the chance that all these usage dice are gone, from the chances of how often they burn."""
    alike = Counter(dice).items()

    def after(count: int) -> float:
        return prod(gone_within(usage, die, count) ** number for die, number in alike)

    return min(1.0, sum(chance * after(count) for count, chance in burns.items()))
