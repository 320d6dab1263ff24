"""Reading the log as it stands: a page, a room's lines, a search, or all of it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from crawltracker.rules.record import replace
from crawltracker.session.events import Event
from crawltracker.session.notes import Written
from crawltracker.session.records.notes import Revision
from crawltracker.session.state import State
from crawltracker.storage.entries import Index, Logged
from crawltracker.storage.history import SavedAction
from crawltracker.storage.save_file import SaveFile
from crawltracker.views import players
from crawltracker.views.log import LogLine
from crawltracker.views.players import shared_log
from crawltracker.views.players.story import Bookmark, Page

# "players" leaves out the lines that they could never see. What is left has still to pass through their view.
Only = Literal["players"] | None


def index(event: Event) -> Index:
    """Work out the columns by which the save file finds an event."""
    note = event.note if isinstance(event, Written) else None
    return Index(note, players.may_be_seen(event), _words(event))


def _words(event: Event) -> str:
    """What search reads. SQLite would take a null character for the end of the text."""
    return event.sentence().casefold().replace("\0", " ")


class Log:
    """The log of a campaign. Its lines are numbered from 1 to `length`, which leaves out those that were undone."""

    def __init__(self, file: SaveFile, head: SavedAction, revisions: Mapping[str, Revision]) -> None:
        self._history, self._entries = file.history, file.entries
        self._head, self._revisions = head, revisions
        self.length = head.last_entry

    def _lines(self, logged: Iterable[Logged]) -> Iterator[LogLine]:
        """Give each note as it stands now, which may be reworded, pinned or struck."""
        for number, night, entry in logged:
            event = entry.event
            if isinstance(event, Written) and (revision := self._revisions.get(str(event.note))):
                if revision.text is not None:
                    entry = replace(entry, event=replace(event, text=revision.text))
                yield LogLine(number, night, entry, revision.pinned, revision.struck)
            else:
                yield LogLine(number, night, entry)

    def between(self, first: int, last: int) -> Iterator[LogLine]:
        return self._lines(self._entries.between(max(first, 1), min(last, self.length)))

    def backwards(self, last: int, page: int = 40, only: Only = None) -> Iterator[LogLine]:
        """Give the lines from `last` back to the start, reading a page at a time."""
        last = min(last, self.length)
        while logged := self._entries.latest(last, page, public=only == "players"):
            yield from self._lines(logged)
            last = logged[-1][0] - 1

    def of_last_action(self) -> list[LogLine]:
        before = self._history.action(self._head.number - 1)
        return list(self.between(max(before.last_entry + 1 if before else 1, self.length - 40), self.length))

    def whole(self, last_night: bool = False, only: Only = None) -> Iterator[LogLine]:
        """Give the whole log from its start, or the whole of the last game night."""
        first = self._history.first_entry_of(self._head.night) if last_night else 1
        return self._lines(self._entries.between(first, self.length, public=only == "players"))

    def last_by(self, elapsed: int) -> int:
        """Give the number of the last line that had been written when this much game time had passed."""
        return bisect_right(range(1, self.length + 1), elapsed, key=self._entries.elapsed_at)

    def nights(self) -> dict[int, int]:
        return self._history.nights(self._head.number)

    def in_room(self, dungeon: str, room: str, kinds: Sequence[str], most: int = 20) -> list[LogLine]:
        """Give the latest lines of these kinds that happened in a room, oldest first."""
        return list(self._lines(self._entries.in_room(dungeon, room, kinds, self.length, most)))

    def latest_of(self, kind: str, most: int) -> list[LogLine]:
        """Give the latest lines of one kind, newest first. Only rolls have an index, so others may be slow."""
        return list(self._lines(self._entries.latest_of(kind, self.length, most)))

    def notes(self, numbers: Iterable[int]) -> list[LogLine]:
        return list(self._lines(self._entries.notes(list(numbers), self.length)))

    def pinned(self) -> list[LogLine]:
        return self.notes(int(number) for number, revision in self._revisions.items() if revision.pinned)

    def search(self, text: str, most: int = 200) -> list[LogLine]:
        """Give the latest lines that hold every word, newest first. A reworded note is found by its new words."""
        wanted = text.casefold().split()[:20]

        def matches(words: str) -> bool:
            return all(word in words for word in wanted)

        reworded = self.notes(
            int(number) for number, revision in self._revisions.items() if matches((revision.text or "").casefold())
        )
        found = self._lines(self._entries.search(wanted, self.length, most))
        lines = {line.number: line for line in (*found, *reworded) if matches(_words(line.entry.event))}
        return sorted(lines.values(), key=lambda line: -line.number)[:most]


_LINES = 40
_MOST_READ = 160  # A page ends early after this many, since a long wait is all lines such as "the torch holds".


def story_page(log: Log, state: State, bookmark: Bookmark | None = None) -> Page:
    """Give the page of the players' log that ends at `bookmark`, or else the newest page."""
    last, to_skip = log.length, 0
    if bookmark:
        last, to_skip = log.last_by(bookmark[0]), bookmark[1]
    lines: list[LogLine] = []
    instant, of_instant, read = -1, 0, 0
    for line in shared_log(state, log.backwards(last, page=_LINES + 10, only="players")):
        if len(lines) == _LINES or read == _MOST_READ:
            return Page(lines[::-1], (instant, of_instant))
        if line.entry.elapsed != instant:
            instant, of_instant = line.entry.elapsed, 0
        of_instant += 1
        if bookmark and instant == bookmark[0] and of_instant <= to_skip:
            continue
        read += 1
        if line.entry.event.weight.in_recap:
            lines.append(line)
    return Page(lines[::-1], None)
