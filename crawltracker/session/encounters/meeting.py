"""Meeting foes, and parting from them."""

from dataclasses import replace

from crawltracker.rules import limits
from crawltracker.rules.dice import parse_roll, roll_within
from crawltracker.rules.monsters.classics import wandering_table
from crawltracker.rules.monsters.lines import bands_words, read_foes
from crawltracker.rules.monsters.prose import find_foes
from crawltracker.rules.monsters.records import MOST_FOES
from crawltracker.rules.movement import HEARING
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.travel import STAGINGS
from crawltracker.session.encounters import fights, first_sight, initiative, joining, sites
from crawltracker.session.encounters.events import FoesHere, Heard, Met, roster_words
from crawltracker.session.encounters.own_dice import own_dice
from crawltracker.session.encounters.records import Encounter, Site
from crawltracker.session.events import SharingChanged
from crawltracker.session.party import groups
from crawltracker.session.play import Play
from crawltracker.session.state import State
from crawltracker.session.tables import tables


def meet(play: Play, terrain: str | None = None, text: str = "", staging: str = "") -> None:
    """Outside, the terrain gives a distance, and a staging is drawn unless one was chosen."""
    state = play.state
    feet = None
    if terrain := first_sight.terrain_of(state, terrain):
        feet = 10 * play.throw(parse_roll(state.rules.terrain[terrain].distance), "Encounter distance")[0]
        staging = staging or list(STAGINGS)[play.draw(len(STAGINGS)) - 1]
    text = text or tables.suggest(play, "encounters") or _classic_wanderers(play)
    met = Met(text=text, feet=feet, staging=STAGINGS.get(staging, ""))
    play.interrupt(_with_foes(play, met, expected=True))


def meet_those_in(play: Play, text: str) -> None:
    """A calamity or an event that names monsters brings them, with a card of their own."""
    if find_foes(text, sites.bestiary(play.state)):
        met = _with_foes(play, Met(text=text), expected=False)
        play.log(FoesHere(foes=met.foes))


def _classic_wanderers(play: Play) -> str:
    state = play.state
    if not state.delve.dungeon or not state.rules.foes.classic_wanderers:
        return ""
    table = wandering_table(state.room.level if state.room else 1)
    with own_dice(play) as die:
        return roll_within(table.result(die(len(table.rows))).text, die)


def _with_foes(play: Play, met: Met, expected: bool) -> Met:
    state = play.state
    busy = state.clock.rounds is not None
    foes = joining.arrive(play, find_foes(met.text, sites.bestiary(state), expected=expected), stays=False)
    met = first_sight.rolled(play, replace(met, foes=sites.roster(sites.site_at(play.state), foes)), surprise=not busy)
    if not busy:
        distance = met.distance or f"{met.feet} ft"
        play.update(
            Encounter, at=state.clock.elapsed, distance=distance, surprised=met.surprised, reaction=met.reaction
        )
    return met


def hear(play: Play, noise: str = "normal") -> None:
    feet, _ = play.throw(parse_roll(HEARING[noise]), "Hearing distance")
    play.log(Heard(noise=noise, feet=feet))


def share_names(play: Play, on: bool) -> None:
    play.update(Encounter, names_shared=on)
    play.log(SharingChanged(what="the names of these foes", on=on))


def on_leaving(play: Play) -> None:
    """The present group is about to leave its room, its hex, its stretch of road or the dungeon."""
    key = sites.key_here(play.state)
    if not sites.site_at(play.state, key).numbers:
        if play.state.encounter.at is not None:
            play.set(encounter=Encounter())
        return
    if play.state.clock.rounds is not None:
        fights.end(play)
    if not any(group.room == play.state.delve.room for group in play.state.groups):
        fights.claim_the_fallen(play)
        foes = sites.foes_at(play.state)
        # Those who are met again have had time to take heart.
        sites.put_foes(
            play, (replace(foe, seen=False, broken=False, passes=0) for foe in foes if foe.seen or foe.broken)
        )
        sites.remove_foes(play, [foe for foe in foes if key == sites.ROAD or not foe.stays])
    play.set(encounter=Encounter())


def on_arriving(play: Play) -> None:
    """The present group has just come to a room or a hex. Foes there raise a banner, and do not stop the clock."""
    joining.meet_the_stock(play)
    if foes := sites.standing(play.state):
        play.log(FoesHere(foes=sites.roster(sites.site_at(play.state), foes)))


def hand_over(play: Play, who: str) -> None:
    """The wanderers here meet another group instead, and play turns to it."""
    state = play.state
    if play.active(who).group == state.party.group:
        raise Refusal(f"{who} is in the group that has this encounter.")
    site, encounter = sites.site_at(state), state.encounter
    wanderers = [foe for foe in sites.standing(state) if not foe.stays]
    if not wanderers and encounter.at != state.clock.elapsed:
        raise Refusal("There is no encounter to hand over; foes that were stocked or fought stay where they are.")
    sites.remove_foes(play, wanderers)
    fights.settle(play)
    groups.turn_to(play, who)
    there, fighting = sites.site_at(play.state), play.state.clock.rounds is not None
    limits.at_most(MOST_FOES, len(there.numbers) + len(wanderers), "foes in a place")
    kinds = tuple(dict.fromkeys((*there.kinds, *(site.kinds[foe.kind] for foe in wanderers))))
    moved = [
        replace(foe, number=number, kind=kinds.index(site.kinds[foe.kind]), stays=fighting, seen=fighting)
        for number, foe in enumerate(wanderers, there.last_number + 1)
    ]
    numbers = (*there.numbers, *(foe.number for foe in moved))
    sites.put_site(play, replace(there, kinds=kinds, numbers=numbers, last_number=there.last_number + len(moved)))
    sites.put_foes(play, moved)
    if not fighting:
        play.set(encounter=encounter)
    initiative.take_in_newcomers(play)
    if moved:
        play.log(FoesHere(foes=sites.roster(site, wanderers)))


def foes_in(state: State, dungeon: str, key: str) -> str:
    """Those left standing in a room, and its stock that is not yet met: "2 goblins, 1d4 wolves"."""
    place, bestiary = sites.room_key(dungeon, key), sites.bestiary(state)
    roster = sites.roster(sites.site_at(state, place), sites.standing(state, place))
    stock = joining.unmet(state, dungeon, state.index_of(dungeon).rooms[key])
    words = [roster_words(roster)] if roster else []
    return ", ".join(words + [bands_words(read_foes(line, bestiary)) for line in stock])


def beyond(play: Play, key: str) -> str:
    """What a listener hears of the foes in a room of this dungeon."""
    return foes_in(play.state, play.underground(), key)


def has_foes(state: State, dungeon: str, key: str) -> bool:
    """Whether a room is stocked with foes that are not yet met, or has some left standing."""
    room = state.index_of(dungeon).rooms.get(key)
    return bool(room and joining.unmet(state, dungeon, room)) or bool(
        sites.standing(state, sites.room_key(dungeon, key))
    )


def forget_rooms(play: Play, dungeon: str, keys: set[str]) -> None:
    """These rooms are being removed."""
    for place in (sites.room_key(dungeon, key) for key in keys):
        if place in play.state.sites:
            if place == sites.key_here(play.state):
                play.set(encounter=Encounter())
            sites.remove_foes(play, sites.foes_at(play.state, place), place)
            sites.put_site(play, Site(), place)
