"""Searching the log, and changing a note that is found there."""

from collections.abc import Sequence
from functools import partial

from crawltracker.rules.durations import day_of, time_of
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, glimpse, line, muted, wrap
from crawltracker.ui.panes.log import worded
from crawltracker.ui.screens.form import ask
from crawltracker.ui.screens.picker import Picker, Row
from crawltracker.views.log import LogLine, place_title


def _changes(desk: Desk, logged: LogLine) -> list[Row]:
    note = str(logged.note)
    pin, strike = "unpin" if logged.pinned else "pin", "unstrike" if logged.struck else "strike"
    return [
        Row("Edit", partial(ask, desk, "amend", {"text": logged.text}, note=note), key="e"),
        Row(pin.capitalize(), partial(desk.do, pin, note=note), "pinned notes open each game night", "p"),
        Row(strike.capitalize(), partial(desk.do, strike, note=note), "struck notes are left out of recaps", "s"),
    ]


def revise(desk: Desk, note: int) -> None:
    for logged in desk.campaign.log.notes([note]):
        rows = [*_changes(desk, logged), Row("Show it in the log", partial(_jump, desk, logged.number), key="l")]
        Picker(desk, f"Note {note}: {logged.text}", lambda text, rows=rows: rows).open()  # type: ignore[misc]


def _jump(desk: Desk, number: int) -> None:
    desk.screens.clear()
    desk.log_end = number if number < desk.campaign.log.length else None


class Search(Picker):
    """With nothing typed it lists the latest notes."""

    full = True
    verb = "open"
    _found: Sequence[LogLine] = ()

    def below(self, width: int) -> list[Line]:
        """The selected line, whole, in a space that keeps its height."""
        whole = wrap(worded(self._found[self.selected]), width, "  ") if self.row else []
        return [line(Span("─" * width, "faint")), *[*whole, (), (), (), ()][:4]]

    def listing(self, text: str) -> Sequence[Row]:
        desk, log, notes = self.desk, self.desk.campaign.log, self.desk.state.notes
        self.empty = "Nothing in the log holds that." if text else "Type to search the log. Notes are listed here."
        found = log.search(text) if text else log.notes(range(max(1, notes - 99), notes + 1))[::-1]
        self._found, rows = found, []
        for logged in found:
            entry, words = logged.entry, worded(logged)
            label = line(
                muted(f"Day {day_of(entry.at)} {time_of(entry.at)}  "),
                words._replace(text=glimpse(words.text)),
            )
            choose = partial(revise, desk, logged.note) if logged.note else partial(_jump, desk, logged.number)
            rows.append(Row(label, choose, place_title(desk.state, *logged.where)[:24], stay=True))
        return rows


def show(desk: Desk) -> None:
    Search(desk, "Search the log", typing=True).open()
