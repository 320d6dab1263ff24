"""Damage, healing and defeat. A foe at 0 is dead; a member at 0 is down, and only the GM says dead."""

from crawltracker.rules.dice import Roll
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.ruleset.fights import FoeRules
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.combat import fights
from crawltracker.session.encounters.events import Downed, FoesChanged, Hit
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Foe, Targets
from crawltracker.session.records.party import Member


def _points(play: Play, points: Roll, label: str) -> int:
    if points.highest < 0:
        raise Refusal(f"{quoted(points.text)} is less than nothing; give points from 0 up.")
    return max(0, play.throw(points, label)[0])


def _still_up(play: Play, targets: Targets) -> list[Foe]:
    """Those who are down already are passed over, so that `1-4` can be used all through a fight."""
    foes = sites.numbered(play.state, targets.foes)
    up = [foe for foe in foes if foe.state == "up"]
    if foes and not up and not targets.members:
        who = sites.called(sites.site_at(play.state), foes)
        raise Refusal(
            f"{who} is {foes[0].state} already." if len(foes) == 1 else f"Those {len(foes)} are down already."
        )
    return up


def wounded(foe: Foe, kind: Monster, points: int, rules: FoeRules) -> Foe:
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


def _result(before: list[Foe], after: list[Foe]) -> str:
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


def hit(play: Play, targets: Targets, points: Roll) -> None:
    foes, members = _still_up(play, targets), [play.active(name) for name in targets.members]
    damage, site = _points(play, points, "Damage"), sites.site_at(play.state)
    if foes:
        after = [wounded(foe, site.kinds[foe.kind], damage, play.state.rules.foes) for foe in foes]
        sites.put_foes(play, after)
        play.log(Hit(who=sites.called(site, foes), points=damage, result=_result(foes, after)))
    for member in members:
        _change_hp(play, member, -damage)
    fights.something_happened(play, losses=bool(foes))


def _healed(foe: Foe, kind: Monster, points: int) -> Foe:
    if foe.hp is None:
        foe = replace(foe, damage=max(0, foe.damage - points))
    else:
        foe = replace(foe, hp=min(foe.max_hp or 0, foe.hp + points))
    if foe.state == "dead" and points:
        return replace(foe, state="up", fell_earlier=False, strength=foe.strength or kind.strength)
    return foe


def heal(play: Play, targets: Targets, points: Roll) -> None:
    """A dead foe that is healed alone gets up again, as a troll does."""
    foes = sites.numbered(play.state, targets.foes) if len(targets.foes) == 1 else _still_up(play, targets)
    members = [play.active(name) for name in targets.members]
    healing, site = _points(play, points, "Healing"), sites.site_at(play.state)
    if foes:
        after = [_healed(foe, site.kinds[foe.kind], healing) for foe in foes]
        sites.put_foes(play, after)
        play.log(Hit(who=sites.called(site, foes), points=-healing, result=_result(foes, after)))
    for member in members:
        _change_hp(play, member, healing)
    fights.something_happened(play)


def _change_hp(play: Play, member: Member, points: int) -> None:
    if member.hp is None:
        play.log(Hit(who=member.name, points=-points, result="their hit points are not kept here"))
        return
    hp = max(0, min(member.hp + points, max(member.hp, member.max_hp or 0)))
    play.put_member(replace(member, hp=hp))
    play.log(Hit(who=member.name, points=-points, result=f"{hp} hp left"))
    if member.hp and not hp:
        play.log(Downed(who=member.name))


def defeat(play: Play, targets: Targets, dead: bool = False) -> None:
    """They have fled, yielded or been got round; or they are `dead`, whatever their hit points."""
    if targets.members:
        raise Refusal(f"{targets.members[0]} is no foe; 'party dead' and 'party away' are for members.")
    foes = _still_up(play, targets)
    if dead:
        sites.put_foes(play, (replace(foe, state="dead", hp=None if foe.hp is None else 0) for foe in foes))
    else:
        sites.put_foes(play, (replace(foe, state="defeated") for foe in foes))
    play.log(FoesChanged(who=sites.called(sites.site_at(play.state), foes), how="dead" if dead else "defeated"))
    fights.something_happened(play, losses=True)
