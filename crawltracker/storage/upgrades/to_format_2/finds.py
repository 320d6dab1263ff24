"""Finds are numbered, and one that was taken back is noted, so that it stays out of the players' story."""

from crawltracker.storage.upgrades.rewriting import Json
from crawltracker.storage.upgrades.to_format_2.action import OldAction


class Finds:
    def __init__(self) -> None:
        self._count = 0
        self._marks: dict[str, set[int | str]] = {}  # What is found in each room.
        self._points: dict[str, list[Json]] = {}

    def upgrade(self, action: OldAction) -> None:
        for key, visit in action.changed("visits").items():
            self._visit(action, key, visit)
        newly_found: dict[str, str] = {}
        for name, hex in action.changed("hexes").items():
            newly_found |= dict.fromkeys(self._hex(action, name, hex or {}), name)
        for entry in action.logged("found", "discovered"):
            self._count += 1
            entry["facts"]["number"] = self._count
            if entry["kind"] == "discovered":
                entry["facts"]["hex"] = newly_found.get(entry["facts"]["text"], "")
            action.put("finds", "", self._count)

    def _visit(self, action: OldAction, key: str, visit: Json | None) -> None:
        before = self._marks.pop(key, set())
        if visit is not None:  # Removing a room takes back nothing that was found in it.
            self._marks[key] = {*visit.get("found", ()), *visit.get("doors", ())}
            for mark in before - self._marks[key]:
                action.put("retracted", f"{key}/{mark!r}", self._count)

    def _hex(self, action: OldAction, name: str, hex: Json) -> list[str]:
        """Gives the texts of the points that have just been found."""
        before, points = self._points.get(name, []), hex.get("points", [])
        self._points[name] = points
        if len(points) < len(before):  # One was removed, and no other has changed.
            kept = (old["text"] == new["text"] for old, new in zip(before, points, strict=False))
            gone = next((place for place, same in enumerate(kept) if not same), len(points))
            before = before[:gone] + before[gone + 1 :]
        newly_found = []
        for place, point in enumerate(points):
            old = before[place] if place < len(before) else {}
            logged_as = old.get("found_as") or old.get("text", "")
            if not old.get("found"):
                if point.get("found"):
                    newly_found.append(point["text"])
            elif not point.get("found"):
                action.put("retracted", f"hex/{name}/{logged_as}", self._count)
            elif point["text"] != logged_as:
                point["found_as"] = logged_as
        return newly_found
