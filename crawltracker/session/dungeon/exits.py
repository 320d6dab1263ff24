"""Making, changing and removing exits, and telling which one a command means.

A passage has a side in each of its two rooms, unless it is one-way. A command that names the room beyond means the
plainest exit to it. `direction=` picks another, and so does a handle such as `2 #3`.
"""

from itertools import count
from typing import Any

from crawltracker.rules import limits
from crawltracker.rules.dungeon.rooms import (
    DIRECTIONS,
    Exit,
    Room,
    direction_named,
    name_from_beyond,
    opposite,
    room_beyond,
)
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session.dungeon import rooms
from crawltracker.session.dungeon.spots import free_spot
from crawltracker.session.events import Prepared, Unprepared
from crawltracker.session.play import Play
from crawltracker.session.state import State


def sides(room: Room, way: Exit) -> list[tuple[str, str]]:
    """The key of each room that a passage touches, with the exit's name there."""
    return [(room.key, way.name), (way.to, name_from_beyond(way.name, room.key))] if way.to else [(room.key, way.name)]


def set_in_visits(play: Play, dungeon: str, room: Room, way: Exit, **lists: bool) -> None:
    """On both sides, put an exit on or take it off the `Visit` lists that are named: `opened`, `walked` or `doors`."""
    for key, name in sides(room, way):
        visit = play.state.visit(dungeon, key)
        changed: dict[str, Any] = {
            each: rooms.with_or_without(getattr(visit, each), name, is_on) for each, is_on in lists.items()
        }
        play.put_visit(dungeon, key, replace(visit, **changed))


def by_handle(room: Room, typed: str) -> Exit | None:
    """The exit that "2 #3" or "(n)" stands for. This is None for a room's name, which may fit several."""
    if " #" not in typed and not typed.startswith("("):
        return None
    wanted = typed.casefold()
    for way in room.exits:
        is_numbered_so = wanted == f"{room_beyond(way.name)} #{way.number}".casefold()
        if is_numbered_so or (not way.to and wanted == room.handle(way)):
            return way
    beyond, _, number = wanted.partition(" #")
    if number.isdecimal() and any(room_beyond(way.name).casefold() == beyond for way in room.exits):
        raise Refusal(f"Room {room.title} has no exit {quoted(typed)}.")
    return None


def leading(ways: list[Exit], direction: str) -> list[Exit]:
    """Those that lead in this direction, or all of them if none is given."""
    chosen = [way for way in ways if direction in ("", way.direction)]
    if ways and not chosen:
        raise Refusal(f"No exit to {room_beyond(ways[0].name)} leads {DIRECTIONS[direction]}.")
    return chosen


def guesses(state: State, dungeon: str | None, room: Room) -> list[Exit]:
    """The exits that were guessed, and that nobody has confirmed or walked."""
    return list(filter(state.visit(dungeon, room.key).is_a_guess, room.exits))


def one_way_into(here: Room, there: Room) -> list[Exit]:
    """The exits from `there` that have no side `here`."""
    return [way for way in there.exits_to(here.key) if not here.other_side(there.key, way)]


def _with_exit(room: Room, way: Exit) -> Room:
    if room.exit_named(way.name):
        return replace(room, exits=tuple(way if old.name == way.name else old for old in room.exits))
    limits.at_most(limits.EXITS, len(room.exits) + 1, "exits from a room")
    return replace(room, exits=(*room.exits, way))


def _placed(play: Play, dungeon: str, loose: Room, anchor: Room, direction: str) -> Room:
    level = anchor.level + {"up": -1, "down": 1}.get(direction, 0)
    if not direction and loose.level != anchor.level:
        return loose
    spot = free_spot(play.state.index_of(dungeon).spots, level, anchor.spot or (0, 0), direction, loose.key)
    return replace(loose, level=level, spot=spot)


def _settled(play: Play, dungeon: str, here: Room, there: Room, direction: str) -> tuple[Room, Room]:
    """If nothing else holds one of the rooms in place, it moves on the overview to where this passage says."""

    def is_loose(room: Room, neighbour: Room) -> bool:
        is_drawn = room.imported and dungeon in play.state.plans
        return not is_drawn and all(way.to in ("", neighbour.key) for way in room.exits)

    if is_loose(there, here):
        return here, _placed(play, dungeon, there, here, direction)
    if is_loose(here, there):
        return _placed(play, dungeon, here, there, opposite(direction)), there
    return here, there


def link(play: Play, dungeon: str, here: Room, there: Room, this_side: bool = False, **fields: Any) -> Exit:
    """Join two rooms by a new passage."""
    taken = {way.number for way in (*here.exits_to(there.key), *there.exits_to(here.key))}
    way = Exit(to=there.key, number=next(number for number in count(1) if number not in taken), **fields)
    back = way.seen_from_beyond(here.key)
    if this_side:
        back = replace(back, kind="open" if way.kind == "impassable" else "door", note="", dc=None)
    if not taken:
        here, there = _settled(play, dungeon, here, there, way.direction)
    play.edit_rooms(dungeon, _with_exit(here, way), _with_exit(there, back))
    return way


