"""The step from format 2, which version 2.0.0 saved, to format 3. It adds a table, and no saved value changes."""

import sqlite3

from crawltracker.storage.schema import ADDED_IN_FORMAT_3


def upgrade(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Fill the empty database `new` from `old`, and leave its transaction open."""
    old.backup(new)
    new.executescript(f"BEGIN; {ADDED_IN_FORMAT_3}")
