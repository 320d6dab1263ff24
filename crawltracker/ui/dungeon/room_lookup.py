"""Finding rooms from what the GM has typed so far."""

from collections.abc import Iterable, Iterator
from itertools import chain

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.refusal import Refusal
from crawltracker.session.records.room_index import RoomIndex


def rooms_like(index: RoomIndex, text: str) -> Iterator[Room]:
    """Those whose key or name begins with the text, then those whose name holds it. A room may come twice."""
    wanted = text.casefold()
    within = (index.rooms[key] for name, keys in index.names.items() if wanted in name for key in keys)
    return chain(index.starting(text), within)


def room_called(index: RoomIndex, text: str, first: Iterable[Room] = ()) -> Room | None:
    """Of rooms that share a name, one of `first` if it is among them. A list shows the others below it."""
    try:
        return index.find(text)
    except Refusal:
        keys = index.names[text.casefold()]
        return next((room for room in first if room.key in keys), index.rooms[keys[0]])


def alike_among(rooms: Iterable[Room], text: str) -> Iterator[Room]:
    wanted = text.casefold()
    return (room for room in rooms if room.key.casefold().startswith(wanted) or wanted in room.name.casefold())
