"""Foes' saving throws, and the damage that follows from them."""

from crawltracker.rules.monsters import fighting
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.combat import conditions, fights
from crawltracker.session.harm import attacks, dying, wounds
from crawltracker.session.harm.attacks import Edge
from crawltracker.session.harm.events import SaveResult, SavesRolled
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import SAVE_DUE, Foe, Points, Targets

_OPPOSITE: dict[Edge, Edge] = {"advantage": "disadvantage", "disadvantage": "advantage", None: None}


def title(kind: str) -> str:
    return f"{kind.upper()} save" if len(kind) == 3 else f"Save versus {kind}"


def _roll(play: Play, foe: Foe, kind: str, dc: int | None, edge: Edge, alone: bool) -> SaveResult:
    rules, called = play.state.rules.saves, sites.called(sites.site_at(play.state), [foe])
    number = fighting.saves_of(sites.kind_of(play.state, foe), rules.kinds).get(kind)
    face = attacks.roll_d20(play, f"{title(kind)}: {called}", _OPPOSITE[edge] if rules.test == "under" else edge)
    who = called if alone else str(foe.number)
    if rules.test == "dc":
        total = face + (number or 0)
        return SaveResult(who=who if number is not None else f"{who} at +0", total=total, saved=total >= (dc or 0))
    if rules.test == "under" and kind == "str" and foe.strength is not None:
        number = foe.strength
    if number is None:
        return SaveResult(who=who, total=face, saved=None)
    saved = face >= number if rules.test == "table" else rules.is_under(face, number)
    return SaveResult(who=who, total=face, saved=saved, needed=number)


def _check(play: Play, targets: Targets, dc: int | None) -> None:
    if targets.members:
        raise Refusal(f"{targets.members[0]} is no foe, and the players roll their own saves.")
    if dc is None and play.state.rules.saves.test == "dc":
        raise Refusal("A save here is against a DC; add one, as in dc=13.")
    if dc is not None and play.state.rules.saves.test != "dc":
        raise Refusal("A save here is against the foe's own number, so it takes no DC.")


def _is_a_member_who_owes_one(play: Play, targets: Targets) -> bool:
    if targets.foes or len(targets.members) != 1 or play.state.rules.wounds.at_zero != "strength":
        return False
    return SAVE_DUE in conditions.of_member(play.active(targets.members[0]))


def save(
    play: Play, targets: Targets, kind: str, edge: Edge = None, dc: int | None = None, damage: Points | None = None
) -> None:
    """A failure takes all of the damage, and a success half. Dice for damage are rolled once, after the saves."""
    if kind == "str" and not damage and _is_a_member_who_owes_one(play, targets):
        dying.death_save(play, targets.members[0])
        return
    _check(play, targets, dc)
    foes = wounds.still_up(play, targets)
    results = tuple(_roll(play, foe, kind, dc, edge, alone=len(foes) == 1) for foe in foes)
    event = SavesRolled(save=title(kind) + ("" if dc is None else f", DC {dc}"), results=results)
    if damage:
        _deal(play, foes, event, wounds.rolled(play, damage, "Damage"))
    elif kind == "str":
        _settle_critical_damage(play, foes, event)
    else:
        play.log(event)
    fights.something_happened(play, losses=True)


def _deal(play: Play, foes: list[Foe], event: SavesRolled, points: int) -> None:
    judged = [(foe, each.saved) for foe, each in zip(foes, event.results, strict=True) if each.saved is not None]
    before = [foe for foe, _ in judged]
    after = [wounds.wounded(play, foe, points // 2 if saved else points) for foe, saved in judged]
    amounts = " or ".join(map(str, sorted({points // 2 if saved else points for _, saved in judged}, reverse=True)))
    outcome = ", ".join(filter(None, (f"{amounts} damage", wounds.result(before, after)))) if judged else ""
    play.log(replace(event, outcome=outcome))
    wounds.hurt_foes(play, before, after)


def _settle_critical_damage(play: Play, foes: list[Foe], event: SavesRolled) -> None:
    """A STR save by a foe that owes one is its save against critical damage."""
    play.log(event)
    owing = [(foe, each.saved) for foe, each in zip(foes, event.results, strict=True) if SAVE_DUE in foe.conditions]
    conditions.remove(play, Targets(foes=tuple(foe.number for foe, _ in owing)), SAVE_DUE)
    failed = [foe for foe, saved in owing if saved is False]
    targets = Targets(foes=tuple(foe.number for foe in failed))
    if failed and play.state.rules.wounds.critical_kills_foes:
        wounds.defeat(play, targets, dead=True)
    elif failed:
        dying.take_critical_damage(play, targets, sites.called(sites.site_at(play.state), failed))
