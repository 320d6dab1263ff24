"""The step from format 1, which version 1.0.0 saved, to format 2.

The old actions are read in order, as plain JSON. Each module of this package upgrades one subject in them.
"""

import sqlite3
from collections.abc import Iterator
from hashlib import blake2b
from itertools import groupby, islice
from typing import Any

from msgspec import json

from crawltracker.storage import splices
from crawltracker.storage.schema import APPLICATION, TABLES_OF_FORMAT_2
from crawltracker.storage.upgrades.to_format_2.action import OldAction
from crawltracker.storage.upgrades.to_format_2.dungeons import Dungeons
from crawltracker.storage.upgrades.to_format_2.finds import Finds
from crawltracker.storage.upgrades.to_format_2.party import Party
from crawltracker.storage.upgrades.to_format_2.rules import Rules
from crawltracker.storage.upgrades.to_format_2.tables import Tables


def upgrade(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Fill the empty database `new` from `old`, and leave its transaction open."""
    new.executescript(f"BEGIN; PRAGMA application_id = {APPLICATION}; {TABLES_OF_FORMAT_2}")
    (head,) = old.execute("SELECT head FROM campaign").fetchone()
    # The identity must come out the same for every reader of the old file.
    beginning = old.execute("SELECT value FROM changes WHERE action = 0 AND shelf = 'luck'").fetchall()
    identity = blake2b(repr(beginning).encode(), digest_size=8).hexdigest()
    new.execute("INSERT INTO campaign VALUES (?, 0, ?, '1.0.0')", (head, identity))
    new.executemany("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, 0)", old.execute("SELECT * FROM actions"))

    subjects = Rules(), Party(), Finds(), Dungeons(), Tables()
    writer = _Writer(new)
    for number, action in _actions(old):
        for subject in subjects:
            subject.upgrade(action)
        writer.add(number, action)
        if number == head:
            writer.mark_the_present()
    writer.flush()


def _actions(old: sqlite3.Connection) -> Iterator[tuple[int, OldAction]]:
    changes = groupby(old.execute("SELECT action, shelf, key, value FROM changes ORDER BY action"), lambda row: row[0])
    log = old.execute("SELECT number, night, words, entry FROM entries ORDER BY number")
    changing, rows = next(changes, (None, iter(())))
    read = 0
    for number, last_entry in old.execute("SELECT number, last_entry FROM actions ORDER BY number"):
        action = OldAction({}, [])
        if changing == number:
            for _, part, key, value in rows:
                action.put(part, key, value and json.decode(value))
            changing, rows = next(changes, (None, iter(())))
        for line, night, words, entry in islice(log, last_entry - read):
            action.entries.append({"facts": {}, "number": line, "night": night, "words": words, **json.decode(entry)})
        read = last_entry
        yield number, action


class _Writer:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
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
            facts = json.encode(entry["facts"]).decode()
            stamp = entry["night"], entry["at"], entry["elapsed"], entry.get("dungeon"), entry.get("place"), ""
            self._entries.append((entry["number"], *stamp, entry["kind"], facts, entry["words"]))
        if len(self._changes) + len(self._entries) > 5000:
            self.flush()

    def mark_the_present(self) -> None:
        standing = ((part, key, action) for (part, key), (action, _, _) in self._latest.items())
        self._database.executemany("INSERT INTO standing VALUES (?, ?, ?)", standing)

    def flush(self) -> None:
        self._database.executemany("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", self._changes)
        self._database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, 0, ?)", self._entries)
        self._changes, self._entries = [], []
