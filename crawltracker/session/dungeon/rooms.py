"""Making and editing rooms, before play or during it."""

import re
from operator import attrgetter
from typing import Any, get_args

from crawltracker.rules import limits
from crawltracker.rules.dungeon.rooms import Room, room_beyond
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon.events import Marked, RoomCorrected
from crawltracker.session.dungeon.spots import free_spot
from crawltracker.session.encounters import meeting, sites, stock
from crawltracker.session.events import Prepared, Unprepared
from crawltracker.session.party import groups
from crawltracker.session.play import Play
from crawltracker.session.records.dungeon import Delve, RoomState, Visit
from crawltracker.session.records.time import PendingStep
from crawltracker.session.rewards import treasure
from crawltracker.session.steps import drop_unfinished

like_a_key = re.compile(r"[A-Za-z]?[0-9]{1,5}[a-z]?").fullmatch
_STATES = get_args(RoomState)


def in_dungeon(play: Play, dungeon: str | None) -> str:
    """Give the number of the dungeon that a command names, or else of the one that the party is in."""
    return play.state.dungeon_named(dungeon) if dungeon else play.underground()


def target(play: Play, room: str | None, dungeon: str | None) -> tuple[str, Room]:
    """Give the dungeon and room that a command names, or else those that the party is in."""
    if room is None and dungeon is None:
        return play.here()
    number = in_dungeon(play, dungeon)
    if room is None:
        raise Refusal("Say which room, with room=KEY.")
    return number, play.state.index_of(number).require(room)


def make(play: Play, dungeon: str, name: str = "", key: str = "", beside: Room | None = None) -> Room:
    """Make a room and give it a free spot on the overview. A name such as `7` or `B2` becomes its key."""
    index = play.state.index_of(dungeon)
    limits.at_most(limits.ROOMS, len(index.rooms) + 1, "rooms in a dungeon")
    if not key and like_a_key(name):
        key, name = name, ""
    if key.casefold() in index.keys:
        raise Refusal(f"There is a room {key} already.")
    beside = beside or index.rooms.get(str(index.last_number))
    level, spot = (beside.level, beside.spot or (0, 0)) if beside else (1, (0, 0))
    room = Room(
        key=key or index.next_key(play.state.plans.get(dungeon)),
        name=name,
        level=level,
        spot=free_spot(index.spots, level, spot),
        order=index.last_order + 1,
    )
    play.edit_rooms(dungeon, room)
    return room


def add(play: Play, name: str = "", key: str = "", level: int | None = None, dungeon: str | None = None) -> None:
    """Make a room without going there."""
    room = make(play, in_dungeon(play, dungeon), name, key)
    if level is not None:
        edit(play, room.key, dungeon, level=level)
    play.log(Prepared(what=f"room {room.title}"))


def edit(play: Play, room: str | None = None, dungeon: str | None = None, **fields: Any) -> None:
    number, old = target(play, room, dungeon)
    if not fields:
        raise Refusal("Say what to set, such as name=Crypt, across=40 or level=2.")
    if fields.get("level", old.level) != old.level:
        fields["spot"] = free_spot(play.state.index_of(number).spots, fields["level"], old.spot or (0, 0))
    reword(play, number, replace(old, **fields))


def add_feature(play: Play, text: str, room: str | None = None, dungeon: str | None = None) -> None:
    number, old = target(play, room, dungeon)
    limits.at_most(limits.LISTED, len(old.features) + 1, "features in a room")
    play.edit_rooms(number, replace(old, features=(*old.features, text)))


def edit_feature(play: Play, feature: int, text: str = "", room: str | None = None, dungeon: str | None = None) -> None:
    """Reword a feature or, with no text, remove it."""
    number, old = target(play, room, dungeon)
    if not 1 <= feature <= len(old.features):
        raise Refusal(f"Room {old.title} has no feature '{feature}'; it has {len(old.features)}.")
    features = (*old.features[: feature - 1], *filter(None, [text]), *old.features[feature:])
    reword(play, number, replace(old, features=features))


def erase(play: Play, dungeon: str, keys: set[str]) -> None:
    """Take rooms away, with the exits that led to them and all else that pointed there."""
    state = play.state
    meeting.forget_rooms(play, dungeon, keys)
    for room in state.index_of(dungeon).rooms.values():
        if room.key not in keys and any(way.to in keys for way in room.exits):
            play.edit_rooms(dungeon, replace(room, exits=tuple(way for way in room.exits if way.to not in keys)))
            _forget_exits(play, dungeon, room.key, keys)
    play.put_rooms(dungeon, dict.fromkeys(keys))
    play.remove(Visit, *(f"{dungeon}/{key}" for key in keys & state.visits.get(dungeon, {}).keys()))
    play.set(lights=tuple(light for light in state.lights if light.dungeon != dungeon or light.room not in keys))
    if dungeon != state.delve.dungeon:
        return

    def needs_them(steps: tuple[PendingStep, ...]) -> bool:
        return any(keys.intersection(step.rooms) for step in steps)

    if state.delve.previous in keys:
        play.update(Delve, previous=None)
    if needs_them(state.clock.unfinished):
        drop_unfinished(play)
    others = (replace(group, previous=None) if group.previous in keys else group for group in state.groups)
    play.set(groups=tuple(replace(group, unfinished=()) if needs_them(group.unfinished) else group for group in others))


