"""The campaign as JSON, for the GM or for the players."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import asdict

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.dungeon.tracings import tracing_key
from crawltracker.rules.durations import DAY, day_of, time_of
from crawltracker.rules.record import Record
from crawltracker.rules.ruleset import house_rules
from crawltracker.session.events import Event
from crawltracker.session.records.wilderness import Stage
from crawltracker.session.state import State
from crawltracker.session.time.moments import name_day
from crawltracker.views import status
from crawltracker.views.identity_cache import identity_cache
from crawltracker.views.log import LogLine, Places, dungeon_title, night_title
from crawltracker.views.players import Shared
from crawltracker.views.players.encounters import fight_data, rewards_data

_NESTING = Record, tuple, dict


def plain(record: Record, without: str = "") -> dict[str, Any]:
    """Give a record as JSON's lists and objects, with every field. msgspec would leave out those at their defaults."""
    fields = asdict(record)
    for name in without.split():
        del fields[name]
    for name, value in fields.items():
        if isinstance(value, _NESTING):
            fields[name] = _nested(value)
    return fields


def _nested(value: Any) -> Any:
    if isinstance(value, Record):
        return plain(value)
    if isinstance(value, tuple):
        return [_nested(item) for item in value]
    if isinstance(value, dict):
        return {key: _nested(item) for key, item in value.items()}
    return value


_json = json.JSONEncoder(ensure_ascii=False).encode


def _members(**fields: Any) -> str:
    """Part of a JSON object, without its braces."""
    return _json(fields)[1:-1]


@identity_cache(5000)  # Equal events are read from the file as one object.
def _event_members(event: Event) -> str:
    facts = msgspec.json.encode(plain(event)).decode()
    return f'"kind": "{event.kind}", "text": {_json(event.sentence())}, "facts": {facts}'


def _with_log(data: dict[str, Any], places: Places, lines: Iterable[LogLine]) -> Iterator[str]:
    """Give the JSON in pieces, so that a long log is never in memory. What its lines repeat is encoded only once."""

    @lru_cache(maxsize=1)
    def day_members(night: int, day: int) -> str:
        date = {"date": name_day(places.dating, day * DAY)} if places.dating.calendar else {}
        return _members(night=night_title(night), day=day + 1, **date)

    @lru_cache(maxsize=1000)
    def place_members(dungeon: str | None, place: str | None, group: str, pinned: bool, struck: bool) -> str:
        more = {name: value for name, value in (("group", group), ("pinned", pinned), ("struck", struck)) if value}
        return _members(dungeon=dungeon and dungeon_title(places, dungeon), place=place, **more)

    yield f'{{{_members(**data)}, "log": ['
    comma = ""
    for _, night, entry, pinned, struck in lines:
        when = f'{day_members(night, entry.at // DAY)}, "time": "{time_of(entry.at)}"'
        where = place_members(entry.dungeon, entry.place, entry.group, pinned, struck)
        yield f"{comma}{{{when}, {where}, {_event_members(entry.event)}}}"
        comma = ", "
    yield "]}\n"


def _room(state: State, dungeon: str, room: Room) -> dict[str, Any]:
    visit = state.visit(dungeon, room.key)
    exits = [plain(way) | {"opened": way.name in visit.opened, "guessed": visit.is_a_guess(way)} for way in room.exits]
    squares = status.room_data(state, dungeon, room)["squares"]
    tracing = state.tracings.get(tracing_key(dungeon, room.level))
    outline = tracing.outlines.get(room.key) if tracing else None
    return plain(room, without="filed exits") | {"exits": exits, "squares": squares, "outline": outline} | plain(visit)


def _stage(state: State, stage: Stage) -> dict[str, Any]:
    name_of = state.party.name_of
    return plain(stage) | {
        "navigator": name_of(stage.navigator) or "",
        "helper": name_of(stage.helper) or "",
        "foragers": [name for id in stage.foragers if (name := name_of(id))],
    }


def for_the_gm(name: str, state: State, lines: Iterable[LogLine]) -> Iterator[str]:
    """Give the GM's JSON in pieces. It holds the status, every list in full, and the log."""
    dungeons = [
        plain(dungeon, without="origin filed_description removed")
        | {"rooms": [_room(state, number, room) for room in state.index_of(number).ordered()]}
        for number, dungeon in state.dungeons.items()
    ]
    default = state.party.default
    data = {
        "campaign": name,
        **status.status(state),
        "rules": house_rules.as_written(state.rules),
        "party": [plain(member) for member in state.party.members],
        "default_order": default and [[state.party.name_of(id) for id in rank] for rank in default],
        "dungeons": dungeons,
        "tables": [plain(table, without="origin filed") for table in state.tables.values()],
        "table_uses": state.uses,
        "monsters": [plain(monster) for monster in state.bestiary.values()],
        "hexes": {name: plain(hex, without="filed") for name, hex in sorted(state.hexes.items())},
        "journey": [_stage(state, stage) for stage in state.stages],
    }
    return _with_log(data, state, lines)


def for_players(side: Shared, lines: Iterable[LogLine]) -> Iterator[str]:
    """Give the players' JSON in pieces, from their view alone."""

    def rooms(number: str) -> list[dict[str, Any]]:
        return [
            {
                "key": room.key,
                "name": room.name or room.key,
                "text": room.description,
                "state": side.visits[number][room.key].state,
                "exits": [{"to": way.to, "direction": way.direction, "kind": way.kind} for way in room.exits],
            }
            for room in side.rooms[number].rooms.values()
        ]

    data = {
        "day": day_of(side.now),
        "time": time_of(side.now),
        "date": status.date_data(side.dating, side.now),
        "dungeon": side.dungeon and dungeon_title(side, side.dungeon),
        "room": side.room,
        "hex": side.hex,
        **({} if side.calamity is None else {"calamity": {"value": side.calamity}}),
        "party": status.party_data(side.members),
        "order": side.order,
        "groups": [
            {"members": group.members, "room": group.room, "dark": group.dark, "behind_seconds": group.behind}
            for group in side.groups
        ],
        "lights": status.lights_data(side.lights, side.members, side.elapsed),
        "dark": side.dark,
        "fight": fight_data(side.fight),
        **rewards_data(side.rewards),
        "supplies": status.supplies_data(side.supplies),
        "timers": status.timers_data(side.timers, side.elapsed),
        "dungeons": [{"name": dungeon.name, "rooms": rooms(number)} for number, dungeon in side.dungeons.items()],
        "hexes": {
            name: {"terrain": hex.going, "found": [point.text for point in hex.points]}
            for name, hex in side.hexes.items()
        },
    }
    return _with_log(data, side, lines)
