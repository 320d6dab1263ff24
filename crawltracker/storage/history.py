"""A campaign's actions, and the changes that each made to the state.

Each change names the one that it replaced, and `standing` points at those in force. So opening reads only the present,
and undo only moves the pointers of one action: neither grows with the campaign's length.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import json

from crawltracker.session.state import PARTS, Change, State
from crawltracker.storage import codec, splices
from crawltracker.storage.database import Store
from crawltracker.storage.errors import Damaged, checked_for_saving
from crawltracker.storage.splices import Splice

_CHAIN = """
WITH RECURSIVE chain AS (
    SELECT * FROM changes WHERE (action, part, key) = (?, ?, ?)
    UNION ALL
    SELECT old.* FROM chain JOIN changes AS old
    ON (old.action, old.part, old.key) = (chain.replaces, chain.part, chain.key)
    WHERE chain.depth AND old.action < chain.action
)
SELECT depth, prefix, suffix, value FROM chain ORDER BY action
"""
# For each part its keys, its values as one JSON list, and the keys that are saved as splices, with their actions.
# A large dungeon is read twice as fast like this as with a row for each room.
_PRESENT = """
SELECT part, json_group_array(key),
    '[' || group_concat(CASE WHEN depth OR value IS NULL THEN 'null' ELSE value END) || ']',
    json_group_object(key, action) FILTER (WHERE depth)
