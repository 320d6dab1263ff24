"""What the players call places. They number rooms in the order in which they first entered them."""

from crawltracker.rules import read_aloud
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.session.records.dungeon import Visit
from crawltracker.session.state import State


def dungeon_name(state: State, number: str | None, unshared: str = "the dungeon") -> str:
    dungeon = state.dungeons.get(number or "")
    if not (dungeon and dungeon.name_shared):
        return unshared
    if dungeon.imported_as:
        return read_aloud.without_comments(dungeon.name).strip() or unshared
    return dungeon.name


def room_number(state: State, dungeon: str | None, key: str | None) -> str | None:
    """None for a room that they have not been in."""
    number = state.visit(dungeon, key or "").number
    return str(number) if number else None


def room_name(state: State, dungeon: str | None, key: str | None) -> str:
    room, visit = state.index_of(dungeon).rooms.get(key or ""), state.visit(dungeon, key or "")
    if room is None or not visit.number:
        return ""
    return known_name(room, visit)


def known_name(room: Room, visit: Visit) -> str:
    """An imported room's name may be a spoiler, so it waits until it is shared."""
    return visit.name_shared if room.imported else room.name
