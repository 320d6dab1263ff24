"""The keys for the maps and doors, and the two map panes."""

from crawltracker.rules.refusal import Refusal
from crawltracker.settings import remembered
from crawltracker.ui.controller import GameController
from crawltracker.ui.maps import door_list, panes
from crawltracker.ui.maps.full_dungeon_map import FullDungeonMap
from crawltracker.ui.maps.full_hex_map import FullHexMap
from crawltracker.ui.subject import Action, PaneSpec, Subject, Topic, hinted


def _open_map(game: GameController, chosen: str | None = None) -> None:
    state = game.state
    if not state.delve.dungeon:
        FullHexMap(game, chosen or state.wilds.hex).open()
    elif room := state.index.rooms.get(chosen or "") or state.room or next(iter(state.index.ordered()), None):
        FullDungeonMap(game, state.delve.dungeon, room).open()
    else:
        raise Refusal(f"There is no room to map yet; {game.key('move')} moves into the first.")


def _toggle_pane(game: GameController) -> None:
    game.show_map = not game.show_map
    remembered.remember(map=game.show_map)


def _dungeon_map_shown(game: GameController) -> bool:
    """From the second room on, in a terminal that is wide or tall enough to spare the room."""
    width, height = game.app.size
    return (
        game.show_map and bool(game.state.room) and len(game.state.index.rooms) > 1 and (width >= 110 or height >= 30)
    )


def _hex_map_shown(game: GameController) -> bool:
    """A journey has no use for a map that holds only the hex where it began."""
    state = game.state
    hexes_needed = 2 if state.stage else 1
    return game.in_the_wilds and (len(state.hexes) >= hexes_needed or not state.stages)


SUBJECT = Subject(
    Topic.EXPLORING,
    actions={
        "map": Action("M", "The map, full screen", _open_map, hinted("map", 120, 110)),
        "doors": Action(
            "D", "Doors: note them, force, pick or listen", door_list.show, hinted("doors", underground=85)
        ),
        "map-pane": Action("", "Show or hide the map pane", _toggle_pane),
    },
    panes=(
        PaneSpec(panes.DungeonMapPane, "right", 50, _dungeon_map_shown),
        PaneSpec(panes.HexMapPane, "right", 50, _hex_map_shown),
    ),
    links={"room": _open_map},
)
