"""Rewriting the saved JSON of one part of the state, or of one kind of event, through a campaign's whole history."""

import sqlite3
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import json

from crawltracker.storage import splices
from crawltracker.storage.splices import Splice

type Json = dict[str, Any]


class Past:
    """Looks up what any part of the state held after any action."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._parts: dict[str, dict[str, list[tuple[int, str | None]]]] = {}

    def value(self, part: str, key: str, action: int) -> Any:
        if part not in self._parts:
            self._parts[part] = defaultdict(list)
            for each_key, each_action, _, text in _saved_texts(self._database, part):
                self._parts[part][each_key].append((each_action, text))
        versions = self._parts[part][key]
        count = bisect_right(versions, action, key=itemgetter(0))
        text = versions[count - 1][1] if count else None
        return None if text is None else json.decode(text)


class Saved(NamedTuple):
    """Where a value that is being rewritten was saved."""

    key: str  # Such as `dungeon/room`. It is empty for a part that is one value.
    action: int
    past: Past

    def beside(self, part: str, key: str = "") -> Any:
        """Give another value of the state as it stood after the same action, in the old format, or None."""
        return self.past.value(part, key, self.action)


def _saved_texts(database: sqlite3.Connection, part: str) -> Iterator[tuple[str, int, int | None, str | None]]:
    """Give each change of a part, with its splices applied. A splice always follows the value that it replaces."""
    query = "SELECT key, action, replaces, depth, prefix, suffix, value FROM changes WHERE part = ? ORDER BY 1, 2"
    text: str | None = None
    for key, action, replaces, *saved in database.execute(query, (part,)).fetchall():
        splice = Splice(*saved)
        text = splice.applied_to(text or "") if splice.depth else splice.middle
        yield key, action, replaces, text


def rewrite_part(database: sqlite3.Connection, part: str, rewrite: Callable[[Any, Saved], Any], past: Past) -> None:
    """Replace every value that a part has ever had, undone ones included, with what `rewrite` makes of it."""
    update = "UPDATE changes SET (depth, prefix, suffix, value) = (?, ?, ?, ?) WHERE (action, part, key) = (?, ?, ?)"
    before, depth = None, 0
    for key, action, replaces, text in _saved_texts(database, part):
        if text is not None:
            text = json.encode(rewrite(json.decode(text), Saved(key, action, past))).decode()
        splice = splices.whole(text) if replaces is None else splices.between(before, depth, text)
        database.execute(update, (*splice, action, part, key))
        before, depth = text, splice.depth


def rewrite_event(database: sqlite3.Connection, kind: str, rewrite: Callable[[Json], Json]) -> None:
    """Replace the facts of every entry of this kind with what `rewrite` makes of them."""
    for number, facts in database.execute("SELECT number, facts FROM entries WHERE kind = ?", (kind,)).fetchall():
        rewritten = json.encode(rewrite(json.decode(facts))).decode()
        database.execute("UPDATE entries SET facts = ? WHERE number = ?", (rewritten, number))


def with_missing_keys(values: Json, base: Json, complete: Container[str] = (), prefix: str = "") -> Json:
    """Add what `base` has and `values` lacks, at any depth, except to the tables that `complete` names."""
    filled = dict(values)
    for name, value in base.items():
        if prefix + name in complete:
            continue
        if name not in values:
            filled[name] = value
        elif isinstance(value, dict):
            filled[name] = with_missing_keys(values[name], value, complete, f"{prefix}{name}.")
    return filled
