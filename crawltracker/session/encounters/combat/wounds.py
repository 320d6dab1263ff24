"""Healing, temporary hit points and defeat, and what damage shares with them."""

from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.combat import conditions, fights
from crawltracker.session.encounters.events import FoesChanged, Hit
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import DYING, SAVE_DUE, STABLE, Foe, Points, Targets
from crawltracker.session.records.party import Member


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
        heal_member(play, member, healing)
        hp = play.active(member.name).hp
        left = "their hit points are not kept here" if hp is None else f"{hp} hp left"
        play.log(Hit(who=member.name, points=-healing, result=left))
    fights.something_happened(play)


def heal_member(play: Play, member: Member, points: int) -> None:
    """Heal a member without a word in the log. Any healing ends their dying."""
    hp = None if member.hp is None else min(member.hp + points, max(member.hp, member.max_hp or 0))
    recovers = bool(points or hp)
    play.put_member(replace(member, hp=hp, dying=None if recovers else member.dying))
    if recovers:
        conditions.remove(play, Targets(members=(member.name,)), f"{DYING}, {STABLE}, {SAVE_DUE}")


def give_temporary(play: Play, who: str, points: Points) -> None:
    """Temporary hit points do not add up, so the higher number stands. 0 ends them."""
    member, given = play.active(who), rolled(play, points, "Temporary hit points")
    temporary = max(member.temp_hp, given) if given else 0
    play.put_member(replace(member, temp_hp=temporary))
    play.log(FoesChanged(who=who, how=f"{temporary} temporary hit points"))
    fights.something_happened(play)


def slain(foe: Foe) -> Foe:
    return replace(foe, state="dead", hp=None if foe.hp is None else 0)


def defeat(play: Play, targets: Targets, fled: bool = False, dead: bool = False) -> None:
    """Put foes out of the fight, as surrendered or outwitted, as `fled`, or as `dead` whatever their hit points."""
    if targets.members:
        raise Refusal(f"{targets.members[0]} is no foe; 'party dead' and 'party away' are for members.")
    foes = still_up(play, targets)
    if dead:
        sites.put_foes(play, map(slain, foes))
    else:
        sites.put_foes(play, (replace(foe, state="defeated", broken=foe.broken or fled) for foe in foes))
    how = "fled" if fled else "defeated"
    play.log(FoesChanged(who=sites.called(sites.site_at(play.state), foes), how="dead" if dead else how))
    fights.something_happened(play, losses=True)
