"""The preview of an import, before anything changes."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual.content import Content

from crawltracker.campaign import imports
from crawltracker.importers.source import Wanted
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.text import plural
from crawltracker.session import machine
from crawltracker.session.dice import Dice
from crawltracker.session.prep.events import Imported
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.widgets.text import BLANK, bold, fit, glimpse, joined, line, muted, wrap

_LISTED = 300


class ImportPreview(Pager):
    title = "Import: nothing has changed yet"

    def __init__(self, game: GameController, path: str, wanted: Wanted) -> None:
        super().__init__(game)
        self._path = path
        self._read(wanted)
        # Only text can be read another way. A file that a program wrote is what it is.
        self._is_text = not (self._prep.hexes or self._prep.monsters or Path(path).suffix.lower() == ".json")

    def _read(self, wanted: Wanted) -> None:
        prep = imports.read_prep(self._path, wanted)
        entries = machine.run(self.game.state, imports.importing(prep), Dice()).entries
        self._summary = next(entry.event for entry in reversed(entries) if isinstance(entry.event, Imported))
        self._prep = prep

    def _accept(self, enter: bool = False) -> None:
        game = self.game
        game.play(imports.importing(self._prep), self.close)
        if enter and self._summary.dungeon:
            game.do("enter", name=self._summary.dungeon)
        elif self._prep.hexes and not game.underground and not game.state.hex(game.state.wilds.hex).filed:
            ask(game, "hex at")

    def view(self) -> object:
        return self._summary

    def page(self, width: int) -> list[Content]:
        first, *rest = self._summary.sentence().split("\n")
        found = len(rest) - len(self._summary.remarks)
        lines = [bold(first.removeprefix("Imported ")), BLANK]
        for index, text in enumerate(rest[:_LISTED]):
            lines += wrap((text, "$good" if index < found else "$caution"), width, "· ")
        if self._prep.dungeon:
            sharing = f"{self.game.key('read')} then s"
            lines += wrap(
                muted(f"Players see no name or text from it until you share it, with {sharing}."), width, "· "
            )
        return [*lines, BLANK, *_room_lines(self._prep.dungeon.rooms if self._prep.dungeon else ())]

    def keys(self) -> Keys:
        keys: Keys = {"enter": ("import", self._accept)}
        if self._prep.dungeon and not self.game.underground:
            keys["e"] = ("import and enter", partial(self._accept, enter=True))
        if self._is_text:
            keys["r"] = ("as rooms", partial(self._read, "rooms"))
            keys["t"] = ("as tables", partial(self._read, "tables"))
        return keys | super().keys() | {"escape": ("cancel", self.close)}


def _room_lines(rooms: Sequence[Room]) -> list[Content]:
    column = min(30, max((len(room.title) for room in rooms[:_LISTED]), default=0) + 1)
    lines = []
    for room in rooms[:_LISTED]:
        exits = ", ".join(f"{way.to}?" if way.guessed else way.to for way in room.exits if way.to)
        facts = [
            f"to {exits}" if exits else "no exits",
            plural(len(room.secrets), "secret") if room.secrets else "",
            glimpse(re.sub(r"[*_`#>]+", "", room.description[:200]), 120),
        ]
        lines.append(line(fit(room.title, column), " ", joined(map(muted, facts))))
    if len(rooms) > _LISTED:
        lines.append(muted(f"and {len(rooms) - _LISTED} more"))
    return lines
