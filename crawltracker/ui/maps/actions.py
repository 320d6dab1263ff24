"""Lists the two map panes, and the action that hides them."""

from crawltracker.settings import remembered
from crawltracker.ui.controller import GameController
from crawltracker.ui.maps import panes
from crawltracker.ui.subject import Action, PaneSpec, Subject, Topic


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
    if state.wilds.beyond or game.between_delves:
        return False
    hexes_needed = 2 if state.stage else 1
    return game.in_the_wilds and (len(state.hexes) >= hexes_needed or not state.stages)


SUBJECT = Subject(
    Topic.EXPLORING,
    actions={
        "map-pane": Action("", "Show or hide the map pane", _toggle_pane),
    },
    panes=(
        PaneSpec(panes.DungeonMapPane, "main", 50, _dungeon_map_shown),
        PaneSpec(panes.HexMapPane, "main", 50, _hex_map_shown),
    ),
)
