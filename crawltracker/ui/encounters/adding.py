"""Adds foes by name or stat line, or from the room's text or the last roll on a table."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from textual.content import Content

from crawltracker.rules.monsters.lines import Band, bands_words, read_foes
from crawltracker.rules.monsters.prose import find_foes
from crawltracker.session.encounters import sites, stock
from crawltracker.session.tables.tables import Drawn
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Row
from crawltracker.ui.encounters.bestiary import monster_row
from crawltracker.ui.encounters.typed_line import TypingList
from crawltracker.ui.widgets.text import Text, glimpse, line, muted, wrap

_MOST_LISTED = 100
_COUNT = re.compile(r"(?:[\dd+-]*\d(?: x)?(?: |$))?", re.I)
_MOST_KINDS = 5


class Offer(NamedTuple):
    """Foes that were read from the room's text or a table's result."""

    bands: list[Band]
    source: str
    take: Callable[[], None]


class AddFoes(TypingList):
    sends = verb = "add"
    placeholder = "4 goblins, 1d6 wolves, or a name and its stat line"

    def __init__(self, game: GameController, room: str = "") -> None:
        super().__init__(game, f"Stock room {room}" if room else "Add foes")
        self._room = room
        self._bestiary = sites.bestiary(game.state)
        self._names = self._bestiary.names()
        self._offers = list(self._find_offers())
        self.typed("")

    def typed(self, text: str) -> None:
        super().typed(text)
        if not text.strip() and not self._offers:
            self.selected = -1

    def take(self, text: str) -> None:
        self._play("foe", text=text, **({"room": self._room} if self._room else {}))

    def preview(self, text: str) -> Text:
        if _COUNT.fullmatch(text):
            return ""
        bands = read_foes(text, self._bestiary)
        return line((bands_words(bands), "$flame bold"), "  ", muted(glimpse(bands[0].monster.stats) or "no numbers"))

    def above(self, width: int) -> list[Content]:
        """Each kind in the chosen offer, with the words that it was read from."""
        if self.entry or not 0 <= self.selected < len(self._offers):
            return super().above(width)
        bands = self._offers[self.selected].bands
        lines = [line((bands_words([band]), "$flame bold"), "  ", muted(f"“{glimpse(band.words)}”")) for band in bands]
        if len(lines) == 1:
            return wrap(lines[0], width, "  ")[:2]
        return lines if len(lines) <= _MOST_KINDS else [*lines[: _MOST_KINDS - 1], muted("…")]

    def _find_offers(self) -> Iterator[Offer]:
        if not self._room and (bands := stock.offered(self.game.state)):
            yield Offer(bands, "from the room's text", partial(self._play, "foe from-text"))
        for logged in self.game.campaign.log.of_last_action():
            event = logged.entry.event
            if isinstance(event, Drawn) and (bands := find_foes(event.text, self._bestiary, expected=True)):
                yield Offer(bands, event.table, partial(self._play, "foe from-result", text=event.text))

    def listing(self, text: str) -> Sequence[Row]:
        count = _COUNT.match(text)
        before = count[0].strip() if count else ""
        start = text[len(before) :].strip().casefold()
        fitting = (name for name in self._names if f" {start}" in f" {name}")
        rows = [] if text else [Row(bands_words(each.bands), each.take, each.source) for each in self._offers]
        for name in islice(fitting, _MOST_LISTED):
            whole = f"{before} {name}".strip()
            keys: Keys = {"tab": ("complete", partial(self.typed, whole))}
            rows.append(monster_row(self._bestiary, name, partial(self.take, whole))._replace(keys=keys))
        return rows

    def _play(self, verb: str, **values: str) -> None:
        self.game.play(self.game.command(verb, **values), then=self.done)

    def done(self) -> None:
        """What was typed or chosen has been played."""
        self.close()

    def keys(self) -> Keys:
        first = self.rows[0].keys if self.rows else {}
        return first | super().keys()
