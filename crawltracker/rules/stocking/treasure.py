"""B/X's treasure types, and the treasure of a level's rooms. Each result is a list of finds, as `loot` takes them."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from crawltracker.rules.monsters.books.classic import osrlib_data
from crawltracker.rules.monsters.books.entries import Json, data_file
from crawltracker.rules.ruleset import Ruleset
from crawltracker.rules.stocking.rolling import Die, for_level, pick, row_of, total
from crawltracker.rules.text import figure

TYPES = "ABCDEFGHIJKLMNOPQRSTUV"
LAIR_TYPES = "ABCDEFGHIJKLMNO"
CARRIED_BY_EACH = "PQRST"
_TYPES_IN_A_LINE = re.compile(
    r"(?P<letters>(?:\b[A-V]\b|[ ,;+()]|\b(?:each|in lair)\b)+)(?:[x×] ?(?P<times>\d))?(?:(?P<gold>\d[\d,]{0,8}) ?gp)?"
)
# What the players see of a magic item. Its name goes in square brackets, until the GM says that they know it.
_LOOKS = {
    "armour": "a piece of armour", "misc": "a curious item", "potion": "a potion", "ring": "a ring",
    "rod_staff_wand": "a carved stick", "scroll": "a scroll", "sword": "a sword", "weapon": "a weapon",
}  # fmt: skip


class Hoard(NamedTuple):
    """Rolls treasure in a game's own coin. `chance` rolls the d100s, and `die` all that follows from them."""

    rules: Ruleset
    chance: Die
    die: Die

    def of_type(self, letter: str, times: int = 1, gold: int = 0) -> list[str]:
        """`gold` is added to whatever is rolled."""
        types = osrlib_data("treasure")["treasure_types"]
        return self._roll(next(each["entries"] for each in types if each["letter"] == letter) * times, gold)

    def on_level(self, level: int) -> list[str]:
        return self._roll(for_level(osrlib_data("treasure")["unguarded"]["bands"], level)["entries"])

    def _roll(self, entries: list[Json], gold: int = 0) -> list[str]:
        tables = osrlib_data("treasure")["gems"]
        coins = +Counter(gp=gold)
        gems: Counter[int] = Counter()
        jewellery: Counter[int] = Counter()
        others: list[str] = []
        for entry in entries:
            if entry["chance_pct"] and self.chance(100) > entry["chance_pct"]:
                continue
            if entry["coins"]:
                coins[entry["coins"]["denomination"]] += total(entry["coins"]["dice"], self.die)
            gems.update(row_of(tables["bands"], self.die)["value_gp"] for _ in self._each(entry["gems_dice"]))
            jewellery.update(total(tables["jewellery_dice"], self.die) for _ in self._each(entry["jewellery_dice"]))
            others += [item for allotment in entry["magic"] for item in self._magic(allotment)]
        pieces = self._by_value(jewellery, "piece of jewellery", "pieces of jewellery")
        return [*self._coins(coins), *self._by_value(gems, "gem", "gems"), *pieces, *others]

    def _by_value(self, counts: Counter[int], one: str, several: str) -> list[str]:
        priced = ((count, self._price(value)) for value, count in sorted(counts.items()))
        return [f"a {one} worth {each}" if n == 1 else f"{n} {several} worth {each} each" for n, each in priced]

    def _each(self, dice: str | None) -> range:
        return range(total(dice, self.die) if dice else 0)

    def _price(self, gold: float) -> str:
        return f"{figure(gold * self.rules.coins.gp)} {self.rules.coins.unit}"

    def _coins(self, coins: Counter[str]) -> list[str]:
        """A game with a coin of its own, such as pips, has no silver or gold."""
        money = self.rules.coins
        if money.unit.lower() in ("pp", "gp", "ep", "sp", "cp") or not coins:
            return [f"{count} {coin}" for coin, count in coins.items()]
        return [f"{max(1, round(sum(count * money.rates[coin] for coin, count in coins.items())))} {money.unit}"]

    def _magic(self, allotment: Json) -> Iterator[str]:
        for _ in range(allotment["count"] or total(allotment["count_dice"], self.die)):
            if items := data_file("stocking")["magic"].get(self.rules.foes.book):
                yield pick(items, self.die)
            else:
                yield _classic_item(allotment, self.die)


def _classic_item(allotment: Json, die: Die) -> str:
    category = pick(allotment["categories"], die) if allotment["categories"] else ""
    while not category or category in allotment["exclude"]:
        category = row_of(osrlib_data("treasure")["magic_item_types"]["rows"], die, "expert_max")["category"]
    magic = osrlib_data("magic_items")
    table = next(table for table in magic["sub_tables"] if table["category"] == category)
    ids = row_of(table["rows"], die, "expert_max")["item_ids"]
    names = " and ".join(item["name"] for item in magic["items"] if item["id"] in ids)
    # Brackets and dice in a name would be read as a price or rolled again.
    names = re.sub(r" \[\d+\]", "", re.sub(r"\d+d\d+", lambda dice: str(total(dice[0], die)), names))
    return f"{_LOOKS[category]} [{names}]"


class Types(NamedTuple):
    carried: list[str]  # By those who are met anywhere.
    in_lair: list[str]
    times: int = 1
    gold: int = 0  # In the lair, besides its type.


def types_of(treasure: str) -> Types:
    """Read a stat line's treasure, such as "R (C)", "V × 3" or "C + 1,000 gp". Any other words give nothing."""
    parts = _TYPES_IN_A_LINE.fullmatch(treasure)
    if not parts:
        return Types([], [])
    letters = re.findall(r"\b[A-V]\b", parts["letters"])
    in_lair = [each for each in letters if each in LAIR_TYPES]
    carried = [each for each in letters if each not in LAIR_TYPES]
    return Types(carried, in_lair, int(parts["times"] or 1), int((parts["gold"] or "0").replace(",", "")))
