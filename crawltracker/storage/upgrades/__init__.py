"""Bringing a save of an earlier format up to today's, by one step from each format to the next.

A step works on plain JSON and knows none of today's records, so it is never changed once its format is released. What
depends on today's program is done after the last step. The file is written only once all of that has been read back.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec import MsgspecError, ValidationError, json

from crawltracker import __version__
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import Ruleset
from crawltracker.session.notes import Noted
from crawltracker.storage import backups, codec
from crawltracker.storage.database import Store, closed_on_failure, format_of, pragma, scratch
from crawltracker.storage.entries import Entries, Indexer
from crawltracker.storage.errors import Damaged
from crawltracker.storage.history import History
from crawltracker.storage.schema import FORMAT
from crawltracker.storage.upgrades import to_format_2, to_format_3
from crawltracker.storage.upgrades.rewriting import rewrite_part, with_missing_keys

# For each format, what fills an empty database with it from a database of the format before.
_STEPS = {2: to_format_2.upgrade, 3: to_format_3.upgrade}

# The GM decides which rows these tables of rules have, so a row that they lack is not a missing rule.
_GMS_TABLES = "lights", "terrain", "encounters.levels", "encounters.reminders"


class Lookups(NamedTuple):
    """What an upgrade needs from the layers that storage cannot import."""

    indexer: Indexer
    default_rules: Callable[[], Ruleset]


def upgraded(old: sqlite3.Connection, path: Path, lookups: Lookups) -> sqlite3.Connection:
    """Give a copy in today's format, which is deleted when it is closed."""
    with closed_on_failure(scratch()) as new:
        store = Store(new, path)
        with Store(old, path).transaction():
            try:
                _upgrade(old, new, FORMAT)
                _add_missing_rules(new, lookups.default_rules())
            except MsgspecError:
                raise
            except Refusal, ValueError, LookupError, TypeError, AttributeError:  # The old values are unchecked JSON.
                raise Damaged(path) from None
            if format_of(old) == 1:
                _make_notes_of_misfits(new)
        Entries(store).index_again(lookups.indexer)
        new.execute("UPDATE campaign SET indexed_by = ?", (__version__,))
        new.execute("COMMIT")
        History(store).present()
        History(store).head()
    return new


def _upgrade(old: sqlite3.Connection, new: sqlite3.Connection, format: int) -> None:
    """Fill `new` with the campaign in this format, and leave its transaction open."""
    new.execute(f"PRAGMA page_size = {pragma(old, 'page_size')}")
    if format_of(old) == format - 1:
        _STEPS[format](old, new)
    else:
        with closing(scratch()) as previous:
            _upgrade(old, previous, format - 1)
            previous.execute("COMMIT")
            _STEPS[format](previous, new)
    new.execute(f"PRAGMA user_version = {format}")


def _add_missing_rules(database: sqlite3.Connection, default: Ruleset) -> None:
    """Play goes on as before, because the default ruleset gives a new rule the value that changes nothing."""
    base = json.decode(json.encode(default))
    rewrite_part(database, "rules", lambda rules: with_missing_keys(rules, base, _GMS_TABLES))


def _make_notes_of_misfits(database: sqlite3.Connection) -> None:
    """Version 1.0.0 did not check an entry's facts. One that does not fit its kind becomes a note of what it said."""
    for number, kind, facts, words in database.execute("SELECT number, kind, facts, words FROM entries").fetchall():
        try:
            codec.decode_event(kind, facts)
        except ValidationError:
            note = codec.encode_event(Noted(text=words or kind))
            database.execute("UPDATE entries SET kind = ?, facts = ? WHERE number = ?", (Noted.kind, note, number))


def upgrade_in_place(database: sqlite3.Connection, path: Path, folder: Path, lookups: Lookups) -> None:
    """The file as it was is kept in `folder` first, as a backup that is never rotated away."""
    with closing(upgraded(database, path, lookups)) as new:
        database.execute("BEGIN IMMEDIATE")  # A read-only file fails here, and not after a backup at every try.
        database.execute(f"PRAGMA user_version = {format_of(database)}")
        database.execute("ROLLBACK")
        backup = backups.new_path(folder, f"format-{format_of(database)}")
        backups.copy(database, path, backup, "The campaign is not upgraded, since no backup of it could be made")
        new.backup(database)
