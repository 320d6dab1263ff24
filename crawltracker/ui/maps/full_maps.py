"""The maps at full size, with a room or a hex selected."""

from functools import partial

from textual.content import Content
from textual.geometry import Offset

from crawltracker.rules import hexgrid
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.rooms import Room, Spot
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys
from crawltracker.ui.dungeon.reader import Reader
from crawltracker.ui.dungeon.room_text import exit_line, standing
from crawltracker.ui.dungeon.routes import go_to, way_to
from crawltracker.ui.maps import hex_map
from crawltracker.ui.maps.cell_lines import legend_lines, lines_of
from crawltracker.ui.widgets.text import bold, hint, joined, muted
from crawltracker.ui.wilderness import hex_key
from crawltracker.ui.wilderness.hex_text import hex_title, point_line
from crawltracker.views.maps import overview
from crawltracker.views.maps.cells import Cells
from crawltracker.views.maps.legend import legend
from crawltracker.views.maps.sources import gm_map

_ARROWS = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
_PANS = {"l": (1, 0), "h": (-1, 0), "j": (0, 1), "k": (0, -1)}


class FullMap(Dialog):
    ALLOW_SELECT = False
    full = True
    cells = Cells(0, 0)

    def clicked(self, at: Offset | None) -> None:
        if at is not None and (place := self.cells.room_at(*at)):
            self.game.app.action_follow("room", place)


class FullDungeonMap(FullMap):
    title = "Map"

    def __init__(self, game: GameController, dungeon: str, room: Room) -> None:
        super().__init__(game)
        self._dungeon, self._key = dungeon, room.key
        self._centre: Spot | None = None
        self._around = room

    @property
    def _room(self) -> Room:
        return self.game.state.index.rooms.get(self._key) or self._around

    def _select(self, room: Room) -> None:
        self._key, self._around, self._centre = room.key, room, None

    def _step(self, east: int, south: int) -> None:
        """To the nearest room on that side; one straight ahead counts as nearer."""
        here = self._room
        x, y = here.spot or (0, 0)
        offsets = (
            (room, room.spot[0] - x, room.spot[1] - y)
            for room in self.game.state.index.rooms.values()
            if room.spot and room.level == here.level
        )
        ahead = [
            (dx * east + dy * south + 2 * abs(dx * south + dy * east), room.order, room)
            for room, dx, dy in offsets
            if dx * east + dy * south > 0
        ]
        if ahead:
            self._select(min(ahead, key=lambda found: found[:2])[2])

    def _pan(self, east: int, south: int) -> None:
        x, y = self._centre or self._around.spot or (0, 0)
        self._centre = x + 2 * east, y + 2 * south

    def _change_level(self, by: int) -> None:
        here = self._room
        beyond = [room for room in self.game.state.index.rooms.values() if (room.level - here.level) * by > 0]
        if beyond:
            self._select(min(beyond, key=lambda room: (room.level * by, not here.exit_to(room.key), room.order)))

    def _go(self) -> None:
        self.close()
        go_to(self.game, self._room)

    def keys(self) -> Keys:
        keys: Keys = {key: ("", partial(self._step, *way)) for key, way in _ARROWS.items()}
        keys |= {key: ("", partial(self._pan, *way)) for key, way in _PANS.items()}
        keys |= {f"shift+{key}": ("", partial(self._pan, *way)) for key, way in _ARROWS.items()}
        return keys | {
            "enter": ("read", lambda: Reader(self.game, self._dungeon, self._key).open()),
            "m": ("go there", self._go),
            "<": ("level up", partial(self._change_level, -1)),
            ">": ("down", partial(self._change_level, 1)),
            "p": ("party", lambda: self._select(self.game.state.room or self._room)),
            "M": ("", self.close),
        }

    def hints(self) -> list[Content]:
        return [hint("right", "select", shown_as="←↑↓→"), hint("l", "pan", shown_as="hjkl"), *super().hints()]

    def on_mouse_scroll_down(self) -> None:
        self.game.app.act(partial(self._pan, 0, 1))

    def on_mouse_scroll_up(self) -> None:
        self.game.app.act(partial(self._pan, 0, -1))

    def follow(self, name: str, value: object) -> None:
        if name == "room":
            self._key = str(value)  # The view stays still under the pointer.
            if self._room.level != self._around.level:
                self._select(self._room)

    def draw(self, width: int, height: int) -> DialogContent:
        state, room = self.game.state, self._room
        way = "here" if room is state.room else way_to(self.game, room)
        foot = [
            joined([bold(room.title), standing(state, self._dungeon, room), (way, "$flame")]),
            joined(exit_line(state, self._dungeon, room, each, full=False) for each in room.exits),
            *legend_lines(legend(is_plan=False), width),
        ]
        size = width, height - len(foot)
        self.cells = overview.draw(gm_map(state, self._dungeon), self._around, size, self._centre, room.key)
        return DialogContent([*lines_of(self.cells), *foot], tag=muted(f"level {room.level}"))


