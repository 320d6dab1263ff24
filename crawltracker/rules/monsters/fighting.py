"""A monster's attacks, saves and speed as a fight needs them. What its stat line lacks follows from its hit dice."""

import re
from functools import lru_cache

from crawltracker.rules.monsters.books.classic import osrlib_data
from crawltracker.rules.monsters.hit_dice import HitDice, parse_hit_dice
from crawltracker.rules.monsters.records import SAVES, Attack, Monster
from crawltracker.rules.monsters.stats import read_stats
from crawltracker.rules.record import replace

# The most hit dice that earn each attack bonus in B/X, from +0 up. A plus, as in 2+1, counts as one more die.
_HIT_DICE_BY_BONUS = (1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 21)
_UNDEAD = re.compile(
    r"\b(?:undead|skelet|zombie|ghoul|ghast|wight|wraith|mumm[yi]|spect(?:re|er)|vampire(?!s? bat)|ghost|lich\b)", re.I
)
_PLAIN_ATTACK = Attack(name="attack", damage="1d6")


@lru_cache(maxsize=256)
def _read_again(monster: Monster) -> Monster:
    """A monster that an earlier version saved has its attacks, saves and speed only in its stat line."""
    if monster.attacks or monster.saves or monster.speed or not monster.stats:
        return monster
    read = read_stats(monster.name, monster.stats)
    fought = replace(monster, attacks=read.attacks, attack_bonus=read.attack_bonus, speed=read.speed)
    return replace(fought, saves=read.saves, saves_as=read.saves_as)


def is_undead(monster: Monster) -> bool:
    """By its book, or else by its name, since a stat line seldom says."""
    return monster.undead or bool(_UNDEAD.search(monster.name))


def _classic_hit_dice(monster: Monster) -> HitDice | None:
    """None for 5e's hit dice, which say nothing of a monster's skill."""
    return None if monster.challenge else parse_hit_dice(monster.hit_dice)


def _attack_bonus(monster: Monster) -> int | None:
    dice = _classic_hit_dice(monster)
    if monster.attack_bonus is not None or not dice:
        return monster.attack_bonus
    size = dice.number + (dice.bonus > 0)
    return sum(size > most for most in _HIT_DICE_BY_BONUS)


def _sharing_damage(attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
    """In "2 claws, bite (1d3, paralysis)" the brackets are for the claws too."""
    shared = list(attacks)
    for place in reversed(range(len(shared) - 1)):
        attack, following = shared[place : place + 2]
        if not (attack.damage or attack.effect or attack.automatic) and attack.routine == following.routine:
            shared[place] = replace(attack, damage=following.damage, effect=following.effect)
    return tuple(shared)


@lru_cache(maxsize=256)  # The pane asks after every key.
def attacks_of(monster: Monster, rolls_to_hit: bool = True) -> tuple[Attack, ...]:
    """Each with its bonus to hit, where one is rolled and known."""
    monster = _read_again(monster)
    attacks = _sharing_damage(monster.attacks)
    if not attacks and _classic_hit_dice(monster) and not re.search(r"\bAtt\w*:? none", monster.stats, re.I):
        attacks = (_PLAIN_ATTACK,)
    elif len(attacks) == 1 and "weapon" in attacks[0].name and not attacks[0].damage:
        attacks = (replace(attacks[0], damage=_PLAIN_ATTACK.damage),)
    if not rolls_to_hit:
        return tuple(replace(attack, bonus=None) for attack in attacks)
    usual = _attack_bonus(monster)
    return tuple(each if each.automatic or each.bonus is not None else replace(each, bonus=usual) for each in attacks)


def _from_the_table(level: int) -> dict[str, int]:
    rows = osrlib_data("combat_tables")["monster_saves"]
    saves: dict[str, int] = next(row["saves"] for row in rows if row["max_hd"] is None or level <= row["max_hd"])
    return saves


def saves_of(monster: Monster, kinds: tuple[str, ...]) -> dict[str, int]:
    """Its number for each of a game's kinds of save. A kind is left out if nothing gives its number."""
    monster = _read_again(monster)
    dice, listed = _classic_hit_dice(monster), dict(monster.saves)
    size = None if not dice else 0 if dice.under_one else dice.number
    implied: dict[str, int | None]
    if kinds == SAVES:
        level = size if monster.saves_as is None else monster.saves_as
        implied = {} if level is None else dict(_from_the_table(level))
    elif "wil" in kinds:
        implied = {"str": monster.strength, "wil": monster.will}
        listed = listed if "con" not in listed else {}  # Those would be modifiers, and not scores.
    else:
        implied = {} if size is None else dict.fromkeys(kinds, size // 2)
        implied |= {} if monster.wisdom is None else {"wis": monster.wisdom}
        listed = listed if "wil" not in listed else {}
    numbers = implied | listed
    return {kind: number for kind in kinds if (number := numbers.get(kind)) is not None}


def feet_a_round(monster: Monster) -> int | None:
    """Its first speed. Of "120' (40')" that is the number in brackets."""
    found = re.search(r"(\d+)\D{0,5}\((\d+)|(\d+)", _read_again(monster).speed)
    return int(found[2] or found[3]) if found else None


def rule_for(monster: Monster, effect: str) -> str:
    """An effect such as "paralysis", with the rule of the special ability that goes by that name."""
    word = effect.casefold()[:5]
    for special in monster.specials:
        if special.text and len(effect.split()) <= 3 and word in special.name.casefold():
            return f"{effect}. {special.text.rstrip('.')}"
    return effect


def turning_entry(level: int, monster: Monster) -> int | str:
    """What a cleric needs on 2d6 to turn it; or "T" for turned, "D" for destroyed, or "" if it cannot be done."""
    dice, rows = parse_hit_dice(monster.hit_dice), osrlib_data("combat_tables")["turning"]["rows"]
    if not dice or level < 1 or dice.number > 9:
        return ""
    column = "7-9" if dice.number >= 7 else str(max(1, dice.number))
    if column == "2" and dice.asterisks:
        column = "2*"
    entry: str = rows[min(level, len(rows)) - 1]["cells"][column]
    return int(entry) if entry.isdecimal() else entry.strip("—")
