"""Exits. Each passage has a side in both of its rooms, and a new one settles where a loose room lies on the map."""

from dataclasses import replace
from typing import Any

from crawltracker.rules.refusal import Refusal
from crawltracker.rules.rooms import Exit, Room, opposite
from crawltracker.session import rooms
from crawltracker.session.floorplan import free_spot
from crawltracker.session.play import Play


def _with_exit(room: Room, way: Exit) -> Room:
    if room.exit_to(way.to):
        return replace(room, exits=tuple(way if old.to == way.to else old for old in room.exits))
    return replace(room, exits=(*room.exits, way))


def _placed(play: Play, dungeon: str, loose: Room, anchor: Room, direction: str) -> Room:
    level = anchor.level + {"up": -1, "down": 1}.get(direction, 0)
    if not direction and loose.level != anchor.level:
        return loose
    taken = dict(play.state.plan_of(dungeon).spots)
    taken.pop((loose.level, loose.spot), None)
    return replace(loose, level=level, spot=free_spot(taken, level, anchor.spot or (0, 0), direction))


def link(play: Play, dungeon: str, here: Room, there: Room, **fields: Any) -> None:
    """Join two rooms, or change the passage between them."""
    old = here.exit_to(there.key)
    way = replace((old or Exit(to=there.key)), **fields)
    if not old or old.direction != way.direction:
        if all(other.to in ("", here.key) for other in there.exits):
            there = _placed(play, dungeon, there, here, way.direction)
        elif all(other.to in ("", there.key) for other in here.exits):
            here = _placed(play, dungeon, here, there, opposite(way.direction))
    back = replace((there.exit_to(here.key) or Exit(to=here.key)), **fields | {"direction": opposite(way.direction)})
    play.put_rooms(dungeon, {here.key: _with_exit(here, way), there.key: _with_exit(there, back)})


def add(play: Play, to: str = "", room: str | None = None, dungeon: str | None = None, **fields: Any) -> None:
    """An exit to a name that is no room yet makes that room, unvisited."""
    number, here = rooms.target(play, room, dungeon)
    there = play.state.plan_of(number).find(to, here.key) if to else None
    if there and there.key == here.key:
        raise Refusal(f"An exit cannot lead from {here.title} to itself.")
    there = there or rooms.make(play, number, to, beside=here)
    link(play, number, here, there, **fields)
    play.log("prepared", what=f"an exit from {here.title} to {there.title}")


def remove(play: Play, to: str, room: str | None = None, dungeon: str | None = None) -> None:
    number, here = rooms.target(play, room, dungeon)
    plan = play.state.plan_of(number)
    name = to if any(way.name == to for way in here.exits) else plan.require(to, here.key).key
    if not any(way.name == name for way in here.exits):
        raise Refusal(f"No exit leads from {here.title} to {to}.")
    sides = [(here, name), *([(plan.rooms[name], here.key)] if name in plan.rooms else [])]
    play.put_rooms(
        number,
        {side.key: replace(side, exits=tuple(way for way in side.exits if way.name != gone)) for side, gone in sides},
    )
    play.log("unprepared", what=f"the exit from {here.title} to {name}")
