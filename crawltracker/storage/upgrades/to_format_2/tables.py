"""An edited table keeps itself as it was imported, and `d66` now means two dice read as tens and units."""

import re

from crawltracker.storage.upgrades.rewriting import Json
from crawltracker.storage.upgrades.to_format_2.action import OldAction


class Tables:
    def __init__(self) -> None:
        self._filed: dict[str, Json] = {}
        self._once_d66: set[tuple[str, int]] = set()  # Each one's file and place in the list, which outlast its name.

    def upgrade(self, action: OldAction) -> None:
        for key, table in action.changed("tables").items():
            if table is None:
                self._filed.pop(key, None)
                continue
            _upgrade_die(table)
            identity = table.get("source", ""), table.get("order", 0)
            for entry in action.logged("imported"):
                self._once_d66.discard(identity)
                if _was_made_a_d36(table, entry["facts"].get("remarks", ())):
                    self._once_d66.add(identity)
            if identity in self._once_d66:
                _back_to_d66(table)
            if action.logged("imported"):
                self._filed[key] = table
            elif self._filed.get(key, table) != table:
                action.put("tables", key, table | {"filed": self._filed[key]})


def _upgrade_die(table: Json) -> None:
    """A true d66 gives nothing under 11, so a table with such a row was made for the other kind."""
    die = re.fullmatch("1?d(666?)", table["die"])
    if die and any(row["low"] < int("1" * len(die[1])) for row in table.get("rows", ())):
        table["die"] = f"d({die[1]})"


def _was_made_a_d36(table: Json, remarks: list[str]) -> bool:
    """The import's remark names the first few such tables, and counts the rest."""
    remark = next((each for each in remarks if each.startswith("A d66 is rolled as a d36")), "")
    name = re.sub(r" \d+$", "", table["name"])  # It may have been given a number since the remark was made.
    return f"'{name[:30]}" in remark or remark.endswith(" more.")


def _back_to_d66(table: Json) -> None:
    rows = table.get("rows", ())
    if table["die"] != "d36" or not all(1 <= row["low"] <= row["high"] <= 36 for row in rows):
        return
    table["die"] = "d66"
    for row in rows:
        for end in ("low", "high"):
            tens, units = divmod(row[end] - 1, 6)
            row[end] = 10 * (tens + 1) + units + 1
