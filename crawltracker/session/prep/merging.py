"""Merging three ways: a thing as it was last imported, as it is in the app, and as its file has it now.

What changed on one side is taken from that side. Where both changed, the app's stays, and the GM is told.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from difflib import SequenceMatcher
from itertools import islice

from crawltracker.rules.dungeon.rooms import Exit, Room, Secret
from crawltracker.rules.record import replace

_LISTED = 12


class Merge:
    """Gathers what the GM is to be told."""

    def __init__(self) -> None:
        self._cases: dict[str, dict[str, None]] = {}

    def tell(self, what: str, case: str) -> None:
        self._cases.setdefault(what, {})[case] = None

    def conflict(self, where: str) -> None:
        self.tell("Changed both in the file and here, so yours was kept", where)

    def sentences(self) -> list[str]:
        said = []
        for what, cases in self._cases.items():
            more = f" and {len(cases) - _LISTED:,} more" if len(cases) > _LISTED else ""
            said.append(f"{what}: {', '.join(list(cases)[:_LISTED])}{more}.")
        return said

    def value[T](self, base: T, ours: T, theirs: T, where: str) -> T:
        if ours == base:
            return theirs
        if theirs not in (base, ours):
            self.conflict(where)
        return ours

    def text(self, base: str, ours: str, theirs: str, where: str) -> str:
        """If the file's text has taken in all that the GM added here, nothing is lost by taking it."""
        if ours and ours in theirs and ours not in base:
            return theirs
        return self.value(base, ours, theirs, where)

    def fields[R: (Room, Secret, Exit)](self, base: R, ours: R, theirs: R, names: Iterable[str], where: str) -> R:
        """`ours`, with each of these fields merged."""
        values = {
            name: self.value(getattr(base, name), getattr(ours, name), getattr(theirs, name), where) for name in names
        }
        return replace(ours, **values)

    def item[R: (Room, Secret, Exit)](
        self, base: R | None, ours: R | None, theirs: R | None, names: Iterable[str], where: str
    ) -> R | None:
        """One of a room's secrets or exits. None stands for one that is not there, or no longer."""
        if ours and theirs and base:
            return self.fields(base, ours, theirs, names, where)
        return self.value(base, ours, theirs, where)

    def lines(self, base: Sequence[str], ours: Sequence[str], theirs: Sequence[str], where: str) -> tuple[str, ...]:
        """A list in which either side may add, reword and remove."""
        if ours in (base, theirs):
            return tuple(theirs)
        our_versions, their_versions = _versions(base, ours), _versions(base, theirs)
        was = {new: old for old, new in their_versions.items()}
        merged = [
            self.value(was[line], our_versions.get(was[line], ""), line, where) if line in was else line
            for line in theirs
        ]
        kept = {new for old, new in our_versions.items() if old in their_versions or old == new}
        return tuple(dict.fromkeys(filter(None, [*merged, *(line for line in ours if line not in kept)])))


def _versions(base: Sequence[str], side: Sequence[str]) -> dict[str, str]:
    """What each line has become. One that is missing was reworded if another stands in its place."""
    before, after = set(base), set(side)
    versions = {line: line for line in base if line in after}
    for old, new in zip(base, side, strict=False):
        if old not in after and new not in before:
            versions[old] = new
    return versions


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
