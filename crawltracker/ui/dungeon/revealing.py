"""Letting the players know more of a room: a secret, an exit that was only a guess, its name or its text."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content
from textual.geometry import Size

from crawltracker.rules.dungeon.rooms import Room, Secret
from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon import secrets
from crawltracker.session.dungeon.rooms import text_to_share
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.picker import Picker, Row, menu
from crawltracker.ui.dungeon.room_text import exit_line
from crawltracker.ui.widgets.line_view import FRAME
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import BLANK, muted, padded, rule


def naming(game: GameController, dungeon: str, room: Room) -> dict[str, str]:
    """The values that point a command at this room."""
    return {"room": room.key, "dungeon": game.state.dungeons[dungeon].name}


def _choose_one(game: GameController, title: str, rows: Sequence[Row]) -> None:
    if len(rows) == 1:
        rows[0].choose()
    else:
        menu(game, title, [row._replace(key=str(nth) if nth < 10 else "") for nth, row in enumerate(rows, 1)])


def reveal(game: GameController, dungeon: str | None = None, room: Room | None = None) -> None:
    """In the party's room, unless another is given. It asks which only if there are several things to find."""
    dungeon, room = dungeon or game.state.delve.dungeon, room or game.state.room
    if not (dungeon and room and (hidden := secrets.unfound(game.state, dungeon, room))):
        game.do("reveal")  # Its refusal says what is missing.
        return
    rows = [
        Row(
            secrets.called(thing),
            partial(game.do, "reveal", which=secrets.handle(room, thing), **naming(game, dungeon, room)),
            "" if isinstance(thing, Secret) else f"to {thing.name}",
        )
        for thing in hidden
    ]
    _choose_one(game, "What do they find?", rows)


def confirm(game: GameController, dungeon: str | None = None, room: Room | None = None) -> None:
    """Make a guessed exit a known one, in the party's room unless another is given."""
    dungeon, room = dungeon or game.state.delve.dungeon, room or game.state.room
    if not (dungeon and room and (guesses := [way for way in room.exits if way.guessed])):
        raise Refusal("No exit here is a guess.")
    rows = [
        Row(
            exit_line(game.state, dungeon, room, way, full=True, linked=False),
            partial(game.do, "exit", to=way.name, **naming(game, dungeon, room)),
        )
        for way in guesses
    ]
    _choose_one(game, "Which exit is right?", rows)


class ShareDialog(Picker):
    """Below the choices is exactly what the selected one would show the players."""

    title = "Share this room"
    full = True

    def __init__(self, game: GameController, dungeon: str, room: Room) -> None:
        super().__init__(game)
        self._where = naming(game, dungeon, room)
        self._going_out = [text_to_share(room, "text"), text_to_share(room, "all"), room.name]

    def listing(self, text: str) -> Sequence[Row]:
        def row(key: str, label: str, verb: str, part: str) -> Row:
            return Row(label, partial(self.game.do, verb, part=part, **self._where), key=key)

        return [
            row("t", "Show the players its opening text", "share room", "text"),
            row("a", "Show the players all of its text", "share room", "all"),
            row("n", "Show the players its name", "share room", "name"),
            row("T", "Take back its text", "unshare room", "text"),
            row("N", "Take back its name", "unshare room", "name"),
        ]

    def show_in(self, space: Size) -> None:
        self._rows_for_text = space.height - FRAME.height - len(self.rows) - 2
        super().show_in(space)

    def below(self, width: int) -> list[Content]:
        text = self._going_out[self.selected] if self.selected < len(self._going_out) else ""
        lines = rendered(text, width)
        if len(lines) > self._rows_for_text:
            left_out = len(lines) - self._rows_for_text + 1
            lines = [*lines[:-left_out], muted(f"… and {left_out} more lines")]
        heading = muted("The players will see:") if text else BLANK
        return [rule(width), heading, *padded(lines, self._rows_for_text)]
