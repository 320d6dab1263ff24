"""An old action as plain JSON, which each subject's upgrade changes in place."""

from typing import Any, NamedTuple

from crawltracker.storage.upgrades.rewriting import Json


class OldAction(NamedTuple):
    changes: dict[str, dict[str, Any]]  # By part and then by key. A single value's key is "".
    entries: list[Json]

    def changed(self, part: str) -> dict[str, Any]:
        return self.changes.get(part, {})

    def value(self, part: str) -> Any:
        return self.changed(part).get("")

    def put(self, part: str, key: str, value: Any) -> None:
        self.changes.setdefault(part, {})[key] = value

    def logged(self, *kinds: str) -> list[Json]:
        return [entry for entry in self.entries if entry["kind"] in kinds]
