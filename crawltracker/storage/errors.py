"""What can be wrong with a save file, and saying it in one plain sentence."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import MsgspecError, ValidationError

from crawltracker.rules.refusal import Refusal


class SaveFileError(Refusal):
    """The file is at fault, and not the command."""


class Busy(SaveFileError):
    """Another program holds the file for now."""


class Damaged(SaveFileError):
    """The file cannot be read as a campaign."""

    def __init__(self, path: Path, what: str = "is damaged") -> None:
        super().__init__(f"{path} {what}, and has been left untouched.")


class Newer(SaveFileError):
    """The file was saved by a later version of the program."""

    def __init__(self, path: Path, sign: str) -> None:
        super().__init__(f"{path} was saved by a newer crawltracker ({sign}); upgrade to open it.")


class UnknownContent(Exception):
    """A part of the state or a kind of event that this version has never heard of."""


# How msgspec speaks of a choice or a field that is new.
_SIGNS_OF_A_NEWER_VERSION = "Invalid enum value", "Object contains unknown field"
_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_CANTOPEN": "the file or its folder cannot be opened for writing",
    "SQLITE_IOERR": "the disk reported an error, and may be full",
}


@contextmanager
def explained(path: Path, doing: str) -> Iterator[None]:
    """Turn what SQLite, the system or a validator raises into one sentence. `doing` is its start."""
    try:
        yield
    except (MsgspecError, UnknownContent) as error:
        if isinstance(error, UnknownContent) or str(error).startswith(_SIGNS_OF_A_NEWER_VERSION):
            raise Newer(path, "it holds things that this one does not know") from None
        raise Damaged(path) from None
    except sqlite3.ProgrammingError:
        raise  # Our fault, and not the file's.
    except sqlite3.DatabaseError as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if code == "SQLITE_BUSY":
            raise Busy(f"{doing}: another program is holding the file ({path}).") from None
        if code in _CAUSES:
            raise SaveFileError(f"{doing}: {_CAUSES[code]} ({path}).") from None
        raise Damaged(path, "is not a campaign" if code == "SQLITE_NOTADB" else "is damaged") from None
    except UnicodeEncodeError:
        raise SaveFileError(f"{doing}: this system's locale cannot spell the name; use a UTF-8 one ({path}).") from None
    except OSError as error:
        raise SaveFileError(f"{doing}: {(error.strerror or str(error)).lower()} ({path}).") from None


@contextmanager
def checked_for_saving() -> Iterator[None]:
    """Refuse a value that could not be written, or could not be read back."""
    try:
        yield
    except ValidationError as invalid:
        why, _, path = str(invalid).replace("`", "").partition(" - at $")
        field = path.rpartition(".")[2] or "a value"
        raise Refusal(f"Nothing has changed, since {field} could not be saved: {why.lower()}.") from None
    except OverflowError:
        raise Refusal("Nothing has changed, since a number is too large to be saved.") from None
    except ValueError:
        raise Refusal("Nothing has changed, since the text holds a character that cannot be saved.") from None
