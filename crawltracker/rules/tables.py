"""Random tables."""

import re
from collections.abc import Mapping
from typing import Literal

from crawltracker.rules.dice import plain_die
from crawltracker.rules.record import Record, replace

Use = Literal["calamities", "encounters", "events", "discoveries", "hidden"]
# In a row's text, `[[Name]]` is a roll on the table of that name.
REFERENCE = re.compile(r"\[\[([^\[\]]{1,200})\]\]")


def encounters_on(level: int) -> str:
    """The use that a table has if it gives the encounters of one level of a dungeon."""
    return f"level {level} encounters"


class Row(Record):
    """A table's result for the totals from `low` to `high`."""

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
    filed: Table | None = None  # As it was last imported, once it has been edited in the app.

    def result(self, total: int) -> Row:
        """Give the first row that holds the total. Real tables have gaps, and a total in one takes the nearest row."""
        return min(self.rows, key=lambda row: max(row.low - total, total - row.high, 0))


def listed(name: str, results: list[str]) -> Table:
    """Make a table whose results are equally likely."""
    rows = tuple(Row(low=face, high=face, text=text) for face, text in enumerate(results, 1))
    return Table(name=name, die=plain_die(max(len(rows), 1)), rows=rows)


def with_references_renamed(table: Table, names: Mapping[str, str]) -> Table:
    """Rewrite a table's `[[Name]]` references. `names` maps each old name, in lower case, to the new one."""

    def renamed(reference: re.Match[str]) -> str:
        return f"[[{names.get(reference[1].strip().casefold(), reference[1])}]]"

    rows = (replace(row, text=REFERENCE.sub(renamed, row.text)) if "[[" in row.text else row for row in table.rows)
    return replace(table, rows=tuple(rows))
