"""A campaign's SQLite file: opening it, running SQL on it, and the lock that allows one writer at a time."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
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
READING, SAVING = "The campaign cannot be read", "Not saved"

Write = tuple[str, Sequence[Sequence[Any]]]  # A statement, and the rows of values that it is run with.


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so the server of a Windows share stays part of the path."""
    quoted = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{quoted}" if quoted.startswith("/") else f"file:///{quoted}"


@contextmanager
def closed_on_failure(database: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield database
    except BaseException:
        database.close()
        raise


def connect(path: Path, create: bool = False) -> sqlite3.Connection:
    """Open a database. Even a reader asks to write, so that it can recover the file after a kill.

    SQLite still opens a file that is read-only.
    """
    uri = f"{uri_of(path.resolve())}?mode={'rwc' if create else 'rw'}"
    database = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=10, check_same_thread=False)
    with closed_on_failure(database):
        database.executescript(_SETTINGS)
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
        with closed_on_failure(connect(path)) as database:
            _check(database, path)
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
            with closed_on_failure(lock):
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except Busy:
        raise SaveFileError(f"{name} is open in another crawltracker; use that screen, or close it first.") from None
    return lock


class Store:
    """Runs SQL on one database, and turns every failure into a `SaveFileError`."""

    def __init__(self, database: sqlite3.Connection, path: Path, advice: Callable[[], str] = str) -> None:
        """`advice` says what to do should the file turn out to be damaged."""
        self.database, self.path, self._advice = database, path, advice
        self.keeps_writes = False
        self.written: list[Write] = []  # By the latest transaction, if it `keeps_writes`.

    @contextmanager
    def explained(self, doing: str = READING) -> Iterator[None]:
        try:
            with explained(self.path, doing):
                yield
        except Damaged as damage:
            raise SaveFileError(f"{damage} {self._advice()}".strip()) from None

    def rows(self, query: str, *values: Any) -> list[Any]:
        """Fetch all of a query's rows at once, since an open cursor would hold up the writer."""
        try:
            return self.database.execute(query, values).fetchall()
        except Exception:
            with self.explained():  # Entering it takes longer than most queries do.
                raise

    def value(self, query: str, *values: Any) -> Any:
        """Give the first column of a query's first row, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def write(self, statement: str, *rows: Sequence[Any]) -> None:
        """Run a statement once for each row of values."""
        if rows:
            try:
                self.database.executemany(statement, rows)
            except Exception:
                with self.explained(SAVING):
                    raise
            if self.keeps_writes:
                self.written.append((statement, rows))

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[None]:
        """Read everything in the block as of one moment, and save all that it writes or none of it."""
        doing, self.written = SAVING if writing else READING, []
        try:
            with self.explained(doing):
                self.database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield
            with self.explained(doing):
                self.database.execute("COMMIT")
        finally:
            with suppress(sqlite3.Error):
                self.database.rollback()
