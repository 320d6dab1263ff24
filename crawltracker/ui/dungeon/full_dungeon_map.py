"""The full map of a dungeon shows its floor plan or its overview, with one room selected."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from textual.content import Content

from crawltracker.rules.dungeon.plans import TILE, Level
from crawltracker.rules.dungeon.rooms import Room, Spot
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import DialogContent, Keys
from crawltracker.ui.dungeon.reader import Reader
from crawltracker.ui.dungeon.room_text import exit_line, standing
from crawltracker.ui.dungeon.routes import go_to, way_to
from crawltracker.ui.maps.drawing import ARROWS, PANS, FullMap, legend_lines, lines_of
from crawltracker.ui.widgets.text import bold, hint, joined, muted
from crawltracker.views.maps import overview, plan_window
from crawltracker.views.maps.chart import rooms_near
from crawltracker.views.maps.dungeon_map import DungeonMap, title_with_their_number
from crawltracker.views.maps.signs import legend
from crawltracker.views.maps.sources import gm_map

_PLAN_PAN, _OVERVIEW_PAN = 4, 2  # Squares, and rooms.
_NEAR_TILES, _NEAR_ROOMS = 2, 6  # How far an arrow looks before it looks everywhere.


class FullDungeonMap(FullMap):
    title = "Map"

    def __init__(self, game: GameController, dungeon: str, room: Room) -> None:
        super().__init__(game)
        self._dungeon, self._key = dungeon, room.key
        self._around = room  # The room that the view is on. A click selects another and leaves the view still.
        self._centre: Spot | None = None  # Where panning has taken it.
        self._wants_overview = self._shows_legend = False
        self._has_levels = len({each.level for each in game.state.index.rooms.values()}) > 1
        self._map_size = 0, 0
        self._foot: tuple[State | None, str, list[Content]] = None, "", []

    @property
    def _room(self) -> Room:
        return self.game.state.index.rooms.get(self._key) or self._around

    @property
    def _shown(self) -> DungeonMap:
        return gm_map(self.game.state, self._dungeon)

    @property
    def _level(self) -> Level | None:
        """None while the overview is shown."""
        return None if self._wants_overview else self._shown.level_of(self._around.key)

    def _select(self, room: Room) -> None:
        self._key, self._around, self._centre = room.key, room, None

    def _place_of(self, room: Room, level: Level | None) -> Spot:
        return level.rooms[room.key][-2:] if level and room.key in level.rooms else room.spot or (0, 0)

    def _nearest_first(self, level: Level | None) -> Iterator[list[Room]]:
        """The rooms near the selected one, and then all of its level."""
        index, here = self.game.state.index, self._room
        x, y = self._place_of(here, level)
        if level is None:
            yield list(rooms_near(index, here.level, (x, y), _NEAR_ROOMS, _NEAR_ROOMS).values())
            yield [room for room in index.rooms.values() if room.level == here.level]
        else:
            steps = product(range(-_NEAR_TILES, _NEAR_TILES + 1), repeat=2)
            near = {key for i, j in steps for key in level.floor.keys_touching(x // TILE + i, y // TILE + j)}
            for keys in (near, level.rooms):
                yield [index.rooms[key] for key in keys if key in index.rooms]

    def _step(self, east: int, south: int) -> None:
        """To the nearest room on that side; one straight ahead counts as nearer."""
        level = self._level
        x, y = self._place_of(self._room, level)
        west_end, north_end, east_end, south_end = level.bounds if level else (0, 0, 0, 0)
        for rooms in self._nearest_first(level):
            offsets = ((room, u - x, v - y) for room in rooms for u, v in [self._place_of(room, level)])
            ahead = [
                (dx * east + dy * south + 2 * abs(dx * south + dy * east), room.order, room)
                for room, dx, dy in offsets
                if dx * east + dy * south > 0
            ]
            if ahead:
                self._select(min(ahead, key=lambda found: found[:2])[2])
                return
            reach = _NEAR_TILES * TILE
            if level and not (west_end <= x + east * reach <= east_end and north_end <= y + south * reach <= south_end):
                return

    def _window(self, level: Level) -> plan_window.Window:
        return plan_window.window_on(level, self._centre or self._place_of(self._around, level), self._map_size)

    def pan(self, east: int, south: int) -> None:
        if level := self._level:
            # From the middle of the view, so that panning against the plan's edge is not stored up.
            x, y = self._window(level).middle if all(self._map_size) else self._place_of(self._around, level)
            self._centre = x + _PLAN_PAN * east, y + _PLAN_PAN * south
        else:
            x, y = self._centre or self._around.spot or (0, 0)
            self._centre = x + _OVERVIEW_PAN * east, y + _OVERVIEW_PAN * south

    def _change_level(self, by: int) -> None:
        here = self._room
        beyond = [room for room in self.game.state.index.rooms.values() if (room.level - here.level) * by > 0]
        if beyond:
            self._select(min(beyond, key=lambda room: (room.level * by, not here.exit_to(room.key), room.order)))

    def _switch_view(self) -> None:
        self._wants_overview = not self._wants_overview
        self._select(self._room)

    def _switch_legend(self) -> None:
        self._shows_legend = not self._shows_legend

    def keys(self) -> Keys:
        keys: Keys = {key: ("", partial(self._step, *way)) for key, way in ARROWS.items()}
        keys |= {key: ("", partial(self.pan, *way)) for key, way in PANS.items()}
        keys |= {f"shift+{key}": ("", partial(self.pan, *way)) for key, way in ARROWS.items()}
        keys |= {
            "enter": ("read", lambda: Reader(self.game, self._dungeon, self._key).open()),
            "m": ("go there", self.leaving_for(go_to, self.game, self._room)),
            "?": ("legend", self._switch_legend),
        }
        if self._dungeon in self.game.state.plans:
            keys["o"] = ("plan" if self._wants_overview else "overview", self._switch_view)
        if self._has_levels:
            keys["<"] = ("level up", partial(self._change_level, -1))
            keys[">"] = ("down", partial(self._change_level, 1))
        return keys | {
            "p": ("party", lambda: self._select(self.game.state.room or self._room)),
            "M": ("", self.close),
        }

    def hints(self) -> list[Content]:
        return [hint("right", "select", shown_as="←↑↓→"), hint("l", "pan", shown_as="hjkl"), *super().hints()]

    def follow(self, name: str, value: object) -> None:
        if name == "room":
            self._key = str(value)
            if self._room.level != self._around.level:
                self._select(self._room)

    def _about_the_room(self) -> list[Content]:
        """Its route and cost take a while to work out, so they are kept while the GM pans."""
        state, room = self.game.state, self._room
        if self._foot[0] is not state or self._foot[1] != room.key:
            way = "here" if room is state.room else way_to(self.game, room)
            name = title_with_their_number(room, state.visit(self._dungeon, room.key))
            title = joined([bold(name), standing(state, self._dungeon, room), (way, "$flame")])
            exits = joined(exit_line(state, self._dungeon, room, each, full=False) for each in room.exits)
            self._foot = state, room.key, [title, exits]
        return self._foot[2]

    def draw(self, width: int, height: int) -> DialogContent:
        level, shown = self._level, self._shown
        signs = legend_lines(legend(is_plan=level is not None), width) if self._shows_legend else []
        foot = [*self._about_the_room(), *signs]
        self._map_size = width, max(1, height - len(foot))
        if level:
            self.cells = plan_window.draw(shown, level, self._window(level), self._key)
        else:
            self.cells = overview.draw(shown, self._around, self._map_size, self._centre, self._key)
        return DialogContent([*lines_of(self.cells), *foot], tag=muted(f"level {self._room.level}"))
