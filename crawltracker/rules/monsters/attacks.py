"""A monster's attacks, from the text after a label such as `Att`.

    attacks = routine ("or" routine)*
    routine = attack (("," | "/" | "and") attack)*
    attack  = [count ["x"]] [damage] name [bonus] ["(" damage effect ")"] ["+" effect]

This reads `2 × claw (1d4)`, Shadowdark's `1 club +0 (1d4)` and Mausritter's `d6 swipe`. Where damage has a label of its
own, as in `#At 2 claws, 1 bite, Dam 1d4 claw, 1d6 bite`, it is read by the same rules and matched to the attacks.
"""

import re
from collections.abc import Iterator

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.monsters import counts
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.monsters.records import Attack
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.tokens import TIMES, Cursor, words

UNNAMED = "attack"
MOST_ATTACKS = 20
_JOINTS = ("", ",", "/", "and", "or", "&")
_RANGES = words("close near far melee ranged")
_NO_ROLL_TO_HIT = words("breath gaze spell magic song wail shriek")
_NO_ATTACK = ("none", "nil", "see below", "special", "by weapon", "per spell")


def read_attacks(text: str, damage: str = "") -> tuple[Attack, ...]:
    attacks = list(_listed(Cursor(_with_rounds_apart(text)), is_damage=False))
    harms = [harm for harm in _listed(Cursor(_with_rounds_apart(damage)), is_damage=True) if harm.damage]
    if harms:
        attacks = _with_damage(attacks or [Attack(name=UNNAMED)], harms)
    return tuple(replace(each, automatic=each.name.split()[-1].lower() in _NO_ROLL_TO_HIT) for each in attacks)


def _with_rounds_apart(text: str) -> str:
    """The second die of "1d4 + 1d4/round" is an effect, and no part of the hit's damage."""
    return re.sub(r"\+ ?(\d*d\d+)(?:/| per | a )(?:round|rd)\b", r" plus \1 a round", text)


def _listed(cursor: Cursor, is_damage: bool) -> Iterator[Attack]:
    routine = found = 0
    while cursor and found < MOST_ATTACKS:
        attack = _attack(cursor, is_damage)
        is_one = 0 < attack.count <= MOST_ATTACKS and (bool(attack.damage) or attack.name.lower() not in _NO_ATTACK)
        if is_one:
            yield replace(attack, routine=routine)
            found += 1
        joints = []
        while joint := cursor.take(*_JOINTS[1:], "+"):
            joints.append(joint.text)
        routine += is_one and "or" in joints


def _attack(cursor: Cursor, is_damage: bool) -> Attack:
    cursor.skip({"[", "-"})
    times = 1 if is_damage else _times(cursor)
    damage, bonus, name = _damage(cursor), None, []
    effects: list[str] = []
    while cursor.peek().text not in _JOINTS and not _adds_an_attack(cursor):
        if cursor.peek().text in ("+", "-") and _is_a_bonus(cursor.peek(1).text) and bonus is None:
            bonus = int(cursor.next().text + cursor.next().text)
        elif cursor.take("("):
            damage = _details(cursor, damage, effects)
        elif cursor.take("+", "plus"):
            effects.append(_words_until(cursor, _JOINTS))
        elif not damage and cursor.peek().kind == "dice":
            damage = _damage(cursor)
        elif cursor.next().kind == "word":
            name.append(cursor.written(-1))
    title = singular_of(" ".join(name)) if times > 1 else " ".join(name)
    return Attack(name=title or UNNAMED, count=times, bonus=bonus, damage=damage, effect=", ".join(effects))


def _times(cursor: Cursor) -> int:
    if not cursor.peek().text.isdecimal() or cursor.peek().kind != "number" or cursor.peek(1).text == "-":
        return 1
    times = int(cursor.next().text)
    cursor.take(*TIMES)
    return times


def _is_a_bonus(text: str) -> bool:
    return text.isdecimal() and len(text) < 3


def _adds_an_attack(cursor: Cursor) -> bool:
    """As the plus does in "2 claws + 1 bite", but not in "claw +1"."""
    return cursor.looks_at("+", "<number>", "<word>") and not cursor.touches(1)


def _damage(cursor: Cursor) -> str:
    """Dice, a range such as 1-6, or a number. What the dice roller would refuse is no damage."""
    at = cursor.at
    roll = counts.count(cursor).replace(" ", "") if cursor.peek().text[:1] in tuple("d0123456789") else ""
    try:
        if roll and cursor.peek().text not in ("'", "’", "ft", "feet", "%", "rounds", "turns") and parse_roll(roll):
            return roll
    except Refusal:
        pass
    cursor.at = at
    return ""


def _details(cursor: Cursor, damage: str, effects: list[str]) -> str:
    """Read what is in brackets: the damage, if there is none yet, and any effect."""
    damage = damage or _damage(cursor)
    cursor.skip({",", "+", "plus", "each", "damage"})
    effect = _words_until(cursor, ("", ")"))
    cursor.take(")")
    if not _RANGES.issuperset(effect.lower().split("/")) and effect.removeprefix("or ") not in ("", *_NO_ATTACK):
        effects.append(effect)
    return damage


def _words_until(cursor: Cursor, ends: tuple[str, ...]) -> str:
    at, depth = cursor.at, 0
    while cursor and (depth or cursor.peek().text not in ends):
        text = cursor.next().text
        depth = max(0, depth + (text == "(") - (text == ")"))
    return cursor.since(at)


def _with_damage(attacks: list[Attack], harms: list[Attack]) -> list[Attack]:
    """Each attack takes the damage that bears its name, or else the one in its place. If neither is plain, none."""
    if len(attacks) < len(harms) == sum(attack.count for attack in attacks):
        return _blow_by_blow(attacks, harms)
    named = {singular_of(harm.name.lower()).split()[0]: harm for harm in reversed(harms)}
    by_name = [named.get(singular_of(attack.name.lower()).split()[-1]) for attack in attacks]
    if len(harms) == len(attacks) and (not all(by_name) or UNNAMED in named):
        return list(map(_harming, attacks, harms, strict=True))
    if len(harms) == 1 and not any(by_name):
        by_name = [harms[0] if attack.routine == 0 else None for attack in attacks]
    return [_harming(attack, harm) if harm else attack for attack, harm in zip(attacks, by_name, strict=True)]


def _harming(attack: Attack, harm: Attack) -> Attack:
    return replace(attack, damage=attack.damage or harm.damage, effect=attack.effect or harm.effect)


def _blow_by_blow(attacks: list[Attack], harms: list[Attack]) -> list[Attack]:
    """As in "2 claws/1 bite" with "1d4/1d4/1d8"."""
    singles = [replace(attack, count=1) for attack in attacks for _ in range(attack.count)]
    blows = list(map(_harming, singles, harms, strict=True))
    return [replace(blow, count=blows.count(blow)) for blow in dict.fromkeys(blows)]
