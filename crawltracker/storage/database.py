"""Opening a campaign's SQLite file, and saying plainly what is wrong when that or a write fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from crawltracker.rules.refusal import Refusal

FORMAT = 1
APPLICATION = int.from_bytes(b"CRWL")

SCHEMA = f"""
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE campaign (head INTEGER NOT NULL, wording INTEGER NOT NULL);
CREATE TABLE actions (
    number INTEGER PRIMARY KEY, command TEXT NOT NULL, wall INTEGER NOT NULL, night INTEGER NOT NULL,
    elapsed INTEGER NOT NULL, last_entry INTEGER NOT NULL
);
CREATE TABLE changes (
    action INTEGER, shelf TEXT, key TEXT, value TEXT, replaces INTEGER, PRIMARY KEY (action, shelf, key)
) WITHOUT ROWID;
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, night INTEGER NOT NULL, note INTEGER, words TEXT, entry TEXT NOT NULL
);
CREATE INDEX notes ON entries (note) WHERE note IS NOT NULL;
CREATE TABLE standing (shelf TEXT, key TEXT, action INTEGER NOT NULL, PRIMARY KEY (shelf, key)) WITHOUT ROWID;
"""


class FileTrouble(Refusal):
    """The file, and not the command, is at fault."""


class Damaged(FileTrouble):
    def __init__(self, path: Path, what: str = "is damaged") -> None:
        super().__init__(f"{path} {what}, and has been left untouched.")


_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_CANTOPEN": "the file or its folder cannot be opened for writing",
    "SQLITE_BUSY": "another program is holding the file",
    "SQLITE_IOERR": "the disk reported an error, and may be full",
}


@contextmanager
def explained(path: Path, doing: str) -> Iterator[None]:
    """Turn what SQLite, the system or a validator raises into one sentence. `doing` is its start."""
    try:
        yield
    except ValidationError:
        raise Damaged(path) from None
    except sqlite3.ProgrammingError:
        raise  # Our fault, and not the file's.
    except sqlite3.DatabaseError as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if code in _CAUSES:
            raise FileTrouble(f"{doing}: {_CAUSES[code]} ({path}).") from None
        raise Damaged(path, "is not a campaign" if code == "SQLITE_NOTADB" else "is damaged") from None
    except UnicodeEncodeError:
        raise FileTrouble(f"{doing}: this system's locale cannot spell the name; use a UTF-8 one ({path}).") from None
    except OSError as error:
        raise FileTrouble(f"{doing}: {(error.strerror or str(error)).lower()} ({path}).") from None


def connect(path: Path, create: bool = False) -> sqlite3.Connection:
    """Readers too open read-write, or they could not recover the file after a kill."""
    uri = f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=10)


def open_campaign(path: Path) -> sqlite3.Connection:
    with explained(path, "The campaign cannot be opened"):
        if not path.is_file():
            raise Damaged(path, "is not a campaign") if path.exists() else FileTrouble(f"There is no file {path}.")
        database = connect(path)
        try:
            _check(database, path)
        except BaseException:
            database.close()
            raise
        # With no spill, a long batch keeps readers out only while it commits.
        database.executescript("PRAGMA synchronous = FULL; PRAGMA cache_spill = OFF; PRAGMA trusted_schema = OFF")
        return database


def _check(database: sqlite3.Connection, path: Path) -> None:
    application, version, page = (
        database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version", "page_size")
    )
    if application != APPLICATION:
        raise Damaged(path, "is not a campaign")
    if version > FORMAT:
        raise FileTrouble(f"{path} was saved by a newer crawltracker (format {version}); upgrade to open it.")
    if version < 1 or path.stat().st_size % page:
        raise Damaged(path)
