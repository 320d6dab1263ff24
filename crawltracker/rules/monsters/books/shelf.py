"""The books that a ruleset's `foes.monsters` can name."""

from functools import cache, partial
from typing import Any

from crawltracker.rules.monsters.books import classic, converted, srd
from crawltracker.rules.monsters.books.entries import Book, data_file, key_of
from crawltracker.rules.monsters.records import Attack, BookName, Monster, Special
from crawltracker.rules.record import replace


def _name_only(monster: Monster) -> Monster:
    return Monster(name=monster.name, notes=monster.notes)


def _attack(routine: int, name: str, die: int, count: int = 1, effect: str = "") -> Attack:
    return Attack(name=name, count=count, damage=f"d{die}", effect=effect, routine=routine)


def _row_monster(name: str, row: list[Any], rules: dict[str, str]) -> Monster:
    """A row is HP, Armor, STR, DEX and WIL, and then its attacks, of which it makes one in a turn."""
    hp, armor, *scores = row[:5]
    attacks = tuple(_attack(routine, *attack) for routine, attack in enumerate(row[5:]))
    specials = tuple(Special(name=label, text=text) for label, text in rules.items())
    return replace(converted.scored_monster(name, hp, armor, tuple(scores), attacks), specials=specials)


def _table(name: str) -> Book:
    """One of our own tables, with converted B/X monsters for the names that it lacks."""
    table, rest = data_file(name), classic.book(converted.with_scores)
    monsters = {
        key_of(each): partial(_row_monster, each, row, table["rules"].get(each, {}))
        for each, row in table["monsters"].items()
    }
    aliases = {other: key for other, key in rest.aliases.items() if other not in monsters}
    return Book({**rest.monsters, **monsters}, aliases)


@cache
def book(name: BookName) -> Book:
    match name:
        case "classic":
            return classic.book()
        case "ascending":
            return classic.book(converted.ascending)
        case "names":
            return classic.book(_name_only)
        case "srd":
            return srd.book()
    return _table(name)
