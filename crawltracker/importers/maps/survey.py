"""A drawn dungeon: walking its corridors turns doors into exits from room to room."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from crawltracker.importers.maps.drafting import Squares, drafted
from crawltracker.importers.maps.overview_grid import Box, bearing, spots
from crawltracker.importers.passages import Passages, hardest, joined_notes, report_cut_off
from crawltracker.importers.report import ImportReport
from crawltracker.rules import limits
from crawltracker.rules.dungeon.plans import Plan
from crawltracker.rules.dungeon.rooms import HINDRANCE, Exit, Room, Secret, Spot, name_from_beyond, opposite
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import one_line

Place = str | Spot  # A room's key, or a cell of a corridor or a door.
Mouth = tuple[str, Spot]  # A room, and the first place outside it.

CELLS = 4_000_000
# A corridor that serves this few rooms joins each to each; a larger one joins only neighbours.
_FEW_ROOMS = 4
# Corridors belong to the rooms that are easiest to reach, so that no open route depends on a secret door.
_DETOUR = {"locked": CELLS, "secret": CELLS * CELLS}
_DOORS_IN_A_ROW = 4


class Door(NamedTuple):
    """A door on the map, with the exit that it makes."""

    way: Exit
    open_from: Place | None = None  # For one who comes from this neighbour, it is a plain door.


class Trail(NamedTuple):
    """The walk from a room to a place, with each door on the way and the place before that door."""

    mouth: Mouth
    doors: tuple[tuple[Spot, Place], ...]


Meeting = tuple[Trail, Trail]  # Two rooms' trails that run into each other, and so make a passage.


class Survey:
    """A map's rooms, doors and corridors. A reader fills one in, and `surveyed` then works out the exits."""

    def __init__(self, cell_feet: int, report: ImportReport) -> None:
        self.report, self._cell_feet = report, cell_feet
        self.rooms: dict[str, Room] = {}
        self.doors: dict[Spot, Door] = {}
        self.ways_out: list[tuple[Place, Exit, bool]] = []  # True for a way in.
        self.entrances: list[str] = []  # The rooms that the ways in lead to, once surveyed.
        self.features: list[tuple[Place, str | Secret]] = []  # Each goes to the nearest room.
        self.door_traps: list[tuple[str, Spot, Secret]] = []  # The room that lists each, and its door.
        self.squares: Squares = {}
        self._passages = Passages()
        self._trails: dict[Spot, Trail] = {}  # From the nearest room to each place in a corridor.
        self._boxes: dict[str, Box] = {}
        self._next: dict[Place, dict[Place, str]] = defaultdict(dict)
        self._guards: dict[tuple[str, Spot], str] = {}  # For a room and a door, the exit that it is on.
        self._exits_by: dict[Mouth, dict[str, None]] = defaultdict(dict)  # The exits that leave by each mouth.

    def add_room(self, room: Room, box: Box) -> None:
        limits.at_most(limits.ROOMS, len(self.rooms) + 1, "rooms in a dungeon")
        self.rooms[room.key] = replace(room, across=max(box.w, box.h, 1) * self._cell_feet)
        self._boxes[room.key] = box

    def join(self, here: Place, there: Place, direction: str = "") -> None:
        if here != there:
            self._next[here].setdefault(there, direction)
            self._next[there].setdefault(here, opposite(direction))

    def join_neighbours(self, places: dict[Spot, Place]) -> None:
        """Join what lies on each square to what lies beside it."""
        for (x, y), place in places.items():
            for neighbour in (places.get((x - 1, y)), places.get((x, y - 1))):
                if neighbour:
                    self.join(neighbour, place)

    def surveyed(self) -> tuple[Room, ...]:
        """The rooms with their exits, entrances and spots."""
        if not self.rooms:
            raise Refusal("It has no rooms.")
        unused: dict[Mouth, None] = {}
        for mouths in self._corridors():
            meetings: list[Meeting] = []
            self._trails |= self._walk(mouths, meetings)
            if 2 < len(keys := dict.fromkeys(key for key, _ in mouths)) <= _FEW_ROOMS:
                for key in keys:
                    self._walk([mouth for mouth in mouths if mouth[0] == key], meetings)
            used = {trail.mouth for meeting in meetings for trail in meeting}
            unused |= {mouth: None for mouth in mouths if mouth not in used}
            self._add_passages(meetings)
        for key in self.rooms:  # Caves open straight into each other.
            for other in self._next[key]:
                if isinstance(other, str) and key < other:
                    self._passages.add(key, Exit(to=other, direction=self._bearing(key, other)))
        for mouth in self._add_ways_out():
            unused.pop(mouth, None)
        for key, first in unused:
            if door := self.doors.get(first):
                note = joined_notes([door.way, Exit(note="leads to no further room")])
                dead_end = self._passages.add(key, replace(door.way, direction=self._next[key][first], note=note))
                self._guard(Trail((key, first), ((first, key),)), dead_end.name)
        return self._laid_out(self._furnished(self._passages.fitted(self.rooms.values())))

    def _add_passages(self, meetings: list[Meeting]) -> None:
        """Two rooms get the easiest way through this network of corridors, and another for each further door."""
        between: dict[frozenset[str], list[Meeting]] = defaultdict(list)
        for here, there in dict.fromkeys(meetings):
            between[frozenset((here.mouth[0], there.mouth[0]))].append((here, there))
        for ways in between.values():
            passed: set[Spot] = set()
            way: Exit | None = None
            for here, there in sorted(ways, key=self._difficulty):
                doors = self._doors_that_count(here) | self._doors_that_count(there)
                key, other = here.mouth[0], there.mouth[0]
                if way is None or not doors <= passed:
                    passed |= doors
                    way = self._passages.add(key, self._passage(here, there), self._passage(there, here))
                self._guard(here, name_from_beyond(way.name, other))
                self._guard(there, name_from_beyond(way.name, key))

    def _doors_that_count(self, trail: Trail) -> set[Spot]:
        """Steps or an arch make a way of their own in a room's wall, but not further down a corridor."""
        on_the_way = {spot for spot, _ in trail.doors if self.doors[spot].way.kind not in ("open", "stairs")}
        first = trail.mouth[1]
        return on_the_way | {first} if first in self.doors else on_the_way

    def _difficulty(self, meeting: Meeting) -> list[int]:
        doors = (self.doors[spot] for trail in meeting for spot, _ in trail.doors)
        return sorted((HINDRANCE[door.way.kind] for door in doors), reverse=True)

    def _add_ways_out(self) -> list[Mouth]:
        """Give each stair and outer door to its nearest room, and return the mouths that they use."""
        used = []
        for place, way, way_in in self.ways_out:
            if not (trail := self._trail_to(place, way.note)):
                continue
            key, first = trail.mouth
            steps = (*self._met(trail, outward=True), way)
            direction = way.direction or self._next[key].get(first, "")
            way_out = self._passages.add(key, replace(hardest(steps), direction=direction, note=joined_notes(steps)))
            self._guard(trail, way_out.name)
            used.append(trail.mouth)
            if way_in:
                self.rooms[key] = replace(self.rooms[key], entrance=True)
                self.entrances.append(key)
        return used

    def plan(self, rooms: tuple[Room, ...]) -> Plan | None:
        """Draw the floor plan. If it is too large this gives None, and the rooms are imported without it."""
        try:
            return drafted({1: self.squares}, rooms, self._cell_feet) if self.squares else None
        except limits.PastLimit as limit:
            self.report.add(f"{str(limit).rstrip('.')}, so the map shows only rooms and links")
            return None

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

    def _walk(self, mouths: list[Mouth], meetings: list[Meeting]) -> dict[Spot, Trail]:
        """Spread from all the mouths at once, and note where a trail meets another room or that room's trail."""
        trails: dict[Spot, Trail] = {}
        turn = count()
        front: list[tuple[int, int, Spot, Place, Trail]] = [
            (0, next(turn), first, key, Trail((key, first), ())) for key, first in mouths
        ]
        while front:
            length, _, here, before, trail = heappop(front)
            if here in trails:
                continue
            if door := self.doors.get(here):
                length += _DETOUR.get(door.way.kind, 0)
                doors = (*trail.doors, (here, before))
                if len(doors) > _DOORS_IN_A_ROW:
                    doors = (max(doors, key=lambda met: HINDRANCE[self.doors[met[0]].way.kind]),)
                trail = Trail(trail.mouth, doors)
            trails[here] = trail
            for there in self._next[here]:
                if isinstance(there, str):
                    other = Trail((there, here), ())
                elif there in trails:
                    other = trails[there]
                else:
                    heappush(front, (length + 1, next(turn), there, here, trail))
                    continue
                if other is not trail and other.mouth[0] != trail.mouth[0]:
                    meetings.append((trail, other))
        return trails

    def _passage(self, here: Trail, there: Trail) -> Exit:
        (key, first), (other, last) = here.mouth, there.mouth
        doors = sorted((*self._met(here, outward=True), *self._met(there, outward=False)), key=lambda way: way.note)
        way, direction = hardest(doors), self._next[key][first]
        # Finders of a secret door are told its direction, which must be its wall and not where it leads.
        is_straight = direction == self._next[last][other]
        if not direction or not (is_straight or way.kind == "secret"):
            direction = self._bearing(key, other)
        return replace(way, to=other, direction=direction, note=joined_notes(doors))

    def _met(self, trail: Trail, outward: bool) -> Iterator[Exit]:
        """A trail's doors, as they are to one who walks from its room, or back to it."""
        for spot, before in trail.doors:
            door = self.doors[spot]
            if door.open_from is not None and (before == door.open_from) == outward:
                yield Exit(kind="door", note=f"{door.way.note}, which opens from this side")
            else:
                yield door.way

    def _trail_to(self, place: Place, what_lies_there: str) -> Trail | None:
        if isinstance(place, str):
            return Trail((place, (-CELLS, -CELLS)), ())  # Inside the room, so through none of its mouths.
        if place not in self._trails:
            self.report.add("Skipped, because no room can be reached from there", what_lies_there)
        return self._trails.get(place)

    def _guard(self, trail: Trail, exit_name: str) -> None:
        self._exits_by[trail.mouth][exit_name] = None
        for spot, _ in trail.doors:
            self._guards.setdefault((trail.mouth[0], spot), exit_name)

    def _bearing(self, key: str, other: str) -> str:
        return bearing(self._boxes[key].centre, self._boxes[other].centre)

    def _furnished(self, rooms: list[Room]) -> list[Room]:
        """Give the rooms the traps on their doors, and whatever lies in the corridors nearest to them."""
        hidden: dict[str, dict[Secret, None]] = defaultdict(dict)
        in_corridors: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
        for key, spot, trap in self.door_traps:
            hidden[key][replace(trap, door=self._guards.get((key, spot), ""))] = None
        for place, thing in self.features:
            if not (trail := self._trail_to(place, thing.text if isinstance(thing, Secret) else thing)):
                continue
            if isinstance(thing, Secret):
                hidden[trail.mouth[0]][thing] = None
            else:
                for name in self._exits_by.get(trail.mouth) or [""]:
                    in_corridors[trail.mouth[0]][name][thing] = None
        return [
            replace(with_corridor_notes(room, in_corridors[room.key]), secrets=(*room.secrets, *hidden[room.key]))
            for room in rooms
        ]

    def _laid_out(self, rooms: list[Room]) -> tuple[Room, ...]:
        if not any(room.entrance for room in rooms):
            rooms[0] = replace(rooms[0], entrance=True)
            self.report.add("The map shows no way in, so the first room is the entrance")
        report_cut_off(rooms, self.report)
        joined = [(room.key, way.to) for room in rooms for way in room.exits if room.key < way.to]
        grid = spots({key: box.centre for key, box in self._boxes.items()}, joined)
        return tuple(replace(room, spot=grid[room.key]) for room in rooms)


def with_corridor_notes(room: Room, by_exit: Mapping[str, Iterable[str]]) -> Room:
    """They are out of sight of the room, so each is a note on the exits that lead toward it.

    Those under "" lie toward no exit, and go at the end of the room's text, labelled so that they are never shared.
    """
    listed = {name: one_line("; ".join(thing.rstrip(".") for thing in things)) for name, things in by_exit.items()}
    exits = tuple(
        replace(way, note=_sentences(way.note, f"In the corridor: {listed[way.name]}")) if way.name in listed else way
        for way in room.exits
    )
    aside = f"GM note: in the corridors nearby, {listed['']}." if "" in listed else ""
    return replace(room, exits=exits, description="\n\n".join(filter(None, (room.description, aside))))


def _sentences(*parts: str) -> str:
    return ". ".join(part.rstrip(".") for part in parts if part)
