"""The preview of an import, before anything changes."""

from functools import partial
from typing import Literal

from crawltracker.campaign import errands
from crawltracker.language.sentences import sentence
from crawltracker.rules.text import plural
from crawltracker.session import machine
from crawltracker.session.dice import Dice
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, fit, glimpse, joined, line, muted, wrap
from crawltracker.ui.screens.screen import Keys, Pager

_LISTED = 300


class ImportPreview(Pager):
    title = "Import: nothing has changed yet"

    def __init__(self, desk: Desk, path: str, wanted: Literal["rooms", "tables"] | None) -> None:
        super().__init__(desk)
        self._path = path
        self._read(wanted)

    def _read(self, wanted: Literal["rooms", "tables"] | None) -> None:
        prep = errands.read_prep(self._path, wanted)
        self._summary = machine.run(self.desk.state, errands.importing(prep), Dice()).entries[-1]
        self._prep = prep

    def _accept(self, enter: bool = False) -> None:
        self.desk.play(errands.importing(self._prep), self.close)
        if enter:
            self.desk.do("enter", name=self._summary.facts["dungeon"])

    def lines(self, width: int) -> list[Line]:
        first, *rest = sentence(self._summary).split("\n")
        found = len(rest) - len(self._summary.facts["remarks"])
        rows = [line(Span(first.removeprefix("Imported "), "bold")), ()]
        rows += [
            row
            for index, text in enumerate(rest[:_LISTED])
            for row in wrap(Span(text, "good" if index < found else "warning"), width, "· ")
        ]
        rooms = self._prep.dungeon.rooms if self._prep.dungeon else ()
        rows.append(())
        column = min(30, max((len(room.title) for room in rooms[:_LISTED]), default=0) + 1)
        for room in rooms[:_LISTED]:
            exits = ", ".join(way.to for way in room.exits if way.to)
            facts = [
                f"to {exits}" if exits else "no exits",
                plural(len(room.secrets), "secret") * bool(room.secrets),
                glimpse(room.description, 120),
            ]
            rows.append(line(fit(line(room.title), column), " ", joined(map(muted, facts))))
        return rows + [line(muted(f"and {len(rooms) - _LISTED} more"))] * (len(rooms) > _LISTED)

    def keys(self) -> Keys:
        keys: Keys = {"enter": ("import", self._accept)}
        if self._prep.dungeon and not self.desk.state.delve.dungeon:
            keys["e"] = ("import and enter", partial(self._accept, enter=True))
        others: Keys = {
            "r": ("as rooms", partial(self._read, "rooms")),
            "t": ("as tables", partial(self._read, "tables")),
        }
        return keys | others | super().keys() | {"escape": ("cancel", self.close)}
