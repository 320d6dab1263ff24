"""The log as the players may read it. An event that is not listed here, as shown or retold, is the GM's alone."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from crawltracker.rules.loot import without_secrets
from crawltracker.rules.record import replace
from crawltracker.session import finds, supplies
from crawltracker.session.danger.events import CalamityStruck, Check
from crawltracker.session.dungeon.events import Entered, Forced, Found, Left, Moved, Picked
from crawltracker.session.encounters.events import Downed, Fought, Met
from crawltracker.session.events import Entry, Event
from crawltracker.session.lights import events as lights
from crawltracker.session.notes import Told
from crawltracker.session.party import events as party
from crawltracker.session.party.resting import Recovered
from crawltracker.session.rewards import events as rewards
from crawltracker.session.rewards import haul
from crawltracker.session.state import State
from crawltracker.session.tables.roller import Rolled
from crawltracker.session.time.events import Rests
from crawltracker.session.timers import TimerRang
from crawltracker.session.wilderness import events as wilderness
from crawltracker.views.log import LogLine
from crawltracker.views.players.encounters import UNNAMED
from crawltracker.views.players.names import dungeon_name, room_name, room_number

type Retelling[Seen: Event] = Callable[[Seen, Entry, State], Event | None]

SHOWN_FIELDS: dict[type[Event], tuple[str, ...]] = {}  # mypy cannot check these names, so a test does.
PUBLIC: dict[type[Event], Retelling[Any]] = {}
_CONDITIONS: dict[type[Event], Callable[[Any], bool]] = {}


def may_be_seen(event: Event) -> bool:
    """Tell from the event alone whether players could ever see it. The save file indexes the log by this."""
    condition = _CONDITIONS.get(type(event))
    return condition(event) if condition else type(event) in PUBLIC


def _retold[Seen: Event](
    event: type[Seen], when: Callable[[Seen], bool] | None = None
) -> Callable[[Retelling[Seen]], Retelling[Seen]]:
    """List an event with a function that builds the players' version of it, or gives None to hide this one.

    `when` hides some of its kind for good.
    """

    def register(retelling: Retelling[Seen]) -> Retelling[Seen]:
        PUBLIC[event] = retelling
        if when:
            _CONDITIONS[event] = when
        return retelling

    return register


def _shown(event: type[Event], *fields: str) -> None:
    """List an event of which players see these fields. The others keep their defaults."""
    SHOWN_FIELDS[event] = fields
    PUBLIC[event] = lambda seen, entry, state: event(**{name: getattr(seen, name) for name in fields})


_shown(Told, "text")
_shown(Rests, "seconds")
_shown(supplies.Stocked, "name", "count", "die")
_shown(supplies.Used, "name", "used", "count")
_shown(supplies.UsageRolled, "name", "die", "face", "after")
_shown(supplies.Consumed, "name", "used", "count", "short")
_shown(Recovered, "points", "what")
_shown(party.Joined, "who", "role")
_shown(party.Renamed, "was", "who")
_shown(party.PresenceChanged, "who", "presence")
_shown(party.Removed, "who")
_shown(party.Exhausted, "who", "levels", "hustle")
_shown(party.Ordered, "ranks")
_shown(party.Split, "who")
_shown(party.Rejoined, "who")
_shown(party.WaitsToLeave, "who")
_shown(Forced, "who", "worked")
_shown(Picked, "who", "worked")
_shown(Met)
_shown(Downed, "who")
_shown(rewards.Banked, "worth", "unit", "shares")
_shown(rewards.Awarded, "shares")
_shown(rewards.Levelled, "who", "xp")
_shown(rewards.InTown, "days")
_shown(wilderness.Foraged, "finds")
_shown(wilderness.Arrived, "hex", "going")
_shown(wilderness.Camps, "days")
_shown(wilderness.SetOut, "terrain")
_shown(wilderness.Delayed, "seconds")

_LIGHT = ("holder", "light", "die", "seconds", "real")

_shown(CalamityStruck)
_shown(lights.BurntDown, "lights")
_shown(lights.Dark, "who", "blind")
_shown(lights.Lit, *_LIGHT, "again")
_shown(lights.Passed, *_LIGHT, "to")
for _event in (lights.Doused, lights.SetDown, lights.Taken, lights.Discarded, lights.BurntOut):
    _shown(_event, *_LIGHT)


@_retold(TimerRang, when=lambda rang: rang.shared)
def _timer(rang: TimerRang, entry: Entry, state: State) -> Event:
    return TimerRang(label=rang.label, again=rang.again)


@_retold(Entered)
def _entered(entered: Entered, entry: Entry, state: State) -> Event:
    return Entered(name=dungeon_name(state, entry.dungeon))


@_retold(Left)
def _left(left: Left, entry: Entry, state: State) -> Event:
    return Left(name=dungeon_name(state, entry.dungeon), seconds=left.seconds)


@_retold(Moved)
def _moved(moved: Moved, entry: Entry, state: State) -> Event:
    number, name = room_number(state, entry.dungeon, entry.place), room_name(state, entry.dungeon, entry.place)
    if number is None:
        return Moved(room="a room", front=moved.front, rush=moved.rush)
    return Moved(room=f"{number} {name}" if name else f"room {number}", front=moved.front, rush=moved.rush)


@_retold(Found)
def _found(found: Found, entry: Entry, state: State) -> Event | None:
    if found.guessed or not found.which or finds.taken_back(state, finds.in_room(*found.which), found.number):
        return None
    return Found(text=found.text, trap=found.trap)


@_retold(wilderness.Discovered)
def _discovered(found: wilderness.Discovered, entry: Entry, state: State) -> Event | None:
    if found.suggested or finds.taken_back(
        state, finds.in_hex(found.hex or entry.place or "", found.text), found.number
    ):
        return None
    text = dungeon_name(state, found.dungeon, "a dungeon") if found.dungeon else found.text
    return wilderness.Discovered(text=text, hidden=found.hidden)


@_retold(wilderness.StageDone)
def _stage_done(done: wilderness.StageDone, entry: Entry, state: State) -> Event:
    dungeon = done.dungeon or state.find_dungeon(done.to)
    return wilderness.StageDone(miles=done.miles, to=dungeon_name(state, dungeon) if dungeon else done.to)


@_retold(Fought)
def _fought(fought: Fought, entry: Entry, state: State) -> Event:
    unnamed = sum(count for _, count in fought.foes) - sum(count for _, count in fought.named)
    return replace(fought, foes=(*fought.named, (UNNAMED, unnamed)) if unnamed else fought.named)


@_retold(rewards.LootCorrected)
@_retold(rewards.Looted)
def _looted(looted: rewards.Looted, entry: Entry, state: State) -> Event | None:
    """Less what has since been corrected or removed."""
    numbered = enumerate(looted.finds, looted.first)
    kept = (text for number, text in numbered if not finds.taken_back(state, haul.as_a_find(number), looted.find))
    told = tuple(filter(None, map(without_secrets, kept)))
    return rewards.Looted(finds=told) if told else None


def shared_log(state: State, lines: Iterable[LogLine]) -> Iterator[LogLine]:
    """Give the players' version of these lines. They get no numbers, since a gap would show a line of the GM's."""
    for line in lines:
        entry = line.entry
        event = PUBLIC[type(entry.event)](entry.event, entry, state) if may_be_seen(entry.event) else None
        if event and not line.struck:
            place = room_number(state, entry.dungeon, entry.place) if entry.dungeon else entry.place
            seen = Entry(
                event=event, at=entry.at, elapsed=entry.elapsed, dungeon=entry.dungeon, place=place, group=entry.group
            )
            yield LogLine(0, line.night, seen)


@_retold(Check, when=lambda check: bool(check.lights))
def _check(check: Check, entry: Entry, state: State) -> Event | None:
    return Check(lights=check.lights)


@_retold(Rolled, when=lambda rolled: rolled.shared)
def _rolled(rolled: Rolled, entry: Entry, state: State) -> Event | None:
    return rolled
