"""The room editor lists all that a room holds, to change or remove."""

from functools import partial

from msgspec.structs import asdict

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.session.dungeon import secrets
from crawltracker.session.encounters import stock
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.editors import EditorScreen
from crawltracker.ui.dialogs.picker import EditableList, Row
from crawltracker.ui.dungeon.room_text import exit_line
from crawltracker.ui.encounters.adding import AddFoes
from crawltracker.ui.widgets.text import Text, glimpse, line, muted


def describe(game: GameController, room: Room, where: dict[str, str]) -> None:
    def keep(text: str) -> None:
        if text != room.description:
            game.do("describe", description=text, **where)

    EditorScreen(f"{room.title}: description, in Markdown", room.description, keep).open()


def _rows(game: GameController, dungeon: str, room: Room, where: dict[str, str]) -> list[Row]:
    state, visit = game.state, game.state.visit(dungeon, room.key)

    def row(label: str, text: Text, verb: str, values: dict[str, object], remove: str = "", **given: str) -> Row:
        keys = removing("remove", partial(game.do, remove, **given, **where), key="delete") if remove else {}
        edit = partial(ask, game, verb, values, **given, **where)
        return Row(line(muted(f"{label:<9}"), text), edit, keys=keys, stay=True)

    def with_reveal(plain: Row, thing: secrets.Hidden) -> Row:
        label, verb = ("hide again", "unreveal") if secrets.known(state, dungeon, room, thing) else ("reveal", "reveal")
        toggle = partial(game.do, verb, which=secrets.handle(room, thing), **where)
        return plain._replace(keys=plain.keys | {"r": (label, toggle)})

    remove_room = removing("remove the room", partial(game.do, "room remove", **where), key="delete")
    rows = [
        row("name", room.name, "room set", asdict(room))._replace(keys=remove_room),
        Row(line(muted("text     "), glimpse(room.description)), partial(describe, game, room, where), stay=True),
        row("state", visit.state, "correct room", {}),
        row("marks", ", ".join(visit.marks), "mark", {}),
    ]
    for number, feature in enumerate(room.features, 1):
        rows.append(row("plain", feature, "features edit", {"text": feature}, "features remove", feature=str(number)))
    for secret in room.secrets:
        text = line(secret.text, (" (found)" if secrets.known(state, dungeon, room, secret) else "", "$good"))
        label, which = "trap" if secret.trap else "secret", secrets.handle(room, secret)
        rows.append(
            with_reveal(row(label, text, "secrets edit", asdict(secret), "secrets remove", which=which), secret)
        )
    for way in room.exits:
        text = exit_line(state, dungeon, room, way, full=True, linked=False)
        plain = row("exit", text, "exit", asdict(way), "exits remove", to=room.handle(way))
        if visit.is_a_guess(way):
            plain.keys["g"] = ("confirm it", partial(game.do, "exit", to=room.handle(way), **where))
        rows.append(with_reveal(plain, way) if way.kind == "secret" else plain)
    if dungeon == state.delve.dungeon:
        clear = removing("remove them", partial(game.do, "foe clear", room=room.key), key="delete")
        foes = line(muted("foes     "), stock.foes_in(state, dungeon, room.key))
        rows.append(Row(foes, lambda: AddFoes(game, room.key).open(), keys=clear, stay=True))
    return rows


def show(game: GameController, dungeon: str, key: str) -> None:
    where = {"room": key, "dungeon": game.state.dungeons[dungeon].name}

    def listing(text: str) -> list[Row]:
        room = game.state.index_of(dungeon).rooms.get(key)
        return _rows(game, dungeon, room, where) if room else []

    keys: Keys = {
        "f": ("add feature", partial(ask, game, "feature", **where)),
        "s": ("secret", partial(ask, game, "secret", trap="no", **where)),
        "t": ("trap", partial(ask, game, "secret", trap="yes", **where)),
        "x": ("exit", partial(ask, game, "exit", **where)),
    }
    EditableList(game, f"Edit room {key}", listing, keys=keys, empty="The room is gone; u brings it back.").open()
