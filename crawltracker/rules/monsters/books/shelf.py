"""The books that a ruleset's `foes.monsters` can name.

A game that has no open bestiary, or a small one, gets the B/X monsters in its own terms. The methods are ours.
"""

from functools import cache, partial
from typing import Any

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.monsters.books import classic, srd
from crawltracker.rules.monsters.books.entries import Book, attacks_words, data_file, key_of
from crawltracker.rules.monsters.hit_dice import parse_hit_dice
from crawltracker.rules.monsters.records import ABILITIES, Attack, BookName, Monster, Special
from crawltracker.rules.record import replace

_DAMAGE_DICE = (4, 6, 8, 10, 12)


@cache
def book(name: BookName) -> Book:
    match name:
        case "classic":
            return classic.book()
        case "ascending":
            return classic.book(_ascending)
        case "names":
            return classic.book(_name_only)
        case "srd":
            return srd.book()
    return _table(name)


def _table(name: str) -> Book:
    """One of our own tables, with converted B/X monsters for the names that it lacks."""
    table, rest = data_file(name), classic.book(_with_scores)
    monsters = {
        key_of(each): partial(_row_monster, each, row, table["rules"].get(each, {}))
        for each, row in table["monsters"].items()
    }
    aliases = {other: key for other, key in rest.aliases.items() if other not in monsters}
    return Book({**rest.monsters, **monsters}, aliases)


def _attack(routine: int, name: str, die: int, count: int = 1, effect: str = "") -> Attack:
    return Attack(name=name, count=count, damage=f"d{die}", effect=effect, routine=routine)


def _row_monster(name: str, row: list[Any], rules: dict[str, str]) -> Monster:
    """A row is HP, Armor, STR, DEX and WIL, and then its attacks, of which it makes one in a turn."""
    hp, armor, *scores = row[:5]
    attacks = tuple(_attack(routine, *attack) for routine, attack in enumerate(row[5:]))
    specials = tuple(Special(name=label, text=text) for label, text in rules.items())
    return replace(_scored_monster(name, hp, armor, tuple(scores), attacks), specials=specials)


def _name_only(monster: Monster) -> Monster:
    return Monster(name=monster.name, notes=monster.notes)


def _size(monster: Monster) -> int:
    dice = parse_hit_dice(monster.hit_dice)
    return dice.number if dice and not dice.under_one else 0


def _ascending_ac(monster: Monster) -> int:
    return int(monster.ac.partition("[")[2].rstrip("]") or 10)


def _ascending(monster: Monster) -> Monster:
    """With ascending AC, and half its hit dice as the bonus on every save."""
    ac, bonus = _ascending_ac(monster), _size(monster) // 2
    aimed = (each if each.automatic else replace(each, bonus=monster.attack_bonus) for each in monster.attacks)
    attacks = attacks_words(aimed)
    return replace(
        monster,
        stats=f"AC {ac}, HD {monster.hit_dice}, Att {attacks}, MV {monster.speed}, saves {bonus:+} (B/X numbers)",
        notes=f"The B/X monster stands in for this game's own. {monster.notes}",
        ac=str(ac),
        wisdom=bonus,
        saves=tuple((name, bonus) for name in ABILITIES),
    )


def _one_die(attack: Attack) -> Attack:
    most = parse_roll(attack.damage).highest if attack.damage else 0
    sides = next((sides for sides in _DAMAGE_DICE if sides >= most), _DAMAGE_DICE[-1])
    return replace(attack, count=min(attack.count, 2), damage=f"d{sides}" if most else "")


def _with_scores(monster: Monster) -> Monster:
    """With HP, Armor, STR, DEX and WIL worked out from its hit dice, AC and morale, and one die for each attack."""
    size = _size(monster)
    armor = min(3, max(0, (_ascending_ac(monster) - 11) // 2))
    scores = (min(18, 8 + 2 * size), 10, min(18, (monster.morale or 7) + 2))
    scored = _scored_monster(monster.name, min(18, 2 + 2 * size), armor, scores, tuple(map(_one_die, monster.attacks)))
    notes = f"Converted from the B/X monster. {monster.notes}"
    return replace(scored, notes=notes, specials=monster.specials, undead=monster.undead)


def _scored_monster(name: str, hp: int, armor: int, scores: tuple[int, ...], attacks: tuple[Attack, ...]) -> Monster:
    """A monster of a game in which attacks always hit. `scores` are its STR, DEX and WIL."""
    strength, dexterity, will = scores
    numbers = f"{hp} HP, {armor} Armor, {strength} STR, {dexterity} DEX, {will} WIL"
    return Monster(
        name=name,
        stats=f"{numbers}, {attacks_words(attacks).replace('1 × ', '')}" if attacks else numbers,
        ac=str(armor),
        hp=hp,
        armor=armor,
        strength=strength,
        will=will,
        attacks=attacks,
        saves=(("str", strength), ("dex", dexterity), ("wil", will)),
    )
