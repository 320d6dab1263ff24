"""Choosing the next room."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from textual.content import Content

from crawltracker.rules.refusal import Refusal
from crawltracker.rules.rooms import DIRECTIONS, Room, direction_named
from crawltracker.rules.text import one_line
from crawltracker.session.dungeon import routes
from crawltracker.session.dungeon.room_index import RoomIndex
from crawltracker.session.dungeon.rooms import like_a_key
from crawltracker.session.time.turns import ending_on_a_mark
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Picker, Row
from crawltracker.ui.dungeon.room_text import exit_line
from crawltracker.ui.dungeon.routes import go_to, is_far, nearest_rooms, step, way_out_row, way_to
from crawltracker.ui.widgets.text import line, muted

_MOST = 50
_MAKES_ONE = "a new room"


def rooms_like(index: RoomIndex, text: str) -> Iterator[Room]:
    """Those whose key or name begins with the text, then those whose name holds it. A room may come twice."""
    wanted = text.casefold()
    within = (index.rooms[key] for name, keys in index.names.items() if wanted in name for key in keys)
    return chain(index.starting(text), within)


def room_called(index: RoomIndex, text: str, first: Iterable[Room] = ()) -> Room | None:
    """Of rooms that share a name, one of `first` if it is among them. A list shows the others below it."""
    try:
        return index.find(text)
    except Refusal:
        keys = index.names[text.casefold()]
        return next((room for room in first if room.key in keys), index.rooms[keys[0]])


def _like(rooms: Iterable[Room], text: str) -> Iterator[Room]:
    wanted = text.casefold()
    return (room for room in rooms if room.key.casefold().startswith(wanted) or wanted in room.name.casefold())


class RoomPicker(Picker):
    """Enter means the first row: the room named exactly, else a new one, but never a new one in imported prep."""

    def __init__(self, game: GameController, rush: bool) -> None:
        self._rush = rush
        self.verb, self._values = step(rush)
        super().__init__(game, f"{self.verb.capitalize()} to", typing=True)
        self._prepared = bool(game.state.dungeon and game.state.dungeon.imported_as)
        self._completion: Room | None = None

    def typed(self, text: str) -> None:
        super().typed(text)
        if self._prepared and len(self.rows) == 1 and self.rows[0].detail == _MAKES_ONE:
            self.selected = -1

    def choose(self, index: int) -> None:
        if index < 0:
            self.game.state.index.require(self.entry or "")
        super().choose(index)

    def keys(self) -> Keys:
        keys = super().keys()
        if self._completion:
            keys["tab"] = ("complete", partial(self.typed, self._completion.heading))
        return keys

    def above(self, width: int) -> list[Content]:
        state = self.game.state
        seconds = state.rules.times.rush if self._rush else ending_on_a_mark(state, state.rules.times.move)
        advice = "" if self._prepared else "Type a name, or a direction and a name: e Crypt"
        if self.selected < 0:
            advice = "No room is called that; ↓ and enter make one"
        return [line("  ", (self.game.cost("wait", time=f"{seconds}s"), "$flame bold"), "   ", muted(advice))]

    def _adjoining(self) -> list[Room]:
        """The rooms that open off this one, or the ways in. In prep, the likeliest come first."""
        state = self.game.state
        visit, here = partial(state.visit, state.delve.dungeon), state.room
        if here is None:
            ways_in = (room for room in state.index.rooms.values() if room.entrance or visit(room.key).way_in)
            return sorted(ways_in, key=lambda room: room.order)
        ways = sorted(here.exits, key=lambda way: (way.kind == "secret", visit(way.to).state != "unvisited"))
        return [state.index.rooms[way.to] for way in ways if way.to]

    def _others(self, text: str) -> Iterator[Room]:
        """Nearest first. With nothing typed, only rooms that the party has been in."""
        state = self.game.state
        if text:
            rooms = chain(_like(nearest_rooms(state), text), rooms_like(state.index, text))
        else:
            visits = state.visits.get(state.delve.dungeon or "", {})
            visited = chain(nearest_rooms(state), filter(None, map(state.index.rooms.get, visits)))
            rooms = chain(room for room in visited if state.visit(state.delve.dungeon, room.key).state != "unvisited")
        return (room for room in rooms if room is not state.room)

    def _step_to(self, room: str, **values: str) -> None:
        self.game.do(self.verb, room=room, **self._values, **values)

    def _row(self, room: Room) -> Row:
        game, here, dungeon = self.game, self.game.state.room, self.game.state.delve.dungeon or ""
        if here and (way := here.exit_to(room.key)):
            label = exit_line(game.state, dungeon, here, replace(way, note=""), full=True, linked=False)
            return Row(label, partial(self._step_to, room.key), game.state.visit(dungeon, room.key).state)
        return Row(room.title, partial(go_to, game, room, self._rush), partial(way_to, game, room, self._rush))

    def _new_room_row(self, text: str) -> Row:
        """`e Crypt` makes the Crypt to the east."""
        word, _, rest = text.partition(" ")
        direction, name = (word, rest) if word in DIRECTIONS and self.game.state.room else ("", text)
        state = self.game.state
        key = state.index.next_key(state.plans.get(state.delve.dungeon or ""))
        title = name if like_a_key(name) else f"{key} {name}".strip()
        label = line(title, muted(f", {DIRECTIONS[direction]}" if direction else ""))
        return Row(label, partial(self._step_to, name, direction=direction, new="yes"), _MAKES_ONE)

    def listing(self, text: str) -> Sequence[Row]:
        state, text = self.game.state, one_line(text)
        here, adjoining = state.room, self._adjoining()
        exact = room_called(state.index, text, adjoining) if text else None
        direction = direction_named(text)
        that_way = [
            state.index.rooms[way.to]
            for way in (here.exits if here and direction else ())
            if way.to and way.direction == direction
        ]
        alike = list(islice(chain(_like(adjoining, text), self._others(text)), _MOST))
        self._completion = alike[0] if text and alike else None
        found = {room.key: room for room in (exact, *that_way, *alike) if room}
        rows = [self._row(room) for room in found.values()]
        if here and not text:
            rows.insert(len(adjoining), way_out_row(self.game, self._rush))
        if exact and (is_far(state, exact) or len(routes.route_to(state, exact.key) or ()) > 1):
            rows.insert(1, Row(exact.title, partial(self._step_to, exact.key), "straight there, by a new exit"))
        if not exact:
            rows.insert(len(rows) if self._prepared or that_way else 0, self._new_room_row(text))
        return rows


def move(game: GameController) -> None:
    RoomPicker(game, rush=False).open()


def rush(game: GameController) -> None:
    RoomPicker(game, rush=True).open()
