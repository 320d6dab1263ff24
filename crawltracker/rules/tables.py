"""Random tables."""

from typing import Literal

from crawltracker.rules.record import Record

Use = Literal["calamities", "encounters", "events", "discoveries", "hidden"]


class Row(Record):
    low: int
    high: int
    text: str


class Table(Record):
    name: str
    die: str  # Notation that `parse_roll` reads.
    rows: tuple[Row, ...] = ()
    source: str = ""  # The file that it was imported from.
    origin: str = ""  # That file's path.
    order: int = 0
    filed: "Table | None" = None  # As it was last imported, once it has been edited in the app.

    def result(self, total: int) -> Row:
        """The first row that holds the total. Real tables have gaps, so a total in one takes the nearest row."""
        return min(self.rows, key=lambda row: max(row.low - total, total - row.high, 0))


def listed(name: str, results: list[str]) -> Table:
    """A table whose results are equally likely."""
    rows = tuple(Row(low=face, high=face, text=text) for face, text in enumerate(results, 1))
    return Table(name=name, die=f"d{max(len(rows), 1)}", rows=rows)
