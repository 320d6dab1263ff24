"""Known routes: through rooms that the party has been in, by exits that it knows."""

from collections.abc import Callable, Iterator
from itertools import count

from crawltracker.rules.rooms import Room
from crawltracker.session import secrets
from crawltracker.session.state import State


class _Search:
    """Outward from the party's room, and only as far as it has been asked to go."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._reached = [state.room] if state.room else []
        self._opened = 0
        self._came_from = {room.key: "" for room in self._reached}

    def __iter__(self) -> Iterator[Room]:
        for index in count():
            while self._opened < index == len(self._reached):
                self._open(self._reached[self._opened])
                self._opened += 1
            if index == len(self._reached):
                return
            yield self._reached[index]

    def _open(self, room: Room) -> None:
        state, rooms = self.state, self.state.plan.rooms
        if not self._opened or state.visit(state.delve.dungeon, room.key).state != "unvisited":
            for way in room.exits:
                fresh = way.to not in self._came_from and way.to in rooms
                if fresh and secrets.known(state, state.delve.dungeon, room, way):
                    self._came_from[way.to] = room.key
                    self._reached.append(rooms[way.to])

    def keys_to(self, room: Room) -> list[str]:
        keys = [room.key]
        while self._came_from[keys[-1]]:
            keys.append(self._came_from[keys[-1]])
        return keys[-2::-1]


_latest: list[_Search] = []


def nearest_first(state: State) -> _Search:
    """The rooms that the party knows a way to. A list of routes asks many times of one state, so the search is kept."""
    if not _latest or _latest[0].state is not state:
        _latest[:] = [_Search(state)]
    return _latest[0]


def _route(state: State, goal: Callable[[Room], bool]) -> list[str] | None:
    """The keys of the rooms to pass through to the nearest goal, without the one that the party is in."""
    search = nearest_first(state)
    return next(map(search.keys_to, filter(goal, search)), None)


def route_to(state: State, key: str) -> list[str] | None:
    return _route(state, lambda room: room.key == key)


def way_out(state: State) -> list[str] | None:
    def leads_out(room: Room) -> bool:
        visit = state.visit(state.delve.dungeon, room.key)
        return visit.way_in or (room.entrance and visit.state != "unvisited")

    return _route(state, leads_out)
