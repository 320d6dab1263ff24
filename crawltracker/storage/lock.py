"""One writer at a time. The system lets go of the lock however the writer ends.

The lock is a transaction that is left open on an empty database beside the campaign. SQLite is loaded anyway, and
importing a library for file locks would be a twentieth of a launch.
"""

import sqlite3
from pathlib import Path

from crawltracker.storage.errors import Busy, SaveFileError, explained

# Long enough for another short `do` to finish, and short enough to feel like an answer.
_SECONDS_TO_WAIT = 0.5


def hold(path: Path, name: str) -> sqlite3.Connection:
    """Closing what this gives lets go."""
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
