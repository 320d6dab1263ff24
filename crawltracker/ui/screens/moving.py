"""Choosing where to go: a room, a hex, or into or out of a dungeon."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import get_args

from crawltracker.rules import hexgrid
from crawltracker.rules.rooms import DIRECTIONS, Room, direction_named
from crawltracker.rules.ruleset import Going
from crawltracker.rules.text import one_line, plural
from crawltracker.session import days, routes
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, joined, line, muted
from crawltracker.ui.panes.room import exit_line
from crawltracker.ui.screens.picker import Picker, Row, matching

_MOST = 50


def move(desk: Desk, rush: bool = False) -> None:
    (RoomPicker(desk, rush) if desk.state.delve.dungeon else HexPicker(desk)).open()


def rooms_like(rooms: Iterable[Room], text: str) -> Iterator[Room]:
    wanted = text.casefold()
    return (room for room in rooms if wanted in room.key.casefold() or wanted in room.name.casefold())


def go_to(desk: Desk, room: Room, rush: bool = False) -> Row:
    """By the known route if it is far, and otherwise in one move."""
    state, flags = desk.state, {"rush": "yes"} if rush else {}

    def plan() -> tuple[str, dict[str, str], int]:
        route = routes.route_to(state, room.key) or []
        return (
            ("go", {"room": room.key} | flags, len(route))
            if len(route) > 1
            else ("rush" if rush else "move", {"room": room.key}, 1)
        )

    def detail() -> str:
        verb, values, length = plan()
        way = (
            "here"
            if room is state.room
            else plural(length, "room")
            if length > 1
            else "no known way; makes one" * bool(state.room)
        )
        return " · ".join(filter(None, (way, desk.cost(verb, **values))))

    return Row(room.title, lambda: desk.do(plan()[0], **plan()[1]), detail)


class RoomPicker(Picker):
    """The first row is what Enter means: the room named exactly, else a new one, but never a new one in imported prep."""

    def __init__(self, desk: Desk, rush: bool) -> None:
        self._verb = self.verb = "rush" if rush else "move"
        super().__init__(desk, f"{self._verb.capitalize()} to", typing=True)
        self._prepared = bool(desk.state.dungeon and desk.state.dungeon.imported_as)
        self.typed("")

    def typed(self, text: str) -> None:
        super().typed(text)
        if self._prepared and len(self.rows) == 1 and text.strip() and not self.desk.state.plan.find(text.strip()):
            self.selected = -1

    def above(self, width: int) -> list[Line]:
        unmatched = self.selected < 0 and "No room is called that. ↓ and enter make one."
        return [
            line(
                "  ",
                Span(unmatched, "warning")
                if unmatched
                else Span(self.desk.cost("wait", time=self._length()), "flame bold"),
            )
        ]

    def _length(self) -> str:
        return f"{getattr(self.desk.state.rules.times, self._verb)}s"

    def listing(self, text: str) -> Sequence[Row]:
        desk, state, text = self.desk, self.desk.state, one_line(text)
        plan, here, dungeon = state.plan, state.room, state.delve.dungeon or ""
        ways = {way.to: way for way in here.exits if way.to} if here else {}
        exact = plan.find(text, state.delve.room) if text else None
        headed = [
            plan.rooms[key] for key, way in ways.items() if way.direction and way.direction == direction_named(text)
        ]
        near = (
            [plan.rooms[key] for key in ways]
            if here
            else [room for room in plan.rooms.values() if room.entrance or state.visit(dungeon, room.key).way_in]
        )
        if self._prepared:
            near.sort(
                key=lambda room: (
                    room.key in ways and ways[room.key].kind == "secret",
                    state.visit(dungeon, room.key).state != "unvisited",
                )
            )
        known = (
            room
            for room in rooms_like(plan.rooms.values(), text)
            if text or state.visit(dungeon, room.key).state != "unvisited"
        )
        found = chain(
            filter(None, [exact]), headed, rooms_like(near, text), (room for room in known if room is not here)
        )
        rows = []
        for room in {room.key: room for room in islice(found, _MOST)}.values():
            if here and room.key in ways:
                state_of = state.visit(dungeon, room.key).state
                rows.append(
                    Row(
                        exit_line(state, dungeon, here, ways[room.key].but(note=""), full=True),
                        partial(desk.do, self._verb, room=room.key),
                        state_of,
                    )
                )
            else:
                rows.append(go_to(desk, room, self._verb == "rush"))
        if here and not text:
            rows.insert(len(near), way_out(desk, self._verb == "rush"))
        if not exact:
            name = text if text and text[0].isdigit() and " " not in text else f"{plan.next_key()} {text}".strip()
            make = Row(line(muted("new room "), name), partial(desk.do, self._verb, room=text, new="yes"))
            rows.insert(len(rows) if self._prepared or headed else 0, make)
        return rows


def way_out(desk: Desk, rush: bool = False) -> Row:
    flags = {"rush": "yes"} if rush else {}

    def detail() -> str:
        route = routes.way_out(desk.state)
        return (
            "not known"
            if route is None
            else f"{plural(len(route), 'room')} · {desk.cost('out', **flags)}"
            if route
            else "it is here"
        )

    return Row(Span("The way out", "cold"), partial(desk.do, "out", **flags), detail)


class HexPicker(Picker):
    """Type a side and, for a new hex, the start of its terrain: `ne`, `s d`. Enter alone keeps the party's heading."""

    verb = "travel"
    empty = "Type a side (n, ne, se, s, sw, nw) and perhaps a terrain (average, difficult, road)."

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Travel to", typing=True)
        wilds = desk.state.wilds
        heading = (
            side for side in hexgrid.SIDES if wilds.trail and hexgrid.neighbour(wilds.trail[-1], side) == wilds.hex
        )
        self.selected = hexgrid.SIDES.index(next(heading, "n"))

    def above(self, width: int) -> list[Line]:
        if self.desk.state.wilds.hustle:
            return [
                line(
                    Span(
                        f"  Hustling: tonight everyone gains {plural(days.tonight(self.desk.state), 'level')} of exhaustion.",
                        "warning bold",
                    )
                )
            ]
        return [line(muted("  Type a side, and for new ground its terrain: ne, s d, sw road"))]

    def _row(self, side: str, going: str | None) -> Row:
        desk, name = self.desk, hexgrid.neighbour(self.desk.state.wilds.hex, side)
        hex, values = desk.state.hex(name or ""), {"side": side, "going": going or ""}
        seen = "investigated" if hex.investigated else "visited" if hex.visits else ""
        ground = going or hex.going or "average"
        label = line(Span(f"{side:<3}", "flame bold"), f"{name or 'the edge'} ", muted(f"{ground:<10}"), hex.name)
        return Row(label, partial(desk.do, "hex", **values), lambda: joined([desk.cost("hex", **values), seen]))

    def listing(self, text: str) -> Sequence[Row]:
        desk, state = self.desk, self.desk.state
        word, _, ground = text.lower().partition(" ")
        if (side := direction_named(word)) in hexgrid.SIDES:
            usual = state.hex(hexgrid.neighbour(state.wilds.hex, side) or "").going or "average"
            goings = sorted(get_args(Going), key=lambda going: going != usual)
            return [self._row(side, going) for going in goings if going.startswith(ground.strip())]
        rows = [self._row(side, None) for side in hexgrid.SIDES if DIRECTIONS[side].startswith(text.lower())]
        here = [each.name for each in state.dungeons.values() if each.hex == state.wilds.hex]
        return rows + matching(
            text, ((name, Row(f"Enter {name}", partial(desk.do, "enter", name=name))) for name in here)
        )


def enter_or_leave(desk: Desk) -> None:
    state = desk.state
    if state.dungeon:
        rows = [way_out(desk)._replace(key="e"), Row("Leave at once", partial(desk.do, "leave"), "no time passes", "l")]
        Picker(desk, f"Leave {state.dungeon.name}", lambda text: rows).open()
        return

    def listing(text: str) -> list[Row]:
        nearest = sorted(
            state.dungeons.items(), key=lambda pair: (pair[1].hex != state.wilds.hex, pair[1].hex is not None)
        )
        rows = matching(
            text,
            (
                (
                    each.name,
                    Row(
                        each.name,
                        partial(desk.do, "enter", name=each.name),
                        joined(
                            [
                                plural(len(state.plan_of(number).rooms), "room"),
                                "here" if each.hex == state.wilds.hex else f"in hex {each.hex}" * bool(each.hex),
                            ]
                        ),
                    ),
                )
                for number, each in nearest
            ),
        )
        new = text and all(each.name.casefold() != text.casefold() for each in state.dungeons.values())
        return rows + [Row(line(muted("new dungeon "), text), partial(desk.do, "enter", name=text))] * bool(new)

    Picker(desk, "Enter a dungeon", listing, typing=True, empty="Type its name.").open()
