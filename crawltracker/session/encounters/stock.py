"""Which foes wait in a room, whether or not the party has met them."""

from collections import Counter

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.monsters import lines
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.events import roster_words
from crawltracker.session.play import Play
from crawltracker.session.state import State


def unmet(state: State, dungeon: str, room: Room) -> list[str]:
    """The lines of a room's stock that are not foes yet."""
    if not room.foes:
        return []
    met = sites.site_at(state, sites.room_key(dungeon, room.key)).met
    return list((Counter(room.foes) - Counter(met)).elements() if met else room.foes)


def foes_in(state: State, dungeon: str, key: str) -> str:
    """Those left standing in a room, and its stock that is not yet met: "2 goblins, 1d4 wolves"."""
    place, bestiary = sites.room_key(dungeon, key), sites.bestiary(state)
    roster = sites.roster(sites.site_at(state, place), sites.standing(state, place))
    stock = unmet(state, dungeon, state.index_of(dungeon).rooms[key])
    words = [roster_words(roster)] if roster else []
    return ", ".join(words + [lines.bands_words(lines.read_foes(line, bestiary)) for line in stock])


def beyond(play: Play, key: str) -> str:
    """What a listener hears of the foes in a room of this dungeon."""
    return foes_in(play.state, play.underground(), key)


def has_foes(state: State, dungeon: str, room: Room) -> bool:
    """Whether a room is stocked with foes that are not yet met, or has some left standing."""
    place = sites.room_key(dungeon, room.key)
    if place not in state.sites:  # The map asks about every room in view, and most have seen no foes.
        return bool(room.foes)
    return bool(unmet(state, dungeon, room) or sites.standing(state, place))
