"""Editing all that a room holds."""

from dataclasses import asdict
from functools import partial

from crawltracker.rules.rooms import Room
from crawltracker.session import secrets
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Part, Span, glimpse, line, muted
from crawltracker.ui.panes.room import exit_line
from crawltracker.ui.screens.form import ask
from crawltracker.ui.screens.picker import Row
from crawltracker.ui.screens.rosters import Roster
from crawltracker.ui.screens.screen import Drawing, Keys, Screen


class Describing(Screen):
    full = multiline = True

    def __init__(self, desk: Desk, room: Room, where: dict[str, str]) -> None:
        super().__init__(desk)
        self.title, self.entry = f"{room.title}: description, in Markdown", room.description
        self._was, self._where = room.description, where

    def _keep(self) -> None:
        """Escape keeps it too: a paragraph is too much to lose to one key, and undo takes it back."""
        text = (self.entry or "").strip()
        if text == self._was:
            self.close()
        else:
            self.desk.play(self.desk.command("describe", description=text, **self._where), self.close)

    def keys(self) -> Keys:
        return {"escape": ("done", self._keep), "ctrl+s": ("", self._keep), "tab": ("", self._keep)}

    def draw(self, width: int, height: int) -> Drawing:
        return Drawing([], (0, 0, height))


def _rows(desk: Desk, dungeon: str, room: Room, where: dict[str, str]) -> list[Row]:
    state = desk.state

    def row(label: str, text: Part, verb: str, values: dict[str, object], remove: str = "", **given: str) -> Row:
        keys: Keys = {"delete": ("remove", partial(desk.do, remove, **given, **where))} if remove else {}
        keys |= {"backspace": ("", keys["delete"][1])} if remove else {}
        return Row(
            line(muted(f"{label:<9}"), text), partial(ask, desk, verb, values, **given, **where), keys=keys, stay=True
        )

    def findable(plain: Row, thing: secrets.Hidden) -> Row:
        label, verb = ("hide again", "unreveal") if secrets.known(state, dungeon, room, thing) else ("reveal", "reveal")
        toggle = partial(desk.do, verb, which=secrets.handle(room, thing), **where)
        return plain._replace(keys=plain.keys | {"r": (label, toggle)})

    rows = [
        row("name", room.name, "room set", asdict(room)),
        Row(
            line(muted("text     "), glimpse(room.description)),
            lambda: Describing(desk, room, where).open(),
            stay=True,
        ),
        row("state", state.visit(dungeon, room.key).state, "correct room", {}),
        row("marks", ", ".join(state.visit(dungeon, room.key).marks), "mark", {}),
    ]
    rows[0] = rows[0]._replace(keys={"delete": ("remove the room", partial(desk.do, "room remove", **where))})
    rows += [
        row("plain", text, "features edit", {"text": text}, "features remove", feature=str(number))
        for number, text in enumerate(room.features, 1)
    ]
    for secret in room.secrets:
        text = line(secret.text, Span(" (found)" * secrets.known(state, dungeon, room, secret), "good"))
        label, which = "trap" if secret.trap else "secret", secrets.handle(room, secret)
        rows.append(findable(row(label, text, "secrets edit", asdict(secret), "secrets remove", which=which), secret))
    for way in room.exits:
        plain = row(
            "exit", exit_line(state, dungeon, room, way, True), "exit", asdict(way), "exits remove", to=way.name
        )
        rows.append(findable(plain, way) if way.kind == "secret" else plain)
    return rows


def show(desk: Desk, dungeon: str, key: str) -> None:
    where = {"room": key, "dungeon": desk.state.dungeons[dungeon].name}

    def listing(text: str) -> list[Row]:
        room = desk.state.plan_of(dungeon).rooms.get(key)
        return _rows(desk, dungeon, room, where) if room else []

    keys: Keys = {
        "f": ("add feature", partial(ask, desk, "feature", **where)),
        "s": ("secret", partial(ask, desk, "secret", trap="no", **where)),
        "t": ("trap", partial(ask, desk, "secret", trap="yes", **where)),
        "x": ("exit", partial(ask, desk, "exit", **where)),
    }
    Roster(desk, f"Edit room {key}", listing, keys=keys, empty="The room is gone; u brings it back.").open()
