"""The Room pane: the text, secrets, exits and notes of the room that the party is in."""

from crawltracker.ui.dungeon.room_text import room_text, standing
from crawltracker.ui.widgets.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import bold
from crawltracker.views.maps.dungeon_map import title_with_their_number

_LATEST_NOTES = 4


class RoomPane(Pane):
    TITLE = "Room"
    ACTION = "read"

    def view(self) -> object:
        state = self.game.state
        visits = state.visits.get(state.delve.dungeon or "")
        return state.delve, state.index, visits, state.party, state.lights, state.rules, self.game.notes_here()

    def topic(self) -> object:
        return self.game.state.delve.dungeon, self.game.state.delve.room

    def draw(self, width: int) -> PaneContent:
        state, room, dungeon = self.game.state, self.game.state.room, self.game.state.delve.dungeon
        assert room and dungeon
        title = bold(title_with_their_number(room, state.visit(dungeon, room.key)))
        text = room_text(state, dungeon, room, self.game.notes_here()[-_LATEST_NOTES:], width, full=False)
        return PaneContent(
            [title, *text.description, *text.features, *text.hidden, *text.exits, *text.notes],
            standing(state, dungeon, room),
            # What the GM must not forget is the last to be cut off.
            brief=[title, *text.hidden, *text.exits, *text.description, *text.features, *text.notes],
        )
