"""The maps beside the log, centred on the party."""

from crawltracker.ui.maps import hex_map, overview
from crawltracker.ui.widgets.pane import FillingPane, PaneContent
from crawltracker.ui.widgets.text import muted


class DungeonMapPane(FillingPane):
    ALLOW_SELECT = False
    TITLE = "Map"
    ACTION = "map"
    LEAST = 9
    OPTIONAL = True

    def view(self) -> object:
        state = self.game.state
        return state.index, state.visits.get(state.delve.dungeon or ""), state.delve.room

    def fill(self, width: int, height: int) -> PaneContent:
        state, room = self.game.state, self.game.state.room
        assert room and state.delve.dungeon
        lines = overview.draw(state.index, state.visits.get(state.delve.dungeon, {}), room.key, room, (width, height))
        return PaneContent(lines, muted("" if room.level == 1 else f"level {room.level}"))


class HexMapPane(FillingPane):
    ALLOW_SELECT = False
    TITLE = "Hex map"
    LEAST = 12
    OPTIONAL = True

    def view(self) -> object:
        state = self.game.state
        return state.hexes, state.dungeons, state.wilds.hex, state.wilds.trail

    def fill(self, width: int, height: int) -> PaneContent:
        state, wilds = self.game.state, self.game.state.wilds
        return PaneContent(hex_map.draw(state.hexes, state.dungeons.values(), wilds.hex, wilds.trail, (width, height)))
