"""What an empty room turns out to hold, by B/X's chances."""

from collections.abc import Container
from typing import NamedTuple

from crawltracker.rules.dungeon.rooms import Secret
from crawltracker.rules.monsters.books.classic import osrlib_data
from crawltracker.rules.monsters.books.entries import data_file
from crawltracker.rules.ruleset import Ruleset
from crawltracker.rules.stocking import creatures
from crawltracker.rules.stocking.rolling import Die, pick, row_of
from crawltracker.rules.stocking.treasure import Hoard

# In games that roll against a DC, a trap's grows with the dungeon's level.
_DC_AT_THE_SURFACE, _HARDEST = 11, 20


class Contents(NamedTuple):
    kind: str  # "empty", "monster", "special" or "trap".
    features: tuple[str, ...]
    foes: tuple[str, ...]
    secrets: tuple[Secret, ...]
    has_treasure: bool

    def in_words(self) -> str:
        what = ", ".join(self.foes) or {"empty": "empty", "special": "something special", "trap": "a trap"}[self.kind]
        return f"{what}, with treasure" if self.has_treasure else what


def roll_contents(rules: Ruleset, level: int, d6: Die, die: Die, used: Container[str] = ()) -> Contents:
    """`d6` rolls the contents and then the chance of treasure, and `die` all that follows from those two.

    Dressing that other rooms have `used` comes again only when there is no other.
    """
    words, row = data_file("stocking"), row_of(osrlib_data("treasure")["stocking"]["rows"], d6)
    kind, chance = row["contents"], row["treasure_chance_in_six"]
    has_treasure = chance and d6(6) <= chance
    dressing = [each for each in words["dressing"] if each not in used] or words["dressing"]
    features, foes, secrets = [pick(dressing, die)], [], []
    dc = min(_HARDEST, _DC_AT_THE_SURFACE + level) if rules.saves.test == "dc" else None
    if kind == "monster":
        foes.append(creatures.on_level(rules.foes.book, level, die))
    elif kind == "special":
        features.append(pick(words["specials"], die))
    elif kind == "trap":
        sign, mechanism = pick(words["traps"], die)
        saves = (f"DC {dc} Dexterity save", f"DC {dc} Constitution save") if dc else ("save", "save")
        mechanism = mechanism.format(dex=saves[0], con=saves[1])
        secrets.append(Secret(text=sign, trap=True, dc=dc, mechanism=mechanism, mechanism_dc=dc))
    treasure = ", ".join(Hoard(rules, die, die).on_level(level)) if has_treasure else ""
    if treasure and foes:
        features.append(f"Treasure: {treasure}.")
    elif treasure:
        secrets.append(Secret(text=f"Treasure {pick(words['hiding_places'], die)}", loot=treasure))
    return Contents(kind, tuple(features), tuple(foes), tuple(secrets), bool(treasure))
