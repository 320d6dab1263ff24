"""What a monster is worth: by hit dice as in B/X, or by challenge rating as in 5e."""

from fractions import Fraction

from crawltracker.rules.monsters.hit_dice import HitDice, parse_hit_dice
from crawltracker.rules.monsters.records import Monster

# The fewest hit dice of each row, with a half for a plus; the award; and the bonus for each asterisk.
_BY_HIT_DICE = (
    (0, 5, 1), (1, 10, 3), (1.5, 15, 4), (2, 20, 5), (2.5, 25, 10), (3, 35, 15), (3.5, 50, 25), (4, 75, 50),
    (4.5, 125, 75), (5, 175, 125), (5.5, 225, 175), (6, 275, 225), (6.5, 350, 300), (7, 450, 400), (8, 650, 550),
    (9, 900, 700), (11, 1100, 800), (13, 1350, 950), (17, 2000, 1150), (21, 2500, 2000),
)  # fmt: skip
_EACH_DIE_PAST_THE_TABLE = 250

_BELOW_CHALLENGE_ONE = ((0, 10), (1 / 8, 25), (1 / 4, 50), (1 / 2, 100))
_FROM_CHALLENGE_ONE = (
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000,
    15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000,
)  # fmt: skip


def by_hit_dice(dice: HitDice) -> int:
    size: float = 0 if dice.under_one else dice.number
    if size and dice.bonus > 0:
        size += 0.5
    _, award, bonus = next(row for row in reversed(_BY_HIT_DICE) if row[0] <= size)
    more = _EACH_DIE_PAST_THE_TABLE * max(0, dice.number - 21)
    return award + more + dice.asterisks * (bonus + more)


def by_challenge(challenge: str) -> int:
    """A rating between two rows, such as 1/3, takes the lower."""
    rating = Fraction(challenge)
    if rating < 1:
        return next(award for least, award in reversed(_BELOW_CHALLENGE_ONE) if least <= rating)
    return _FROM_CHALLENGE_ONE[min(int(rating), len(_FROM_CHALLENGE_ONE)) - 1]


def experience(monster: Monster) -> int | None:
    """What is given wins. Dice such as `2d6` only give hit points where there is a challenge rating too."""
    if monster.xp is not None:
        return monster.xp
    dice = parse_hit_dice(monster.hit_dice)
    if monster.challenge and (not dice or dice.sides):
        return by_challenge(monster.challenge)
    return by_hit_dice(dice) if dice else None
