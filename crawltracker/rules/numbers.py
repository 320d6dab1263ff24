"""Lists of numbers as GMs type them, such as pages or sentences."""

import re

from crawltracker.rules.refusal import Refusal, quoted

_RANGE = re.compile(r"([1-9][0-9]{0,3})(?:-([1-9][0-9]{0,3}))?")


def numbers_in(text: str, what: str) -> tuple[int, ...]:
    """The numbers of `1 3`, `4-11, 14` or the like, in rising order. `what` names them in a refusal."""
    numbers: set[int] = set()
    for part in re.split(r"(?:[\s,]|and)+", re.sub(r" ?[-–] ?", "-", text.strip(" ,"))):
        found = _RANGE.fullmatch(part)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise Refusal(f"{quoted(text)} is no list of {what}; give their numbers, as in 1, 3-4.")
        numbers.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return tuple(sorted(numbers))
