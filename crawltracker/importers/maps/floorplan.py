"""A drawn dungeon: walking its corridors turns doors into exits from room to room."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from crawltracker.importers.maps.grid import Box, bearing, spots
from crawltracker.importers.passages import Passages, hardest, joined_notes, remark_on_cut_off
from crawltracker.importers.remarks import Remarks
from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.rooms import Exit, Room, Secret, Spot, opposite
from crawltracker.rules.text import one_line

Place = str | Spot  # A room's key, or a cell of a corridor or a door.
Mouth = tuple[str, Spot]  # A room, and the first place outside it.

CELLS = 4_000_000
# A corridor that serves this few rooms joins each to each; a larger one joins only neighbours.
_FEW_ROOMS = 4
# Corridors belong to the rooms that are easiest to reach, so that no open route depends on a secret door.
_DETOUR = {"locked": CELLS, "secret": CELLS * CELLS}
_DOORS_IN_A_ROW = 4


class Trail(NamedTuple):
    """The walk from a room to a place, with the doors on the way."""

    mouth: Mouth
    doors: tuple[Exit, ...]


class FloorPlan:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.doors: dict[Spot, Exit] = {}
        self.ways_out: list[tuple[Place, Exit, bool]] = []  # True for a way in.
        self.features: list[tuple[Place, str | Secret]] = []  # Each goes to the nearest room.
        self._boxes: dict[str, Box] = {}
        self._next: dict[Place, dict[Place, str]] = defaultdict(dict)

    def add_room(self, room: Room, box: Box, cell_feet: int) -> None:
        limits.at_most(limits.ROOMS, len(self.rooms) + 1, "rooms in a dungeon")
        self.rooms[room.key] = replace(room, across=max(box.w, box.h, 1) * cell_feet)
        self._boxes[room.key] = box

    def join(self, here: Place, there: Place, direction: str = "") -> None:
        if here != there:
            self._next[here].setdefault(there, direction)
            self._next[there].setdefault(here, opposite(direction))

    def surveyed(self, remarks: Remarks) -> tuple[Room, ...]:
        """The rooms with their exits, entrances and spots."""
        if not self.rooms:
            raise Refusal("It has no rooms.")
        passages = Passages()
        trails: dict[Spot, Trail] = {}
        unused: dict[Mouth, None] = {}
        meetings: list[tuple[Trail, Trail]] = []
        for mouths in self._corridors():
            trails |= self._walk(mouths, meetings)
            unused |= dict.fromkeys(mouths)
            if 2 < len(keys := dict.fromkeys(key for key, _ in mouths)) <= _FEW_ROOMS:
                for key in keys:
                    self._walk([mouth for mouth in mouths if mouth[0] == key], meetings)
        for here, there in dict.fromkeys(meetings):
            passages.add(here.mouth[0], self._passage(here, there))
            unused.pop(here.mouth, None)
            unused.pop(there.mouth, None)
        for key in self.rooms:  # Caves open straight into each other.
            for other in self._next[key]:
                if isinstance(other, str) and key < other:
                    passages.add(key, Exit(to=other, direction=self._bearing(key, other)))
        for place, way, way_in in self.ways_out:
            if trail := _trail_to(place, trails):
                key, first = trail.mouth
                steps = (*trail.doors, way)
                direction = way.direction or self._next[key].get(first, "")
                passages.add(key, replace(hardest(steps), direction=direction, note=joined_notes(steps)))
                unused.pop(trail.mouth, None)
                self.rooms[key] = replace(self.rooms[key], entrance=way_in or self.rooms[key].entrance)
            else:
                remarks.add("Skipped, because no room can be reached from there", way.note)
        for key, first in unused:
            if door := self.doors.get(first):
                note = joined_notes([door, Exit(note="leads to no further room")])
                passages.add(key, replace(door, direction=self._next[key][first], note=note))
        self._furnish(trails, remarks)
        return self._laid_out(passages.fitted(self.rooms.values()), remarks)

    def _corridors(self) -> Iterator[list[Mouth]]:
        """The mouths of each network of corridors."""
        seen: set[Spot] = set()
        for start in list(self._next):
            if isinstance(start, str) or start in seen:
                continue
            seen.add(start)
            front, mouths = [start], []
            for here in front:
                for there in self._next[here]:
                    if isinstance(there, str):
                        mouths.append((there, here))
                    elif there not in seen:
                        seen.add(there)
                        front.append(there)
            yield mouths

    def _walk(self, mouths: list[Mouth], meetings: list[tuple[Trail, Trail]]) -> dict[Spot, Trail]:
        """Spread from all the mouths at once, and note where a trail meets another room or that room's trail."""
        trails: dict[Spot, Trail] = {}
        turn = count()
        front = [(0, next(turn), mouth[1], Trail(mouth, ())) for mouth in mouths]
        while front:
            length, _, here, trail = heappop(front)
            if here in trails:
                continue
            if door := self.doors.get(here):
                length += _DETOUR.get(door.kind, 0)
                doors = (*trail.doors, door)
                trail = Trail(trail.mouth, doors if len(doors) <= _DOORS_IN_A_ROW else (hardest(doors),))
            trails[here] = trail
            for there in self._next[here]:
                if isinstance(there, str):
                    other = Trail((there, here), ())
                elif there in trails:
                    other = trails[there]
                else:
                    heappush(front, (length + 1, next(turn), there, trail))
                    continue
                if other.mouth[0] != trail.mouth[0]:
                    meetings.append((trail, other))
        return trails

    def _passage(self, here: Trail, there: Trail) -> Exit:
        (key, first), (other, last) = here.mouth, there.mouth
        direction = self._next[key][first]
        if not direction or direction != self._next[last][other]:  # The corridor bends.
            direction = self._bearing(key, other)
        doors = sorted((*here.doors, *there.doors), key=lambda door: door.note)
        return replace(hardest(doors), to=other, direction=direction, note=joined_notes(doors))

    def _bearing(self, key: str, other: str) -> str:
        return bearing(self._boxes[key].centre, self._boxes[other].centre)

    def _furnish(self, trails: dict[Spot, Trail], remarks: Remarks) -> None:
        nearby: dict[str, dict[str | Secret, None]] = defaultdict(dict)
        for place, thing in self.features:
            if trail := _trail_to(place, trails):
                nearby[trail.mouth[0]][thing] = None
            else:
                remarks.add("Skipped, because no room can be reached from there", getattr(thing, "text", str(thing)))
        for key, things in nearby.items():
            room = self.rooms[key]
            self.rooms[key] = replace(
                room,
                features=(*room.features, *(one_line(thing) for thing in things if isinstance(thing, str))),
                secrets=(*room.secrets, *(thing for thing in things if isinstance(thing, Secret))),
            )

    def _laid_out(self, rooms: list[Room], remarks: Remarks) -> tuple[Room, ...]:
        if not any(room.entrance for room in rooms):
            rooms[0] = replace(rooms[0], entrance=True)
            remarks.add("The map shows no way in, so the first room is the entrance")
        remark_on_cut_off(rooms, remarks)
        joined = [(room.key, way.to) for room in rooms for way in room.exits if room.key < way.to]
        grid = spots({key: box.centre for key, box in self._boxes.items()}, joined)
        return tuple(replace(room, spot=grid[room.key]) for room in rooms)


def _trail_to(place: Place, trails: dict[Spot, Trail]) -> Trail | None:
    if isinstance(place, str):
        return Trail((place, (-CELLS, -CELLS)), ())  # Inside the room, so through none of its mouths.
    return trails.get(place)
