"""Telling which thing in one list is which in another: the same thing, perhaps reworded or moved."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from itertools import islice


def alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one.casefold()[:200], other.casefold()[:200]).ratio() >= 0.75


def reworded(old: str, new: str) -> bool:
    """Nearly the same, or the same with words added or cut."""
    shorter, longer = sorted((set(re.findall(r"\w+", text.casefold())) for text in (old, new)), key=len)
    return bool(old and new) and (alike(old, new) or (len(shorter) > 1 and shorter <= longer))


class Pairing[T]:
    """Which old thing each new one is, by their places in two lists. Each step pairs only those that are left."""

    def __init__(self, new: Sequence[T], old: Sequence[T]) -> None:
        self.pairs: dict[int, int] = {}
        self._new, self._old = dict(enumerate(new)), dict(enumerate(old))

    def _pair(self, new: int, old: int) -> None:
        self.pairs[new] = old
        del self._new[new], self._old[old]

    def by(self, mark: Callable[[T], Hashable], in_order: bool = False, old_as: Sequence[T] = ()) -> None:
        """Pair those with the same mark, if it is not empty. Several with one mark are paired only `in_order`.

        `old_as` gives other versions of the old things to go by.
        """
        olds: dict[Hashable, list[int]] = defaultdict(list)
        news: dict[Hashable, list[int]] = defaultdict(list)
        for place, thing in self._old.items():
            olds[mark(old_as[place] if old_as else thing)].append(place)
        for place, thing in self._new.items():
            news[mark(thing)].append(place)
        for shared, places in news.items():
            if shared and (in_order or len(places) == len(olds[shared]) == 1):
                for new, old in zip(places, olds[shared], strict=False):
                    self._pair(new, old)

    def by_likeness(self, is_like: Callable[[T, T], bool], most: int) -> None:
        """Each is compared with each, so this looks no further than the first `most` that are left."""
        for new, thing in list(self._new.items())[:most]:
            for old, other in islice(self._old.items(), most):
                if is_like(thing, other):
                    self._pair(new, old)
                    break
