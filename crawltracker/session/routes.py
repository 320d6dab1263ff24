"""Known routes: through rooms that the party has been in, by exits that it knows."""

from collections import deque
from collections.abc import Callable

from crawltracker.rules.rooms import Room
from crawltracker.session import secrets
from crawltracker.session.state import State


def route(state: State, goal: Callable[[Room], bool]) -> list[str] | None:
    """The keys of the rooms to pass through to the nearest goal, without the one that the party is in."""
    dungeon, plan, start = state.delve.dungeon, state.plan, state.room
    if start is None:
        return None
    came_from = {start.key: ""}
    queue = deque([start])
    while queue:
        room = queue.popleft()
        if goal(room):
            keys = [room.key]
            while came_from[keys[-1]]:
                keys.append(came_from[keys[-1]])
            return keys[-2::-1]
        if room is start or state.visit(dungeon, room.key).state != "unvisited":
            for way in room.exits:
                if way.to in plan.rooms and way.to not in came_from and secrets.known(state, dungeon, room, way):
                    came_from[way.to] = room.key
                    queue.append(plan.rooms[way.to])
    return None


def route_to(state: State, key: str) -> list[str] | None:
    return route(state, lambda room: room.key == key)


def way_out(state: State) -> list[str] | None:
    def leads_out(room: Room) -> bool:
        visit = state.visit(state.delve.dungeon, room.key)
        return visit.way_in or (room.entrance and visit.state != "unvisited")

    return route(state, leads_out)
