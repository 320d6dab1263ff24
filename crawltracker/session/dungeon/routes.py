"""Known routes: through rooms that the party has been in, by exits that it knows and can pass."""

from collections.abc import Iterator
from itertools import count

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.session.dungeon import secrets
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
        if self._opened == len(self._reached):
            return False
        room = self._reached[self._opened]
        if not self._opened or self._state.visit(self._dungeon, room.key).state != "unvisited":
            for way in room.exits:
                fresh = way.to not in self._came_from and way.to in self._rooms and way.kind != "impassable"
                if fresh and secrets.known(self._state, self._dungeon, room, way):
                    self._came_from[way.to], self._moves[way.to] = room.key, self._moves[room.key] + 1
                    self._reached.append(self._rooms[way.to])
        self._opened += 1
        return True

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
    return nearest_first(state).keys_to(key)


def leads_out(state: State, room: Room) -> bool:
    """Whether the party knows that the dungeon can be left from this room."""
    visit = state.visit(state.delve.dungeon, room.key)
    return visit.way_in or (room.entrance and visit.state != "unvisited")


def way_out(state: State) -> list[str] | None:
    for room in nearest_first(state):
        if leads_out(state, room):
            return route_to(state, room.key)
    return None
