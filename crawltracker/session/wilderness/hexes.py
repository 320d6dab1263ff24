"""Hex crawling, and what is keyed in a hex to be discovered there.

A hex's dice are rolled on arrival, and every rule applies again on a revisit. A dungeon is one of its hex's plain
points of interest.
"""

from contextlib import suppress
from typing import Any

from crawltracker.rules import limits
from crawltracker.rules.dungeon.rooms import DIRECTIONS
from crawltracker.rules.durations import Duration
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import Going
from crawltracker.rules.wilderness import hexgrid
from crawltracker.rules.wilderness.travel import TRAVEL_DAY
from crawltracker.session import finds, supplies
from crawltracker.session.encounters import meeting
from crawltracker.session.events import Prepared, Switched
from crawltracker.session.party import checks
from crawltracker.session.play import Play
from crawltracker.session.records.wilderness import Point, Wilds
from crawltracker.session.state import State
from crawltracker.session.steps import Step, drop_unfinished
from crawltracker.session.tables import tables
from crawltracker.session.wilderness.days import Camp, March
from crawltracker.session.wilderness.events import Arrived, Discovered, Foraged, HexEvent, HexInvestigated, Placed

_TRAIL = 12


class HexMarch(March, kind="hex_march"):
    hex: str
    hustle: bool = False

    def advanced(self, play: Play, seconds: int) -> None:
        if self.hustle:
            play.update(Wilds, hustled=True)

    def finish(self, play: Play) -> None:
        wilds, rules = play.state.wilds, play.state.rules.hexes
        if not play.state.hex(wilds.hex).visits:
            play.put(wilds.hex, replace(play.state.hex(wilds.hex), visits=1))
        stand_in(play, self.hex, (*wilds.trail, wilds.hex))
        discovery = None if self.hustle else play.roll(6, "Discovery")
        event = play.roll(6, "Event")
        play.log(Arrived(hex=self.hex, going=play.state.hex(self.hex).going, discovery=discovery, event=event))
        meeting.on_arriving(play)
        if discovery and discovery <= rules.discovery:
            _discover(play, hidden=False)
        if event <= rules.event:
            _event(play)


class HexSearch(Step, kind="hex_search"):
    outdoors = True

    def finish(self, play: Play) -> None:
        name, face = play.state.wilds.hex, play.roll(6, "Hidden point of interest")
        hex = play.state.hex(name)
        play.put(name, replace(hex, investigated=True, visits=max(1, hex.visits)))
        play.log(HexInvestigated(face=face))
        _discover(play, hidden=False, every=True)
        if face <= play.state.rules.hexes.hidden:
            _discover(play, hidden=True)
        _event(play)


class Forage(Step, kind="forage"):
    outdoors = True

    who: tuple[int, ...]
    totals: tuple[tuple[int | None, int], ...] = ()  # What each player rolled; with no id, it is anyone's.

    def finish(self, play: Play) -> None:
        rules, party = play.state.rules.hexes, play.state.party
        here = {member.id: member for member in party.present}
        play.totals += [(party.name_of(id) or "", total) for id, total in self.totals if id is None or id in here]
        finds, score = {}, "survival" if play.state.rules.members.modifiers else "mind"
        for member in (here[id] for id in self.who if id in here):
            finds[member.name] = 0
            if checks.make(play, member, score, play.state.rules.members.forage_dc).passed:
                face = play.roll(6, f"{member.name}'s haul", players=True, follows=True)
                finds[member.name] = 2 if face <= rules.forage_double else 1
        supplies.add(play, supplies.RATIONS, sum(finds.values()))
        play.log(Foraged(finds=finds))
        if play.roll(6, "Event") <= rules.forage_event:
            _event(play)


def step_to(play: Play, side: str, going: Going | None = None) -> None:
    play.outside()
    wilds = play.state.wilds
    name = hexgrid.neighbour(wilds.hex, side)
    if name is None:
        raise Refusal(f"The map ends {DIRECTIONS[side]} of {wilds.hex}; hexes run from 0101 to 9999.")
    hex = play.state.hex(name)
    going = going or hex.going or "average"
    if going != hex.going:
        play.put(name, replace(hex, going=going))
    seconds = hexgrid.seconds_to_enter(play.state.rules.hexes, going, wilds.hustle)
    play.undertake("march", HexMarch(seconds=seconds, hex=name, hustle=wilds.hustle))


def called(state: State, place: str) -> list[str]:
    """Give the hexes that a place's name may stand for: by number, by a dungeon in them, or by their keyed name."""
    with suppress(Refusal):
        return [hexgrid.parse_hex(place)]
    dungeon = state.dungeons.get(state.find_dungeon(place) or "")
    if dungeon and dungeon.hex:
        return [dungeon.hex]
    return sorted(name for name, hex in state.hexes.items() if place and hex.name.casefold() == place.casefold())


def stand_in(play: Play, name: str, trail: tuple[str, ...]) -> None:
    """Put the party in a hex, and count the visit. `trail` is the hexes that it came through."""
    meeting.on_leaving(play)
    play.update(Wilds, hex=name, trail=trail[-_TRAIL:], beyond="", in_town=False)
    play.put(name, replace(play.state.hex(name), visits=play.state.hex(name).visits + 1))


