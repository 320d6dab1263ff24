"""A campaign's actions with their events.

Each change names the one that it replaced, and `standing` points at those in force. So opening reads only the present,
and undo only moves the pointers of one action: neither grows with the campaign's length.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from crawltracker.session.records import Entry
from crawltracker.session.state import Change, State
from crawltracker.storage import codec
from crawltracker.storage.database import SCHEMA, Damaged, FileTrouble, connect, explained, open_campaign

_PAGE = 2000


class Action(NamedTuple):
    number: int
    command: str
    wall: int  # Unix time.
    night: int  # When its game night began.
    elapsed: int
    last_entry: int


class Logged(NamedTuple):
    number: int
    night: int
    entry: Entry


class Replaced(FileTrouble):
    """Another program has changed or removed the file while it was open."""


class SaveFile:
    def __init__(self, path: Path, advice: Callable[[], str]) -> None:
        """`advice` says what to do should the file turn out to be damaged."""
        self.path, self._advice = path, advice
        with self._explained("The campaign cannot be opened"):
            self.database = open_campaign(path)
        self._stamp = self._on_disk()

    @contextmanager
    def _explained(self, doing: str) -> Iterator[None]:
        try:
            with explained(self.path, doing):
                yield
        except Damaged as damage:
            raise FileTrouble(f"{damage} {self._advice()}".strip()) from None

    @staticmethod
    def create(path: Path, changes: list[Change], wording: int) -> None:
        """Action 0 holds the rules and the seed, and cannot be undone."""
        with explained(path.parent, "The campaign cannot be made"), closing(connect(path, create=True)) as database:
            database.executescript(f"BEGIN; {SCHEMA} INSERT INTO campaign VALUES (0, {wording:d});")
            _write(database, Action(0, "new", 0, 0, 0, 0), changes, [])
            database.execute("COMMIT")

    def close(self) -> None:
        self.database.close()

    def _rows(self, query: str, *values: Any) -> list[Any]:
        """All at once, since an open cursor would hold up the writer."""
        with self._explained("The campaign cannot be read"):
            return self.database.execute(query, values).fetchall()

    def _changes(self, rows: list[Any]) -> list[Change]:
        with self._explained("The campaign cannot be read"):
            if any(shelf not in codec.SHELVES for shelf, _, _ in rows):
                raise Damaged(self.path)
            return [Change(shelf, key, codec.decode(shelf, value)) for shelf, key, value in rows]

    def action(self, number: int | None = None) -> Action | None:
        """By default, the last that has not been undone."""
        rows = self._rows("SELECT * FROM actions WHERE number = coalesce(?, (SELECT head FROM campaign))", number)
        return Action(*rows[0]) if rows else None

    def load(self) -> tuple[State, Action]:
        with self._transaction("BEGIN", "The campaign cannot be read"):
            head = self.action()
            rows = self._rows("SELECT shelf, key, value FROM standing CROSS JOIN changes USING (action, shelf, key)")
        changes = self._changes(rows)
        rules = next((value for shelf, _, value in changes if shelf == "rules"), None)
        if head is None or rules is None:
            with self._explained("The campaign cannot be read"):
                raise Damaged(self.path)
        return State(rules).changed(changes), head

    def _on_disk(self) -> tuple[int, int, int] | None:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns
        return None

    def changed_elsewhere(self) -> bool:
        return self._on_disk() != self._stamp

    def unlinked(self) -> bool:
        """Whether the file that is open is no longer the one at its path."""
        now = self._on_disk()
        return now is None or self._stamp is None or now[0] != self._stamp[0]

    @contextmanager
    def _transaction(self, begin: str, doing: str) -> Iterator[None]:
        try:
            with self._explained(doing):
                self.database.execute(begin)
            yield
            with self._explained(doing):
                self.database.execute("COMMIT")
        finally:
            with suppress(sqlite3.Error):
                self.database.rollback()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All that is written inside is on the disk when it ends, or none of it is."""
        if self.changed_elsewhere():
            raise Replaced(f"Not saved: another program has replaced or removed {self.path}.")
        try:
            with self._transaction("BEGIN IMMEDIATE", "Not saved"):
                yield
        finally:
            if not self.unlinked():
                self._stamp = self._on_disk()

    def add(self, action: Action, changes: list[Change], entries: list[tuple[Entry, str]]) -> None:
        """Record an action in place of any that were undone, or add to the last one. Entries come with their words."""
        with self._explained("Not saved"):
            head = action.number - 1 if action.number > self._rows("SELECT head FROM campaign")[0][0] else action.number
            if self.database.execute("DELETE FROM actions WHERE number > ?", (head,)).rowcount:
                self.database.execute("DELETE FROM changes WHERE action > ?", (head,))
                self.database.execute("DELETE FROM entries WHERE number > ?", (action.last_entry - len(entries),))
            _write(self.database, action, changes, entries)

    def undo(self, action: int) -> list[Change]:
        """Take back the last action, and give the changes that restore the state before it."""
        rows = self._rows(
            "SELECT new.shelf, new.key, old.value, new.replaces FROM changes AS new LEFT JOIN changes AS old"
            " ON (old.action, old.shelf, old.key) = (new.replaces, new.shelf, new.key) WHERE new.action = ?",
            action,
        )
        return self._move_to(action - 1, rows)

    def redo(self, action: int) -> list[Change]:
        return self._move_to(
            action, self._rows("SELECT shelf, key, value, action FROM changes WHERE action = ?", action)
        )

    def _move_to(self, head: int, rows: list[Any]) -> list[Change]:
        with self._explained("Not saved"):
            _point(self.database, head, [(shelf, key, action) for shelf, key, _, action in rows])
        return self._changes([row[:3] for row in rows])

    def _logged(self, where: str, *values: Any) -> list[Logged]:
        rows = self._rows(f"SELECT number, night, entry FROM entries WHERE {where}", *values)
        with self._explained("The campaign cannot be read"):
            return [Logged(number, night, codec.decode("entry", entry)) for number, night, entry in rows]

    def entries(self, first: int, last: int) -> Iterator[Logged]:
        for start in range(first, last + 1, _PAGE):
            yield from self._logged("number BETWEEN ? AND ?", start, min(start + _PAGE - 1, last))

    def notes(self, numbers: Sequence[int], last: int) -> list[Logged]:
        query = "note IN (SELECT value FROM json_each(?)) AND +number <= ? ORDER BY note"
        return self._logged(query, str(list(numbers)), last)

    def search(self, words: list[str], last: int, most: int) -> list[Logged]:
        """The latest entries that hold every word, newest first."""
        return self._logged(
            f"number <= ?{' AND instr(words, ?)' * len(words)} ORDER BY number DESC LIMIT ?", last, *words, most
        )

    def nights(self, head: int) -> dict[int, int]:
        """When each game night began, with the game time that had elapsed by its end."""
        return dict(
            self._rows("SELECT night, max(elapsed) FROM actions WHERE number BETWEEN 1 AND ? GROUP BY night", head)
        )

    def first_entry_of(self, night: int) -> int:
        before = self._rows("SELECT last_entry FROM actions WHERE night < ? ORDER BY number DESC LIMIT 1", night)
        return before[0][0] + 1 if before else 1

    def reword(self, wording: int, words: Callable[[Entry], str]) -> None:
        """Rebuild the text that search reads, if other wording wrote it."""
        if self._rows("SELECT wording FROM campaign") != [(wording,)]:
            last = self._rows("SELECT coalesce(max(number), 0) FROM entries")[0][0]
            with self.writing():
                for logged in self.entries(1, last):
                    self._rows("UPDATE entries SET words = ? WHERE number = ?", words(logged.entry), logged.number)
                self._rows("UPDATE campaign SET wording = ?", wording)


