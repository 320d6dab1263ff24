"""Bringing a save of an earlier format up to today's.

An upgrade fills a new database from the old one, action by action, undone actions included. The file is written only
once that has been done and read back, and then in one transaction.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec import MsgspecError

from crawltracker.storage import backups
from crawltracker.storage.database import format_of, pragma, scratch
from crawltracker.storage.errors import Damaged
from crawltracker.storage.history import History
from crawltracker.storage.lookups import Lookups
from crawltracker.storage.schema import SCHEMA
from crawltracker.storage.store import Store
from crawltracker.storage.upgrades import format_1

# For each earlier format, what copies a campaign of it into an empty one of today's.
_UPGRADES: dict[int, Callable[[sqlite3.Connection, Store, Lookups], None]] = {1: format_1.copy}


def upgraded(old: sqlite3.Connection, path: Path, lookups: Lookups) -> sqlite3.Connection:
    """A copy in today's format, which goes when it is closed."""
    new = scratch()
    try:
        new.executescript(f"PRAGMA page_size = {pragma(old, 'page_size')}; BEGIN; {SCHEMA}")
        store = Store(new, path)
        with Store(old, path).transaction():
            _fill(old, store, lookups)
        new.execute("COMMIT")
        History(store).present()
        History(store).head()
    except BaseException:
        new.close()
        raise
    return new


def _fill(old: sqlite3.Connection, store: Store, lookups: Lookups) -> None:
    try:
        _UPGRADES[format_of(old)](old, store, lookups)
    except MsgspecError:
        raise
    except ValueError, LookupError, TypeError, AttributeError:  # The old values are unchecked JSON.
        raise Damaged(store.path) from None


def upgrade_in_place(database: sqlite3.Connection, path: Path, folder: Path, lookups: Lookups) -> None:
    """The file as it was is kept in `folder` first, as a backup that is never rotated away."""
    with closing(upgraded(database, path, lookups)) as new:
        database.execute("BEGIN IMMEDIATE")  # A read-only file fails here, and not after a backup at every try.
        database.execute(f"PRAGMA user_version = {format_of(database)}")
        database.execute("ROLLBACK")
        backup = backups.new_path(folder, f"format-{format_of(database)}")
        backups.copy(database, path, backup, "The campaign is not upgraded, since no backup of it could be made")
        new.backup(database)