def change(play: Play, dungeon: str, here: Room, old: Exit, this_side: bool = False, **fields: Any) -> Exit:
    """Change a passage, which is then no longer a guess. A one-way passage stays so."""
    way = replace(old, guessed=False, **fields)
    there = play.state.index_of(dungeon).rooms.get(old.to)
    if there is None:
        return _change_dead_end(play, dungeon, here, old, way, resets="kind" in fields)
    if old.direction != way.direction and len(here.exits_to(there.key)) == 1:
        here, there = _settled(play, dungeon, here, there, way.direction)
    if back := there.other_side(here.key, way):
        direction = opposite(way.direction) if "direction" in fields else back.direction
        back = replace(back, **({} if this_side else fields))
        there = _with_exit(there, replace(back, direction=direction, guessed=False))
    play.edit_rooms(dungeon, _with_exit(here, way), there)
    if "kind" in fields:
        set_in_visits(play, dungeon, here, way, opened=False)
    return way


def _change_dead_end(play: Play, dungeon: str, here: Room, old: Exit, way: Exit, resets: bool) -> Exit:
    """A dead end is named after its direction, so turning it gives it a new name, which must be free."""
    visit = play.state.visit(dungeon, here.key)
    while way.name != old.name and here.exit_named(way.name):
        way = replace(way, number=way.number + 1)
    exits = tuple(way if each.name == old.name else each for each in here.exits)
    secrets = tuple(replace(each, door=way.name) if each.door == old.name else each for each in here.secrets)
    play.edit_rooms(dungeon, replace(here, exits=exits, secrets=secrets))
    set_in_visits(play, dungeon, here, old, opened=False, doors=False)
    set_in_visits(
        play, dungeon, here, way, opened=old.name in visit.opened and not resets, doors=old.name in visit.doors
    )
    return way


def _refuse_a_setting_in(name: str) -> None:
    """`exit Vault secret` must not make an open exit to a new room called "Vault secret"."""
    room, _, last = name.rpartition(" ")
    if not room or not last.islower() or room.split()[-1].lower() == "the":
        return
    if last in ("secret", "hidden", "locked", "stuck", "impassable"):
        raise Refusal(f"For a {last} exit, write: exit {room} kind={last.replace('hidden', 'secret')}.")
    if direction_named(last):
        raise Refusal(f"For an exit that leads {last}, write: exit {room} direction={last}.")


def _to_change(here: Room, there: Room, direction: str) -> Exit | None:
    """The exit in that direction, or else the plainest. Failing both, a one-way passage gets its way back."""
    ways = here.exits_to(there.key) or [way.seen_from_beyond(there.key) for way in one_way_into(here, there)]
    return next((way for way in ways if direction and way.direction == direction), ways[0] if ways else None)


def add(
    play: Play,
    to: str = "",
    room: str | None = None,
    dungeon: str | None = None,
    this_side: bool = False,
    new: bool = False,
    **fields: Any,
) -> None:
    """Change the exit to a room, or add one if there is none or `new` is set. A new name makes the room too."""
    number, here = rooms.target(play, room, dungeon)
    index = play.state.index_of(number)
    if (old := by_handle(here, to)) and not old.to:
        change(play, number, here, old, **fields)
        play.log(Prepared(what=f"the exit {to} of {here.title}"))
        return
    there = index.find(old.to if old else to) if to else None
    if there and there.key == here.key:
        raise Refusal(f"An exit cannot lead from {here.title} to itself.")
    if not there:
        _refuse_a_setting_in(to)
        there = rooms.make(play, number, to, beside=here)
    old = old or _to_change(here, there, fields.get("direction", ""))
    if old and not new:
        change(play, number, here, old, this_side, **fields)
    else:
        link(play, number, here, there, this_side, **fields)
    play.log(Prepared(what=f"{'another' if old and new else 'an'} exit from {here.title} to {there.title}"))


def remove(play: Play, to: str, direction: str = "", room: str | None = None, dungeon: str | None = None) -> None:
    number, here = rooms.target(play, room, dungeon)
    index = play.state.index_of(number)
    gone = by_handle(here, to) or next(iter(leading(here.exits_to(index.require(to).key), direction)), None)
    if gone is None:
        raise Refusal(f"No exit leads from {here.title} to {to}.")
    for key, name in sides(here, gone):
        if side := index.rooms.get(key):
            play.edit_rooms(number, replace(side, exits=tuple(way for way in side.exits if way.name != name)))
    set_in_visits(play, number, here, gone, opened=False, walked=False, doors=False)
    play.log(Unprepared(what=f"the exit from {here.title} to {room_beyond(gone.name)}"))
