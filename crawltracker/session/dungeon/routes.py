"""Known routes: through rooms that the party has been in, by exits that it knows.

A route leads through a locked or stuck door only if there is no other. The party cannot follow such a route until the
door is opened, but the screen can take it as far as that door.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from crawltracker.rules.dungeon.rooms import Exit, Room
from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon import doors, exits, secrets
from crawltracker.session.state import State


class Routes:
    """A search outward from one room, or with none from the known ways in. It goes only as far as it is asked to."""

    def __init__(self, state: State, dungeon: str | None, start: Room | None) -> None:
        self._state, self._dungeon = state, dungeon
        self._rooms = state.index_of(dungeon).rooms
        self._start = start
        visited = (self._rooms[key] for key in state.visits.get(dungeon or "", {}) if key in self._rooms)
        self._reached = [start] if start else [room for room in visited if leads_out(state, room)]
        self._opened = 0
        self._shut_doors: deque[tuple[Room, Exit]] = deque()  # Tried only when every open way has been.
        self._came_from = {room.key: "" for room in self._reached}
        self._moves = {room.key: 0 if start else 1 for room in self._reached}

    def __iter__(self) -> Iterator[Room]:
        """Nearest first, beginning with the start."""
        for index in count():
            while index == len(self._reached):
                if not self._open_next():
                    return
            yield self._reached[index]

    def _open_next(self) -> bool:
        """Take the search one room further. This is False when there is nowhere left to go."""
        if self._opened == len(self._reached):
            if not self._shut_doors:
                return False
            self._reach(*self._shut_doors.popleft())
            return True
        room = self._reached[self._opened]
        if not self._opened or self._state.visit(self._dungeon, room.key).state != "unvisited":
            for way in room.exits:
                fresh = way.to not in self._came_from and way.to in self._rooms and way.kind != "impassable"
                if not fresh or not secrets.known(self._state, self._dungeon, room, way):
                    continue
                if doors.bars_the_way(self._state, room, way):
                    self._shut_doors.append((room, way))
                else:
                    self._reach(room, way)
        self._opened += 1
        return True

    def _reach(self, room: Room, way: Exit) -> None:
        if way.to not in self._came_from:
            self._came_from[way.to], self._moves[way.to] = room.key, self._moves[room.key] + 1
            self._reached.append(self._rooms[way.to])

    def moves_to(self, key: str) -> int | None:
        while key not in self._moves and self._open_next():
            pass
        return self._moves.get(key)

    def keys_to(self, key: str) -> list[str] | None:
        """The rooms to pass through, without the start."""
        if self.moves_to(key) is None:
            return None
        keys = [key]
        while self._came_from[keys[-1]]:
            keys.append(self._came_from[keys[-1]])
        return keys[-2::-1] if self._start else keys[::-1]


_latest: list[tuple[State, Routes]] = []


def nearest_first(state: State) -> Routes:
    """The routes from the party's room. A list of routes asks many times of one state, so the search is kept."""
    if not _latest or _latest[0][0] is not state:
        _latest[:] = [(state, Routes(state, state.delve.dungeon, state.room))]
    return _latest[0][1]


def route_to(state: State, key: str) -> list[str] | None:
    """Give the keys of the rooms on the known route to a room, or None if there is no such route."""
    return nearest_first(state).keys_to(key)


def leads_out(state: State, room: Room) -> bool:
    """Whether the party knows that the dungeon can be left from this room."""
    visit = state.visit(state.delve.dungeon, room.key)
    return visit.way_in or (room.entrance and visit.state != "unvisited")


def barred_way_out(state: State, room: Room) -> Exit | None:
    """An entrance's exit to the outside, if the party can pass none of those that it has."""
    outward = [way for way in room.exits if not way.to and way.kind != "secret"] if room.entrance else []
    if all(doors.obstacle(state, room, way) for way in outward):
        return next(iter(doors.easiest_first(state, room, outward)), None)
    return None


def way_out(state: State) -> list[str] | None:
    """The route to the nearest room that leads out. One whose outer door is shut is a last resort."""
    barred = None
    for room in nearest_first(state):
        if leads_out(state, room):
            if not barred_way_out(state, room):
                return route_to(state, room.key)
            barred = barred or room
    return route_to(state, barred.key) if barred else None


def exit_on_a_route(state: State, room: Room, key: str) -> Exit | None:
    """The exit that a party left to itself takes to a neighbour. It prefers an open one that it has walked."""
    dungeon = state.delve.dungeon
    known = (way for way in room.exits_to(key) if secrets.known(state, dungeon, room, way))
    ways, walked = doors.easiest_first(state, room, known), state.visit(dungeon, room.key).walked
    familiar = (way for way in ways if way.name in walked and not doors.obstacle(state, room, way))
    return next(familiar, ways[0] if ways else None)


def why_not(state: State, room: Room, beyond: Room) -> str:
    """Why the party cannot simply walk from a room to its neighbour, or nothing if it can."""
    way = exit_on_a_route(state, room, beyond.key)
    if way and (obstacle := doors.obstacle(state, room, way)):
        return f"The way from {room.heading} to {beyond.heading} is {obstacle}"
    if way:
        return ""
    if exits.one_way_into(room, beyond):
        return f"The way from {beyond.heading} to {room.heading} is one-way"
    return f"The party knows no exit from {room.heading} to {beyond.heading}"


def first_barrier(state: State, keys: Sequence[str]) -> str:
    """Why the party cannot follow a route from its room, or nothing if it can."""
    rooms = [*filter(None, [state.room]), *(state.index.rooms[key] for key in keys)]
    reasons = (why_not(state, room, beyond) for room, beyond in pairwise(rooms) if room.key != beyond.key)
    return next(filter(None, reasons), "")


def require_clear(state: State, keys: Sequence[str]) -> None:
    """Refuse a route that the party cannot follow, and say what bars it."""
    if reason := first_barrier(state, keys):
        raise Refusal(f"{reason}. If they get through all the same, use move.")
