"""An open save file, which can tell whether another program has touched it."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from crawltracker import __version__
from crawltracker.session.state import Change
from crawltracker.storage.database import Store, connect, format_of, open_campaign, pragma
from crawltracker.storage.entries import Entries
from crawltracker.storage.errors import Damaged, SaveFileError, explained
from crawltracker.storage.history import History, SavedAction
from crawltracker.storage.schema import FORMAT, SCHEMA
from crawltracker.storage.upgrades import Lookups, upgrade_in_place, upgraded

Stamp = tuple[int, int, int, int] | None


def stamp_of(path: Path) -> Stamp:
    """Give a file's identity, size and times. They change whenever it is touched, even if its content does not."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None


def new_mark() -> int:
    """Give a random number that tells one save or action from another."""
    return int.from_bytes(os.urandom(4), signed=True)


def create(path: Path, changes: list[Change]) -> None:
    """Make a campaign's file. Its action 0 holds the rules and the seed, and cannot be undone."""
    with explained(path.parent, "The campaign cannot be made"), closing(connect(path, create=True)) as database:
        database.executescript(f"BEGIN; {SCHEMA}")
        database.execute("INSERT INTO campaign VALUES (0, 0, ?, ?)", (os.urandom(8).hex(), __version__))
        History(Store(database, path)).add(SavedAction(0, "new", 0, 0, 0, 0, new_mark()), changes)
        database.execute("COMMIT")


class SaveFile:
    """An open save file. Its `history` holds the actions, and its `entries` hold the log."""

    def __init__(self, path: Path, advice: Callable[[], str]) -> None:
        """`advice` says what to do should the file turn out to be damaged."""
        self.stamp = stamp_of(path)
        try:
            self.store = Store(open_campaign(path), path, advice)
        except Damaged as damage:
            raise SaveFileError(f"{damage} {advice()}".strip()) from None
        self.history, self.entries = History(self.store), Entries(self.store)
        self.format = format_of(self.store.database)
        self._version = pragma(self.store.database, "data_version")

    def close(self) -> None:
        self.store.database.close()

    def identity(self) -> str:
        """Give the campaign's random id. It survives a renaming, and differs between namesakes."""
        return str(self.store.value("SELECT identity FROM campaign"))

    def revision(self) -> int:
        """Give the random number of the latest save. Two copies with the same revision hold the same."""
        return int(self.store.value("SELECT revision FROM campaign"))

    def add_picture(self, digest: str, data: bytes) -> None:
        """Each map picture is kept once, outside the history. An undo leaves it, so that a redo finds it."""
        self.store.write("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (digest, data))

    def picture(self, digest: str) -> bytes:
        """Empty if there is no such picture."""
        return bytes(self.store.value("SELECT data FROM pictures WHERE digest = ?", digest) or b"")

    def looks_touched(self) -> bool:
        """Tell by the file's stamp alone whether it was touched, which is quicker than `touched`."""
        return stamp_of(self.store.path) != self.stamp

    def touched(self) -> bool:
        """Tell whether another program may have changed the file. SQLite sees writes that the stamp misses."""
        if self.looks_touched():
            return True
        try:
            return bool(self.store.value("PRAGMA data_version") != self._version)
        except SaveFileError:
            return True

    def read_as_upgraded(self, lookups: Lookups) -> None:
        """From now on read a copy in today's format, and leave the file as it is."""
        if self.format < FORMAT:
            with self.store.explained("The campaign cannot be upgraded"):
                copy = upgraded(self.store.database, self.store.path, lookups)
            self.close()
            self.store.database, self.format = copy, FORMAT

    def upgrade(self, backups: Path, lookups: Lookups) -> None:
        """Bring the file to today's format, and its indexes to this version's. It needs the writer's lock."""
        if self.format < FORMAT:
            with self.store.explained("The campaign cannot be upgraded"):
                upgrade_in_place(self.store.database, self.store.path, backups, lookups)
            self.format, self.stamp = FORMAT, stamp_of(self.store.path)
        if self.store.value("SELECT indexed_by FROM campaign") != __version__:
            self.history.present()  # A file that this version cannot read is left as it is.
            with self.writing():
                self.entries.index_again(lookups.indexer)
                self.store.write("UPDATE campaign SET indexed_by = ?", (__version__,))

    @contextmanager
    def writing(self) -> Iterator[int]:
        """Save all that is written in the block, or none of it. The block is given the new revision."""
        revision = new_mark()
        try:
            with self.store.transaction(writing=True):
                yield revision
                self.store.write("UPDATE campaign SET revision = ?", (revision,))
        finally:
            now = stamp_of(self.store.path)
            if now and self.stamp and now[0] == self.stamp[0]:  # Otherwise it was swapped while we wrote.
                self.stamp = now
