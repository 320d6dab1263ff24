"""Foes' attacks and members' conditions in the few words that a fight has room for. They are the GM's alone."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from crawltracker.rules.monsters.records import Attack, Monster
from crawltracker.rules.ruleset import Ruleset
from crawltracker.session.encounters.combat import conditions
from crawltracker.session.harm.attacks import ascending_ac, attacks_of
from crawltracker.session.records.encounters import Foe
from crawltracker.session.records.party import Member
from crawltracker.session.state import State

_LONGEST_EFFECT = 24


def needs(attack: Attack, member: Member, rules: Ruleset) -> int | None:
    """The least face of a d20 with which this attack hits this member."""
    ac = ascending_ac(member, rules)
    return None if ac is None or attack.bonus is None else min(20, max(2, ac - attack.bonus))


def needs_words(state: State, kind: Monster) -> str:
    """What its first attack needs against each member whose AC is known: "Ada 15+, Bo 12+"."""
    first = attacks_of(kind, state.rules)[:1]
    faces = ((member.name, needs(attack, member, state.rules)) for attack in first for member in state.party.present)
    return ", ".join(f"{name} {face}+" for name, face in faces if face)


def _effect_words(attack: Attack) -> str:
    """A long effect is only hinted at, since the banner gives it whole when the attack hits."""
    if len(attack.effect) <= _LONGEST_EFFECT:
        return attack.effect and f" + {attack.effect}"
    return "" if attack.automatic else " + more"


def _attack_words(attack: Attack, with_bonus: bool) -> str:
    count = f"{attack.count}×" if attack.count > 1 else ""
    bonus = f"{attack.bonus:+}" if with_bonus and attack.bonus is not None else ""
    damage = f"({attack.damage})" if bonus and attack.damage else attack.damage
    return " ".join(filter(None, (count, attack.name, bonus, damage)))


def routine_words(attacks: Iterable[Attack], rules: Ruleset) -> str:
    """Such as "2× claw 1d3, bite 1d3 + paralysis". Games with descending AC have a THAC0, and others each bonus."""
    listed = list(attacks)
    effects = [_effect_words(attack) for attack in listed]
    words = [_attack_words(attack, not rules.attacks.descending_ac) for attack in listed]
    if len(listed) > 1 and len(set(effects)) == 1 and effects[0]:
        return f"{', '.join(words)}, each{effects[0]}"
    return ", ".join(attack + effect for attack, effect in zip(words, effects, strict=True))


def routines(kind: Monster, rules: Ruleset) -> list[str]:
    """What it usually does, and then each thing that it may do instead."""
    by_routine = groupby(attacks_of(kind, rules), key=lambda attack: attack.routine)
    return [routine_words(attacks, rules) for _, attacks in by_routine]


def armour_name(rules: Ruleset) -> str:
    return "Armor" if rules.foes.armor_soaks else "AC"


def armour_words(kind: Monster, rules: Ruleset) -> str:
    """An old-school line may count AC the other way from the table, and then both are given: "AC 5 [14]"."""
    if kind.armor is not None or not kind.ac:
        return kind.ac and f"Armor {kind.armor}"
    if not re.fullmatch(r"-?\d+", kind.ac) or not re.search(r"\bHD|\bHit Dice", kind.stats) or kind.challenge:
        return f"AC {kind.ac}"
    ac = int(kind.ac)
    if rules.attacks.descending_ac:
        return f"AC {min(ac, 19 - ac)} [{max(ac, 19 - ac)}]"
    return f"AC {ac}" if ac > 9 else f"AC {19 - ac} ({ac} descending)"


def thac0_words(kind: Monster, rules: Ruleset) -> str:
    bonus = next((attack.bonus for attack in attacks_of(kind, rules) if attack.bonus is not None), None)
    return f"THAC0 {19 - bonus} [{bonus:+}]" if bonus is not None and rules.attacks.descending_ac else ""


def member_conditions(state: State, member: Member) -> list[str]:
    saves = [f"dying ✓{member.dying.successes} ✗{member.dying.failures}"] if member.dying else []
    return saves + [conditions.with_time_left(state, each, member=member.id) for each in conditions.of_member(member)]


def foe_conditions(state: State, foes: Sequence[Foe], kinds: Sequence[Monster]) -> dict[int, list[str]]:
    """By the number of each foe that is up and has any: its conditions, a broken morale, and lost STR."""
    shown = {}
    for foe in foes:
        is_weakened = foe.strength is not None and foe.strength != kinds[foe.kind].strength
        if foe.state == "up" and (foe.conditions or foe.broken or is_weakened):
            timed = (conditions.with_time_left(state, each, foe=foe.number) for each in foe.conditions)
            others = ("broken" if foe.broken else "", f"STR {foe.strength}" if is_weakened else "")
            shown[foe.number] = [*timed, *filter(None, others)]
    return shown
