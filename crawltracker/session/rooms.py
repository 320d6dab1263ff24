"""Making and editing rooms, before play or during it."""

import re
from dataclasses import replace
from typing import Any

from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.rooms import Room
from crawltracker.session.dungeons import dungeon_named
from crawltracker.session.floorplan import free_spot
from crawltracker.session.play import Play
from crawltracker.session.records import RoomState

like_a_key = re.compile(r"[A-Za-z]?[0-9]{1,5}[a-z]?").fullmatch


def in_dungeon(play: Play, dungeon: str | None) -> str:
    return dungeon_named(play.state, dungeon) if dungeon else play.underground()


def target(play: Play, room: str | None, dungeon: str | None) -> tuple[str, Room]:
    """The room that a command names, or else the one that the party is in."""
    if room is None and dungeon is None:
        return play.here()
    number = in_dungeon(play, dungeon)
    if room is None:
        raise Refusal("Say which room, with room=KEY.")
    return number, play.state.plan_of(number).require(room)


def make(play: Play, dungeon: str, name: str = "", key: str = "", beside: Room | None = None) -> Room:
    """A name such as `7` or `B2` is the room's key."""
    plan = play.state.plan_of(dungeon)
    limits.at_most(limits.ROOMS, len(plan.rooms) + 1, "rooms in a dungeon")
    if not key and like_a_key(name):
        key, name = name, ""
    if key.casefold() in plan.keys:
        raise Refusal(f"There is a room {key} already.")
    beside = beside or plan.rooms.get(str(plan.last_number))
    level, spot = (beside.level, beside.spot or (0, 0)) if beside else (1, (0, 0))
    room = Room(
        key=key or plan.next_key(),
        name=name,
        level=level,
        spot=free_spot(plan.spots, level, spot),
        order=plan.last_order + 1,
    )
    play.put_rooms(dungeon, {room.key: room})
    return room


def add(play: Play, name: str = "", key: str = "", dungeon: str | None = None) -> None:
    room = make(play, in_dungeon(play, dungeon), name, key)
    play.log("prepared", what=f"room {room.title}")


def edit(play: Play, room: str | None = None, dungeon: str | None = None, **fields: Any) -> None:
    number, old = target(play, room, dungeon)
    if not fields:
        raise Refusal("Say what to set, such as name=Crypt, across=40 or level=2.")
    if fields.get("level", old.level) != old.level:
        fields["spot"] = free_spot(play.state.plan_of(number).spots, fields["level"], old.spot or (0, 0))
    play.put_rooms(number, {old.key: replace(old, **fields)})


def describe(play: Play, description: str = "", room: str | None = None, dungeon: str | None = None) -> None:
    edit(play, room, dungeon, description=description)


def add_feature(play: Play, text: str, room: str | None = None, dungeon: str | None = None) -> None:
    number, old = target(play, room, dungeon)
    play.put_rooms(number, {old.key: replace(old, features=(*old.features, text))})


def edit_feature(play: Play, feature: int, text: str = "", room: str | None = None, dungeon: str | None = None) -> None:
    """With no text, the feature is removed."""
    number, old = target(play, room, dungeon)
    if not 1 <= feature <= len(old.features):
        raise Refusal(f"Room {old.title} has no feature '{feature}'; it has {len(old.features)}.")
    features = (*old.features[: feature - 1], *filter(None, [text]), *old.features[feature:])
    play.put_rooms(number, {old.key: replace(old, features=features)})


def erase(play: Play, dungeon: str, keys: set[str]) -> None:
    """Take rooms away, with the exits that led to them and all else that pointed there."""
    plan = play.state.plan_of(dungeon)
    beside = {way.to for key in keys for way in plan.rooms[key].exits if way.to in plan.rooms} - keys
    trimmed = {
        key: replace(plan.rooms[key], exits=tuple(way for way in plan.rooms[key].exits if way.to not in keys))
        for key in beside
    }
    play.put_rooms(dungeon, {**trimmed, **dict.fromkeys(keys)})
    for key in keys & play.state.visits.get(dungeon, {}).keys():
        play.put("visits", f"{dungeon}/{key}", None)
    play.set(lights=tuple(light for light in play.state.lights if light.dungeon != dungeon or light.room not in keys))
    if dungeon == play.state.delve.dungeon:
        if play.state.delve.previous in keys:
            play.update("delve", previous=None)
        if any(step.facts.get("room") in keys for step in play.state.clock.unfinished):
            play.drop_unfinished()


def remove(play: Play, room: str, dungeon: str | None = None) -> None:
    number, old = target(play, room, dungeon)
    if (number, old.key) == (play.state.delve.dungeon, play.state.delve.room):
        raise Refusal(f"The party is in {old.title}; move them out first.")
    erase(play, number, {old.key})
    play.log("unprepared", what=f"room {old.title}")


def mark(play: Play, mark: str, on: bool, room: str | None = None, dungeon: str | None = None) -> None:
    number, marked = target(play, room, dungeon)
    marks, mark = play.state.visit(number, marked.key).marks, mark.lower()
    if (mark in marks) == on:
        raise Refusal(f"Room {marked.title} is {'already' if on else 'not'} marked {mark}.")
    play.update_visit(number, marked.key, marks=(*marks, mark) if on else tuple(each for each in marks if each != mark))
    play.log("marked", room=marked.title, mark=mark, on=on)


def correct_state(play: Play, state: RoomState, room: str | None = None, dungeon: str | None = None) -> None:
    number, corrected = target(play, room, dungeon)
    play.update_visit(number, corrected.key, state=state)
    play.log("room_corrected", room=corrected.title, state=state)


def share(play: Play, on: bool, part: str = "name", room: str | None = None, dungeon: str | None = None) -> None:
    """The text is shared as it stands, so that a later edit or import gives nothing away."""
    number, shared = target(play, room, dungeon)
    if part == "name":
        play.update_visit(number, shared.key, name_shared=shared.name if on else "")
    elif on and not shared.description:
        raise Refusal(f"Room {shared.title} has no text to share.")
    else:
        play.update_visit(number, shared.key, text_shared=shared.description if on else "")
    play.log("shared", what=f"the {part} of room {shared.title}", on=on)
