"""The Room pane shows the text, secrets, exits and notes of the room that the party is in."""

from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dungeon.room_text import room_text, standing
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import bold, joined, muted
from crawltracker.views.maps.dungeon_map import title_with_their_number

_LATEST_NOTES = 4


class RoomPane(Pane):
    TITLE = "Room"
    ACTION = "read"
    scrolled_topic: object = None  # The last topic on which the wheel was turned.

    def topic(self) -> object:
        return self.game.state.delve.dungeon, self.game.state.delve.room

    def _most_lines(self) -> int | None:
        """Wrapping a long text would hold up a move, so no more than a screenful is wrapped until it is scrolled."""
        return None if self.scrolled_topic == self.topic() else self.app.size.height

    def scrolled(self, east: int, south: int) -> None:
        self.scrolled_topic = self.topic()
        self.game.app.update_view()

    def draw(self, width: int) -> PaneContent:
        state, room, dungeon = self.game.state, self.game.state.room, self.game.state.delve.dungeon
        assert room and dungeon
        page = muted(f"page {room.page}" if room.page else "")
        title = joined([bold(title_with_their_number(room, state.visit(dungeon, room.key))), page])
        notes = self.game.notes_here()[-_LATEST_NOTES:]
        text = room_text(state, dungeon, room, notes, width, full=False, most=self._most_lines())
        return PaneContent(
            [title, *text.description, *text.features, *text.hidden, *text.exits, *text.notes],
            standing(state, dungeon, room),
            # What the GM must not forget is the last to be cut off.
            brief=[title, *text.hidden, *text.exits, *text.description, *text.features, *text.notes],
        )


def room_has_more_than_the_log(state: State) -> bool:
    room, dungeon = state.room, state.delve.dungeon
    if room is None:
        return False
    telling = (way.kind != "open" or state.visit(dungeon, way.to).state == "unvisited" for way in room.exits)
    return bool(room.description or room.features or room.secrets or any(telling))


def room_pane_shown(game: GameController) -> bool:
    return room_has_more_than_the_log(game.state) or bool(game.state.room and game.notes_here())
