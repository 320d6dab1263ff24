"""Hex crawling. A hex's dice are rolled on arrival, and every rule applies again on a revisit."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from crawltracker.rules import hexgrid
from crawltracker.rules.durations import Duration
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.rooms import DIRECTIONS
from crawltracker.rules.ruleset import Going
from crawltracker.rules.travel import TRAVEL_DAY
from crawltracker.session import rolls, supplies, tables
from crawltracker.session.days import CAMP
from crawltracker.session.play import Play
from crawltracker.session.records import Point, Step
from crawltracker.session.state import State

_TRAIL = 12


def _update(play: Play, name: str, /, **fields: Any) -> None:
    play.put("hexes", name, replace(play.state.hex(name), **fields))


def step_to(play: Play, side: str, going: Going | None = None) -> None:
    play.outside()
    wilds = play.state.wilds
    name = hexgrid.neighbour(wilds.hex, side)
    if name is None:
        raise Refusal(f"The map ends {DIRECTIONS[side]} of {wilds.hex}; hexes run from 0101 to 9999.")
    going = going or play.state.hex(name).going or "average"
    if going != play.state.hex(name).going:
        _update(play, name, going=going)
    seconds = hexgrid.seconds_to_enter(play.state.rules.hexes, going, wilds.hustle)
    facts = {"then": "hex", "hex": name, "hustle": wilds.hustle}
    play.undertake("march", Step(kind="march", seconds=seconds, facts=facts))


def called(state: State, place: str) -> str | None:
    """The hex that a place's name stands for: its number, the name keyed for it, or a dungeon in it."""
    with suppress(Refusal):
        return hexgrid.parse_hex(place)
    named = {hex.name.casefold(): name for name, hex in state.hexes.items()}
    return (named | {each.name.casefold(): each.hex for each in state.dungeons.values() if each.hex}).get(
        place.casefold()
    )


def stand_in(play: Play, name: str, trail: tuple[str, ...]) -> None:
    play.update("wilds", hex=name, trail=trail[-_TRAIL:])
    _update(play, name, visits=play.state.hex(name).visits + 1)


def _arrive(play: Play, step: Step) -> None:
    wilds, rules, name = play.state.wilds, play.state.rules.hexes, step.facts["hex"]
    if not play.state.hex(wilds.hex).visits:
        _update(play, wilds.hex, visits=1)
    stand_in(play, name, (*wilds.trail, wilds.hex))
    discovery = None if step.facts["hustle"] else play.roll(6, "Discovery")
    event = play.roll(6, "Event")
    play.log("arrived", hex=name, going=play.state.hex(name).going, discovery=discovery, event=event)
    if discovery and discovery <= rules.discovery:
        _discover(play, hidden=False)
    if event <= rules.event:
        _event(play)


def _discover(play: Play, hidden: bool, every: bool = False) -> None:
    """Where the GM has keyed nothing, a suggestion stands in and the hex keeps it."""
    name = play.state.wilds.hex
    points = list(play.state.hex(name).points)
    if all(point.suggested for point in points) and not any(point.hidden == hidden for point in points):
        points.append(
            Point(text=tables.suggest(play, "hidden" if hidden else "discoveries"), hidden=hidden, suggested=True)
        )
    unfound = [index for index, point in enumerate(points) if point.hidden == hidden and not point.found]
    for index in unfound if every else unfound[:1]:
        points[index] = replace(points[index], found=True)
        play.log("discovered", text=points[index].text, hidden=hidden, suggested=points[index].suggested)
    if unfound:
        _update(play, name, points=tuple(points))


def _event(play: Play) -> None:
    """It raises a banner and does not stop the day."""
    play.log("event", text=tables.suggest(play, "events"))


def place(play: Play, hex: str) -> None:
    play.outside()
    if any(step.kind != "wait" for step in play.state.clock.unfinished):
        play.drop_unfinished()
    stand_in(play, hex, ())
    play.log("placed", hex=hex)


def set_hustle(play: Play, on: bool) -> None:
    play.update("wilds", hustle=on)
    play.log("switched", what="Hustling", on=on)


def _whole_day(play: Play, action: str, work: Step) -> None:
    play.outside()
    play.undertake(action, *([CAMP] if play.state.wilds.travelled else []), work, CAMP)


def investigate(play: Play, time: Duration | None = None) -> None:
    work = Step(kind="hex_search", seconds=play.seconds(time, TRAVEL_DAY))
    if time:
        play.undertake("search", work)
    else:
        _whole_day(play, "search", work)


def _investigated(play: Play, step: Step) -> None:
    name = play.state.wilds.hex
    face = play.roll(6, "Hidden point of interest")
    _update(play, name, investigated=True, visits=max(1, play.state.hex(name).visits))
    play.log("hex_investigated", face=face)
    _discover(play, hidden=False, every=True)
    if face <= play.state.rules.hexes.hidden:
        _discover(play, hidden=True)
    _event(play)


def forage(play: Play, who: list[str] | None = None, totals: list[tuple[str, int]] | None = None) -> None:
    play.outside()
    facts = {"who": [member.name for member in play.chosen(who)], "totals": [list(total) for total in totals or ()]}
    _whole_day(play, "foraging", Step(kind="forage", seconds=TRAVEL_DAY, facts=facts))


def _foraged(play: Play, step: Step) -> None:
    rules = play.state.rules.hexes
    here = {member.name: member for member in play.state.party.present}
    play.totals += [(name, total) for name, total in step.facts["totals"]]
    finds = {}
    for name in filter(here.__contains__, step.facts["who"]):
        finds[name] = 0
        if rolls.make_check(play, here[name], "mind", None)["passed"]:
            finds[name] = 1 + (play.roll(6, f"{name}'s haul", players=True, follows=True) <= rules.forage_double)
    supplies.add(play, supplies.RATIONS, sum(finds.values()))
    play.log("foraged", finds=finds)
    if play.roll(6, "Event") <= rules.forage_event:
        _event(play)


def key(play: Play, hex: str, **fields: Any) -> None:
    if not fields:
        raise Refusal(f"Say what to set for {hex}: its terrain, name= or note=.")
    _update(play, hex, **fields)
    play.log("prepared", what=f"hex {hex}")


def add_point(play: Play, hex: str, text: str, hidden: bool = False) -> None:
    _update(play, hex, points=(*play.state.hex(hex).points, Point(text=text, hidden=hidden)))
    play.log("prepared", what=f"a point of interest in hex {hex}")


def edit_point(play: Play, hex: str, point: int, remove: bool = False, **fields: Any) -> None:
    points = play.state.hex(hex).points
    if not 1 <= point <= len(points):
        raise Refusal(f"Hex {hex} has no point of interest '{point}'; it has {len(points)}.")
    old = points[point - 1]
    new = replace(old, suggested=old.suggested and fields.get("text", old.text) == old.text, **fields)
    _update(play, hex, points=(*points[: point - 1], *([] if remove else [new]), *points[point:]))
    if new.found and not old.found:
        play.log("discovered", text=new.text, hidden=new.hidden, suggested=new.suggested)


ENDS = {"hex": _arrive, "hex_search": _investigated, "forage": _foraged}
