"""Meeting foes, handing them to another group of a split party, and parting from them.

While the party is away, a lair keeps its foes' wounds and their temper.
"""

from crawltracker.rules import limits
from crawltracker.rules.durations import DAY
from crawltracker.rules.monsters.prose import find_foes
from crawltracker.rules.monsters.records import MOST_FOES
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.stocking import creatures
from crawltracker.rules.wilderness.travel import STAGINGS
from crawltracker.session.encounters import editing, first_sight, initiative, joining, sites
from crawltracker.session.encounters.combat import conditions, fights
from crawltracker.session.encounters.events import FoesHere, Met
from crawltracker.session.party import groups
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Encounter, Site
from crawltracker.session.tables import tables


def meet(play: Play, terrain: str | None = None, text: str = "", staging: str = "") -> None:
    """Bring a random encounter, which stops the clock. Outdoors it also gets the terrain's distance and a staging."""
    feet = None
    if terrain := first_sight.terrain_of(play.state, terrain):
        feet = first_sight.feet_in(play, terrain)
        staging = staging or list(STAGINGS)[play.draw(len(STAGINGS)) - 1]
    text = text or tables.suggest(play, "encounters") or _built_in_wanderers(play, terrain)
    met = Met(text=text, feet=feet, staging=STAGINGS.get(staging, ""))
    play.interrupt(_with_foes(play, met, expected=True))


def meet_those_in(play: Play, text: str) -> None:
    """Bring any monsters that a calamity or an event names, with their own distance, surprise and reaction."""
    if find_foes(text, sites.bestiary(play.state, wary=True)):
        met = _with_foes(play, Met(text=text), expected=False)
        play.log(FoesHere(foes=met.foes))


def _built_in_wanderers(play: Play, terrain: str | None) -> str:
    state, book = play.state, play.state.rules.foes.book
    if not state.rules.foes.classic_wanderers:
        return ""
    if state.delve.dungeon:
        return creatures.on_level(book, state.room.level if state.room else 1, play.draw_for_foes)
    return creatures.in_terrain(book, terrain or "", play.draw_for_foes)


def _with_foes(play: Play, met: Met, expected: bool) -> Met:
    bestiary = sites.bestiary(play.state, wary=not expected)
    foes = joining.arrive(play, find_foes(met.text, bestiary, expected=expected), stays=False)
    return first_sight.roll_card(play, replace(met, foes=sites.roster(sites.site_at(play.state), foes)))


def on_leaving(play: Play) -> None:
    """End any fight and part from the foes. Call this before a group leaves its room, hex, road or dungeon."""
    if not sites.site_at(play.state).numbers:
        if play.state.encounter.at is not None:
            play.set(encounter=Encounter())
        _leave_the_spoils(play)
        return
    if play.state.fighting:
        fights.end(play)
    if not any(group.room == play.state.delve.room for group in play.state.groups):
        fights.claim_the_fallen(play)
        foes = sites.foes_at(play.state)
        # Those who are met again have had time to take heart.
        met = (foe for foe in foes if foe.seen or foe.named or foe.broken or foe.passes)
        sites.put_foes(play, (replace(foe, seen=False, named=False, broken=False, passes=0) for foe in met))
        sites.remove_foes(play, [foe for foe in foes if not foe.stays] if sites.keeps_foes(play.state) else foes)
        state = play.state
        if sites.is_a_lair(state) and sites.standing(state):
            lair = replace(sites.site_at(state), reaction=state.encounter.reaction, left=state.clock.elapsed)
            sites.put_site(play, lair)
        _leave_the_spoils(play)
    play.set(encounter=Encounter())


def _leave_the_spoils(play: Play) -> None:
    """What was on offer on the road does not follow the party along it."""
    site = sites.site_at(play.state)
    if not sites.keeps_foes(play.state) and (site.spoils or site.cleared is not None):
        sites.put_site(play, replace(site, spoils=(), lair_gold=0, cleared=None))


def on_arriving(play: Play) -> None:
    """Meet the foes in the place that a group has just reached. They raise a banner, and do not stop the clock."""
    is_new = not sites.standing(play.state)
    if not is_new:
        editing.look_up_missing_numbers(play)
    joining.meet_the_stock(play)
    foes = sites.standing(play.state)
    if not foes:
        return
    roster, details = sites.roster(sites.site_at(play.state), foes), []
    if sites.is_a_lair(play.state) and is_new:
        details = first_sight.roll_card(play, Met()).details()
    elif sites.is_a_lair(play.state) and (reaction := _recall(play)):
        details = [f"still {reaction}"]
    play.log(FoesHere(foes=roster, details=tuple(details)))


def _recall(play: Play) -> str:
    """The party is back. Foes who have had a day are healed. Give the reaction that they remember, if any."""
    site, foes = sites.site_at(play.state), sites.standing(play.state)
    if site.left is not None and play.state.clock.elapsed - site.left >= DAY:
        healed = (replace(foe, hp=foe.max_hp, damage=0, strength=site.kinds[foe.kind].strength) for foe in foes)
        sites.put_foes(play, healed)
    if site.reaction:
        play.update(Encounter, at=play.state.clock.elapsed, reaction=site.reaction)
    return site.reaction


def forget_rooms(play: Play, dungeon: str, keys: set[str]) -> None:
    """Remove the foes and records of rooms that are being removed."""
    for place in (sites.room_key(dungeon, key) for key in keys):
        if place in play.state.sites:
            if place == sites.key_here(play.state):
                play.set(encounter=Encounter())
            sites.remove_foes(play, sites.foes_at(play.state, place), place)
            sites.put_site(play, Site(), place)


def hand_over(play: Play, who: str) -> None:
    """The wanderers here meet another group instead, and play turns to it."""
    before = play.state
    if play.active(who).group == before.party.group:
        raise Refusal(f"{who} is in the group that has this encounter.")
    site = sites.site_at(before)
    wanderers = [foe for foe in sites.standing(before) if not foe.stays]
    if not wanderers and before.encounter.at != before.clock.elapsed:
        raise Refusal("There is no encounter to hand over; foes that were stocked or fought stay where they are.")
    sites.remove_foes(play, wanderers)
    fights.settle(play)
    groups.turn_to(play, who)
    limits.at_most(MOST_FOES, len(sites.site_at(play.state).numbers) + len(wanderers), "foes in a place")
    moved = sites.add_foes(play, [(site.kinds[foe.kind], foe) for foe in wanderers])
    conditions.carry_over(play, before, {old.number: new.number for old, new in zip(wanderers, moved, strict=True)})
    if not play.state.fighting:
        play.set(encounter=before.encounter)
        first_sight.set_surprised(play, first_sight.who_is_surprised(before))
    initiative.take_in_newcomers(play)
    if moved:
        play.log(FoesHere(foes=sites.roster(site, wanderers)))
