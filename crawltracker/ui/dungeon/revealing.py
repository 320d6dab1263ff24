"""Lets the players know more of a room: a secret, or an exit that was only a guess."""

from functools import partial

from crawltracker.rules.dungeon.rooms import Room, Secret
from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon import exits, secrets
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.picker import Row, choose_one, numbered
from crawltracker.ui.dungeon.room_text import exit_line


def naming(game: GameController, dungeon: str, room: Room) -> dict[str, str]:
    """Return the arguments that point a command at this room."""
    return {"room": room.key, "dungeon": game.state.dungeons[dungeon].name}


def reveal(game: GameController, dungeon: str | None = None, room: Room | None = None) -> None:
    """Reveal a secret in the party's room, or in the one given. It asks which only if there are several."""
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
    choose_one(game, "What do they find?", numbered(rows))


def confirm(game: GameController, dungeon: str | None = None, room: Room | None = None) -> None:
    """Make a guessed exit a known one, in the party's room unless another is given."""
    dungeon, room = dungeon or game.state.delve.dungeon, room or game.state.room
    if not (dungeon and room and (guesses := exits.guesses(game.state, dungeon, room))):
        raise Refusal("No exit here is a guess.")
    rows = [
        Row(
            exit_line(game.state, dungeon, room, way, full=True, linked=False),
            partial(game.do, "exit", to=room.handle(way), **naming(game, dungeon, room)),
        )
        for way in guesses
    ]
    choose_one(game, "Which exit is right?", numbered(rows))
