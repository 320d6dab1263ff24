"""What players may see. This is the only place that decides it.

Everything is built up from what is allowed, and nothing is the GM's view with parts taken out. So a field or a kind of
entry that is added elsewhere stays the GM's until it is listed here.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from crawltracker.rules.rooms import COMPASS, Exit, Room
from crawltracker.session import lights, secrets
from crawltracker.session.floorplan import Floorplan
from crawltracker.session.records import Dungeon, Entry, Hex, Light, Member, Point, Ranks, Supply, Timer, Visit
from crawltracker.session.state import State
from crawltracker.views.log import LogLine

_LIGHT = ("holder", "light", "die", "seconds")
# For each kind of entry that they may see, the facts that they may see of it.
_FACTS: dict[str, tuple[str, ...]] = {
    "tell": ("text",),
    "found": ("text", "trap"),
    "calamity": (),
    "encounter": (),
    "check": ("lights",),
    "dark": (),
    "lit": (*_LIGHT, "again"),
    "passed": (*_LIGHT, "to"),
    **dict.fromkeys(("doused", "set_down", "taken", "discarded", "burnt_out"), _LIGHT),
    "stocked": ("name", "count", "die"),
    "used": ("name", "used", "count"),
    "usage": ("name", "die", "face", "after"),
    "consumed": ("name", "used", "count", "short"),
    "foraged": ("finds",),
    "joined": ("who", "role"),
    "renamed": ("was", "who"),
    "presence": ("who", "presence"),
    "removed": ("who",),
    "exhaustion": ("who", "levels", "hustle"),
    "order": ("ranks",),
    "entered": (),
    "left": ("seconds",),
    "moved": ("front", "rush"),
    "arrived": ("hex", "going"),
    "discovered": ("text", "hidden", "suggested"),
    "rests": ("seconds",),
    "camps": ("days",),
    "timer": ("label", "again"),
}


class Shared(NamedTuple):
    now: int
    elapsed: int
    members: tuple[Member, ...]
    order: Ranks
    lights: tuple[Light, ...]
    dark: bool
    supplies: tuple[Supply, ...]
    timers: tuple[Timer, ...]
    calamity: int | None
    dungeon: str | None
    room: str | None
    hex: str
    trail: tuple[str, ...]
    dungeons: Mapping[str, Dungeon]
    rooms: Mapping[str, Floorplan]
    visits: Mapping[str, Mapping[str, Visit]]
    hexes: Mapping[str, Hex]


def _dungeon_name(state: State, number: str | None) -> str:
    dungeon = state.dungeons.get(number or "")
    return dungeon.name if dungeon and dungeon.name_shared else "the dungeon"


def _room_name(state: State, dungeon: str | None, room: Room) -> str:
    return state.visit(dungeon, room.key).name_shared if room.imported else room.name


def _been_in(state: State, dungeon: str | None, key: str | None) -> bool:
    return key is not None and state.visit(dungeon, key).state != "unvisited"


def _exit(state: State, dungeon: str, room: Room, way: Exit) -> Exit:
    """They see a door, but not that it is locked, nor what lies beyond until they have been there."""
    direction, beyond = way.direction, state.plan_of(dungeon).rooms.get(way.to)
    if not direction and beyond and beyond.spot and room.spot:
        east, south = (max(-1, min(1, there - here)) for here, there in zip(room.spot, beyond.spot, strict=True))
        direction = next((name for name, step in COMPASS.items() if step == (east, south)), "")
    kind = "door" if way.kind == "locked" else way.kind
    return Exit(to=way.to if _been_in(state, dungeon, way.to) else "", direction=direction, kind=kind)


def _room(state: State, dungeon: str, room: Room) -> Room:
    visit = state.visit(dungeon, room.key)
    known = [way for way in room.exits if visit.state != "rushed" and secrets.known(state, dungeon, room, way)]
    return Room(
        key=room.key,
        name=_room_name(state, dungeon, room),
        description=visit.text_shared,
        exits=tuple(_exit(state, dungeon, room, way) for way in known),
        level=room.level,
        spot=room.spot,
    )


def _hex(hex: Hex) -> Hex:
    """A suggestion is the GM's to use or not, so it is no find until they have made it their own."""
    points = tuple(Point(text=point.text, found=True) for point in hex.points if point.found and not point.suggested)
    return Hex(going=hex.going, points=points, visits=hex.visits, investigated=hex.investigated)


def shared(state: State) -> Shared:
    entered = {*state.visits, *filter(None, [state.delve.dungeon])}
    been = {
        number: [room for room in state.plan_of(number).rooms.values() if _been_in(state, number, room.key)]
        for number in entered
    }
    been = {number: rooms for number, rooms in been.items() if rooms or number == state.delve.dungeon}
    return Shared(
        now=state.clock.now,
        elapsed=state.clock.elapsed,
        members=tuple(
            Member(
                name=each.name,
                number=each.number,
                role=each.role,
                presence=each.presence,
                speed=each.speed,
                exhaustion=each.exhaustion,
            )
            for each in state.party.members
        ),
        order=state.party.marching(),
        lights=tuple(light for light in state.lights if light.holder or light in lights.shining(state)),
        dark=lights.dark(state),
        supplies=state.supplies,
        timers=tuple(Timer(label=timer.label, ends=timer.ends) for timer in state.timers if timer.shared),
        calamity=state.calamity.value if state.calamity.shared and state.rules.calamity.on else None,
        dungeon=state.delve.dungeon,
        room=state.delve.room,
        hex=state.wilds.hex,
        trail=state.wilds.trail,
        dungeons={
            number: Dungeon(name=_dungeon_name(state, number), hex=state.dungeons[number].hex) for number in been
        },
        rooms={
            number: Floorplan().changed({room.key: _room(state, number, room) for room in rooms})
            for number, rooms in been.items()
        },
        visits={
            number: {room.key: Visit(state=state.visit(number, room.key).state) for room in rooms}
            for number, rooms in been.items()
        },
        hexes={name: _hex(hex) for name, hex in state.hexes.items() if hex.visits},
    )


def _seen(state: State, line: LogLine) -> Entry | None:
    entry, given = line.entry, line.entry.facts
    if entry.kind not in _FACTS or line.struck or given.get("suggested") or not given.get("shared", True):
        return None
    if entry.kind == "check" and not given.get("lights"):
        return None
    if entry.kind == "found" and secrets.taken_back(state, *given["which"]):
        return None
    facts = {name: given[name] for name in _FACTS[entry.kind] if name in given}
    if entry.kind in ("entered", "left"):
        facts["name"] = _dungeon_name(state, entry.dungeon)
    elif entry.kind == "moved":
        room = state.plan_of(entry.dungeon).rooms.get(entry.place or "")
        name = _room_name(state, entry.dungeon, room) if room and _been_in(state, entry.dungeon, room.key) else ""
        facts["room"] = f"{entry.place} {name}" if name else f"room {entry.place}"
    return replace(entry, facts=facts)


def shared_log(state: State, lines: Iterable[LogLine]) -> Iterator[LogLine]:
    """Not even the lines' numbers are kept, since a gap would show where the GM wrote something."""
    return (LogLine(0, line.night, entry) for line in lines if (entry := _seen(state, line)))
