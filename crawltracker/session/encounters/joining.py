"""Foes come into play: typed by the GM, drawn from a table, or stocked in a room ahead of time."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

from crawltracker.rules import limits
from crawltracker.rules.dice import AMOUNT, parse_roll
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.monsters.bestiary import Bestiary, completed
from crawltracker.rules.monsters.hit_dice import parse_hit_dice
from crawltracker.rules.monsters.lines import Band, read_foes
from crawltracker.rules.monsters.names import counted
from crawltracker.rules.monsters.prose import find_foes
from crawltracker.rules.monsters.records import MOST_FOES
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session.dice import Ask
from crawltracker.session.encounters import initiative, sites, stock
from crawltracker.session.encounters.events import FoesAdded, FoesChanged
from crawltracker.session.events import Prepared
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Encounter, Foe
from crawltracker.session.state import State

_MOST_NAMESAKES_TRIED = 5
_IN_A_PLACE = "foes in a place"


def hit_points(state: State, band: Band, index: int, die: Callable[[int], int]) -> int | None:
    """For the band's foe at this index: what its stat line gives, or else a roll of its hit dice.

    With a list such as `hp 6, 2`, each foe takes the next. Past the end of the list they roll, or with no hit dice
    start the list again.
    """
    rules, listed = state.rules.foes, band.hit_points
    dice = parse_hit_dice(band.monster.hit_dice)
    given = band.monster.hp
    if listed:
        given = listed[index % len(listed)] if index < len(listed) or not dice else None
    return dice.roll(die, rules.hit_die) if dice and (given is None or rules.roll_hp) else given


def _join(play: Play, band: Band, count: int, die: Callable[[int], int], stays: bool) -> list[Foe]:
    state, monster = play.state, band.monster
    if not sites.site_at(state).numbers and state.encounter.at != state.clock.elapsed:
        # An old reaction or distance was about somebody else.
        play.set(encounter=Encounter(acted=state.encounter.acted))
    foe = Foe(number=0, kind=0, strength=monster.strength, stays=stays)
    rolled = [hit_points(state, band, index, die) for index in range(count)]
    return sites.add_foes(play, [(monster, replace(foe, hp=hp, max_hp=hp)) for hp in rolled])


def add(play: Play, text: str, room: str = "") -> None:
    """Add foes here, or stock another room. Dice are asked for in this order: the count, then each foe's hit dice."""
    state = play.state
    there = state.index_of(play.underground()).require(room) if room else None
    if there and there.key != state.delve.room:
        _stock(play, there, text)
        return
    joined = []
    for band in read_foes(text, sites.bestiary(state)):
        _check_band(band, len(sites.site_at(play.state).numbers))
        count = max(1, play.throw(parse_roll(band.how_many), f"How many: {band.monster.name}")[0])
        if not band.how_many.isdecimal():
            play.dice.end_of_command()  # With real dice, the count must be known before hit dice are asked for.
        limits.at_most(MOST_FOES, len(sites.site_at(play.state).numbers) + count, _IN_A_PLACE)
        joined += _join(play, band, count, partial(play.roll, label=f"Hit points: {band.monster.name}"), stays=True)
    _have_joined(play, joined)


def _check_band(band: Band, already: int) -> None:
    if setting := re.search(r"(\w+) ?=", band.monster.name):
        raise Refusal(f"{quoted(setting[1])} is not a setting here; write it like Orc, hp 3, ML 8 room=Den.")
    if band.how_many.isdecimal():
        limits.at_most(MOST_FOES, already + int(band.how_many), _IN_A_PLACE)
    if parse_roll(band.how_many).highest < 1:
        raise Refusal(f"{quoted(band.how_many)} is no foes at all; give a count from 1 up.")


def _have_joined(play: Play, foes: list[Foe]) -> None:
    play.log(FoesAdded(foes=sites.roster(sites.site_at(play.state), foes)))
    initiative.take_in_newcomers(play)


