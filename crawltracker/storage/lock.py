"""The lock that allows one writer at a time.

The lock is a transaction that is left open on an empty database beside the campaign. The system releases it however the
writer ends, and it needs no other library.
"""

import sqlite3
from pathlib import Path

from crawltracker.storage.errors import Busy, SaveFileError, explained

# Long enough for another short `do` to finish, and short enough to feel like an answer.
_SECONDS_TO_WAIT = 0.5


def hold(path: Path, name: str) -> sqlite3.Connection:
    """Take a campaign's lock. Close the connection that this gives to release it."""
    file = path.with_name(f".{path.name}.lock")
    try:
        with explained(file, "The campaign cannot be opened for writing"):
            lock = sqlite3.connect(file, timeout=_SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False)
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except BaseException:
                lock.close()
                raise
    except Busy:
        raise SaveFileError(f"{name} is open in another crawltracker; use that screen, or close it first.") from None
    return lock
