"""A dungeon's rooms, indexed so that no action has to look through them all."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice, takewhile
from typing import Any

from msgspec import field

from crawltracker.rules.dungeon.plans import Plan
from crawltracker.rules.dungeon.rooms import Room, Spot
from crawltracker.rules.record import Record, replace
from crawltracker.rules.refusal import ambiguous, quoted, unknown


class RoomIndex(Record, dict=True):
    """A dungeon's rooms by key, with look-ups by name and by place on the overview map."""

    rooms: Mapping[str, Room] = field(default_factory=dict)
    keys: Mapping[str, str] = field(default_factory=dict)  # From lower case.
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    spots: Mapping[tuple[int, Spot | None], str] = field(default_factory=dict)
    last_order: int = 0
    last_number: int = 0

    def changed(self, changes: Mapping[str, Room | None]) -> RoomIndex:
        """Give the index with these rooms added, replaced or, for None, removed."""
        if all(self._stays_put(key, room) for key, room in changes.items()):
            return replace(self, rooms=merged(self.rooms, changes))
        rooms, keys, spots = dict(self.rooms), dict(self.keys), dict(self.spots)
        namesakes: dict[str, list[str]] = defaultdict(list)
        for key in changes.keys() & rooms.keys():
            old = rooms.pop(key)
            del keys[key.casefold()]
            spots.pop((old.level, old.spot), None)
            namesakes[old.name.casefold()] = []
        added = {key: room for key, room in changes.items() if room}
        rooms |= added
        for key, room in added.items():
            keys[key.casefold()] = spots[room.level, room.spot] = key
            namesakes[room.name.casefold()].append(key)
        namesakes.pop("", None)
        for name in namesakes.keys() & self.names.keys():
            namesakes[name] += [key for key in self.names[name] if key not in changes]
        names = merged(self.names, {name: tuple(sorted(found)) or None for name, found in namesakes.items()})
        if len(added) == len(changes):
            counted, order, number = added, self.last_order, self.last_number
        else:  # The last room may be among those removed.
            counted, order, number = rooms, 0, 0
        order = max([order, *(room.order for room in counted.values())])
        number = max([number, *map(_number, counted)])
        return RoomIndex(rooms=rooms, keys=keys, names=names, spots=spots, last_order=order, last_number=number)

    def _stays_put(self, key: str, new: Room | None) -> bool:
        """Whether a changed room is still found in all the same ways."""
        old = self.rooms.get(key)
        if old is None or new is None:
            return False
        return (old.name, old.level, old.spot, old.order) == (new.name, new.level, new.spot, new.order)

    @cached_property
    def _ordered(self) -> list[Room]:
        return sorted(self.rooms.values(), key=lambda room: room.order)

    def ordered(self) -> list[Room]:
        return self._ordered

    def label(self, room: Room) -> str:
        """Give what to type for a room: its name if no other room has it, and otherwise its key too."""
        return room.name if len(self.names.get(room.name.casefold(), ())) == 1 else room.title

    @cached_property
    def _alphabetical(self) -> list[str]:
        return sorted((*self.names, *self.keys))

    def starting(self, begun: str) -> Iterator[Room]:
        """The rooms whose name or key starts so, in alphabetical order."""
        begun = begun.casefold()
        words = islice(self._alphabetical, bisect_left(self._alphabetical, begun), None)
        for word in takewhile(lambda word: word.startswith(begun), words):
            for key in self.names.get(word) or (self.keys[word],):
                yield self.rooms[key]

    def find(self, typed: str) -> Room | None:
        """Find a room by its key, its name or both. A name that several rooms have is refused."""
        wanted = typed.casefold()
        if wanted in self.keys:
            return self.rooms[self.keys[wanted]]
        namesakes = sorted((self.rooms[key] for key in self.names.get(wanted, ())), key=lambda room: room.order)
        if len(namesakes) > 1:
            raise ambiguous(typed, [quoted(room.title) for room in namesakes])
        if namesakes:
            return namesakes[0]
        first, _, rest = wanted.partition(" ")
        room = self.rooms.get(self.keys.get(rest if first == "room" else first, ""))
        return room if room and room.heading.casefold() == wanted else None

    def require(self, typed: str) -> Room:
        """Find a room, or refuse with a suggestion."""
        room = self.find(typed)
        if room is None:
            raise unknown("room", typed, (room.name or room.key for room in self.rooms.values()))
        return room

    def next_key(self, plan: Plan | None) -> str:
        """Give a key for a new room. It skips a removed room's key if that room's squares are still on the plan."""
        number = self.last_number + 1
        while str(number) in self.keys or (plan and plan.squares(str(number))):
            number += 1
        return str(number)


def merged(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Give `old` updated with `new`, where a value of None removes its key."""
    result = {**old, **new}
    for key, value in new.items():
        if value is None:
            del result[key]
    return result


def _number(key: str) -> int:
    return int(key) if key.isdecimal() and len(key) < 7 else 0
