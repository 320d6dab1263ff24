"""Searches the log, and changes a note that is found there."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from crawltracker.rules.durations import time_of
from crawltracker.session.time.moments import name_day
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.picker import Picker, Row, menu
from crawltracker.ui.widgets.log_styles import worded
from crawltracker.ui.widgets.text import glimpse, joined, line, muted, padded, rule, wrap
from crawltracker.views.log import LogLine, place_title

_MOST = 60


class LogSearch(Picker):
    """With nothing typed it lists the latest notes."""

    title = "Search the log"
    full = typing = True
    verb = "open"
    _found: Sequence[LogLine] = ()

    def below(self, width: int) -> list[Content]:
        """The selected line, whole, in a space that keeps its height."""
        whole = wrap(worded(self._found[self.selected]), width, "  ") if self.row else []
        is_cut_short = len(self._found) == _MOST and self.selected == _MOST - 1
        more = [muted(f"  These are the latest {_MOST}; type more words to find older ones.")] if is_cut_short else []
        return [rule(width), *more, *padded(whole, 4 - len(more))]

    def listing(self, text: str) -> Sequence[Row]:
        log, notes = self.game.campaign.log, self.game.state.notes
        if text:
            self.empty = "Nothing in the log holds that."
            self._found = log.search(text, _MOST)
        else:
            self.empty = "Type to search the log. Notes are listed here."
            self._found = log.notes(range(max(1, notes + 1 - _MOST), notes + 1))[::-1]
        return list(map(self._row, self._found))

    def _row(self, logged: LogLine) -> Row:
        game, at = self.game, logged.entry.at

        def label() -> Content:
            return line(
                muted(f"{name_day(game.state.dating, at)} {time_of(at)}  "), worded(logged, glimpse(logged.text))
            )

        def place() -> Content:
            is_a_place = logged.entry.dungeon or game.state.hexes  # A party that never travels has no use for its hex.
            return joined([place_title(game.state, *logged.where)[:24] if is_a_place else "", logged.entry.group[:24]])

        choose = partial(revise, game, logged.note) if logged.note else partial(_jump, game, logged.number)
        return Row(label, choose, place, stay=True)


def revise(game: GameController, number: int) -> None:
    """Open the menu that edits, pins or strikes the note with this number."""
    for logged in game.campaign.log.notes([number]):
        note = str(number)
        pin, strike = "unpin" if logged.pinned else "pin", "unstrike" if logged.struck else "strike"
        rows = [
            Row("Edit", partial(ask, game, "amend", {"text": logged.text}, note=note), key="e"),
            Row(pin.capitalize(), partial(game.do, pin, note=note), "pinned notes open each game night", "p"),
            Row(strike.capitalize(), partial(game.do, strike, note=note), "struck notes are left out of recaps", "s"),
            Row("Show it in the log", partial(_jump, game, logged.number), key="l"),
        ]
        menu(game, f"Note {note}: {glimpse(logged.text)}", rows)


def _jump(game: GameController, number: int) -> None:
    game.dialogs.clear()
    game.log_end = number if number < game.campaign.log_length else None
