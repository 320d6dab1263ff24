"""Reading format 1's tables and writing today's."""

import sqlite3
from collections.abc import Iterator
from hashlib import blake2b
from itertools import groupby, islice
from typing import Any

from msgspec import ValidationError, json

from crawltracker import __version__
from crawltracker.session.events import Event
from crawltracker.session.notes import Noted
from crawltracker.storage import codec, entries, splices
from crawltracker.storage.lookups import Lookups
from crawltracker.storage.store import Store
from crawltracker.storage.upgrades.format_1.action import Json, OldAction
from crawltracker.storage.upgrades.format_1.dungeons import Dungeons
from crawltracker.storage.upgrades.format_1.finds import Finds
from crawltracker.storage.upgrades.format_1.party import Party
from crawltracker.storage.upgrades.format_1.rules import Rules
from crawltracker.storage.upgrades.format_1.tables import Tables


def copy(old: sqlite3.Connection, store: Store, lookups: Lookups) -> None:
    new = store.database
    (head,) = old.execute("SELECT head FROM campaign").fetchone()
    # The identity must come out the same for every reader of the old file.
    beginning = old.execute("SELECT value FROM changes WHERE action = 0 AND shelf = 'luck'").fetchall()
    identity = blake2b(repr(beginning).encode(), digest_size=8).hexdigest()
    new.execute("INSERT INTO campaign VALUES (?, 0, ?, ?)", (head, identity, __version__))
    new.executemany("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, 0)", old.execute("SELECT * FROM actions"))

    menders = Rules(lookups.built_in_ruleset), Party(), Finds(), Dungeons(), Tables()
    writer = _Writer(new, lookups.indexer)
    for number, action in _actions(old):
        for mender in menders:
            mender.mend(action)
        writer.add(number, action)
        if number == head:
            writer.mark_the_present()
    writer.flush()
    entries.Entries(store).list_words(0, store.value("SELECT coalesce(max(number), 0) FROM entries"))


def _actions(old: sqlite3.Connection) -> Iterator[tuple[int, OldAction]]:
    changes = groupby(old.execute("SELECT action, shelf, key, value FROM changes ORDER BY action"), lambda row: row[0])
    log = old.execute("SELECT number, night, words, entry FROM entries ORDER BY number")
    changing, rows = next(changes, (None, iter(())))
    read = 0
    for number, last_entry in old.execute("SELECT number, last_entry FROM actions ORDER BY number"):
        action = OldAction({}, [])
        if changing == number:
            for _, part, key, value in rows:
                codec.decode(part, None)  # Refuses a part that is unknown.
                action.put(part, key, value and json.decode(value))
            changing, rows = next(changes, (None, iter(())))
        for line, night, words, entry in islice(log, last_entry - read):
            action.entries.append({"facts": {}, "number": line, "night": night, "words": words, **json.decode(entry)})
        read = last_entry
        yield number, action


class _Writer:
    def __init__(self, database: sqlite3.Connection, index: entries.Indexer) -> None:
        self._database, self._index = database, index
        self._latest: dict[tuple[str, str], tuple[int, str | None, int]] = {}  # An action, its text and its depth.
        self._changes: list[tuple[Any, ...]] = []
        self._entries: list[tuple[Any, ...]] = []

    def add(self, number: int, action: OldAction) -> None:
        for part, values in action.changes.items():
            for key, value in values.items():
                text = None if value is None else json.encode(value).decode()
                replaces, before, depth = self._latest.get((part, key), (None, None, 0))
                splice = splices.between(before, depth, text)
                self._changes.append((number, part, key, replaces, *splice))
                self._latest[part, key] = number, text, splice.depth
        for entry in action.entries:
            event, facts = _event(entry)
            stamp = entry["night"], entry["at"], entry["elapsed"], entry.get("dungeon"), entry.get("place"), ""
            self._entries.append((entry["number"], *stamp, event.kind, facts, *self._index(event)))
        if len(self._changes) + len(self._entries) > 5000:
            self.flush()

    def mark_the_present(self) -> None:
        standing = ((part, key, action) for (part, key), (action, _, _) in self._latest.items())
        self._database.executemany("INSERT INTO standing VALUES (?, ?, ?)", standing)

    def flush(self) -> None:
        self._database.executemany("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", self._changes)
        self._database.executemany(entries.INSERT, self._entries)
        self._changes, self._entries = [], []


def _event(entry: Json) -> tuple[Event, str]:
    """Version 1.0.0 did not check an entry's facts. One that does not fit stays, as a note of what it said."""
    facts = json.encode(entry["facts"]).decode()
    try:
        return codec.decode_event(entry["kind"], facts), facts
    except ValidationError:
        note = Noted(text=entry["words"] or entry["kind"])
        return note, codec.encode_event(note)
