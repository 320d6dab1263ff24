"""A private copy of the open campaign, for when another program overwrites or removes the real one.

The file is copied once, in the background. Whatever is saved after that is only noted, so a key pays nothing for it.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Thread

from crawltracker.storage.database import Write, connect, scratch


class RescueCopy:
    """A copy of the campaign as it was opened, and a list of all that has been saved since."""

    def __init__(self, path: Path, revision: int, delay: float) -> None:
        """The copying starts after `delay` seconds, or as soon as something is to be saved."""
        self._database = scratch()
        self._copied = False
        self._writes: list[Write] = []
        self._needed = Event()
        self._copying = Thread(target=self._copy, args=[path, revision, delay], name="rescue copy")
        self._copying.start()

    def _copy(self, path: Path, revision: int, delay: float) -> None:
        with suppress(sqlite3.Error, OSError), closing(connect(path)) as source:
            self._needed.wait(delay)
            source.backup(self._database)
            # The file may have been overwritten already.
            self._copied = self._database.execute("SELECT revision FROM campaign").fetchone() == (revision,)

    def wait(self) -> None:
        """Wait until the copy is made. A save made before that would be in the copy twice."""
        self._needed.set()
        self._copying.join()

    def note(self, writes: list[Write]) -> None:
        self._writes += writes

    def up_to_date(self) -> sqlite3.Connection | None:
        """Apply the noted saves and give the copy, or None if the copy could not be made."""
        self.wait()
        if not self._copied:
            return None
        with self._database:
            self._database.execute("BEGIN")
            for statement, rows in self._writes:
                self._database.executemany(statement, rows)
        self._writes = []
        return self._database

    def close(self) -> None:
        self.wait()
        self._database.close()
