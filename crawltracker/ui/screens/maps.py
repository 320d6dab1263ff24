"""The maps at full size, with a room or a hex selected."""

from functools import partial

from crawltracker.rules import hexgrid
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.rooms import Room, Spot
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Span, Target, joined, muted, wrap
from crawltracker.ui.panes import dungeon_map, hex_map, wilds
from crawltracker.ui.panes.room import exit_line, standing
from crawltracker.ui.screens import hex_key
from crawltracker.ui.screens.moving import go_to, way_to
from crawltracker.ui.screens.reader import Reader
from crawltracker.ui.screens.screen import Drawing, Keys, Screen

_ARROWS = {"right/left": (1, 0), "left": (-1, 0), "down/up": (0, 1), "up": (0, -1)}
_PANS = {"l": (1, 0), "h": (-1, 0), "j": (0, 1), "k": (0, -1)}


class DungeonMap(Screen):
    full = True

    def __init__(self, desk: Desk, dungeon: str, room: Room) -> None:
        super().__init__(desk)
        self._dungeon, self._key = dungeon, room.key
        self._centre: Spot | None = None
        self._focus = room
        self.title = "Map"

    @property
    def _room(self) -> Room:
        return self.desk.state.plan.rooms.get(self._key) or self._focus

    def _select(self, room: Room) -> None:
        self._key, self._focus, self._centre = room.key, room, None

    def _step(self, east: int, south: int) -> None:
        """To the nearest room on that side; one straight ahead counts as nearer."""
        here = self._room
        x, y = here.spot or (0, 0)
        offsets = (
            (room, room.spot[0] - x, room.spot[1] - y)
            for room in self.desk.state.plan.rooms.values()
            if room.spot and room.level == here.level
        )
        ahead = [
            (dx * east + dy * south + 2 * abs(dx * south + dy * east), room.order, room)
            for room, dx, dy in offsets
            if dx * east + dy * south > 0
        ]
        if ahead:
            self._select(min(ahead)[2])

    def _pan(self, east: int, south: int) -> None:
        x, y = self._centre or self._focus.spot or (0, 0)
        self._centre = x + 2 * east, y + 2 * south

    def _change_level(self, by: int) -> None:
        here = self._room
        beyond = [room for room in self.desk.state.plan.rooms.values() if (room.level - here.level) * by > 0]
        if beyond:
            self._select(min(beyond, key=lambda room: (room.level * by, not here.exit_to(room.key), room.order)))

    def _go(self) -> None:
        self.close()
        go_to(self.desk, self._room)

    def keys(self) -> Keys:
        keys: Keys = {
            key: ("select" if key == "down/up" else "", partial(self._step, *way)) for key, way in _ARROWS.items()
        }
        keys |= {key: ("", partial(self._pan, *way)) for key, way in _PANS.items()}
        keys |= {f"shift+{key.split('/')[0]}": ("", partial(self._pan, *way)) for key, way in _ARROWS.items()}
        return keys | {
            "enter": ("read", lambda: Reader(self.desk, self._dungeon, self._key).open()),
            "m": ("go there", self._go),
            "<": ("level up", partial(self._change_level, -1)),
            ">": ("down", partial(self._change_level, 1)),
            "p": ("party", lambda: self._select(self.desk.state.room or self._room)),
            "M": ("", self.close),
        }

    def hints(self) -> list[tuple[str, str]]:
        return [("←↑↓→", "select"), ("hjkl", "pan"), *super().hints()[1:]]

    def click(self, target: Target) -> bool:
        if target[0] == "room":
            self._key = str(target[1])  # The view stays still under the pointer.
            if self._room.level != self._focus.level:
                self._select(self._room)
        return target[0] == "room"

    def draw(self, width: int, height: int) -> Drawing:
        state, room = self.desk.state, self._room
        foot = [
            joined(
                [
                    Span(room.title, "bold"),
                    standing(state, self._dungeon, room),
                    Span("here" if room is state.room else way_to(self.desk, room), "flame"),
                ]
            ),
            joined(exit_line(state, self._dungeon, room, way, full=False) for way in room.exits),
            *wrap(dungeon_map.LEGEND, width),
        ]
        visits = state.visits.get(self._dungeon, {})
        drawn = dungeon_map.draw(
            state.plan, visits, state.delve.room, self._focus, (width, height - len(foot)), self._centre, room.key
        )
        return Drawing([*drawn, *foot], tag=muted(f"level {room.level}"))


class HexMap(Screen):
    full = True
    title = "Hex map"

    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__(desk)
        self._name = name

    def _select(self, name: str | None) -> None:
        self._name = name or self._name

    def _step(self, east: int, south: int) -> None:
        column, row = hexgrid.position(self._name)
        self._select(hexgrid.name_of(column + east, row + south))

    def _side(self) -> str | None:
        return next(
            (side for side in hexgrid.SIDES if hexgrid.neighbour(self.desk.state.wilds.hex, side) == self._name), None
        )

    def _do(self, verb: str, **values: str) -> None:
        self.close()
        self.desk.do(verb, **values)

    def keys(self) -> Keys:
        keys: Keys = {key: ("", partial(self._step, *way)) for key, way in (_ARROWS | _PANS).items()}
        keys["enter"] = ("read and key", lambda: hex_key.show(self.desk, self._name))
        if side := self._side():
            keys["m"] = ("travel there", partial(self._do, "hex", side=side))
        for going in ("average", "difficult", "road"):
            keys[going[0]] = (going, partial(self.desk.do, "hex key", hex=self._name, going=going))
        party: Keys = {
            "p": ("party", lambda: self._select(self.desk.state.wilds.hex)),
            "P": ("put them here", partial(self._do, "hex at", hex=self._name)),
        }
        return keys | party | {"M": ("", self.close), "u": ("", partial(self.desk.do, "undo"))}

    def hints(self) -> list[tuple[str, str]]:
        return [("←↑↓→", "select"), *super().hints()]

    def click(self, target: Target) -> bool:
        if target[0] == "hex":
            self._select(str(target[1]))
        return target[0] == "hex"

    def draw(self, width: int, height: int) -> Drawing:
        state, hex, side = self.desk.state, self.desk.state.hex(self._name), self._side()
        dungeons = [f"∩ {each.name}" for each in state.dungeons.values() if each.hex == self._name]
        foot = [
            joined(
                [
                    wilds.hex_title(state, self._name),
                    Span(self.desk.cost("hex", side=side) if side else "", "flame"),
                    *dungeons,
                ]
            ),
            joined([*map(wilds.point_line, hex.points), muted(hex.note)]),
            *wrap(hex_map.LEGEND, width),
        ]
        size = width, height - len(foot)
        return Drawing(
            [
                *hex_map.draw(
                    state.hexes, state.dungeons.values(), state.wilds.hex, state.wilds.trail, size, self._name
                ),
                *foot,
            ]
        )


def show(desk: Desk, chosen: str | None = None) -> None:
    state = desk.state
    if not state.delve.dungeon:
        HexMap(desk, chosen or state.wilds.hex).open()
    elif room := state.plan.rooms.get(chosen or "") or state.room or next(iter(state.plan.ordered()), None):
        DungeonMap(desk, state.delve.dungeon, room).open()
    else:
        raise Refusal(f"There is no room to map yet; {desk.key('move')} moves into the first.")
