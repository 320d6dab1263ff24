"""Where the party is when it is in no dungeon, in the words that the players know."""

from typing import Literal, NamedTuple

from crawltracker.rules.text import capitalised
from crawltracker.session.state import State
from crawltracker.session.wilderness import hexes
from crawltracker.views.players.names import dungeon_name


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
