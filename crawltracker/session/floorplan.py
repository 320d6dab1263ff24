"""A dungeon's rooms, indexed so that no action has to look through them all."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from crawltracker.rules.refusal import unknown
from crawltracker.rules.rooms import COMPASS, Room, Spot

# Rooms joined with no direction wind to and fro in a band this wide, which fits the map pane.
_BAND = 4


class Floorplan(NamedTuple):
    rooms: Mapping[str, Room] = {}
    keys: Mapping[str, str] = {}  # From lower case.
    names: Mapping[str, tuple[str, ...]] = {}
    spots: Mapping[tuple[int, Spot | None], str] = {}
    last_order: int = 0
    last_number: int = 0

    def changed(self, changes: Mapping[str, Room | None]) -> "Floorplan":
        rooms, keys, spots = dict(self.rooms), dict(self.keys), dict(self.spots)
        order, number = self.last_order, self.last_number
        touched = {room.name.casefold() for room in (*map(rooms.get, changes), *changes.values()) if room and room.name}
        namesakes = {name: [key for key in self.names.get(name, ()) if key not in changes] for name in touched}
        for key in changes:
            if old := rooms.pop(key, None):
                del keys[key.casefold()]
                spots.pop((old.level, old.spot), None)
        for key, room in changes.items():
            if room:
                rooms[key], keys[key.casefold()], spots[room.level, room.spot] = room, key, key
                if room.name:
                    namesakes[room.name.casefold()].append(key)
                order, number = max(order, room.order), max(number, _number(key))
        names = merged(self.names, {name: tuple(sorted(found)) or None for name, found in namesakes.items()})
        if None in changes.values():
            order = max((room.order for room in rooms.values()), default=0)
            number = max(map(_number, rooms), default=0)
        return Floorplan(rooms, keys, names, spots, order, number)

    def ordered(self) -> list[Room]:
        return sorted(self.rooms.values(), key=lambda room: room.order)

    def find(self, typed: str, near: str | None = None) -> Room | None:
        """By key, name or both. Of rooms that share a name, one next to `near` wins."""
        wanted = typed.casefold()
        if wanted in self.keys:
            return self.rooms[self.keys[wanted]]
        if namesakes := [self.rooms[key] for key in self.names.get(wanted, ())]:
            return min(namesakes, key=lambda room: (not (near and room.exit_to(near)), room.order))
        first, _, rest = wanted.partition(" ")
        room = self.rooms.get(self.keys.get(rest if first == "room" else first, ""))
        return room if room and room.heading.casefold() == wanted else None

    def require(self, typed: str, near: str | None = None) -> Room:
        room = self.find(typed, near)
        if room is None:
            raise unknown("room", typed, (room.name or room.key for room in self.rooms.values()))
        return room

    def next_key(self) -> str:
        number = self.last_number + 1
        while str(number) in self.keys:
            number += 1
        return str(number)


def merged(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """A value of None removes its key."""
    result = {**old, **new}
    for key, value in new.items():
        if value is None:
            del result[key]
    return result


def _number(key: str) -> int:
    return int(key) if key.isdecimal() and len(key) < 7 else 0


def free_spot(taken: Mapping[tuple[int, Spot | None], str], level: int, beside: Spot, direction: str = "") -> Spot:
    """The best place on the map for a room that lies in `direction` from `beside`."""
    return next(spot for spot in _candidates(beside, direction) if (level, spot) not in taken)


def _candidates(beside: Spot, direction: str) -> Iterator[Spot]:
    x, y = beside
    if direction in COMPASS:
        east, south = COMPASS[direction]
        x, y = x + east, y + south
        yield from ((x, y), (x + abs(south), y + abs(east)), (x - abs(south), y - abs(east)), (x + east, y + south))
    else:
        yield x, y
        yield from ((x + east, y) for east in (1, -1) if 0 <= x + east < _BAND)
        yield from ((x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y))
    reach = 0
    while reach := reach + 1:
        for along in sorted(range(-reach, reach + 1), key=abs):
            yield from ((x + along, y + reach), (x + reach, y + along), (x - reach, y + along), (x + along, y - reach))
