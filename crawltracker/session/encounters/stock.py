"""Which foes wait in a room, whether or not the party has met them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.monsters import lines
from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.lines import Band
from crawltracker.rules.monsters.prose import find_foes
from crawltracker.rules.pairing import Pairing, likeness, same_things
from crawltracker.rules.record import replace
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.events import roster_words
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Site
from crawltracker.session.state import State

_MET_BAND = "In the text: "  # How `Site.met` marks a band, as against a whole line of stock.


def tag(band: Band) -> str:
    return f"{_MET_BAND}{band.how_many} {band.monster.name}"


def _without_the_tagged(bands: Sequence[Band], met: Sequence[str]) -> list[int]:
    """The places of the bands that have no tag. An older version may have read a band under a slightly other name."""
    tags = [each.removeprefix(_MET_BAND) for each in met if each.startswith(_MET_BAND)]
    tagged = same_things([tag(band).removeprefix(_MET_BAND) for band in bands], tags, likeness)
    return [place for place in range(len(bands)) if place not in tagged]


def _in_the_text(bestiary: Bestiary, room: Room) -> list[Band]:
    return find_foes("\n\n".join((room.description, *room.features)), bestiary)


def _in_lines(bestiary: Bestiary, stocked: Iterable[str]) -> list[Band]:
    return [band for line in stocked for band in lines.read_foes(line, bestiary)]


def _unmet(bestiary: Bestiary, room: Room, met: Sequence[str]) -> list[Band]:
    """A stocked room's text only repeats its stock, so only one of the two is read."""
    waiting = (Counter(room.foes) - Counter(met)).elements()
    bands = _in_lines(bestiary, waiting) if room.foes else _in_the_text(bestiary, room)
    return [bands[place] for place in _without_the_tagged(bands, met)]


def unmet(state: State, dungeon: str, room: Room) -> list[Band]:
    """The part of a room's stock that has not become foes yet."""
    if not room.foes:
        return []
    site = sites.site_at(state, sites.room_key(dungeon, room.key))
    return _unmet(_bestiary_of_the_stock(state, site), room, site.met)


def _bestiary_of_the_stock(state: State, site: Site) -> Bestiary:
    """The campaign's own monsters, then those that were copied when the room was stocked, and then the book."""
    book = state.rules.foes.book
    copied = {monster.name.casefold(): monster for source, monster in site.stocked if source == book}
    return Bestiary({**copied, **state.bestiary}, book) if copied else sites.bestiary(state)


def offered(state: State) -> list[Band]:
    """The monsters in this room's text that have not been taken up."""
    room = state.room
    return _unmet(sites.bestiary(state), room, sites.site_at(state).met) if room and not room.foes else []


def follow_rewording(play: Play, place: str, old: Room, new: Room, was_entered: bool) -> None:
    """Keep the foes that were met in a room as met, now that the room has changed. Only new ones are still to come.

    If the party has been in a room whose text named foes, those do not attack afresh when they become its stock.
    """
    bestiary, site = sites.bestiary(play.state), sites.site_at(play.state, place)
    are_all_met = was_entered and bool(new.foes) and not old.foes
    if not (site.met or are_all_met) or (old.foes and old.foes == new.foes):
        return
    before = _in_lines(bestiary, old.foes) if old.foes else _in_the_text(bestiary, old)
    waiting = Counter(() if are_all_met else map(tag, _unmet(bestiary, old, site.met)))
    were_met = Counter(map(tag, before)) - waiting
    by_line = [_in_lines(bestiary, [line]) for line in new.foes] or [_in_the_text(bestiary, new)]
    after = [band for bands in by_line for band in bands]
    pairing = Pairing(after, before)
    pairing.by(tag, in_order=True)
    pairing.by_likeness(_band_likeness)
    is_met = [False] * len(after)
    for now, was in sorted(pairing.pairs.items(), key=lambda pair: pair[1]):
        is_met[now] = were_met[tag(before[was])] > 0
        were_met[tag(before[was])] -= 1
    sites.put_site(play, replace(site, met=tuple(_marks(new.foes, by_line, iter(is_met)))), place)


def _band_likeness(new: Band, old: Band) -> float:
    """By name or, if a renamed band has kept its count and its numbers, by those."""
    has_numbers = new.monster.hp is not None or new.monster.hit_dice or new.hit_points
    numbers = {(band.how_many, band.hit_points, band.monster.stats) for band in (new, old)}
    names = [set(band.monster.name.casefold().split()) for band in (new, old)]
    is_renamed = bool(has_numbers and len(numbers) == 1 and names[0] & names[1])
    return likeness(new.monster.name, old.monster.name) + is_renamed / 2


def _marks(stocked: Sequence[str], by_line: list[list[Band]], is_met: Iterator[bool]) -> Iterator[str]:
    """What `Site.met` holds: each line of stock that is wholly met, and a tag for every other band that is."""
    for line, bands in zip_longest(stocked, by_line):
        met = [band for band in bands if next(is_met)]
        yield from [line] if line and len(met) == len(bands) else map(tag, met)


def foes_in(state: State, dungeon: str, key: str, with_its_text: bool = False) -> str:
    """Those left standing in a room, and its stock that is not yet met: "2 goblins, 1d4 wolves".

    `with_its_text` adds those that its text names, which are only a guess.
    """
    place = sites.room_key(dungeon, key)
    roster = sites.roster(sites.site_at(state, place), sites.standing(state, place))
    room = state.index_of(dungeon).rooms[key]
    if with_its_text and not room.foes:
        stock = _unmet(sites.bestiary(state), room, sites.site_at(state, place).met)
    else:
        stock = unmet(state, dungeon, room)
    words = [roster_words(roster)] if roster else []
    return ", ".join([*words, lines.bands_words(stock)] if stock else words)


def has_foes(state: State, dungeon: str, room: Room) -> bool:
    """Whether a room is stocked with foes that are not yet met, or has some left standing."""
    place = sites.room_key(dungeon, room.key)
    if place not in state.sites:  # The map asks about every room in view, and most have seen no foes.
        return bool(room.foes)
    return bool(unmet(state, dungeon, room) or sites.standing(state, place))
