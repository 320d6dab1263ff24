"""Exits. A passage has a side in both of its rooms, and a new one settles where a loose room lies on the overview."""

from typing import Any

from crawltracker.rules import limits
from crawltracker.rules.dungeon.rooms import Exit, Room, direction_named, opposite
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon import rooms
from crawltracker.session.dungeon.spots import free_spot
from crawltracker.session.events import Prepared, Unprepared
from crawltracker.session.play import Play


def sides(room: Room, way: Exit) -> list[tuple[str, str]]:
    """The key of each room that a passage touches, with the exit's name there."""
    return [(room.key, way.name), (way.to, room.key)] if way.to else [(room.key, way.name)]


def set_opened(play: Play, dungeon: str, room: Room, way: Exit, opened: bool) -> None:
    for key, name in sides(room, way):
        visit = play.state.visit(dungeon, key)
        play.put_visit(dungeon, key, replace(visit, opened=rooms.with_or_without(visit.opened, name, opened)))


def set_walked(play: Play, dungeon: str, room: Room, way: Exit, walked: bool) -> None:
    for key, name in sides(room, way):
        visit = play.state.visit(dungeon, key)
        play.put_visit(dungeon, key, replace(visit, walked=rooms.with_or_without(visit.walked, name, walked)))


def _with_exit(room: Room, way: Exit) -> Room:
    if room.exit_to(way.to):
        return replace(room, exits=tuple(way if old.to == way.to else old for old in room.exits))
    limits.at_most(limits.EXITS, len(room.exits) + 1, "exits from a room")
    return replace(room, exits=(*room.exits, way))


def _placed(play: Play, dungeon: str, loose: Room, anchor: Room, direction: str) -> Room:
    level = anchor.level + {"up": -1, "down": 1}.get(direction, 0)
    if not direction and loose.level != anchor.level:
        return loose
    spot = free_spot(play.state.index_of(dungeon).spots, level, anchor.spot or (0, 0), direction, loose.key)
    return replace(loose, level=level, spot=spot)


def link(play: Play, dungeon: str, here: Room, there: Room, this_side: bool = False, **fields: Any) -> None:
    """Join two rooms, or change the passage between them. Either way it is no longer a guess."""
    old = here.exit_to(there.key)
    way = replace(old or Exit(to=there.key), guessed=False, **fields)
    drawn = dungeon in play.state.plans  # Its rooms stay where the floor plan has them.
    if not old or old.direction != way.direction:
        if all(other.to in ("", here.key) for other in there.exits) and not (drawn and there.imported):
            there = _placed(play, dungeon, there, here, way.direction)
        elif all(other.to in ("", there.key) for other in here.exits) and not (drawn and here.imported):
            here = _placed(play, dungeon, here, there, opposite(way.direction))
    back = there.exit_to(here.key) or Exit(to=here.key, kind="open" if way.kind == "impassable" else "door")
    if not this_side:
        back = replace(there.exit_to(here.key) or Exit(to=here.key), **fields)
    if not old or "direction" in fields:
        back = replace(back, direction=opposite(way.direction))
    play.edit_rooms(dungeon, _with_exit(here, way), _with_exit(there, replace(back, guessed=False)))
    if "kind" in fields:
        set_opened(play, dungeon, here, way, opened=False)


def _refuse_a_setting_in(name: str) -> None:
    """`exit Vault secret` must not make an open exit to a new room called "Vault secret"."""
    room, _, last = name.rpartition(" ")
    if not room or not last.islower() or room.split()[-1].lower() == "the":
        return
    if last in ("secret", "hidden", "locked", "stuck", "impassable"):
        raise Refusal(f"For a {last} exit, write: exit {room} kind={last.replace('hidden', 'secret')}.")
    if direction_named(last):
        raise Refusal(f"For an exit that leads {last}, write: exit {room} direction={last}.")


def add(
    play: Play,
    to: str = "",
    room: str | None = None,
    dungeon: str | None = None,
    this_side: bool = False,
    **fields: Any,
) -> None:
    """An exit to a name that is no room yet makes that room, unvisited."""
    number, here = rooms.target(play, room, dungeon)
    if dead_end := next((way for way in here.exits if not way.to and way.name == to), None):
        changed = replace(dead_end, guessed=False, **fields)
        play.edit_rooms(number, replace(here, exits=tuple(changed if way is dead_end else way for way in here.exits)))
        play.log(Prepared(what=f"the exit {to} of {here.title}"))
        return
    there = play.state.index_of(number).find(to) if to else None
    if there and there.key == here.key:
        raise Refusal(f"An exit cannot lead from {here.title} to itself.")
    if not there:
        _refuse_a_setting_in(to)
        there = rooms.make(play, number, to, beside=here)
    link(play, number, here, there, this_side, **fields)
    play.log(Prepared(what=f"an exit from {here.title} to {there.title}"))


def remove(play: Play, to: str, room: str | None = None, dungeon: str | None = None) -> None:
    number, here = rooms.target(play, room, dungeon)
    index = play.state.index_of(number)
    name = to if any(way.name == to for way in here.exits) else index.require(to).key
    gone = next((way for way in here.exits if way.name == name), None)
    if gone is None:
        raise Refusal(f"No exit leads from {here.title} to {to}.")
    for key, side in sides(here, gone):
        if each := index.rooms.get(key):
            play.edit_rooms(number, replace(each, exits=tuple(way for way in each.exits if way.name != side)))
    set_opened(play, number, here, gone, opened=False)
    set_walked(play, number, here, gone, walked=False)
    play.log(Unprepared(what=f"the exit from {here.title} to {name}"))
