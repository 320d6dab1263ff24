"""Choosing the next room."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from crawltracker.rules.rooms import DIRECTIONS, Room, direction_named
from crawltracker.rules.text import one_line, plural
from crawltracker.session import routes
from crawltracker.session.rooms import like_a_key
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, line, muted
from crawltracker.ui.panes.room import exit_line
from crawltracker.ui.screens.picker import Picker, Row
from crawltracker.ui.screens.screen import Keys
from crawltracker.ui.screens.travelling import HexPicker

_MOST = 50
_MAKES_ONE = "a new room"
_ADVICE = "Type a name, or a direction and a name: e Crypt"


def move(desk: Desk, rush: bool = False) -> None:
    (RoomPicker(desk, rush) if desk.state.delve.dungeon else HexPicker(desk)).open()


def rooms_like(rooms: Iterable[Room], text: str) -> Iterator[Room]:
    wanted = text.casefold()
    return (room for room in rooms if room.key.casefold().startswith(wanted) or wanted in room.name.casefold())


def _route(desk: Desk, room: Room, rush: bool) -> tuple[str, dict[str, str], str]:
    """The verb and values that lead to a room, by the known route if it is far, and the way in words."""
    state, values = desk.state, {"room": room.key}
    route = routes.route_to(state, room.key) or []
    if len(route) > 1:
        return "go", values | {"rush": "yes" * rush}, plural(len(route), "room")
    unjoined = state.room and not state.room.exit_to(room.key)
    return "rush" if rush else "move", values, "here" if room is state.room else "by a new exit" if unjoined else ""


def go_to(desk: Desk, room: Room, rush: bool = False) -> None:
    verb, values, _ = _route(desk, room, rush)
    desk.do(verb, **values)


def way_to(desk: Desk, room: Room, rush: bool = False) -> str:
    verb, values, way = _route(desk, room, rush)
    return " · ".join(filter(None, (way, desk.cost(verb, **values))))


class RoomPicker(Picker):
    """Enter means the first row: the room named exactly, else a new one, but never a new one in imported prep."""

    def __init__(self, desk: Desk, rush: bool) -> None:
        self.verb, self._rush = "rush" if rush else "move", rush
        super().__init__(desk, f"{self.verb.capitalize()} to", typing=True)
        self._prepared = bool(desk.state.dungeon and desk.state.dungeon.imported_as)

    def typed(self, text: str) -> None:
        super().typed(text)
        if self._prepared and len(self.rows) == 1 and self.rows[0].detail == _MAKES_ONE:
            self.selected = -1

    def choose(self, index: int) -> None:
        if index < 0:
            self.desk.state.plan.require(self.entry or "")
        super().choose(index)

    def keys(self) -> Keys:
        text, plan = (self.entry or "").strip(), self.desk.state.plan
        room = next(rooms_like(chain(self._near(), plan.rooms.values()), text), None) if text else None
        return super().keys() | ({"tab": ("complete", partial(self.typed, room.heading))} if room else {})

    def above(self, width: int) -> list[Line]:
        cost = self.desk.cost("wait", time=f"{getattr(self.desk.state.rules.times, self.verb)}s")
        advice = "No room is called that; ↓ and enter make one" if self.selected < 0 else _ADVICE * (not self._prepared)
        return [line("  ", Span(cost, "flame bold"), "   ", muted(advice))]

    def _near(self) -> list[Room]:
        """The rooms that open off this one, or the ways in. In prep, the likeliest come first."""
        state = self.desk.state
        visit, here = partial(state.visit, state.delve.dungeon), state.room
        if here is None:
            return [room for room in state.plan.ordered() if room.entrance or visit(room.key).way_in]
        ways = sorted(here.exits, key=lambda way: (way.kind == "secret", visit(way.to).state != "unvisited"))
        return [state.plan.rooms[way.to] for way in ways if way.to]

    def _row(self, room: Room) -> Row:
        desk, here, dungeon = self.desk, self.desk.state.room, self.desk.state.delve.dungeon or ""
        if here and (way := here.exit_to(room.key)):
            label = exit_line(desk.state, dungeon, here, replace(way, note=""), full=True)
            return Row(label, partial(desk.do, self.verb, room=room.key), desk.state.visit(dungeon, room.key).state)
        return Row(room.title, partial(go_to, desk, room, self._rush), partial(way_to, desk, room, self._rush))

    def _new(self, text: str) -> Row:
        """`e Crypt` makes the Crypt to the east."""
        word, _, rest = text.partition(" ")
        direction, name = (word, rest) if word in DIRECTIONS and self.desk.state.room else ("", text)
        title = name if like_a_key(name) else f"{self.desk.state.plan.next_key()} {name}".strip()
        label = line(title, muted(f", {DIRECTIONS[direction]}" if direction else ""))
        return Row(label, partial(self.desk.do, self.verb, room=name, direction=direction, new="yes"), _MAKES_ONE)

    def listing(self, text: str) -> Sequence[Row]:
        desk, state, text = self.desk, self.desk.state, one_line(text)
        plan, here, near = state.plan, state.room, self._near()
        exact = plan.find(text, state.delve.room) if text else None
        headed = [
            plan.rooms[way.to]
            for way in (here.exits if here else ())
            if way.to and way.direction == (direction_named(text) or None)
        ]
        known = (
            room
            for room in rooms_like(plan.ordered(), text)
            if room is not here and (text or state.visit(state.delve.dungeon, room.key).state != "unvisited")
        )
        found = chain(filter(None, [exact]), headed, rooms_like(near, text), known)
        rows = [self._row(room) for room in {room.key: room for room in islice(found, _MOST)}.values()]
        if here and not text:
            rows.insert(len(near), way_out(desk, self._rush))
        if exact and _route(desk, exact, self._rush)[0] == "go":
            rows.insert(
                1, Row(exact.title, partial(desk.do, self.verb, room=exact.key), "straight there, by a new exit")
            )
        if not exact:
            rows.insert(len(rows) if self._prepared or headed else 0, self._new(text))
        return rows


def way_out(desk: Desk, rush: bool = False) -> Row:
    flags = {"rush": "yes"} if rush else {}

    def detail() -> str:
        route = routes.way_out(desk.state)
        if not route:
            return "not known" if route is None else "it is here"
        return f"{plural(len(route), 'room')} · {desk.cost('out', **flags)}"

    return Row(Span("The way out", "cold"), partial(desk.do, "out", **flags), detail)
