"""The Room pane shows the text, secrets, exits and notes of the room that the party is in."""

from crawltracker.ui.controller import GameController
from crawltracker.ui.dungeon.room_text import room_text
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import BLANK, muted
from crawltracker.views.maps.dungeon_map import title_with_their_number

_LATEST_NOTES = 4
_LONGEST_LINE = 100  # The eye loses its place in longer ones.
_SHORT_TEXT, _TALL_SCREEN = 3, 30  # With more lines and rows than these, a blank line follows the text.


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
        visit = state.visit(dungeon, room.key)
        notes = self.game.notes_here()[-_LATEST_NOTES:]
        text = room_text(state, dungeon, room, notes, min(width, _LONGEST_LINE), full=False, most=self._most_lines())
        reminders = [*text.hidden, *text.exits, *text.notes]
        prose = [*text.description, *text.features]
        gap = [BLANK] if len(prose) > _SHORT_TEXT and reminders and self.app.size.height >= _TALL_SCREEN else []
        return PaneContent(
            [*prose, *gap, *reminders],
            muted(f"page {room.page} · {visit.standing}" if room.page else visit.standing),
            title=title_with_their_number(room, visit),
            last_lines_kept=0 if self.scrolled_topic == self.topic() else len(reminders),
        )


def room_pane_shown(game: GameController) -> bool:
    """Only a room that has more to tell than the log does is shown."""
    state, room, dungeon = game.state, game.state.room, game.state.delve.dungeon
    if room is None:
        return False
    telling = (way.kind != "open" or state.visit(dungeon, way.to).state == "unvisited" for way in room.exits)
    return bool(room.description or room.features or room.secrets or any(telling) or game.notes_here())
