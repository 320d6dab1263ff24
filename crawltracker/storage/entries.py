"""The saved lines of the log, and ways to find some of them without reading all."""

from collections.abc import Callable, Iterator, Sequence
from itertools import batched
from typing import Any, NamedTuple

from msgspec import json

from crawltracker.session.events import Entry, Event
from crawltracker.storage.codec import decode_event, encode_event
from crawltracker.storage.database import Store
from crawltracker.storage.errors import checked_for_saving

# Entries are grouped in blocks of this many, and a block's distinct words are kept. A search reads those first.
BLOCK = 512
_PAGE = 4000


class Index(NamedTuple):
    """The columns by which an entry is found. They follow from its event, and each new version works them out again."""

    note: int | None
    public: bool  # Whether the players might ever see it.
    words: str


Indexer = Callable[[Event], Index]
Logged = tuple[int, int, Entry]  # Its number, its game night, and itself.


class Entries:
    """Reads and writes the log's table. Entries are numbered from 1, and `last` leaves out those that were undone."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, after: int, night: int, entries: list[Entry], index: Indexer) -> None:
        """Put entries after the one numbered `after`, in place of any that were undone."""
        self._store.write("DELETE FROM entries WHERE number > ?", (after,))
        self._store.write("DELETE FROM vocabulary WHERE last_entry > ?", (after,))
        with checked_for_saving():
            rows = []
            for number, entry in enumerate(entries, after + 1):
                stamp = entry.at, entry.elapsed, entry.dungeon, entry.place, entry.group
                rows.append((number, night, *stamp, entry.event.kind, encode_event(entry.event), *index(entry.event)))
            self._store.write("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *rows)
        self._list_words(after, after + len(entries))

    def _list_words(self, after: int, last: int) -> None:
        """Keep the words of each block that ends among these entries."""
        for end in range(after - after % BLOCK + BLOCK, last + 1, BLOCK):
            query = "SELECT group_concat(words, ' ') FROM entries WHERE number BETWEEN ? AND ?"
            words = dict.fromkeys(self._store.value(query, end - BLOCK + 1, end).split())
            self._store.write("INSERT OR REPLACE INTO vocabulary VALUES (?, ?)", (end, " ".join(words)))

    def index_again(self, index: Indexer) -> None:
        last = self._store.value("SELECT coalesce(max(number), 0) FROM entries")
        rows = ((*index(entry.event), number) for number, _, entry in self.between(1, last))
        for page in batched(rows, _PAGE, strict=False):
            self._store.write("UPDATE entries SET note = ?, public = ?, words = ? WHERE number = ?", *page)
        self._list_words(0, last)

    def _where(self, condition: str, *values: Any) -> list[Logged]:
        query = f"SELECT number, night, at, elapsed, dungeon, place, party, kind, facts FROM entries WHERE {condition}"
        logged = []
        with self._store.explained():
            for number, night, at, elapsed, dungeon, place, group, kind, facts in self._store.rows(query, *values):
                event = decode_event(kind, facts)
                entry = Entry(event=event, at=at, elapsed=elapsed, dungeon=dungeon, place=place, group=group)
                logged.append((number, night, entry))
        return logged

    def between(self, first: int, last: int, public: bool = False) -> Iterator[Logged]:
        """Give entries in order. They are read a page at a time, so that a save never waits for long."""
        condition = "number BETWEEN ? AND ? AND +public" if public else "number BETWEEN ? AND ?"
        for start in range(first, last + 1, _PAGE):
            yield from self._where(f"{condition} ORDER BY number", start, min(start + _PAGE - 1, last))

    def elapsed_at(self, number: int) -> int:
        return int(self._store.value("SELECT elapsed FROM entries WHERE number = ?", number) or 0)

    def latest(self, last: int, most: int, public: bool = False) -> list[Logged]:
        """Give the latest entries, newest first. With `public`, give only those that players might see."""
        condition = "public AND number <= ?" if public else "number <= ?"
        return self._where(f"{condition} ORDER BY number DESC LIMIT ?", last, most)

    def latest_of(self, kind: str, last: int, most: int) -> list[Logged]:
        """Give the latest entries of one kind, newest first."""
        return self._where("kind = ? AND number <= ? ORDER BY number DESC LIMIT ?", kind, last, most)

    def in_room(self, dungeon: str, room: str, kinds: Sequence[str], last: int, most: int) -> list[Logged]:
        """Give the latest entries of these kinds in a room, oldest first."""
        latest = (
            f"SELECT number FROM entries WHERE dungeon = ? AND place = ? AND kind IN ({', '.join('?' * len(kinds))})"
            " AND number <= ? ORDER BY number DESC LIMIT ?"
        )
        return self._where(f"number IN ({latest}) ORDER BY number", dungeon, room, *kinds, last, most)

    def notes(self, numbers: Sequence[int], last: int) -> list[Logged]:
        condition = "note IN (SELECT value FROM json_each(?)) AND +number <= ? ORDER BY note"
        return self._where(condition, json.encode(numbers).decode(), last)

    def search(self, words: list[str], last: int, most: int) -> list[Logged]:
        """Give the latest entries that hold every word, newest first."""
        holds = "".join(" AND instr(words, ?)" for _ in words)
        query = f"SELECT last_entry FROM vocabulary WHERE last_entry <= ?{holds} ORDER BY last_entry DESC"
        unfinished_block = last - last % BLOCK + BLOCK
        found: list[Logged] = []
        for (end,) in [(unfinished_block,), *self._store.rows(query, last, *words)]:
            condition = f"number BETWEEN ? AND ?{holds} ORDER BY number DESC LIMIT ?"
            found += self._where(condition, end - BLOCK + 1, min(end, last), *words, most - len(found))
            if len(found) == most:
                break
        return found
