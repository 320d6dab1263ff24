"""The log as the players may read it."""

from collections.abc import Iterable, Iterator

from crawltracker.session import finds, supplies
from crawltracker.session.dungeon import door_events
from crawltracker.session.dungeon.events import Entered, Found, Left, Moved
from crawltracker.session.events import Entry, Event
from crawltracker.session.notes import Told
from crawltracker.session.party import events as party
from crawltracker.session.party.resting import Recovered
from crawltracker.session.state import State
from crawltracker.session.time.events import Rests
from crawltracker.session.timers import TimerRang
from crawltracker.session.wilderness import events as wilderness
from crawltracker.views.log import LogLine
from crawltracker.views.players import danger, encounters  # noqa: F401 (these list their subjects' events)
from crawltracker.views.players.listing import PUBLIC, may_be_seen, retold, shown
from crawltracker.views.players.names import dungeon_name, room_name, room_number

shown(Told, "text")
shown(Rests, "seconds")
shown(supplies.Stocked, "name", "count", "die")
shown(supplies.Used, "name", "used", "count")
shown(supplies.UsageRolled, "name", "die", "face", "after")
shown(supplies.Consumed, "name", "used", "count", "short")
shown(Recovered, "points", "what")
shown(party.Joined, "who", "role")
shown(party.Renamed, "was", "who")
shown(party.PresenceChanged, "who", "presence")
shown(party.Removed, "who")
shown(party.Exhausted, "who", "levels", "hustle")
shown(party.Ordered, "ranks")
shown(party.Split, "who")
shown(party.Rejoined, "who")
shown(party.WaitsToLeave, "who")
shown(door_events.Forced, "who", "worked")
shown(door_events.Picked, "who", "worked")
shown(wilderness.Foraged, "finds")
shown(wilderness.Arrived, "hex", "going")
shown(wilderness.Camps, "days")
shown(wilderness.SetOut, "terrain")
shown(wilderness.Delayed, "seconds")


@retold(TimerRang, when=lambda rang: rang.shared)
def _timer(rang: TimerRang, entry: Entry, state: State) -> Event:
    return TimerRang(label=rang.label, again=rang.again)


@retold(Entered)
def _entered(entered: Entered, entry: Entry, state: State) -> Event:
    return Entered(name=dungeon_name(state, entry.dungeon))


@retold(Left)
def _left(left: Left, entry: Entry, state: State) -> Event:
    return Left(name=dungeon_name(state, entry.dungeon), seconds=left.seconds)


@retold(Moved)
def _moved(moved: Moved, entry: Entry, state: State) -> Event:
    number, name = room_number(state, entry.dungeon, entry.place), room_name(state, entry.dungeon, entry.place)
    if number is None:
        return Moved(room="a room", front=moved.front, rush=moved.rush)
    return Moved(room=f"{number} {name}" if name else f"room {number}", front=moved.front, rush=moved.rush)


@retold(Found)
def _found(found: Found, entry: Entry, state: State) -> Event | None:
    if found.guessed or not found.which or finds.taken_back(state, finds.in_room(*found.which), found.number):
        return None
    return Found(text=found.text, trap=found.trap)


@retold(wilderness.Discovered)
def _discovered(found: wilderness.Discovered, entry: Entry, state: State) -> Event | None:
    if found.suggested or finds.taken_back(
        state, finds.in_hex(found.hex or entry.place or "", found.text), found.number
    ):
        return None
    text = dungeon_name(state, found.dungeon, "a dungeon") if found.dungeon else found.text
    return wilderness.Discovered(text=text, hidden=found.hidden)


@retold(wilderness.StageDone)
def _stage_done(done: wilderness.StageDone, entry: Entry, state: State) -> Event:
    dungeon = done.dungeon or state.find_dungeon(done.to)
    return wilderness.StageDone(miles=done.miles, to=dungeon_name(state, dungeon) if dungeon else done.to)


PUBLIC_KINDS = frozenset(event.kind for event in PUBLIC)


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
