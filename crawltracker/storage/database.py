"""Opening a campaign's SQLite file, and the lock that allows one writer at a time."""

import os
import sqlite3
from pathlib import Path, PurePath
from urllib.parse import quote

from crawltracker.storage.errors import Busy, Damaged, Newer, SaveFileError, explained
from crawltracker.storage.schema import APPLICATION, FORMAT

# The journal is a rollback journal, because with a write-ahead log a copy of the one file could lack actions.
# With a rollback journal only EXTRA makes a commit outlast a power cut, and macOS needs fullfsync as well.
# With no spill, a long batch keeps readers out only while it commits.
_SETTINGS = """
PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA cache_spill = OFF; PRAGMA trusted_schema = OFF
"""
# Long enough for another short `do` to finish, and short enough to feel like an answer.
_SECONDS_TO_WAIT = 0.5


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so the server of a Windows share stays part of the path."""
    quoted = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{quoted}" if quoted.startswith("/") else f"file:///{quoted}"


def connect(path: Path, create: bool = False) -> sqlite3.Connection:
    """Open a database. Even a reader asks to write, so that it can recover the file after a kill.

    SQLite still opens a file that is read-only.
    """
    uri = f"{uri_of(path.resolve())}?mode={'rwc' if create else 'rw'}"
    database = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=10, check_same_thread=False)
    try:
        database.executescript(_SETTINGS)
    except BaseException:
        database.close()
        raise
    return database


def scratch() -> sqlite3.Connection:
    """Open a nameless database in the temporary folder, which is deleted when it is closed or the program ends."""
    return sqlite3.connect("", isolation_level=None, check_same_thread=False)


def pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])


def format_of(database: sqlite3.Connection) -> int:
    return pragma(database, "user_version")


def open_campaign(path: Path) -> sqlite3.Connection:
    """Open a campaign of this format or an earlier one, and refuse any other file."""
    with explained(path, "The campaign cannot be opened"):
        if not path.is_file():
            raise Damaged(path, "is not a campaign") if path.exists() else SaveFileError(f"There is no file {path}.")
        database = connect(path)
        try:
            _check(database, path)
        except BaseException:
            database.close()
            raise
        return database


def _check(database: sqlite3.Connection, path: Path) -> None:
    if pragma(database, "application_id") != APPLICATION:
        raise Damaged(path, "is not a campaign")
    version = format_of(database)
    if version > FORMAT:
        raise Newer(path, f"format {version}")
    if version < 1 or path.stat().st_size % pragma(database, "page_size"):
        raise Damaged(path)


def hold(path: Path, name: str) -> sqlite3.Connection:
    """Take a campaign's lock. Close the connection that this gives to release it.

    The lock is a transaction that is left open on an empty database beside the campaign. The system releases it however
    the writer ends, and it needs no other library.
    """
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