def _forget_exits(play: Play, dungeon: str, key: str, removed: set[str]) -> None:
    """A later room may take a removed one's key, and the way to it must not count as known."""
    visit = play.state.visit(dungeon, key)

    def without(known: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in known if room_beyond(name) not in removed)

    forgotten = replace(visit, doors=without(visit.doors), walked=without(visit.walked), opened=without(visit.opened))
    play.put_visit(dungeon, key, forgotten)


def remove(play: Play, room: str, dungeon: str | None = None) -> None:
    """Remove a room. An imported one stays out when its file is imported again."""
    number, old = target(play, room, dungeon)
    if number == play.state.delve.dungeon and any(group.room == old.key for group in groups.every_group(play.state)):
        raise Refusal(f"The party is in {old.title}; move them out first.")
    if old.imported:
        filed, home = old.filed or old, play.state.dungeons[number]
        trace = Room(key=filed.key, name=filed.name, description=filed.description)
        play.put(number, replace(home, removed=(*home.removed, trace)))
    erase(play, number, {old.key})
    play.log(Unprepared(what=f"room {old.title}"))


def mark(play: Play, mark: str, on: bool, room: str | None = None, dungeon: str | None = None) -> None:
    """Put a mark such as "looted" on a room, or take it off."""
    number, marked = target(play, room, dungeon)
    visit, mark = play.state.visit(number, marked.key), mark.lower()
    if (mark in visit.marks) == on:
        raise Refusal(f"Room {marked.title} is {'already' if on else 'not'} marked {mark}.")
    play.put_visit(number, marked.key, replace(visit, marks=with_or_without(visit.marks, mark, on)))
    play.log(Marked(room=marked.heading, mark=mark, on=on))


def with_or_without(items: tuple[Any, ...], item: Any, wanted: bool) -> tuple[Any, ...]:
    """Give the items with `item` among them if it is `wanted`, and otherwise without it."""
    if not wanted:
        return tuple(each for each in items if each != item)
    return items if item in items else (*items, item)


def _set_state(play: Play, dungeon: str, key: str, state: RoomState) -> None:
    """A room gets the players' next number when they first enter it."""
    visit = play.state.visit(dungeon, key)
    number = visit.number
    if state == "unvisited":
        number = 0
    elif not number:
        number = max(map(attrgetter("number"), play.state.visits.get(dungeon, {}).values()), default=0) + 1
    play.put_visit(dungeon, key, replace(visit, state=state, number=number))


def raise_state(play: Play, key: str, state: RoomState) -> bool:
    """Raise a room's state, and tell whether it went up. Play never lowers it."""
    dungeon = play.underground()
    higher = _STATES.index(state) > _STATES.index(play.state.visit(dungeon, key).state)
    if higher:
        _set_state(play, dungeon, key, state)
    return higher


def correct_state(play: Play, state: RoomState, room: str | None = None, dungeon: str | None = None) -> None:
    """Set how far a room has been explored, whether higher or lower."""
    number, corrected = target(play, room, dungeon)
    _set_state(play, number, corrected.key, state)
    play.log(RoomCorrected(room=corrected.title, state=state))


def follow_rewording(play: Play, dungeon: str, old: Room, new: Room) -> None:
    """Foes and treasure are remembered by their words, so those records are pointed at the new words.

    Secrets and exits are remembered by numbers that an edit keeps.
    """
    if _wording(old) == _wording(new):
        return
    place, visit = sites.room_key(dungeon, new.key), play.state.visit(dungeon, new.key)
    stock.follow_rewording(play, place, old, new, was_entered=visit.state != "unvisited")
    emptied = treasure.follow_rewording(play, place, old, new, visit.found)
    # Treasure that was taken in plain view may now be keyed as a secret, which then needs no finding.
    fresh = sorted(emptied.difference(secret.number for secret in old.secrets))
    play.put_visit(dungeon, new.key, replace(visit, found=(*visit.found, *fresh)))


def _wording(room: Room) -> tuple[object, ...]:
    return room.description, room.features, room.foes, room.secrets


def reword(play: Play, dungeon: str, room: Room) -> None:
    """Keep a room whose text, features or secrets the GM has changed."""
    old = play.state.index_of(dungeon).rooms[room.key]
    play.edit_rooms(dungeon, room)
    follow_rewording(play, dungeon, old, room)
