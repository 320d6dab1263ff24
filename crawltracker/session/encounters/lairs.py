"""What a place keeps of its foes while the party is away: their wounds, their temper, and what the beaten leave."""

from collections import Counter

from crawltracker.rules.durations import DAY
from crawltracker.rules.record import replace
from crawltracker.rules.stocking.treasure import CARRIED_BY_EACH, types_of
from crawltracker.session.encounters import sites
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Encounter, Foe
from crawltracker.session.state import State


def are_kept(state: State) -> bool:
    """Under rules that keep no lairs, a room that the GM has had stocked is still one."""
    return (state.rules.foes.lairs or sites.site_at(state).rolled is not None) and sites.keeps_foes(state)


def note_the_fallen(play: Play, fallen: list[Foe]) -> None:
    """Put their treasure types on offer. However many fell, their lair has one hoard."""
    if not fallen or not (play.state.rules.foes.lairs or are_kept(play.state)):
        return
    site = sites.site_at(play.state)
    spoils, gold = Counter(dict(site.spoils)), site.lair_gold
    for kind, count in Counter(site.kinds[foe.kind] for foe in fallen).items():
        types = types_of(kind.treasure)
        spoils.update({letter: types.times * (count if letter in CARRIED_BY_EACH else 1) for letter in types.carried})
        if not (site.rolled and site.rolled.foes):  # Stocking has settled what treasure its own monsters have.
            spoils |= Counter(types.in_lair * types.times)
            gold = max(gold, types.gold)
    cleared = None if sites.standing(play.state) else play.state.clock.elapsed
    sites.put_site(play, replace(site, spoils=tuple(spoils.items()), lair_gold=gold, cleared=cleared, reaction=""))


def leave_the_spoils(play: Play) -> None:
    """What was on offer on the road does not follow the party along it."""
    site = sites.site_at(play.state)
    if not sites.keeps_foes(play.state) and (site.spoils or site.cleared is not None):
        sites.put_site(play, replace(site, spoils=(), lair_gold=0, cleared=None))


def remember(play: Play) -> None:
    """The party is leaving."""
    state = play.state
    if are_kept(state) and sites.standing(state):
        sites.put_site(play, replace(sites.site_at(state), reaction=state.encounter.reaction, left=state.clock.elapsed))


def recall(play: Play) -> str:
    """The party is back. Foes who have had a day are healed. Give the reaction that they remember, if any."""
    site = sites.site_at(play.state)
    if site.left is not None and play.state.clock.elapsed - site.left >= DAY:
        sites.put_foes(
            play,
            (
                replace(foe, hp=foe.max_hp, damage=0, strength=site.kinds[foe.kind].strength)
                for foe in sites.standing(play.state)
            ),
        )
    if site.reaction:
        play.update(Encounter, at=play.state.clock.elapsed, reaction=site.reaction)
    return site.reaction
