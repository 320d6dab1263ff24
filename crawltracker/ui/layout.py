"""Where each pane goes, for a terminal of any size."""

from collections.abc import Callable
from typing import Any

from crawltracker.session.state import State
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, beside, clipped, framed, hint, muted, wrap
from crawltracker.ui.panes import banner, calamity, clock, footer, log, order, torches
from crawltracker.ui.panes.pane import Pane

Box = tuple[int, int, int, int]

_SMALLEST = (56, 15)
_THREE_COLUMNS = 110


def in_the_wilds(state: State) -> bool:
    """A campaign that has been nowhere yet shows the dungeon's panes, since that is where most begin."""
    been_out = state.hexes or state.stages or any(dungeon.hex for dungeon in state.dungeons.values())
    return state.delve.dungeon is None and bool(been_out)


class Layout:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._drawn: dict[str, tuple[tuple[Any, ...], list[Line]]] = {}

    def _cached(self, name: str, inputs: tuple[Any, ...], draw: Callable[[], list[Line]]) -> list[Line]:
        """State is immutable, so what is drawn from the same objects is the same."""
        old = self._drawn.get(name)
        if not old or any(
            new is not was and not (isinstance(new, int | str) and new == was)
            for new, was in zip(inputs, old[0], strict=True)
        ):
            old = self._drawn[name] = inputs, draw()
        return old[1]

    def frame(self, width: int, height: int) -> tuple[list[Line], Box | None]:
        """The screen's lines, and where text is being typed."""
        desk, screen = self._desk, self._desk.screen
        if width < _SMALLEST[0] or height < _SMALLEST[1]:
            small = wrap(muted("Too small; 80×24 shows it all. Keys still work."), width)
            return [clock.brief(desk.state), *banner.lines(desk, width)[:1], *small], None
        top = [*clock.lines(desk, width), *banner.lines(desk, width)][: height - 12]
        foot = footer.keys(desk, width)
        notice = footer.notice(desk, width)
        if screen and screen.full:
            body: list[Line] = []
        else:
            size = width, height - len(top) - 2
            inputs = (desk.state, desk.campaign, desk.log_end, desk.previously, desk.show_map, *size)
            body = self._cached("board", inputs, lambda: self._panes(*size))
        rows, entry = [*top, *body], None
        room = height - len(foot) - len(notice)
        if screen:
            drawer, entry = screen.framed(
                width, room - len(top) if screen.full else min(room - 2, max(13, height // 2))
            )
            room -= len(drawer)
            entry = entry and (entry[0], entry[1] + room, *entry[2:])
            foot = [*notice, *foot]
            return [*rows[:room], *[()] * (room - len(rows)), *drawer, *foot], entry
        return [*rows[:room], *notice, *foot], None

    def _panes(self, width: int, height: int) -> list[Line]:
        desk, state = self._desk, self._desk.state
        left = 34 if width < 100 else min(44, max(38, width // 5))
        wild = in_the_wilds(state)
        if wild:
            from crawltracker.ui.panes import wilds

            column = [wilds.travel(desk, left - 4), wilds.supplies(desk, left - 4)]
        else:
            column = [
                calamity.pane(desk, left - 4, 6 if height >= 40 else 3 if height >= 26 else 2),
                torches.pane(desk, left - 4),
            ]
        side = _stacked([*column, order.pane(desk, left - 4)], left, height)

        wide = width >= _THREE_COLUMNS
        right = (width - left) * (50 if wild else 45) // 100 if wide else width - left
        extras = self._wilds(right, height, wide) if wild else self._dungeon(right, height, wide)
        middle = width - left - right * bool(wide and extras)
        above = [] if wide else extras
        if desk.previously:
            from crawltracker.ui.panes import previously

            recalled = previously.pane(desk, middle - 4)
            above = _stacked([recalled], middle, min(len(recalled.lines) + 2, height - 5))
        logged = log.pane(desk, middle - 4, height - len(above) - 2, "Log" if wild else "Room log")
        return beside(side, [*above, *_stacked([logged], middle, height - len(above))], extras if wide else [])

    def _dungeon(self, width: int, height: int, wide: bool) -> list[Line]:
        """Neither pane is there until it has something to show. Room text comes before the map."""
        desk, state = self._desk, self._desk.state
        if state.room is None:
            return []
        from crawltracker.ui.panes import dungeon_map, room

        text = room.pane(desk, width - 4)
        mapped = desk.show_map and len(state.plan.rooms) > 1 and (wide or (text is None and height >= 26))
        most = height - 11 * mapped if wide else height // 2
        lines = (
            _stacked([text], width, min(most, len(text.lines) + 2) if mapped or not wide else height) if text else []
        )
        if mapped:
            size = width, (height if wide else height // 2) - len(lines)
            inputs = (state.plan, state.visits, state.delve.dungeon, state.delve.room, *size)
            lines = lines + self._cached(
                "map", inputs, lambda: _stacked([dungeon_map.pane(desk, size[0] - 4, size[1] - 2)], *size)
            )
        return lines

    def _wilds(self, width: int, height: int, wide: bool) -> list[Line]:
        from crawltracker.ui.panes import hex_map, wilds

        desk, state = self._desk, self._desk.state
        lines: list[Line] = []
        height = height if wide else height - max(6, height // 3)
        if state.stage or (state.stages and not state.hexes):
            plan = wilds.journey(desk, width - 4)
            needs = len(plan.lines) + 2
            mapped = state.hexes and height - needs >= 12
            lines = _stacked([plan], width, needs if mapped else height if wide else min(needs, height))
            if not mapped:
                return lines
        size = width, height - len(lines)
        inputs = (state.hexes, state.wilds, state.dungeons, *size)
        return lines + self._cached(
            "hexes", inputs, lambda: _stacked([hex_map.pane(desk, size[0] - 4, size[1] - 2)], *size)
        )


def _stacked(panes: list[Pane], width: int, height: int) -> list[Line]:
    """Each pane gets what it needs and the last the rest. Where that is too much, the longest give way."""
    heights = [len(pane.lines) + 2 for pane in panes]
    for _ in range(sum(heights) - height):
        longest = max(range(len(panes)), key=lambda index: (heights[index] - panes[index].keeps, index))
        heights[longest] -= 1
    heights[-1] += height - sum(heights)
    rows: list[Line] = []
    for pane, tall in zip(panes, heights, strict=True):
        lines = pane.brief if pane.brief and len(pane.lines) > tall - 2 else pane.lines
        lines = clipped(lines, tall - 2, hint(pane.key, "shows all")) if pane.key and tall > 3 else lines
        rows += framed(pane.title, lines, width, tall, pane.tone, pane.tag, pane.click)
    return rows
