"""Foes attack members. The dice are, for each attack, the d20 and then its damage if it hits."""

import re
from typing import Literal, NamedTuple

from crawltracker.rules import limits
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.monsters import fighting
from crawltracker.rules.monsters.records import Attack, Monster
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, unknown
from crawltracker.rules.ruleset import Ruleset
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.combat import fights
from crawltracker.session.harm import wounds
from crawltracker.session.harm.events import Afflicted, Attacked, Swing
from crawltracker.session.harm.wounds import Blow
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Foe, Targets
from crawltracker.session.records.party import Member

Edge = Literal["advantage", "disadvantage"] | None

_MOST_ATTACKS = 5000
_CRITICAL = "critical"
# Where attacks always hit, an edge changes the damage die: the attack is enhanced or impaired.
_DAMAGE_BY_EDGE = {"advantage": "d12", "disadvantage": "d4"}


class _Try(NamedTuple):
    """One attack by one foe."""

    kind: Monster
    attack: Attack
    label: str  # For whoever rolls real dice.


def attacks_of(kind: Monster, rules: Ruleset) -> tuple[Attack, ...]:
    return fighting.attacks_of(kind, not rules.foes.armor_soaks)


def ascending_ac(member: Member, rules: Ruleset) -> int | None:
    if member.ac is not None and member.ac <= 9 and rules.attacks.descending_ac:
        return 19 - member.ac
    return member.ac


def roll_d20(play: Play, label: str, edge: Edge) -> int:
    faces = [play.roll(20, label) for _ in range(2 if edge else 1)]
    return min(faces) if edge == "disadvantage" else max(faces)


def _chosen(kind: Monster, rules: Ruleset, name: str) -> list[Attack]:
    """The monster's usual attacks, or the one that is named."""
    attacks = attacks_of(kind, rules)
    if not attacks:
        raise Refusal(f"No attack is known for {kind.name}; give it one, as in 'foe stats 1 Att 1 × bite +2 (1d6)'.")
    if not name:
        return [attack for attack in attacks if attack.routine == attacks[0].routine]
    wanted = name.casefold()
    exact = [attack for attack in attacks if attack.name.casefold() in (wanted, wanted.removesuffix("s"))]
    if fitting := exact or [attack for attack in attacks if wanted in attack.name.casefold()]:
        return fitting[:1]
    raise unknown(f"attack of {kind.name} called", name, (attack.name for attack in attacks))


def _tries(play: Play, foes: list[Foe], name: str) -> list[_Try]:
    site, tries = sites.site_at(play.state), list[_Try]()
    for foe in foes:
        kind = site.kinds[foe.kind]
        for attack in _chosen(kind, play.state.rules, name):
            limits.at_most(_MOST_ATTACKS, len(tries) + attack.count, "attacks at once")
            label = f"{sites.called(site, [foe])}, {attack.name}"
            numbers = [f" {number}" for number in range(1, attack.count + 1)] if attack.count > 1 else [""]
            tries += [_Try(kind, attack, label + number) for number in numbers]
    return tries


def _damage(play: Play, dice: str, label: str, doubled: bool = False) -> int | None:
    if not dice:
        return None
    roll, rules = parse_roll(dice), play.state.rules.attacks
    total, faces = play.throw(roll, f"Damage: {label}")
    if doubled:
        total += play.throw(roll, f"Damage: {label}")[0] - roll.total(0)
    if rules.highest_only and len(roll.dice) > 1:  # "d8+d8" is two attacks.
        total = roll.total(max(faces))
    return max(rules.least_damage, total)


def _ac_words(total: int, face: int, rules: Ruleset) -> str:
    if face == 20:
        return "hits any AC"
    return f"hits AC {19 - total} [{total}]" if rules.attacks.descending_ac else f"hits AC {total}"


def _swing(play: Play, attempt: _Try, ac: int | None, edge: Edge) -> Swing:
    rules, (_, attack, label) = play.state.rules, attempt
    if attack.automatic:
        return Swing(name=attack.name, damage=_damage(play, attack.damage, label))
    if rules.foes.armor_soaks:
        dice = _DAMAGE_BY_EDGE[edge] if edge and attack.damage else attack.damage
        return Swing(name=attack.name, damage=_damage(play, dice, label))
    return _roll_to_hit(play, attempt, ac, edge)


