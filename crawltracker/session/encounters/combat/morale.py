"""Morale: when it is due, and who breaks."""

from typing import Literal

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset.fights import MoraleRules
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.events import MoraleChecked
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import CRITICAL, Encounter, Foe, Targets
from crawltracker.session.state import State

WOUNDED = "wounded"  # The cause that shakes a lone foe.


def standing_of(state: State, up: list[Foe]) -> Literal["steady", "due", "broken"]:
    if any(foe.broken for foe in up):
        return "broken"
    return "due" if state.encounter.morale_due and up else "steady"


def is_due(state: State) -> bool:
    return state.encounter.morale_due and bool(_can_break(state))


def _can_break(state: State) -> list[Foe]:
    rules, kinds = state.rules.morale, sites.site_at(state).kinds
    fearless = {index for index, kind in enumerate(kinds) if rules.fearless and (kind.morale or 0) >= rules.fearless}
    return [
        foe
        for foe in sites.standing(state)
        if not foe.broken and foe.kind not in fearless and not (rules.passes and foe.passes >= rules.passes)
    ]


def _causes(state: State) -> list[str]:
    """What has happened to these foes that calls for a check."""
    rules, everyone = state.rules.morale, sites.foes_at(state)
    foes = [foe for foe in everyone if not foe.fell_earlier]
    down = [foe.state for foe in foes if foe.state != "up"]
    causes = {
        "first death": rules.at_first_death and "dead" in down,
        "half down": rules.at_half and 2 * len(down) >= len(foes),
        f"{len(down)} lost": rules.at_each_loss and bool(down),
        CRITICAL: rules.at_critical and any(CRITICAL in foe.conditions for foe in foes),
        WOUNDED: len(everyone) == 1 and _shaken_alone(rules, everyone[0]),
    }
    return [cause for cause, holds in causes.items() if holds]


def notice_losses(play: Play) -> None:
    """Make morale due if the foes have a new cause for it. Each cause counts once in a fight."""
    state = play.state
    new = [cause for cause in _causes(state) if cause not in state.encounter.shaken_by]
    if new and state.rules.morale.test != "none":
        play.update(Encounter, shaken_by=(*state.encounter.shaken_by, *new), morale_due=bool(_can_break(state)))


def _shaken_alone(rules: MoraleRules, foe: Foe) -> bool:
    if foe.hp is None or foe.max_hp is None or rules.alone == "never":
        return False
    return foe.hp == 0 or (rules.alone == "half_hp" and 2 * foe.hp <= foe.max_hp)


def _holds(state: State, kind: Monster, total: int, plus: int) -> bool | None:
    """Tell whether a kind of foe holds on this roll, or give None if it has no score to test."""
    rules = state.rules.morale
    if rules.test == "wisdom":
        return total + (kind.wisdom or 0) + plus >= rules.dc
    if rules.test == "will":
        return None if kind.will is None else state.rules.saves.is_under(total, kind.will + plus)
    return None if kind.morale is None else total <= kind.morale + plus


def without_a_score(state: State) -> list[Foe]:
    """Give the foes who could break, but whose stat line has nothing to test."""
    kinds = sites.site_at(state).kinds
    return [foe for foe in _can_break(state) if _holds(state, kinds[foe.kind], 0, 0) is None]


def check(play: Play, plus: int = 0) -> None:
    """Roll morale once for all the foes. A bonus makes them braver."""
    state = play.state
    rules, site = state.rules.morale, sites.site_at(state)
    if rules.test == "none":
        raise Refusal("These rules have no morale roll; 'morale broken' says that foes break.")
    tested, up = _can_break(state), sites.standing(state)
    if up and not tested:
        play.update(Encounter, morale_due=False)
        _log(play, None, up)
        return
    total, _ = play.throw(parse_roll(rules.dice), "Morale")
    holds = [_holds(state, kind, total, plus) for kind in site.kinds]
    scored = [foe for foe in tested if holds[foe.kind] is not None]
    sites.put_foes(
        play, (replace(foe, passes=foe.passes + 1) if holds[foe.kind] else replace(foe, broken=True) for foe in scored)
    )
    if up:
        play.update(Encounter, morale_due=False, acted=state.fighting)
    _log(play, total, sites.standing(play.state), unknown={foe.number for foe in tested if holds[foe.kind] is None})


def overrule(play: Play, broken: bool, targets: Targets | None = None) -> None:
    """Rule that foes are broken or steady, without a roll."""
    named = sites.foes_among(play.state, targets) if targets else sites.foes_at(play.state)
    foes = [foe for foe in named if foe.state == "up"]
    if not foes:
        raise Refusal("None of those foes is up." if targets else "There are no foes up here.")
    foes = [replace(foe, broken=broken) for foe in foes]
    sites.put_foes(play, foes)
    play.update(Encounter, morale_due=False)
    _log(play, None, foes)


def _log(play: Play, total: int | None, foes: list[Foe], unknown: set[int] | None = None) -> None:
    site, unknown = sites.site_at(play.state), unknown or set()
    play.log(
        MoraleChecked(
            total=total,
            broke=sites.roster(site, (foe for foe in foes if foe.broken)),
            held=sites.roster(site, (foe for foe in foes if not foe.broken and foe.number not in unknown)),
            unknown=sites.roster(site, (foe for foe in foes if foe.number in unknown)),
        )
    )
