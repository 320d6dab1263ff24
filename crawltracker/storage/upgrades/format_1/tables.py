"""An edited table keeps itself as it was imported, and `d66` no longer means a die of 66 sides."""

import re

from crawltracker.storage.upgrades.format_1.action import Json, OldAction


class Tables:
    def __init__(self) -> None:
        self._filed: dict[str, Json] = {}

    def mend(self, action: OldAction) -> None:
        for key, table in action.changed("tables").items():
            if table is None:
                self._filed.pop(key, None)
                continue
            _mend_die(table)
            if action.logged("imported"):
                self._filed[key] = table
            elif self._filed.get(key, table) != table:
                action.put("tables", key, table | {"filed": self._filed[key]})


def _mend_die(table: Json) -> None:
    """A true d66 gives nothing under 11, so a table with such a row was made for the other kind."""
    die = re.fullmatch("1?d(666?)", table["die"])
    if die and any(row["low"] < int("1" * len(die[1])) for row in table.get("rows", ())):
        table["die"] = f"d({die[1]})"
