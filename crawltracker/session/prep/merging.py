"""Merging three ways: a thing as it was last imported, as it is in the app, and as its file has it now.

What changed on one side is taken from that side. Where both changed, the app's stays, and the GM is told.
"""

from collections.abc import Iterable, Sequence

from crawltracker.rules.dungeon.rooms import Exit, Room, Secret
from crawltracker.rules.pairing import likeness, same_things
from crawltracker.rules.record import replace

_LISTED = 12


class Merge:
    """Merges values for one import, and gathers the conflicts and remarks for its summary."""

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
        """Merge one of a room's secrets or exits. None stands for one that is not there, or no longer."""
        if ours and theirs and base:
            return self.fields(base, ours, theirs, names, where)
        return self.value(base, ours, theirs, where)

    def lines(self, base: Sequence[str], ours: Sequence[str], theirs: Sequence[str], where: str) -> tuple[str, ...]:
        """Merge a list in which either side may add, reword and remove."""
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
    """What each line has become: itself, a rewording of it, or else whatever new line stands in its place."""
    pairs = same_things(side, base, likeness)
    gone = set(range(len(base))).difference(pairs.values())
    pairs |= {place: place for place in range(len(side)) if place in gone and place not in pairs}
    return {base[old]: side[new] for new, old in pairs.items()}
