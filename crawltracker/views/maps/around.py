"""Drawing the map around a room: the floor plan if the room is on one, and otherwise the overview."""

from crawltracker.rules.dungeon.rooms import room_beyond
from crawltracker.views.maps import overview, plan_window
from crawltracker.views.maps.cells import Cells
from crawltracker.views.maps.dungeon_map import DungeonMap


def around(shown: DungeonMap, key: str, size: tuple[int, int], chosen: str | None = None) -> Cells:
    """Draw the map around the room `key`. It shifts toward a `chosen` room or exit, as far as keeps `key` in view."""
    level = shown.level_of(key)
    if level is None:
        return overview.draw(shown, shown.index.rooms[key], size, chosen=chosen)
    x, y = level.rooms[key][-2:]
    if chosen and room_beyond(chosen) in level.rooms:
        u, v = level.rooms[room_beyond(chosen)][-2:]
        x, y = x + _within((u - x) // 2, size[0] // 4 - 2), y + _within((v - y) // 2, size[1] // 2 - 1)
    return plan_window.draw(shown, level, plan_window.window_on(level, (x, y), size), chosen)


def _within(distance: int, most: int) -> int:
    return max(-most, min(distance, most))
