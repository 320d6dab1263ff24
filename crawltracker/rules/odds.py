"""Chances, worked out over every way the dice can fall and never sampled."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import prod

from crawltracker.rules.ruleset import CalamityRules, EncounterRules, UsageRules

# Far below what a float can add to a chance; dropping it lets long waits end early.
_NOTHING = 1e-20


@lru_cache(maxsize=256)
def calamity_within(rules: CalamityRules, value: int, checks: int) -> tuple[float, ...]:
    """The chance of a calamity within 1, 2, … checks. It stops short once that is certain."""
    standing = [0.0] * value + [1.0]
    fired = 0.0
    chances: list[float] = []
    while len(chances) < checks and sum(standing) > _NOTHING:
        after = [0.0] * len(standing)
        # Downwards, so that a repeating face lands on a value that is still to be rolled in this check.
        for timer in range(value, 0, -1):
            share = standing[timer] / rules.die
            if share < _NOTHING:
                continue
            fired += share * max(0, rules.die - timer + 1)
            for face in range(1, min(rules.die + 1, timer)):
                (standing if face in rules.repeat_on else after)[timer - face] += share
        standing = after
        chances.append(min(fired, 1.0))
    return tuple(chances)


def calamity_chance(rules: CalamityRules, value: int, checks: int) -> float:
    return calamity_within(rules, value, checks)[-1] if rules.on and checks else 0.0


def encounter_chance(rules: EncounterRules, checks: int) -> float:
    return 1 - (1 - len(set(rules.encounter_on)) / rules.die) ** checks if rules.on else 0.0


@lru_cache(maxsize=1024)
def gone_within(usage: UsageRules, die: int, rolls: int) -> float:
    """The chance that a usage die is gone after so many rolls."""
    sizes = [die, *sorted({sides for sides in usage.chain if sides < die}, reverse=True)]
    failing = [usage.failing(sides) for sides in sizes]
    standing = [1.0] + [0.0] * len(sizes)
    for _ in range(rolls):
        if sum(standing[:-1]) < _NOTHING:
            return 1.0
        for step in reversed(range(len(sizes))):
            lost = standing[step] * failing[step]
            standing[step] -= lost
            standing[step + 1] += lost
    return standing[-1]


def average_rolls(usage: UsageRules, die: int) -> float:
    return sum(1 / (usage.failing(sides) or 1) for sides in {die, *usage.chain} if sides <= die)


def _usage_rolls(rules: CalamityRules, value: int) -> Iterator[dict[tuple[int, int], float]]:
    """After each check, the chance of each (timer, usage rolls so far) where a repeat rolls the lights again."""
    standing = {(value, 0): 1.0}
    while True:
        rolling, standing = standing, defaultdict(float)
        while rolling:
            again: dict[tuple[int, int], float] = defaultdict(float)
            for (timer, rolls), chance in rolling.items():
                for face in range(1, rules.die + 1) if chance > _NOTHING else ():
                    left = timer - face
                    if left <= 0:
                        standing[rules.restart(left), rolls + 1] += chance / rules.die
                    else:
                        (again if face in rules.repeat_on else standing)[left, rolls + 1] += chance / rules.die
            rolling = again
        yield standing


@lru_cache(maxsize=256)
def _rolls_in(rules: CalamityRules, value: int, checks: int) -> dict[int, float]:
    counts: dict[int, float] = defaultdict(float)
    for (_, rolls), chance in next(islice(_usage_rolls(rules, value), checks - 1, None)).items():
        counts[rolls] += chance
    return counts


def all_gone(usage: UsageRules, calamity: CalamityRules, value: int, dice: list[int], checks: int) -> float:
    """The chance that all these usage dice are gone within so many checks."""

    def within(rolls: int) -> float:
        return prod((gone_within(usage, die, rolls) for die in dice), start=1.0)

    # More rolls cannot make it surer, so a long wait needs no count of them.
    if not (calamity.on and calamity.repeat_rolls_lights and checks) or within(checks) > 1 - 1e-12:
        return within(checks)
    return sum(chance * within(rolls) for rolls, chance in _rolls_in(calamity, value, checks).items())
