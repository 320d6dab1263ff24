"""Bestiaries in JSON (5e-database, Open5e and their like) and in rows of cells."""

import re
from collections.abc import Iterator
from typing import Any

from crawltracker.importers.json_shapes import json_values
from crawltracker.importers.monsters.fields import NAME, describes_monsters, from_fields
from crawltracker.importers.monsters.values import plain_key
from crawltracker.importers.report import ImportReport
from crawltracker.rules.monsters.records import Monster

_LISTS = ("results", "monsters", "monster", "creatures", "data")
_STORED_CREATURE = re.compile(r"(?:ImprovedInitiative\.)?Creatures\.")
_TITLE_ROWS = 10


def _entries(values: list[object]) -> Iterator[dict[str, Any]]:
    for value in values:
        if isinstance(value, dict):
            for entry in _inside(value):
                if isinstance(entry, dict):
                    fields = entry.get("fields")  # Open5e's data files wrap each creature.
                    yield fields | {"pk": entry.get("pk")} if isinstance(fields, dict) else entry


def _inside(value: dict[str, Any]) -> list[object]:
    """Improved Initiative keeps each creature under a key of its own, and older versions keep it as JSON text."""
    if stored := [each for key, each in value.items() if _STORED_CREATURE.match(key)]:
        return [inner for each in stored for inner in (json_values(each) if isinstance(each, str) else [each])]
    return next((value[key] for key in _LISTS if isinstance(value.get(key), list)), [value])


def _with_their_parts(entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """In Open5e's data files, an action or a trait is an entry of its own that names its creature as `parent`."""
    parts: dict[str, list[dict[str, Any]]] = {}
    for entry in entries:
        if isinstance(entry.get("parent"), str):
            parts.setdefault(entry["parent"], []).append(entry)
    for entry in entries:
        if own := parts.get(str(entry.get("pk"))):
            entry = entry | {"actions": sorted(own, key=lambda part: str(part.get("order_in_statblock", "")))}
        if not isinstance(entry.get("parent"), str):
            yield entry


def from_json(values: list[object], report: ImportReport) -> list[Monster]:
    monsters = []
    for entry in _with_their_parts(list(_entries(values))):
        if (describes_monsters(list(entry)) or "_copy" in entry) and (monster := from_fields(entry)):
            monsters.append(monster)
        else:
            report.add("Skipped entries without a name and numbers", str(entry.get("name", "")))
    return monsters


def from_its_header(rows: list[list[str]]) -> list[list[str]]:
    """The rows from the one that names the columns of a list of monsters, if one does. A title may stand above it."""
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        if describes_monsters(row) and any(plain_key(cell) in NAME for cell in row):
            return rows[index:]
    return []


def from_rows(rows: list[list[str]], report: ImportReport) -> list[Monster]:
    """The first row is the header."""
    monsters = []
    for row in rows:
        if row == rows[0]:
            continue
        if sum(map(bool, row)) < 2 or row[0].casefold() in ("total", "totals", "sum", "average"):
            report.add("Skipped rows that are no monster", " ".join(row))
        elif monster := from_fields(dict(zip(rows[0], row, strict=False))):
            monsters.append(monster)
        else:
            report.add("Skipped rows without a name", " ".join(row))
    return monsters
