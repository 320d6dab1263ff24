"""The log's lines about loot, experience and town."""

from crawltracker.rules import loot
from crawltracker.rules.text import all_of, plural
from crawltracker.session.events import Event, Weight


class Looted(Event, kind="loot", weight=Weight.GOOD):
    finds: tuple[str, ...]
    first: int = 0  # The number of the first in the haul.
    worth: float = 0
    unit: str = ""
    unsure: tuple[int, ...] = ()  # The numbers of those that need a value.
    find: int = 0  # Its place among all finds, so that a later correction can take it back.

    def sentence(self) -> str:
        found = f"Loot: {', '.join(self.finds)}"
        total = f" ({loot.coins_words(self.worth, self.unit)} in all)" if self.worth and len(self.finds) > 1 else ""
        return found + total + self._asking()

    def _asking(self) -> str:
        if not self.unsure:
            return ""
        return f". {plural(len(self.unsure), 'find')} to value, as in 'loot value {self.unsure[0]} to 50'"


class LootCorrected(Looted, kind="loot_corrected", weight=Weight.PLAIN):
    was: str

    def sentence(self) -> str:
        return f"Loot corrected: {self.was} is now {', '.join(self.finds)}{self._asking()}"


class HaulChanged(Event, kind="haul_changed", weight=Weight.BOOKKEEPING):
    how: str

    def sentence(self) -> str:
        return f"The haul: {self.how}"


def shares_words(shares: tuple[tuple[str, int], ...]) -> str:
    by_amount: dict[int, list[str]] = {}
    for who, xp in shares:
        by_amount.setdefault(xp, []).append(who)
    return "; ".join(f"{xp:,} XP {'each ' if len(who) > 1 else ''}to {all_of(who)}" for xp, who in by_amount.items())


class Banked(Event, kind="banked", weight=Weight.GOOD):
    worth: float
    unit: str
    shares: tuple[tuple[str, int], ...] = ()

    def sentence(self) -> str:
        banked = f"Banked {loot.coins_words(self.worth, self.unit)}" if self.worth else "Banked the haul"
        return f"{banked}: {shares_words(self.shares)}" if self.shares else banked


class Awarded(Event, kind="xp", weight=Weight.GOOD):
    shares: tuple[tuple[str, int], ...]

    def sentence(self) -> str:
        return shares_words(self.shares)


class Levelled(Event, kind="levelled", weight=Weight.GOOD, headline="Level up"):
    who: str
    xp: int

    def sentence(self) -> str:
        return f"{self.who} has reached {self.xp:,} XP, and a new level"


class InTown(Event, kind="town", weight=Weight.PLAIN):
    days: int

    def sentence(self) -> str:
        return f"{plural(self.days, 'day')} in town"
