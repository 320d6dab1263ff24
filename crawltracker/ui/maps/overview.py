"""A dungeon as boxes and corridors, for the GM and, given only what they know, for the players."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

from rich.cells import cell_len
from textual.content import Content

from crawltracker.rules.rooms import Room, Spot
from crawltracker.session.dungeon.records import Visit
from crawltracker.session.dungeon.room_index import RoomIndex
from crawltracker.ui.maps.grid import CharacterGrid
from crawltracker.views.maps.chart import REACH, Corridor, chart, rooms_near

_UNVISITED = Visit()
_LABELS = {
    "unvisited": (" {}?", "$muted"),
    "rushed": ("({})", "$caution"),
    "observed": ("[{}]", ""),
    "investigated": ("[{}]✓", "$good"),
}
_DOORS = {"door": "╫╪", "locked": "××", "secret": "SS", "stairs": "≡≡"}
_JOINS = {
    "ew": "─", "ns": "│", "es": "╭", "sw": "╮", "en": "╰", "nw": "╯", "ens": "├", "nsw": "┤", "esw": "┬", "enw": "┴",
    "ensw": "┼", "e": "─", "w": "─", "n": "│", "s": "│",
}  # fmt: skip
_SIDES = {(1, 0): ("e", "w"), (-1, 0): ("w", "e"), (0, 1): ("s", "n"), (0, -1): ("n", "s")}

LEGEND = (
    ("▐1▌", "$flame", "party"), ("2?", "$muted", "unvisited"), ("(3)", "$caution", "rushed"), ("[4]", "", "observed"),
    ("[5]✓", "$good", "investigated"), ("╌", "$muted", "unexplored"), ("╫", "", "door"), ("×", "", "locked"),
    ("S", "$secret", "secret"), ("s", "$good", "found"), ("≡", "", "stairs"), ("↑↓", "", "another level"),
    ("»", "", "more exits"),
)  # fmt: skip


def draw(
    index: RoomIndex,
    visits: Mapping[str, Visit],
    here: str | None,
    focus: Room,
    size: tuple[int, int],
    centre: Spot | None = None,
    chosen: str | None = None,
) -> list[Content]:
    """The level of `focus`, around that room or around `centre`."""
    width, height = size
    middle = centre or focus.spot or (0, 0)
    near = rooms_near(index, focus.level, middle, width // 6 + REACH, height // 2 + REACH)
    spots = list(near) or [middle]
    # Half the distance between neighbours: wider where there is room, or where keys are long.
    columns, rows = (max(axis) - min(axis) + 1 for axis in zip(*spots, strict=True))
    across = max(4 if any(len(room.key) > 2 for room in near.values()) else 3, min(6, width // (2 * columns)))
    down = 2 if 4 * rows - 3 <= height and across > 3 else 1

    def offset(axis: int, length: int, step: int, margin: int) -> int:
        """Centred on the party, but never showing blank space on one side while rooms are cut off on the other."""
        low, high = (2 * step * extreme(spot[axis] for spot in spots) for extreme in (min, max))
        if centre is None and high - low + 2 * margin < length:
            return (length - low - high) // 2
        wanted = length // 2 - 2 * step * middle[axis]
        return wanted if centre else max(length - 1 - margin - high, min(wanted, margin - low))

    left, top = offset(0, width, across, 3), offset(1, height, down, 1 if height > 4 else 0)

    def cell(point: Spot) -> Spot:
        return left + point[0] * across, top + point[1] * down

    places = ((room, *cell((2 * x, 2 * y))) for (x, y), room in near.items())
    in_view = [(room, x, y) for room, x, y in places if -across < x < width + across and -down < y < height + down]
    drawn, grid = chart(index, [room for room, _, _ in in_view], near), CharacterGrid(width, height)
    cells = [(corridor, _cells([cell(point) for point in corridor.points])) for corridor in drawn.corridors]
    _draw_corridors(grid, cells, visits, chosen or here)
    for room, x, y in in_view:
        x -= (cell_len(room.key[:5]) + 1) // 2
        selected = room.key == chosen != here
        for text, style in _label(index, room, visits, here, room.key in drawn.undrawn):
            grid.put(x, y, text, f"{style} reverse bold".strip() if selected else style, ("room", room.key))
            x += cell_len(text)
    return grid.lines()


def _label(
    index: RoomIndex, room: Room, visits: Mapping[str, Visit], here: str | None, undrawn: bool
) -> list[tuple[str, str]]:
    key, levels = room.key[:5], {index.rooms[way.to].level for way in room.exits if way.to in index.rooms}
    loose = {way.direction for way in room.exits if not way.to}
    signs = {
        "↑": "up" in loose or min(levels, default=room.level) < room.level,
        "↓": "down" in loose or max(levels, default=room.level) > room.level,
        "»": undrawn,
    }
    marks = "".join(sign for sign, so in signs.items() if so), "$cold"
    if room.key == here:
        return [("▐", "$flame"), (key, "$flame bold reverse"), ("▌", "$flame"), marks]
    form, style = _LABELS[visits.get(room.key, _UNVISITED).state]
    return [(form.format(key), style), marks]


def _cells(corners: list[Spot]) -> list[Spot]:
    cells = corners[:1]
    for (x, y), (u, v) in pairwise(corners):
        steps = max(abs(u - x), abs(v - y))
        cells += [(x + (u - x) * step // steps, y + (v - y) * step // steps) for step in range(1, steps + 1)]
    return cells


def _draw_corridors(
    grid: CharacterGrid, corridors: list[tuple[Corridor, list[Spot]]], visits: Mapping[str, Visit], lit: str | None
) -> None:
    sides: dict[Spot, set[str]] = defaultdict(set)
    looks: dict[Spot, tuple[str, bool]] = {}
    doors = []
    for (room, way, points), cells in sorted(corridors, key=lambda pair: lit in (pair[0].room.key, pair[0].exit.to)):
        visit = visits.get(room.key, _UNVISITED)
        unexplored = "unvisited" in (visit.state, visits.get(way.to, _UNVISITED).state)
        style = "$flame" if lit in (room.key, way.to) else "$faint" if unexplored else "$muted"
        for one, other in pairwise(cells):
            out, back = _SIDES[other[0] - one[0], other[1] - one[1]]
            sides[one].add(out)
            sides[other].add(back)
            looks[one] = looks[other] = style, unexplored
        if way.kind in _DOORS:
            middle = (len(cells) - 1) // (len(points) - 1) * (len(points) // 2)
            mark = _DOORS[way.kind][cells[middle][0] == cells[middle - 1][0]]
            if way.kind == "secret":
                mark, style = ("s", "$good") if way.name in visit.doors else (mark, "$secret bold")
            doors.append((cells[middle], mark, "$muted" if style == "$faint" else style))
    for (x, y), joins in sides.items():
        mark, (style, unexplored) = _JOINS["".join(sorted(joins))], looks[x, y]
        grid.put(x, y, {"─": "╌", "│": "╎"}.get(mark, mark) if unexplored else mark, style)
    for (x, y), mark, style in doors:
        grid.put(x, y, mark, style)
