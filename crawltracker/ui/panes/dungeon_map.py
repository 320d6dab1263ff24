"""A dungeon's map in characters, for the GM and, given only what they know, for the players."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING

from rich.cells import cell_len

from crawltracker.rules.rooms import Room, Spot
from crawltracker.session.floorplan import Floorplan
from crawltracker.session.records import Visit
from crawltracker.ui.canvas import Canvas, legend
from crawltracker.ui.ink import Line, Span, line, muted
from crawltracker.ui.panes.pane import Pane
from crawltracker.views.maps.chart import REACH, Corridor, chart, rooms_near

if TYPE_CHECKING:
    from crawltracker.ui.desk import Desk

_UNVISITED = Visit()
_LABELS = {
    "unvisited": ("{}?", "muted"),
    "rushed": ("({})", "warning"),
    "observed": ("[{}]", ""),
    "investigated": ("[{}]✓", "good"),
}
_DOORS = {"door": "╫╪", "locked": "××", "secret": "SS", "stairs": "≡≡"}
_JOINS = {
    "ew": "─", "ns": "│", "es": "╭", "sw": "╮", "en": "╰", "nw": "╯", "ens": "├", "nsw": "┤", "esw": "┬", "enw": "┴",
    "ensw": "┼", "e": "─", "w": "─", "n": "│", "s": "│",
}  # fmt: skip
_SIDES = {(1, 0): ("e", "w"), (-1, 0): ("w", "e"), (0, 1): ("s", "n"), (0, -1): ("n", "s")}

LEGEND = legend(
    ("▐1▌", "flame", "party"), ("2?", "muted", "unvisited"), ("(3)", "warning", "rushed"), ("[4]", "", "observed"),
    ("[5]✓", "good", "investigated"), ("╌", "muted", "unexplored"), ("╫", "", "door"), ("×", "", "locked"),
    ("S", "secret", "secret"), ("s", "good", "found"), ("≡", "", "stairs"), ("↑↓", "", "another level"),
    ("»", "", "more exits"),
)  # fmt: skip


def draw(
    plan: Floorplan,
    visits: Mapping[str, Visit],
    here: str | None,
    focus: Room,
    size: tuple[int, int],
    centre: Spot | None = None,
    chosen: str | None = None,
) -> list[Line]:
    """The level of `focus`, around that room or around `centre`."""
    width, height = size
    middle = centre or focus.spot or (0, 0)
    near = rooms_near(plan, focus.level, middle, width // 6 + REACH, height // 2 + REACH)
    spots = list(near) or [middle]
    # Half the distance between neighbours: wider where there is room, or where keys are long.
    columns, rows = (max(axis) - min(axis) + 1 for axis in zip(*spots, strict=True))
    across = max(3 + any(len(room.key) > 2 for room in near.values()), min(6, width // (2 * columns)))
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
    drawn, canvas = chart(plan, [room for room, _, _ in in_view], near), Canvas(width, height)
    cells = [(corridor, _cells([cell(point) for point in corridor.points])) for corridor in drawn.corridors]
    _draw_corridors(canvas, cells, visits, chosen or here)
    for room, x, y in in_view:
        x -= (cell_len(room.key[:5]) + 1) // 2
        for text, tone, _ in _label(plan, room, visits, here, room.key in drawn.undrawn):
            canvas.put(x, y, text, f"{tone} {'reverse bold' * (room.key == chosen != here)}", ("room", room.key))
            x += cell_len(text)
    return canvas.lines()


def _label(plan: Floorplan, room: Room, visits: Mapping[str, Visit], here: str | None, undrawn: bool) -> Line:
    key, levels = room.key[:5], {plan.rooms[way.to].level for way in room.exits if way.to in plan.rooms}
    loose = {way.direction for way in room.exits if not way.to}
    up, down = (
        "up" in loose or min(levels, default=room.level) < room.level,
        "down" in loose or max(levels, default=room.level) > room.level,
    )
    marks = Span("↑" * up + "↓" * down + "»" * undrawn, "cold")
    if room.key == here:
        return line(Span("▐", "flame"), Span(key, "flame bold reverse"), Span("▌", "flame"), marks)
    state = visits.get(room.key, _UNVISITED).state
    form, tone = _LABELS[state]
    return line(Span(" " * (state == "unvisited") + form.format(key), tone), marks)


def _cells(corners: list[Spot]) -> list[Spot]:
    cells = corners[:1]
    for (x, y), (u, v) in pairwise(corners):
        steps = max(abs(u - x), abs(v - y))
        cells += [(x + (u - x) * step // steps, y + (v - y) * step // steps) for step in range(1, steps + 1)]
    return cells


def _draw_corridors(
    canvas: Canvas, corridors: list[tuple[Corridor, list[Spot]]], visits: Mapping[str, Visit], lit: str | None
) -> None:
    sides: dict[Spot, set[str]] = defaultdict(set)
    looks: dict[Spot, tuple[str, bool]] = {}
    doors = []
    for (room, way, points), cells in sorted(corridors, key=lambda pair: lit in (pair[0].room.key, pair[0].exit.to)):
        visit = visits.get(room.key, _UNVISITED)
        unexplored = "unvisited" in (visit.state, visits.get(way.to, _UNVISITED).state)
        tone = "flame" if lit in (room.key, way.to) else "faint" if unexplored else "muted"
        for one, other in pairwise(cells):
            out, back = _SIDES[other[0] - one[0], other[1] - one[1]]
            sides[one].add(out)
            sides[other].add(back)
            looks[one] = looks[other] = tone, unexplored
        if way.kind in _DOORS:
            middle = (len(cells) - 1) // (len(points) - 1) * (len(points) // 2)
            mark = _DOORS[way.kind][cells[middle][0] == cells[middle - 1][0]]
            if way.kind == "secret":
                mark, tone = ("s", "good") if way.name in visit.doors else (mark, "secret bold")
            doors.append((cells[middle], mark, "muted" if tone == "faint" else tone))
    for (x, y), joins in sides.items():
        mark, (tone, unexplored) = _JOINS["".join(sorted(joins))], looks[x, y]
        canvas.put(x, y, {"─": "╌", "│": "╎"}.get(mark, mark) if unexplored else mark, tone)
    for (x, y), mark, tone in doors:
        canvas.put(x, y, mark, tone)


def pane(desk: "Desk", width: int, height: int) -> Pane:
    state, room = desk.state, desk.state.room
    assert room and state.delve.dungeon
    lines = draw(state.plan, state.visits.get(state.delve.dungeon, {}), room.key, room, (width, height))
    return Pane("Map", lines, muted(f"level {room.level}" * (room.level != 1)), click=("action", "map"))
