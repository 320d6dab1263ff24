"""What the players' terminal and their browsers both work out from the players' view."""

from typing import NamedTuple

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.durations import HOUR
from crawltracker.session.records.lights import Light
from crawltracker.views.log import LogLine
from crawltracker.views.players.view import Shared

# A place in the players' log, told by what they know: the elapsed seconds, and how many of their lines of that instant
# have been read. A line's own number would show how much the GM had written between two of theirs.
Bookmark = tuple[int, int]


class Page(NamedTuple):
    lines: list[LogLine]  # Oldest first.
    earlier: Bookmark | None


def room_of(side: Shared) -> Room | None:
    """Give the room that the party is in, as the players know it."""
    index = side.rooms.get(side.dungeon or "")
    return index.rooms.get(side.room or "") if index else None


def holder_of(side: Shared, light: Light) -> str | None:
    return next((member.name for member in side.members if member.id == light.holder), None)


def flame_strength(light: Light, elapsed: int) -> float:
    """Give a flame's height from 0 to 1. A d8, or an hour of fuel, is full height."""
    if light.die:
        return min(light.die / 8, 1)
    left = light.left(elapsed)
    return 1 if left is None else min(left / HOUR, 1)