class FullHexMap(FullMap):
    title = "Hex map"

    def __init__(self, game: GameController, hex: str) -> None:
        super().__init__(game)
        self._hex = hex

    def _select(self, hex: str | None) -> None:
        self._hex = hex or self._hex

    def _step(self, east: int, south: int) -> None:
        column, row = hexgrid.position(self._hex)
        self._select(hexgrid.name_of(column + east, row + south))

    def _side(self) -> str | None:
        here = self.game.state.wilds.hex
        return next((side for side in hexgrid.SIDES if hexgrid.neighbour(here, side) == self._hex), None)

    def _close_and_do(self, verb: str, **values: str) -> None:
        self.close()
        self.game.do(verb, **values)

    def keys(self) -> Keys:
        keys: Keys = {key: ("", partial(self._step, *way)) for key, way in (_ARROWS | _PANS).items()}
        keys["enter"] = ("read and key", lambda: hex_key.HexKey(self.game, self._hex).open())
        if side := self._side():
            keys["m"] = ("travel there", partial(self._close_and_do, "hex", side=side))
        for going in ("average", "difficult", "road"):
            keys[going[0]] = (going, partial(self.game.do, "hex key", hex=self._hex, going=going))
        return keys | {
            "p": ("party", lambda: self._select(self.game.state.wilds.hex)),
            "P": ("put them here", partial(self._close_and_do, "hex at", hex=self._hex)),
            "M": ("", self.close),
            "u": ("", partial(self.game.do, "undo")),
        }

    def hints(self) -> list[Content]:
        return [hint("right", "select", shown_as="←↑↓→"), *super().hints()]

    def on_mouse_scroll_down(self) -> None:
        self.game.app.act(partial(self._step, 0, 1))

    def on_mouse_scroll_up(self) -> None:
        self.game.app.act(partial(self._step, 0, -1))

    def follow(self, name: str, value: object) -> None:
        if name == "room":
            self._select(str(value))

    def draw(self, width: int, height: int) -> DialogContent:
        state, hex, side = self.game.state, self.game.state.hex(self._hex), self._side()
        dungeons = [f"∩ {each.name}" for each in state.dungeons.values() if each.hex == self._hex]
        cost = self.game.cost("hex", side=side) if side else ""
        foot = [
            joined([hex_title(state, self._hex), (cost, "$flame"), *dungeons]),
            joined([*map(point_line, hex.points), muted(hex.note)]),
            *legend_lines(hex_map.LEGEND, width),
        ]
        size, wilds = (width, height - len(foot)), state.wilds
        self.cells = hex_map.draw(state.hexes, state.dungeons.values(), wilds.hex, wilds.trail, size, self._hex)
        return DialogContent([*lines_of(self.cells), *foot])


def show(game: GameController, chosen: str | None = None) -> None:
    state = game.state
    if not state.delve.dungeon:
        FullHexMap(game, chosen or state.wilds.hex).open()
    elif room := state.index.rooms.get(chosen or "") or state.room or next(iter(state.index.ordered()), None):
        FullDungeonMap(game, state.delve.dungeon, room).open()
    else:
        raise Refusal(f"There is no room to map yet; {game.key('move')} moves into the first.")