def _event(play: Play) -> None:
    """It raises a banner and does not stop the day."""
    text = tables.suggest(play, "events")
    play.log(HexEvent(text=text))
    meeting.meet_those_in(play, text)


def place(play: Play, hex: str) -> None:
    """Put the party in a hex at once, with no dice."""
    play.outside()
    if any(step.outdoors for step in play.state.clock.unfinished):
        drop_unfinished(play)
    stand_in(play, hex, ())
    play.log(Placed(hex=hex))
    meeting.on_arriving(play)


def set_hustle(play: Play, on: bool) -> None:
    play.update(Wilds, hustle=on)
    play.log(Switched(what="Hustling", on=on))


def _whole_day(play: Play, action: str, work: Step) -> None:
    play.outside()
    if play.state.wilds.travelled:
        play.undertake(action, Camp(seconds=0))
    play.undertake(action, work, Camp(seconds=0))


def investigate(play: Play, time: Duration | None = None) -> None:
    """Search the hex for a whole day, or for the time given."""
    work = HexSearch(seconds=play.seconds(time, TRAVEL_DAY))
    if time:
        play.undertake("search", work)
    else:
        _whole_day(play, "search", work)


def forage(play: Play, who: list[str] | None = None, totals: list[tuple[str, int]] | None = None) -> None:
    """Spend a day foraging for rations."""
    play.outside()
    rolled = tuple((play.state.party.named(name).id if name else None, total) for name, total in totals or ())
    foragers = tuple(member.id for member in play.chosen(who))
    _whole_day(play, "foraging", Forage(seconds=TRAVEL_DAY, who=foragers, totals=rolled))


def _announce(play: Play, hex: str, point: Point) -> None:
    number = finds.next_number(play)
    play.log(Discovered(text=point.text, hidden=point.hidden, suggested=point.suggested, hex=hex, number=number))


def _discover(play: Play, hidden: bool, every: bool = False) -> None:
    """Find the next plain or hidden point of interest in this hex, or `every` one.

    If the GM has keyed nothing here, a suggestion is drawn and the hex keeps it.
    """
    name = play.state.wilds.hex
    hex = play.state.hex(name)
    points = list(hex.points)
    dungeons = [number for number in sorted(play.state.dungeons, key=int) if play.state.dungeons[number].hex == name]
    if not (hex.stocked or dungeons or any(point.hidden == hidden for point in points)):
        text = tables.suggest(play, "hidden" if hidden else "discoveries")
        points.append(Point(text=text, hidden=hidden, suggested=True))
    unfound = [index for index, point in enumerate(points) if point.hidden == hidden and not point.found]
    for index in unfound if every else unfound[:1]:
        points[index] = replace(points[index], found=True)
        _announce(play, name, points[index])
    if unfound:
        play.put(name, replace(hex, points=tuple(points)))
    if not hidden and (every or not unfound):
        _discover_dungeons(play, dungeons, every)


def _discover_dungeons(play: Play, dungeons: list[str], every: bool) -> None:
    unknown = [number for number in dungeons if not play.state.dungeons[number].discovered]
    for number in unknown if every else unknown[:1]:
        dungeon = play.state.dungeons[number]
        play.put(number, replace(dungeon, discovered=True))
        play.log(
            Discovered(text=dungeon.name, hex=play.state.wilds.hex, dungeon=number, number=finds.next_number(play))
        )


def key(play: Play, hex: str, **fields: Any) -> None:
    """Set a hex's terrain, name or note ahead of play."""
    if not fields:
        raise Refusal(f"Say what to set for {hex}: its terrain, name=, note= or empty.")
    play.put(hex, replace(play.state.hex(hex), mapped=True, **fields))
    play.log(Prepared(what=f"hex {hex}"))


def add_point(play: Play, hex: str, text: str, hidden: bool = False) -> None:
    old = play.state.hex(hex)
    limits.at_most(limits.LISTED, len(old.points) + 1, "points of interest in a hex")
    play.put(hex, replace(old, points=(*old.points, Point(text=text, hidden=hidden))))
    play.log(Prepared(what=f"a point of interest in hex {hex}"))


def _numbered_point(play: Play, hex: str, point: int) -> Point:
    points = play.state.hex(hex).points
    if not 1 <= point <= len(points):
        raise Refusal(f"Hex {hex} has no point of interest '{point}'; it has {len(points)}.")
    return points[point - 1]


def edit_point(play: Play, hex: str, point: int, **fields: Any) -> None:
    """Change a point of interest. Marking it as found logs the find, and unmarking it takes the find back."""
    old, keyed = _numbered_point(play, hex, point), play.state.hex(hex)
    new, logged_as = replace(old, **fields), old.found_as or old.text
    found_as = logged_as if old.found and new.found and new.text != logged_as else ""
    new = replace(new, suggested=old.suggested and new.text == old.text, found_as=found_as)
    play.put(hex, replace(keyed, points=(*keyed.points[: point - 1], new, *keyed.points[point:])))
    if new.found and not old.found:
        _announce(play, hex, new)
    elif old.found and not new.found:
        finds.take_back(play, finds.in_hex(hex, logged_as))


def remove_point(play: Play, hex: str, point: int) -> None:
    _numbered_point(play, hex, point)
    keyed = play.state.hex(hex)
    play.put(hex, replace(keyed, points=(*keyed.points[: point - 1], *keyed.points[point:])))
