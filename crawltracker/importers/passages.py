"""Exits in the making: each passage is stated once, and both its rooms get their side of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from crawltracker.importers.report import ImportReport
from crawltracker.rules.dungeon.rooms import HINDRANCE, Exit, Room, opposite, room_beyond
from crawltracker.rules.pairing import Pairing
from crawltracker.rules.record import replace
from crawltracker.rules.text import one_line


def hardest(ways: Iterable[Exit]) -> Exit:
    """Choose the exit that hinders most, which is how a passage through several doors is described."""
    return max(ways, key=lambda way: (HINDRANCE[way.kind], way.dc or 0), default=Exit())


def joined_notes(ways: Iterable[Exit]) -> str:
    """Put the exits' notes on one line, each only once."""
    notes = dict.fromkeys(way.note for way in ways if way.note)
    return one_line("; ".join(notes).replace(".; ", ". "))


class Passages:
    """Collects a dungeon's passages, and numbers those that join the same two rooms."""

    def __init__(self) -> None:
        self._ways: dict[str, list[Exit]] = defaultdict(list)
        self._counts: Counter[frozenset[str]] = Counter()

    def add(self, key: str, way: Exit, back: Exit | None = None, *, one_way: bool = False) -> Exit:
        """Add a passage, and return `way` with its number. Give `back` if it is more than `way` turned round."""
        ends = frozenset((key, room_beyond(way.name)))
        self._counts[ends] += 1
        way = replace(way, number=self._counts[ends])
        self._ways[key].append(way)
        if way.to and not one_way:
            self._ways[way.to].append(replace(back or way.seen_from_beyond(key), number=way.number))
        return way

    def fitted(self, rooms: Iterable[Room]) -> list[Room]:
        return [replace(room, exits=tuple(self._ways[room.key])) for room in rooms]


def facing(near: Sequence[Exit], far: Sequence[Exit]) -> dict[int, int]:
    """Which of two rooms' exits to each other are sides of one passage, as places in `near` and in `far`.

    Those that agree in direction are paired first, then those of one kind, and the rest in order.
    """
    pairing = Pairing(near, [replace(way, direction=opposite(way.direction)) for way in far])
    pairing.by(lambda way: (way.direction, way.kind), in_order=True)
    pairing.by(lambda way: way.direction, in_order=True)
    pairing.by(lambda way: way.kind, in_order=True)
    pairing.by(lambda way: True, in_order=True)
    return pairing.pairs


def report_cut_off(rooms: list[Room], report: ImportReport) -> None:
    """Report the rooms that cannot be reached from the first."""
    unreached = {room.key: room for room in rooms}
    front = [unreached.pop(rooms[0].key)]
    while front:
        front += [unreached.pop(way.to) for way in front.pop().exits if way.to in unreached]
    for key in unreached:
        report.add("No exits join these rooms to the first, so add them in play", key)