def _write(
    database: sqlite3.Connection, action: Action, changes: list[Change], entries: list[tuple[Entry, str]]
) -> None:
    database.execute("REPLACE INTO actions VALUES (?, ?, ?, ?, ?, ?)", action)
    database.executemany(
        "INSERT INTO changes VALUES (:action, :shelf, :key, :value,"
        " (SELECT action FROM standing WHERE shelf = :shelf AND key = :key))"
        " ON CONFLICT (action, shelf, key) DO UPDATE SET value = :value",
        [
            {"action": action.number, "shelf": shelf, "key": key, "value": codec.encode(shelf, value)}
            for shelf, key, value in changes
        ],
    )
    database.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?)",
        [
            (number, action.night, entry.facts.get("note"), words, codec.encode("entry", entry))
            for number, (entry, words) in enumerate(entries, action.last_entry - len(entries) + 1)
        ],
    )
    _point(database, action.number, [(shelf, key, action.number) for shelf, key, _ in changes])


def _point(database: sqlite3.Connection, head: int, pointers: list[tuple[str, str, int | None]]) -> None:
    database.executemany("REPLACE INTO standing VALUES (?, ?, ?)", [row for row in pointers if row[2] is not None])
    database.executemany(
        "DELETE FROM standing WHERE shelf = ? AND key = ?", [row[:2] for row in pointers if row[2] is None]
    )
    database.execute("UPDATE campaign SET head = ?", (head,))