def _stock(play: Play, room: Room, text: str) -> None:
    """The foes are kept as a line of text until they are met. Their count is rolled now only with given dice."""
    bestiary, dungeon = sites.bestiary(play.state), play.underground()
    bands = [*stock.unmet(play.state, dungeon, room), *read_foes(text, bestiary)]
    already = len(sites.site_at(play.state, sites.room_key(dungeon, room.key)).numbers)
    for band in bands:
        _check_band(band, already)
        already += parse_roll(band.how_many).lowest
    if dice := re.match(rf"{AMOUNT}(?= )", text, re.I):
        roll, now = parse_roll(dice[0]), play.state.clock.elapsed
        faces: list[int | None] = []

        def given(sides: int) -> int:
            faces.append(play.dice.face(Ask("How many", sides, now)))
            return faces[-1] or 1

        count = max(1, roll.throw(given)[0])
        if all(faces):
            text = f"{count}{text[dice.end() :]}"
    play.edit_rooms(dungeon, replace(room, foes=(*room.foes, text)))
    keep_numbers(play, dungeon, room.key, text)
    play.log(Prepared(what=f"foes in {room.title}: {text}"))


def keep_numbers(play: Play, dungeon: str, room: str, line: str) -> None:
    """Copy the built-in monsters that a line of stock names, so that no new release can change them."""
    place, book = sites.room_key(dungeon, room), play.state.rules.foes.book
    site, built_in = sites.site_at(play.state, place), Bestiary(book=book)
    named = (built_in.named(band.monster.name) for band in read_foes(line, built_in))
    stocked = dict.fromkeys((*site.stocked, *((book, monster) for monster in named if monster)))
    sites.put_site(play, replace(site, stocked=tuple(stocked)), place)


def _as_stocked(state: State, band: Band) -> Band:
    """A wanderer with no numbers takes those of its namesakes in this dungeon's rooms, where donjon gives them."""
    monster = band.monster
    if monster.hit_dice or monster.hp is not None or monster.challenge or band.hit_points:
        return band
    name = monster.name.casefold()
    lines = (line for room in state.index.rooms.values() for line in room.foes if name in line.casefold())
    for line in islice(lines, _MOST_NAMESAKES_TRIED):
        for known, *_ in read_foes(line, sites.bestiary(state)):
            if known.name.casefold() == name and (known.hit_dice or known.hp is not None):
                return band._replace(monster=completed(monster, known))
    return band


def arrive(play: Play, bands: list[Band], stays: bool, whole: bool = False) -> list[Foe]:
    """Add foes with the program's own dice.

    A bad count becomes 1. Those past the limit are left out, since a refusal would undo the move or check that led
    here. With `whole`, the GM has asked for them, and it refuses instead.
    """
    foes = []
    for band in bands:
        try:
            count = parse_roll(band.how_many).throw(play.draw_for_foes)[0]
        except Refusal:
            count = 1
        count, already = max(1, count), len(sites.site_at(play.state).numbers)
        if whole:
            limits.at_most(MOST_FOES, already + count, _IN_A_PLACE)
        elif already + count > MOST_FOES:
            left_out = counted(already + count - MOST_FOES, band.monster.name)
            play.log(FoesChanged(who=left_out, how=f"left out, since the limit is {MOST_FOES} {_IN_A_PLACE}"))
        if count := min(count, MOST_FOES - already):
            foes += _join(play, _as_stocked(play.state, band), count, play.draw_for_foes, stays)
    initiative.take_in_newcomers(play)
    return foes


def meet_the_stock(play: Play) -> None:
    """Turn the stock of the party's room into foes, if it has not been met."""
    state = play.state
    if state.delve.dungeon and state.room and (bands := stock.unmet(state, state.delve.dungeon, state.room)):
        arrive(play, bands, stays=True)
        sites.put_site(play, replace(sites.site_at(play.state), met=state.room.foes))


def take_from_result(play: Play, text: str) -> None:
    """Add the monsters in a table's result, as if a check had brought them."""
    bands = find_foes(text, sites.bestiary(play.state), expected=True)
    if not bands:
        raise Refusal(f"{quoted(text)} names no monsters.")
    _have_joined(play, arrive(play, bands, stays=False, whole=True))


def take_offered(play: Play) -> None:
    """Add the monsters that this room's text names."""
    bands = stock.offered(play.state)
    if not bands:
        raise Refusal("The text here names no monsters that have not been met.")
    foes = arrive(play, bands, stays=True, whole=True)
    site = sites.site_at(play.state)
    sites.put_site(play, replace(site, met=(*site.met, *map(stock.tag, bands))))
    _have_joined(play, foes)
