"""What the players call places. They number rooms in the order in which they first entered them."""

from typing import Literal, NamedTuple

from crawltracker.rules import read_aloud
from crawltracker.rules.text import capitalised
from crawltracker.session.state import State
from crawltracker.session.wilderness import hexes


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


class Outdoors(NamedTuple):
    setting: Literal["wilds", "town", "road", "afar"]
    region: str
    place: str
    on_the_map: bool  # The party stands in a hex.


def outdoors(state: State) -> Outdoors:
    """Name the party's place. A hex's own name is the GM's, unless a journey to it has told them."""
    wilds = state.wilds
    if state.outdoor_place is None:
        return Outdoors("road", "A journey", "On the road", on_the_map=False)
    name, on_the_map = wilds.beyond or _reached(state), not wilds.beyond
    if wilds.in_town:
        return Outdoors("town", "In town" if name else "At rest", name or "Town", on_the_map)
    if wilds.beyond:
        return Outdoors("afar", "Arrived at", wilds.beyond, on_the_map)
    hex = f"Hex {wilds.hex}"
    return Outdoors("wilds", hex if name else "The wilds", name or hex, on_the_map)


def _reached(state: State) -> str:
    """The name under which the last journey arrived in the party's hex, if it did."""
    to = next((stage.to for stage in reversed(state.stages) if stage.done), "")
    if to.isdigit() or hexes.called(state, to) != [state.wilds.hex]:
        return ""
    dungeon = state.find_dungeon(to)
    return capitalised(dungeon_name(state, dungeon, "") if dungeon else to)