FROM standing CROSS JOIN changes USING (action, part, key) GROUP BY part
"""
# Each of these gives rows of a part, a key, the action whose value it takes, and how that is saved.
_STANDING = "SELECT part, key, action, depth, value FROM standing CROSS JOIN changes USING (action, part, key)"
_AFTER = "SELECT part, key, action, depth, value FROM changes WHERE action BETWEEN ? AND ? ORDER BY action"
_BEFORE = """
SELECT new.part, new.key, new.replaces, old.depth, old.value FROM changes AS new
LEFT JOIN changes AS old ON (old.action, old.part, old.key) = (new.replaces, new.part, new.key)
WHERE new.action BETWEEN ? AND ? ORDER BY new.action DESC
"""
_PUT_WHOLE = """
INSERT INTO changes VALUES (?, ?, ?, NULL, 0, 0, 0, ?)
ON CONFLICT (action, part, key) DO UPDATE SET depth = 0, prefix = 0, suffix = 0, value = excluded.value
"""


class SavedAction(NamedTuple):
    number: int
    command: str
    wall: int  # Unix time.
    night: int  # When its game night began.
    elapsed: int
    last_entry: int
    mark: int  # Random, to tell this action from another of the same number in a copy of the file.


class History:
    """Reads and writes a campaign's actions and their changes. The head is the last action that is not undone."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def action(self, number: int | None = None) -> SavedAction | None:
        """Give the action with this number, or by default the head."""
        rows = self._store.rows("SELECT * FROM actions WHERE number = coalesce(?, (SELECT head FROM campaign))", number)
        return SavedAction(*rows[0]) if rows else None

    def head(self) -> SavedAction:
        with self._store.explained():
            if head := self.action():
                return head
            raise Damaged(self._store.path)

    def holds(self, action: SavedAction) -> bool:
        """Tell whether this very action is in the file, undone or not."""
        return self.action(action.number) == action

    def present(self) -> State:
        """Read the state as it is after the head."""
        with self._store.explained():
            by_part = {part: self._standing(part, *columns) for part, *columns in self._store.rows(_PRESENT)}
            if rules := by_part.get("rules", {}).get(""):
                return State(rules=rules).with_values(by_part)
            raise Damaged(self._store.path)

    def _standing(self, part: str, keys_text: str, values_text: str, spliced_text: str) -> dict[str, Any]:
        keys, values = json.decode(keys_text), codec.decode_all(part, values_text)
        if len(keys) != len(values):
            raise Damaged(self._store.path)
        by_key = dict(zip(keys, values, strict=True))
        for key, action in json.decode(spliced_text).items():
            by_key[key] = codec.decode(part, self._text(action, part, key)[0])
        return by_key

    def _steps(self, start: int, end: int) -> list[Any]:
        rows = self._store.rows(_AFTER, start + 1, end) if end > start else self._store.rows(_BEFORE, end + 1, start)
        return list({row[:2]: row for row in rows}.values())

    def between(self, start: int, end: int) -> list[Change]:
        """Give the changes that turn the state after `start` into the state after `end`, which may be earlier."""
        return self._decoded(self._steps(start, end))

    def move(self, start: int, end: int) -> list[Change]:
        """Undo or redo from `start` to `end`, and give the changes that this makes."""
        rows = self._steps(start, end)
        self._point(end, [row[:3] for row in rows])
        return self._decoded(rows)

    def add(self, action: SavedAction, changes: list[Change]) -> None:
        """Record an action in place of any that were undone, or add to the last one."""
        with checked_for_saving():
            rows = [self._row(action.number, part, key, codec.encode(part, value)) for part, key, value in changes]
        self._store.write("DELETE FROM actions WHERE number > (SELECT head FROM campaign)", ())
        self._store.write("DELETE FROM changes WHERE action > (SELECT head FROM campaign)", ())
        with checked_for_saving():
            self._store.write("INSERT OR REPLACE INTO actions VALUES (?, ?, ?, ?, ?, ?, ?)", action)
            self._store.write("INSERT OR REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *rows)
        self._point(action.number, [(part, key, action.number) for part, key, _ in changes])

    def amend(self, changes: list[Change]) -> None:
        """Change values that are in force without making an action of it, so that undo and redo are left alone."""
        head = self.head().number
        for part, key, value in changes:
            with checked_for_saving():
                text = codec.encode(part, value)
            action = self._store.value("SELECT action FROM standing WHERE (part, key) = (?, ?)", part, key) or 0
            # An undone change may be a splice of the value that is about to go.
            undone = "SELECT action FROM changes WHERE action > ? AND depth AND (part, key, replaces) = (?, ?, ?)"
            for (later,) in self._store.rows(undone, head, part, key, action):
                self._store.write(_PUT_WHOLE, (later, part, key, self._text(later, part, key)[0]))
            self._store.write(_PUT_WHOLE, (action, part, key, text))
            self._point(head, [(part, key, action)])

    def single_values(self) -> list[Change]:
        """Give the parts that are one value each, except the rules. `amend` changes only such parts."""
        parts = json.encode([part for part in PARTS if part != "rules"]).decode()
        return self._decoded(
            self._store.rows(f"{_STANDING} WHERE key = '' AND part IN (SELECT value FROM json_each(?))", parts)
        )

    def _row(self, action: int, part: str, key: str, text: str | None) -> tuple[Any, ...]:
        # When an action is added to, its change goes on replacing what stood before the action.
        replaces = self._store.value(
            "SELECT CASE action WHEN ? THEN replaces ELSE action END"
            " FROM standing CROSS JOIN changes USING (action, part, key) WHERE (part, key) = (?, ?)",
            action, part, key,
        )  # fmt: skip
        splice = splices.whole(text)
        if text and len(text) >= splices.LONG and replaces is not None:
            splice = splices.between(*self._text(replaces, part, key), text)
        return action, part, key, replaces, *splice

    def _text(self, action: int, part: str, key: str) -> tuple[str | None, int]:
        """A value's text, and the depth at which it is saved."""
        chain = [Splice(*row) for row in self._store.rows(_CHAIN, action, part, key)]
        with self._store.explained():
            if not chain or chain[0].depth:
                raise Damaged(self._store.path)
        text = chain[0].middle
        for splice in chain[1:]:
            text = splice.applied_to(text or "")
        return text, chain[-1].depth

    def _decoded(self, rows: Iterable[Any]) -> list[Change]:
        changes = []
        with self._store.explained():
            for part, key, action, depth, value in rows:
                text = self._text(action, part, key)[0] if depth else value
                changes.append(Change(part, key, codec.decode(part, text)))
        return changes

    def _point(self, head: int, pointers: list[tuple[str, str, int | None]]) -> None:
        kept = [row for row in pointers if row[2] is not None]
        gone = [row[:2] for row in pointers if row[2] is None]
        self._store.write("INSERT OR REPLACE INTO standing VALUES (?, ?, ?)", *kept)
        self._store.write("DELETE FROM standing WHERE part = ? AND key = ?", *gone)
        self._store.write("UPDATE campaign SET head = ?", (head,))

    def nights(self, head: int) -> dict[int, int]:
        """Give the time at which each game night began, with the game time that had elapsed by its end."""
        last_of_each = "SELECT max(number) FROM actions INDEXED BY nights WHERE number BETWEEN 1 AND ? GROUP BY night"
        return dict(self._store.rows(f"SELECT night, elapsed FROM actions WHERE number IN ({last_of_each})", head))

    def first_entry_of(self, night: int) -> int:
        query = "SELECT last_entry FROM actions WHERE night < ? ORDER BY night DESC, number DESC LIMIT 1"
        return int(self._store.value(query, night) or 0) + 1
