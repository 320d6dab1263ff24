"""Damage, healing and defeat. A foe at 0 hit points is dead, and what befalls a member there is up to the rules."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.combat import conditions, fights
from crawltracker.session.encounters.events import Downed, FoesChanged, Hit
from crawltracker.session.harm import dying
from crawltracker.session.harm.events import Attacked, InPeril, SaveDue
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import DYING, SAVE_DUE, Foe, Points, Targets
from crawltracker.session.records.party import Dying, Member
from crawltracker.session.state import State

_CONCENTRATING = "concentrat"  # The start of the condition, however it goes on: "concentrating on Bless".


class Blow(NamedTuple):
    points: int
    critical: bool = False
    ignores_armor: bool = False
    other_score: str = ""  # What damage past 0 hit points comes off in place of STR. The player keeps that score.


def rolled(play: Play, points: Points, label: str) -> int:
    """Roll damage or healing, and halve or double it if that was typed. Half is rounded down."""
    if points.roll.highest < 0:
        raise Refusal(f"{quoted(points.roll.text)} is less than nothing; give points from 0 up.")
    return int(max(0, play.throw(points.roll, label)[0]) * points.times)


def still_up(play: Play, targets: Targets) -> list[Foe]:
    """Give the targeted foes that are up. The others are passed over, so that `1-4` serves all through a fight."""
    foes = sites.numbered(play.state, targets.foes)
    up = [foe for foe in foes if foe.state == "up"]
    if foes and not up and not targets.members:
        who = sites.called(sites.site_at(play.state), foes)
        raise Refusal(
            f"{who} is {foes[0].state} already." if len(foes) == 1 else f"Those {len(foes)} are down already."
        )
    return up


def result(before: list[Foe], after: list[Foe]) -> str:
    """Say how foes stand after damage or healing, in a few words."""
    dead = sum(foe.state == "dead" for foe in after)
    if len(after) > 1:
        return f"{dead} dead" if dead else ""
    if dead:
        return "dead"
    if before[0].state == "dead" and after[0].hp is None:
        return "up again"
    if (after[0].strength or 0) < (before[0].strength or 0):
        return f"STR {after[0].strength}, and a save against critical damage"
    if after[0].hp is None:
        return f"{after[0].damage} in all" if before[0].damage else ""
    return f"{after[0].hp} hp left"


def _healed(foe: Foe, kind: Monster, points: int) -> Foe:
    if foe.hp is None:
        foe = replace(foe, damage=max(0, foe.damage - points))
    else:
        foe = replace(foe, hp=min(foe.max_hp or 0, foe.hp + points))
    if foe.state == "dead" and points:
        return replace(foe, state="up", fell_earlier=False, strength=foe.strength or kind.strength)
    return foe


def heal(play: Play, targets: Targets, points: Points) -> None:
    """Heal foes or members. A dead foe that is healed alone gets up again, as a troll does."""
    foes = sites.numbered(play.state, targets.foes) if len(targets.foes) == 1 else still_up(play, targets)
    members = [play.active(name) for name in targets.members]
    healing, site = rolled(play, points, "Healing"), sites.site_at(play.state)
    if foes:
        after = [_healed(foe, site.kinds[foe.kind], healing) for foe in foes]
        sites.put_foes(play, after)
        play.log(Hit(who=sites.called(site, foes), points=-healing, result=result(foes, after)))
    for member in members:
        dying.heal_member(play, member, healing)
        hp = play.active(member.name).hp
        left = "their hit points are not kept here" if hp is None else f"{hp} hp left"
        play.log(Hit(who=member.name, points=-healing, result=left))
    fights.something_happened(play)


def give_temporary(play: Play, who: str, points: Points) -> None:
    """Temporary hit points do not add up, so the higher number stands. 0 ends them."""
    member, given = play.active(who), rolled(play, points, "Temporary hit points")
    temporary = max(member.temp_hp, given) if given else 0
    play.put_member(replace(member, temp_hp=temporary))
    play.log(FoesChanged(who=who, how=f"{temporary} temporary hit points"))
    fights.something_happened(play)


def defeat(play: Play, targets: Targets, fled: bool = False, dead: bool = False) -> None:
    """Put foes out of the fight, as surrendered or outwitted, as `fled`, or as `dead` whatever their hit points."""
    if targets.members:
        raise Refusal(f"{targets.members[0]} is no foe; 'party dead' and 'party away' are for members.")
    foes = still_up(play, targets)
    if dead:
        sites.put_foes(play, map(Foe.slain, foes))
    else:
        sites.put_foes(play, (replace(foe, state="defeated", broken=foe.broken or fled) for foe in foes))
    how = "fled" if fled else "defeated"
    play.log(FoesChanged(who=sites.called(sites.site_at(play.state), foes), how="dead" if dead else how))
    fights.something_happened(play, losses=True)


def hit(play: Play, targets: Targets, points: Points, critical: bool = False) -> None:
    foes, members = still_up(play, targets), [play.active(name) for name in targets.members]
    damage = rolled(play, points, "Damage")
    if foes:
        after = [wounded(play, foe, damage) for foe in foes]
        who = sites.called(sites.site_at(play.state), foes)
        play.log(Hit(who=who, points=damage, result=result(foes, after)))
        hurt_foes(play, foes, after)
    for member in members:
        hurt_member(play, member, [Blow(damage, critical)], Hit(who=member.name, points=damage))
    fights.something_happened(play, losses=bool(foes))


def wounded(play: Play, foe: Foe, points: int) -> Foe:
    kind, rules = sites.kind_of(play.state, foe), play.state.rules.foes
    if rules.armor_soaks:
        points = max(0, points - (kind.armor or 0))
    if foe.hp is None:
        return replace(foe, damage=foe.damage + points, stays=True)
    past_zero = max(0, points - foe.hp)
    foe = replace(foe, hp=max(0, foe.hp - points), stays=True)
    if rules.damage_to_strength and foe.strength is not None:
        strength = max(0, foe.strength - past_zero)
        return replace(foe, strength=strength, state="up" if strength else "dead")
    return foe if foe.hp else replace(foe, state="dead")


def hurt_foes(play: Play, before: list[Foe], after: list[Foe]) -> None:
    """Keep wounded foes, and call for the saves that their wounds bring."""
    sites.put_foes(play, after)
    site = sites.site_at(play.state)
    survivors = [(old, new) for old, new in zip(before, after, strict=True) if new.state == "up"]
    weakened = [new for old, new in survivors if new.strength != old.strength]
    if weakened and play.state.rules.wounds.at_zero == "strength":
        conditions.add(play, Targets(foes=tuple(foe.number for foe in weakened)), SAVE_DUE)
        play.log(SaveDue(who=sites.called(site, weakened), save="make a STR save against critical damage"))
    for old, new in survivors:
        points = (old.hp or 0) - (new.hp or 0) + new.damage - old.damage
        _test_concentration(play, sites.called(site, [new]), new.conditions, [points])


def _test_concentration(play: Play, who: str, their_conditions: Sequence[str], hits: list[int]) -> None:
    is_concentrating = any(each.casefold().startswith(_CONCENTRATING) for each in their_conditions)
    dcs = [f"DC {min(30, max(10, points // 2))}" for points in hits if points]
    if dcs and is_concentrating and play.state.rules.wounds.concentration:
        play.log(SaveDue(who=who, save=f"make a Constitution save to keep concentrating: {', then '.join(dcs)}"))


def _after_blow(member: Member, points: int) -> tuple[Member, int]:
    """The member, and the damage that was left over at 0. Temporary hit points go first."""
    absorbed = min(member.temp_hp, points)
    points -= absorbed
    if member.hp is None:
        return replace(member, temp_hp=member.temp_hp - absorbed), 0
    hurt = replace(member, temp_hp=member.temp_hp - absorbed, hp=max(0, member.hp - points))
    return hurt, max(0, points - member.hp)


def _past_armor(state: State, member: Member, blow: Blow) -> Blow:
    armor = max(0, member.ac or 0) if state.rules.foes.armor_soaks and not blow.ignores_armor else 0
    return blow._replace(points=max(0, blow.points - armor))


def hurt_member(play: Play, member: Member, blows: list[Blow], event: Hit | Attacked) -> None:
    """Deal each blow in turn, log `event` with the outcome, and then what the rules make of it."""
    before, blows = member, [_past_armor(play.state, member, blow) for blow in blows]
    past_zero, elsewhere, failures = [], Counter[str](), 0
    for blow in blows:
        if member.hp == 0 and blow.points:
            failures += 2 if blow.critical else 1
        member, left_over = _after_blow(member, blow.points)
        if blow.other_score and left_over:
            elsewhere[blow.other_score] += left_over
        else:
            past_zero.append(left_over)
    if play.state.rules.wounds.at_zero == "strength" and member.strength is not None:
        member = replace(member, strength_lost=member.strength_lost + min(member.strength, sum(past_zero)))
    play.put_member(member)
    dealt = [blow.points for blow in blows]
    play.log(replace(event, points=sum(dealt), result=_health_words(before, member)))
    for score, points in elsewhere.items():
        play.log(SaveDue(who=member.name, save=f"take {points} off their {score}, and save against critical damage"))
    if member.hp == 0 and any(dealt):
        _at_zero(play, before, past_zero, failures)
    else:
        _test_concentration(play, member.name, conditions.of_member(member), dealt)


def _health_words(before: Member, member: Member) -> str:
    parts = ["their hit points are not kept here" if member.hp is None else f"{member.hp} hp left"]
    if member.temp_hp:
        parts.append(f"{member.temp_hp} temporary")
    if member.strength != before.strength:
        parts.append(f"STR {member.strength}")
    return ", ".join(parts)


def _at_zero(play: Play, before: Member, past_zero: list[int], failures: int) -> None:
    rule, member = play.state.rules.wounds.at_zero, play.active(before.name)
    if rule == "strength":
        _lose_strength(play, member, sum(past_zero))
        return
    if before.hp:
        play.log(Downed(who=member.name))
        _break_concentration(play, member)
        member = replace(play.active(member.name), dying=None)
    if rule == "timer" and DYING not in conditions.of_member(member):
        dying.start_the_timer(play, member)
    elif rule == "saves" and member.max_hp and max(past_zero, default=0) >= member.max_hp:
        dying.die(play, member, "the damage left over equals their maximum")
    elif rule == "saves":
        count = member.dying or Dying()
        count = replace(count, failures=count.failures + failures)
        play.log(InPeril(who=member.name, how=f"is dying: {dying.tally(count)}" if failures else "is dying"))
        dying.count_saves(play, member, count)


def _break_concentration(play: Play, member: Member) -> None:
    held = [each for each in conditions.of_member(member) if each.casefold().startswith(_CONCENTRATING)]
    if held and play.state.rules.wounds.concentration:
        conditions.lift(play, dying.only(member), ", ".join(held))


def _lose_strength(play: Play, member: Member, points: int) -> None:
    if not points:
        return
    if member.strength == 0:
        dying.die(play, member, "their STR is 0")
    elif member.strength is None:
        play.log(SaveDue(who=member.name, save=f"take {points} off their STR, and save against critical damage"))
    else:
        conditions.add(play, dying.only(member), SAVE_DUE)
        save = f"make a STR save against critical damage: {member.strength} or under"
        play.log(SaveDue(who=member.name, save=save))
