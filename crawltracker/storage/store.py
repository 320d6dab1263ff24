"""An open database: reading, writing and transactions, with every failure put into words."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from crawltracker.storage.errors import Damaged, SaveFileError, explained

Write = tuple[str, Sequence[Sequence[Any]]]  # A statement, and the rows of values that it is run with.
READING, SAVING = "The campaign cannot be read", "Not saved"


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
