"""The step from format 2, which version 2.0.0 saved, to format 3.

Each function in the two tables rewrites one saved value. It takes and gives plain JSON, in which a field at its default
may be missing, and it uses no record class. A new field with a default, a new event and a new rule need no function.
"""

import sqlite3
from collections.abc import Callable
from typing import Any

from crawltracker.storage.schema import ADDED_IN_FORMAT_3
from crawltracker.storage.upgrades.rewriting import Json, Past, Saved, rewrite_event, rewrite_part

# Each row is a part of the state, such as "rooms", and its function. They are applied in order.
PARTS: list[tuple[str, Callable[[Any, Saved], Any]]] = []

# Each row is a kind of event, and the function for its facts.
EVENTS: list[tuple[str, Callable[[Json], Json]]] = []


def upgrade(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Copy `old` into the empty database `new`, rewrite it there, and leave its transaction open."""
    old.backup(new)
    new.executescript(f"BEGIN; {ADDED_IN_FORMAT_3}")
    past = Past(old)
    for part, rewrite_value in PARTS:
        rewrite_part(new, part, rewrite_value, past)
    for kind, rewrite_facts in EVENTS:
        rewrite_event(new, kind, rewrite_facts)