def _roll_to_hit(play: Play, attempt: _Try, ac: int | None, edge: Edge) -> Swing:
    rules, (_, attack, label) = play.state.rules, attempt
    waiting = play.dice.unanswered
    face = roll_d20(play, f"To hit: {label}", edge)
    total, note = face + (attack.bonus or 0), "with no known bonus" if attack.bonus is None else ""
    swing = Swing(name=attack.name, total=total, bonus=total - face, note=note)
    # Until a real d20 has been typed there is no telling whether to ask for damage.
    if face == 1 or play.dice.unanswered > waiting or (ac is not None and total < ac and face != 20):
        return replace(swing, hit=False)
    if ac is None:
        harm = f" for {attack.damage}" if attack.damage else ""
        return replace(swing, note=f"{swing.note} {_ac_words(total, face, rules)}{harm}".strip())
    critical = face == 20 and rules.attacks.double_on_20
    note = _CRITICAL if critical else f"{swing.note} hits".strip()
    return replace(swing, damage=_damage(play, attack.damage, label, critical), note=note)


def _blows(hits: list[tuple[_Try, Swing]], rules: Ruleset) -> list[Blow]:
    """List the damage to deal. A breath's is left out, since the player saves against that first."""
    blows = []
    for (_, attack, _), swing in hits:
        if swing.damage is not None and not attack.automatic:
            other_score = re.search(r"damages (DEX|WIL)", attack.effect)
            ignores_armor = bool(re.search(r"ignores armou?r", attack.effect, re.I))
            blows.append(
                Blow(swing.damage, swing.note == _CRITICAL, ignores_armor, other_score[1] if other_score else "")
            )
    return [max(blows)] if blows and rules.attacks.highest_only else blows


def _effect(attempt: _Try, swing: Swing) -> str:
    kind, attack, _ = attempt
    if not attack.automatic:
        return attack.effect and fighting.rule_for(kind, attack.effect)
    rolled = "" if swing.damage is None else f" ({swing.damage} damage rolled, and not yet dealt)"
    rule = fighting.rule_for(kind, attack.effect or attack.name).removeprefix(f"{attack.name}. ")
    return f"{attack.name}{rolled}" + ("" if rule == attack.name else f": {rule}")


def _effects(hits: list[tuple[_Try, Swing]]) -> tuple[tuple[str, ...], list[str]]:
    """The extra damage that depends on something, which is only named; and the other effects, which get a banner."""
    effects = dict.fromkeys(filter(None, (_effect(attempt, swing) for attempt, swing in hits)))
    extras = tuple(effect for effect in effects if effect.startswith(("plus ", "or ")))
    return extras, [effect for effect in effects if effect not in extras]


def _attack_one(play: Play, foes: list[Foe], member: Member, name: str, edge: Edge) -> None:
    rules, tries = play.state.rules, _tries(play, foes, name)
    ac = ascending_ac(member, rules)
    swings = [_swing(play, attempt, ac, edge) for attempt in tries]
    hits = [(attempt, swing) for attempt, swing in zip(tries, swings, strict=True) if swing.hit]
    extras, effects = _effects(hits)
    by = sites.called(sites.site_at(play.state), foes)
    event = Attacked(by=by, who=member.name, swings=tuple(swings), named=extras)
    is_unsure = ac is None and any(swing.total is not None for _, swing in hits)
    if blows := _blows(hits, rules):
        wounds.hurt_member(play, member, blows, event)
    elif is_unsure or all(attempt.attack.automatic for attempt in tries):
        play.log(event)
    else:
        play.log(replace(event, points=0))
    for effect in effects:
        play.log(Afflicted(who=f"{member.name}, if hit" if is_unsure else member.name, effect=effect))


def attack(play: Play, targets: Targets, who: list[str], edge: Edge = None, **options: str) -> None:
    """Against several members, the foes are dealt out among them in turn. The option `with` names an attack."""
    sites.foes_among(play.state, targets)
    foes, members = wounds.still_up(play, targets), [play.active(name) for name in who]
    for place, member in enumerate(members):
        if attackers := foes[place :: len(members)]:
            _attack_one(play, attackers, member, options.get("with", ""), edge)
    fights.something_happened(play)
