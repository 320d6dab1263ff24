"""What the players call places. They number rooms in the order in which they first entered them."""

from crawltracker.rules import read_aloud
from crawltracker.session.state import State


def dungeon_name(state: State, number: str | None, unshared: str = "the dungeon") -> str:
    """Give a dungeon's name if the players know it, and otherwise `unshared`."""
    dungeon = state.dungeons.get(number or "")
    if not (dungeon and dungeon.name_shared):
        return unshared
    if dungeon.imported_as:
        return read_aloud.without_comments(dungeon.name).strip() or unshared
    return dungeon.name


def room_number(state: State, dungeon: str | None, key: str | None) -> str | None:
    """Give the players' number for a room, or None if they have not been in it."""
    number = state.visit(dungeon, key or "").number
    return str(number) if number else None


def room_name(state: State, dungeon: str | None, key: str | None) -> str:
    """Give the name by which the players know a room, which may be empty."""
    room, visit = state.index_of(dungeon).rooms.get(key or ""), state.visit(dungeon, key or "")
    if room is None or not visit.number:
        return ""
    return visit.known_name(room)
