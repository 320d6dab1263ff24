"""Saving a long value as its difference from the one that it replaces.

Otherwise each of 1,000 timers would store all those before it again.
"""

from bisect import bisect_left
from typing import NamedTuple

LONG = 600  # Characters. A shorter value is always saved whole.
_DEEPEST = 48  # A whole value comes at least this often, so that reading one stays quick.


class Splice(NamedTuple):
    """The first `prefix` characters of the old text, then `middle`, then the last `suffix` of the old text."""

    depth: int  # Splices since the last whole value. At 0, `middle` is the whole value.
    prefix: int
    suffix: int
    middle: str | None

    def applied_to(self, old: str) -> str:
        return f"{old[: self.prefix]}{self.middle}{old[len(old) - self.suffix :]}"


def whole(text: str | None) -> Splice:
    """Save a text as it is, with no reference to an earlier one."""
    return Splice(0, 0, 0, text)


def between(old: str | None, depth: int, new: str | None) -> Splice:
    """Choose how to save `new`, given the text that it replaces and the depth at which that was saved."""
    if old is None or new is None or len(new) < LONG or depth >= _DEEPEST:
        return whole(new)
    most = min(len(old), len(new))
    prefix = bisect_left(range(1, most + 1), True, key=lambda length: not new.startswith(old[:length]))
    suffix = bisect_left(range(1, most - prefix + 1), True, key=lambda length: not new.endswith(old[-length:]))
    if prefix + suffix < len(new) / 4:
        return whole(new)
    return Splice(depth + 1, prefix, suffix, new[prefix : len(new) - suffix])
