"""A B/X monster's numbers in the terms of games that have no open bestiary, or a small one. The methods are ours."""

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.monsters.books.entries import attacks_words
from crawltracker.rules.monsters.hit_dice import parse_hit_dice
from crawltracker.rules.monsters.records import ABILITIES, Attack, Monster
from crawltracker.rules.record import replace

_DAMAGE_DICE = (4, 6, 8, 10, 12)


def _size(monster: Monster) -> int:
    dice = parse_hit_dice(monster.hit_dice)
    return dice.number if dice and not dice.under_one else 0


def _ascending_ac(monster: Monster) -> int:
    return int(monster.ac.partition("[")[2].rstrip("]") or 10)


def ascending(monster: Monster) -> Monster:
    """With ascending AC, and half its hit dice as the bonus on every save."""
    ac, bonus = _ascending_ac(monster), _size(monster) // 2
    attacks = attacks_words(
        each if each.automatic else replace(each, bonus=monster.attack_bonus) for each in monster.attacks
    )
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


def with_scores(monster: Monster) -> Monster:
    """With HP, Armor, STR, DEX and WIL worked out from its hit dice, AC and morale, and one die for each attack."""
    size = _size(monster)
    armor = min(3, max(0, (_ascending_ac(monster) - 11) // 2))
    scores = (min(18, 8 + 2 * size), 10, min(18, (monster.morale or 7) + 2))
    scored = scored_monster(monster.name, min(18, 2 + 2 * size), armor, scores, tuple(map(_one_die, monster.attacks)))
    notes = f"Converted from the B/X monster. {monster.notes}"
    return replace(scored, notes=notes, specials=monster.specials, undead=monster.undead)


def scored_monster(name: str, hp: int, armor: int, scores: tuple[int, ...], attacks: tuple[Attack, ...]) -> Monster:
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
