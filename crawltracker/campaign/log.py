"""Reading the log as it stands: a page, a search, or all of it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from crawltracker.language.sentences import sentence
from crawltracker.session.records import Entry, Revision
from crawltracker.storage.save_file import Action, Logged, SaveFile
from crawltracker.views.log import LogLine

_UNREVISED = Revision()


def words(entry: Entry) -> str:
    """What search reads."""
    return sentence(entry).casefold()


class Log:
    """Lines are numbered from 1 to `length`; those that were undone lie beyond."""

    def __init__(self, file: SaveFile, head: Action, revisions: Mapping[str, Revision]) -> None:
        self._file, self._head, self._revisions = file, head, revisions
        self.length = head.last_entry

    def _lines(self, logged: Iterable[Logged]) -> Iterator[LogLine]:
        for number, night, entry in logged:
            revision = self._revisions.get(str(entry.facts.get("note")), _UNREVISED)
            if revision.text is not None:
                entry = replace(entry, facts=entry.facts | {"text": revision.text})
            yield LogLine(number, night, entry, revision.pinned, revision.struck)

    def between(self, first: int, last: int) -> Iterator[LogLine]:
        return self._lines(self._file.entries(max(first, 1), min(last, self.length)))

    def backwards(self, last: int, page: int = 40) -> Iterator[LogLine]:
        for end in range(min(last, self.length), 0, -page):
            yield from reversed(list(self.between(end - page + 1, end)))

    def of_last_action(self) -> list[LogLine]:
        before = self._file.action(self._head.number - 1)
        return list(self.between(max(before.last_entry + 1 if before else 1, self.length - 40), self.length))

    def whole(self, last_night: bool = False) -> Iterator[LogLine]:
        return self.between(self._file.first_entry_of(self._head.night) if last_night else 1, self.length)

    def nights(self) -> dict[int, int]:
        return self._file.nights(self._head.number)

    def notes(self, numbers: Iterable[int]) -> list[LogLine]:
        return list(self._lines(self._file.notes(list(numbers), self.length)))

    def pinned(self) -> list[LogLine]:
        return self.notes(int(number) for number, revision in self._revisions.items() if revision.pinned)

    def search(self, text: str, most: int = 200) -> list[LogLine]:
        """The latest lines that hold every word, newest first. A reworded note is found by what it says now."""
        wanted = text.casefold().split()[:20]
        reworded = self.notes(int(number) for number, revision in self._revisions.items() if revision.text)
        found = {line.number: line for line in (*self._lines(self._file.search(wanted, self.length, most)), *reworded)}
        held = (line for line in found.values() if all(word in words(line.entry) for word in wanted))
        return sorted(held, key=lambda line: -line.number)[:most]
