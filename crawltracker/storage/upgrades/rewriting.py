"""Rewriting the saved JSON of one part of the state through a campaign's whole history."""

import sqlite3
from collections.abc import Callable, Container
from typing import Any

from msgspec import json

from crawltracker.storage import splices
from crawltracker.storage.splices import Splice

type Json = dict[str, Any]


def rewrite_part(database: sqlite3.Connection, part: str, rewrite: Callable[[Any], Any]) -> None:
    """Replace every value that a part has ever had, undone ones included, with what `rewrite` makes of it."""
    query = "SELECT key, action, replaces, depth, prefix, suffix, value FROM changes WHERE part = ? ORDER BY 1, 2"
    update = "UPDATE changes SET (depth, prefix, suffix, value) = (?, ?, ?, ?) WHERE (action, part, key) = (?, ?, ?)"
    old: str | None = None
    before, depth = None, 0
    for key, action, replaces, *columns in database.execute(query, (part,)).fetchall():
        saved = Splice(*columns)  # In this order, a splice always follows the value that it replaces.
        old = saved.applied_to(old or "") if saved.depth else saved.middle
        new = None if old is None else json.encode(rewrite(json.decode(old))).decode()
        splice = splices.whole(new) if replaces is None else splices.between(before, depth, new)
        database.execute(update, (*splice, action, part, key))
        before, depth = new, splice.depth


def with_missing_keys(values: Json, base: Json, complete: Container[str] = (), prefix: str = "") -> Json:
    """Add what `base` has and `values` lacks, at any depth, except to the tables that `complete` names."""
    filled = dict(values)
    for name, value in base.items():
        if prefix + name in complete:
            continue
        if name not in values:
            filled[name] = value
        elif isinstance(value, dict):
            filled[name] = with_missing_keys(values[name], value, complete, f"{prefix}{name}.")
    return filled
