"""Whether two finds are the same treasure, reworded or with its value corrected."""

import re

from crawltracker.rules.pairing import likeness, telling_words


def _numbers(find: str) -> list[str]:
    return sorted(re.findall(r"\d+", find.replace(",", "")))


def same_amounts(one: str, other: str) -> bool:
    return _numbers(one) == _numbers(other)


def find_likeness(one: str, other: str) -> float:
    """0 if they are different treasure, and else more the more alike they are.

    Things go by their names. Plain coin goes by its amount, or by its kind where both are plain coin.
    """
    is_worth_the_same = same_amounts(one, other)
    named = [find for find in (one, other) if telling_words(find)]
    if len(named) == 2:
        score = likeness(one, other)
        return score and score + is_worth_the_same
    one_coin, other_coin = (re.findall(r"[^\W\d_]+", find.casefold())[-1:] for find in (one, other))
    return is_worth_the_same + (not named and one_coin == other_coin) / 2
