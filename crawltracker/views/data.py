"""The campaign as JSON, for the GM or for the players."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from crawltracker.rules.durations import day_of, time_of
from crawltracker.rules.record import Record
from crawltracker.session.state import State
from crawltracker.views import status
from crawltracker.views.log import LogLine, Places, dungeon_title, night_title
from crawltracker.views.players import Shared


def _log(places: Places, lines: Iterable[LogLine]) -> list[dict[str, Any]]:
    return [
        {
            "night": night_title(line.night),
            "day": day_of(line.entry.at),
            "time": time_of(line.entry.at),
            "dungeon": line.entry.dungeon and dungeon_title(places, line.entry.dungeon),
            "place": line.entry.place,
            "kind": line.entry.kind,
            "text": line.text,
            "facts": line.entry.facts,
            **{flag: True for flag in ("pinned", "struck") if getattr(line, flag)},
        }
        for line in lines
    ]


def _dump(records: Iterable[Record]) -> list[dict[str, Any]]:
    return [asdict(record) for record in records]


def for_the_gm(name: str, state: State, lines: Iterable[LogLine]) -> dict[str, Any]:
    """The status, with every list in full, and the log."""
    dungeons = [
        asdict(dungeon)
        | {"rooms": [asdict(room) | asdict(state.visit(number, room.key)) for room in state.plan_of(number).ordered()]}
        for number, dungeon in state.dungeons.items()
    ]
    return (
        {"campaign": name}
        | status.status(state)
        | {
            "rules": state.rules.model_dump(),
            "party": _dump(state.party.members),
            "default_order": state.party.default,
            "dungeons": dungeons,
            "tables": _dump(state.tables.values()),
            "table_uses": dict(state.uses),
            "hexes": {name: asdict(hex) for name, hex in sorted(state.hexes.items())},
            "journey": _dump(state.stages),
            "log": _log(state, lines),
        }
    )


def for_players(side: Shared, lines: Iterable[LogLine]) -> dict[str, Any]:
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

    return {
        "day": day_of(side.now),
        "time": time_of(side.now),
        "dungeon": side.dungeon and dungeon_title(side, side.dungeon),
        "room": side.room,
        "hex": side.hex,
        **({} if side.calamity is None else {"calamity": {"value": side.calamity}}),
        "party": status.party_data(side.members),
        "order": side.order,
        "lights": status.lights_data(side.lights, side.elapsed),
        "dark": side.dark,
        "supplies": status.supplies_data(side.supplies),
        "timers": status.timers_data(side.timers, side.elapsed),
        "dungeons": [{"name": dungeon.name, "rooms": rooms(number)} for number, dungeon in side.dungeons.items()],
        "hexes": {
            name: {"terrain": hex.going, "found": [point.text for point in hex.points]}
            for name, hex in side.hexes.items()
        },
        "log": _log(side, lines),
    }
