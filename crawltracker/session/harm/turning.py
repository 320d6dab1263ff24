"""Turning undead, by the table of B/X."""

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.monsters import fighting
from crawltracker.rules.monsters.hit_dice import parse_hit_dice
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.combat import fights
from crawltracker.session.harm import wounds
from crawltracker.session.harm.events import Turned
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Foe, Targets
from crawltracker.session.state import State


def can_be_tried(state: State) -> bool:
    """Whether the game turns undead by the table. Its monsters have the hit dice and the saves of B/X."""
    return state.rules.saves.test == "table"


def undead_here(state: State) -> list[Foe]:
    undead = [fighting.is_undead(kind) for kind in sites.site_at(state).kinds]
    return [foe for foe in sites.standing(state) if undead[foe.kind] and not foe.broken] if any(undead) else []


def _size(state: State, foe: Foe) -> int:
    dice = parse_hit_dice(sites.kind_of(state, foe).hit_dice)
    return max(1, dice.number) if dice else 1


def _within(state: State, foes: list[Foe], hit_dice: int) -> list[Foe]:
    """The lowest first, as far as the hit dice go, and at least one."""
    affected: list[Foe] = []
    for foe in sorted(foes, key=lambda foe: _size(state, foe)):
        hit_dice -= _size(state, foe)
        if hit_dice < 0 and affected:
            break
        affected.append(foe)
    return affected


def _candidates(play: Play, named: Targets | None) -> list[Foe]:
    if not can_be_tried(play.state):
        raise Refusal("These rules have no table for turning undead; have the foes make a save.")
    if named:
        sites.foes_among(play.state, named)
        return wounds.still_up(play, named)
    if foes := undead_here(play.state):
        return foes
    raise Refusal("No foe here is known to be undead and not yet turned; name any that are, as in foes=1-3.")


def _overcome(play: Play, affected: list[Foe], entries: list[int | str]) -> str:
    """Turn or destroy each, as the table says for its kind, and return the words for that."""
    turned = [replace(foe, broken=True) for foe in affected if entries[foe.kind] == "T"]
    destroyed = [foe.slain() for foe in affected if entries[foe.kind] == "D"]
    sites.put_foes(play, (*turned, *destroyed))
    fates = ((turned, "turned"), (destroyed, "destroyed"))
    return "; ".join(f"{sites.called(sites.site_at(play.state), foes)} {fate}" for foes, fate in fates if foes)


def turn_undead(play: Play, who: str, foes: Targets | None = None) -> None:
    """One roll serves for every kind that is here. It is left out where the table needs none."""
    state, level, undead = play.state, play.present(who).level, _candidates(play, foes)
    if level is None:
        raise Refusal(f"{who}'s level is not known; give it, as in 'party set {who} level=1'.")
    entries = [fighting.turning_entry(level, kind) for kind in sites.site_at(state).kinds]
    event = Turned(who=who, outcome="they cannot be turned at this level")
    if needed := [entry for foe in undead if isinstance(entry := entries[foe.kind], int)]:
        total, _ = play.throw(parse_roll("2d6"), "Turning", players=True)
        play.dice.end_of_command()  # With real dice, this must be known before the hit dice are asked for.
        entries = [("T" if total >= entry else "") if isinstance(entry, int) else entry for entry in entries]
        event = replace(event, total=total, outcome=f"it fails, since {min(needed)} is needed")
    if overcome := [foe for foe in undead if entries[foe.kind]]:
        hit_dice, _ = play.throw(parse_roll("2d6"), "Hit dice turned", players=True)
        outcome = _overcome(play, _within(state, overcome, hit_dice), entries)
        event = replace(event, hit_dice=hit_dice, outcome=outcome)
    play.log(event)
    fights.something_happened(play, losses=True)
