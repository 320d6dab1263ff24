"""Exits in the making: each passage is stated once, and both its rooms get their side of it."""

from collections import defaultdict
from collections.abc import Iterable

from crawltracker.importers.report import ImportReport
from crawltracker.rules.dungeon.rooms import Exit, ExitKind, Room, opposite
from crawltracker.rules.record import replace
from crawltracker.rules.text import one_line

# From the least to the most in the party's way.
HINDRANCE: dict[ExitKind, int] = {
    "open": 0,
    "door": 1,
    "stairs": 2,
    "stuck": 3,
    "locked": 4,
    "secret": 5,
    "impassable": 6,
}


def far_side(key: str, way: Exit) -> Exit:
    """An exit of room `key`, as the room beyond sees it."""
    return replace(way, to=key, direction=opposite(way.direction))


def hardest(ways: Iterable[Exit]) -> Exit:
    return max(ways, key=lambda way: (HINDRANCE[way.kind], way.dc or 0), default=Exit())


def joined_notes(ways: Iterable[Exit]) -> str:
    notes = dict.fromkeys(way.note for way in ways if way.note)
    return one_line("; ".join(notes).replace(".; ", ". "))


class Passages:
    def __init__(self) -> None:
        self._ways: dict[str, dict[str, list[Exit]]] = defaultdict(dict)

    def add(self, key: str, way: Exit, back: Exit | None = None) -> None:
        """`back` is the exit of the room beyond, where that is more than this one turned round."""
        self._ways[key].setdefault(way.name, []).append(way)
        if way.to:
            self._ways[way.to].setdefault(key, []).append(back or far_side(key, way))

    def fitted(self, rooms: Iterable[Room]) -> list[Room]:
        """The rooms with their exits."""
        return [replace(room, exits=tuple(map(_easiest, self._ways[room.key].values()))) for room in rooms]


def _easiest(ways: list[Exit]) -> Exit:
    """A room has one exit to each neighbour, so further doors become a note on the least hidden."""
    best = min(ways, key=lambda way: HINDRANCE[way.kind])
    others = joined_notes(way for way in ways if way.note not in best.note)
    return replace(best, note=one_line(f"{best.note} (another way: {others})")) if others else best


def report_cut_off(rooms: list[Room], report: ImportReport) -> None:
    unreached = {room.key: room for room in rooms}
    front = [unreached.pop(rooms[0].key)]
    while front:
        front += [unreached.pop(way.to) for way in front.pop().exits if way.to in unreached]
    for key in unreached:
        report.add("No exits join these rooms to the first, so add them in play", key)
