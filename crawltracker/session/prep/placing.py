"""Placing the rooms of an import on the overview map."""

from collections import deque

from crawltracker.rules.dungeon.rooms import Room, Spot
from crawltracker.rules.record import replace
from crawltracker.session.dungeon.spots import free_spot


def placed(loose: list[Room]) -> list[Room]:
    """Give every room a spot of its own: the one that it came with, or one beside a room that it opens onto."""
    by_key = {room.key: room for room in loose}
    taken: dict[tuple[int, Spot | None], str] = {}
    spots: dict[str, Spot] = {}
    queue: deque[Room] = deque()

    def place(room: Room, beside: Spot, direction: str = "") -> None:
        spots[room.key] = free_spot(taken, room.level, beside, direction)
        taken[room.level, spots[room.key]] = room.key
        queue.append(room)

    for room in loose:
        if room.spot and (room.level, room.spot) not in taken:
            place(room, room.spot)
    last: dict[int, Spot] = {}
    for room in loose:
        while queue:
            here = queue.popleft()
            for way in sorted(here.exits, key=lambda way: not way.direction):
                if way.to in by_key and way.to not in spots:
                    place(by_key[way.to], spots[here.key], way.direction)
        if room.key not in spots:
            place(room, last.get(room.level, (0, 0)))
        last[room.level] = spots[room.key]
    return [replace(room, spot=spots[room.key]) for room in loose]
