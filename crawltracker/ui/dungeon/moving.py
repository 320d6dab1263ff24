"""The move list asks which room the party goes to next."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice

from textual.content import Content

from crawltracker.rules.dungeon.rooms import COMPASS, DIRECTIONS, Exit, Room, direction_named
from crawltracker.rules.record import replace
from crawltracker.rules.text import one_line
from crawltracker.session.dungeon import doors, routes
from crawltracker.session.dungeon.rooms import like_a_key
from crawltracker.session.time.turns import ending_on_a_mark
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Row
from crawltracker.ui.dungeon.room_text import exit_line
from crawltracker.ui.dungeon.routes import (
    alike_among,
    go_to,
    is_far,
    nearest_rooms,
    room_called,
    rooms_like,
    step,
    step_through,
    step_to,
    way_out_row,
    way_to,
)
from crawltracker.ui.maps.panes import ARROWS, PointingPicker, note_lines
from crawltracker.ui.widgets.text import hint, line, muted, wrap
from crawltracker.views import costs

_MOST = 50
_MAKES_ONE = "a new room"
_WAYS_TO_SAY_OUT = ("out", "way out", "the way out", "leave")

Choice = tuple[str | None, Row]  # A row, and what it points at on the map.


class RoomPicker(PointingPicker):
    """Enter means the first row: the room named exactly, else a new one, but never a new one in imported prep.

    While nothing is typed, an arrow picks the exit that way.
    """

    def __init__(self, game: GameController, rush: bool = False) -> None:
        self._rush = rush
        self.verb = step(rush)[0]
        super().__init__(game, f"{self.verb.capitalize()} to", typing=True)
        self._prepared = bool(game.state.dungeon and game.state.dungeon.imported_as)
        self._completion: str = ""
        self._leads_to: list[str | None] = []  # For each row, the name of its exit or else the key of its room.
        self._browsing = False  # Up and down go through the list, since ↓ found no further exit south.
        self._blocked = ""  # The side on which an arrow found no exit.
        self.placeholder = "A room's name or number" if self._prepared else "A name, or a way and name: e Crypt"

    def typed(self, text: str) -> None:
        super().typed(text)
        self._blocked, self._browsing = "", False
        if self._prepared and len(self.rows) == 1 and self.rows[0].detail == _MAKES_ONE:
            self.selected = -1

    def choose(self, index: int) -> None:
        if index < 0 and self._blocked:
            if not self._prepared:
                self.close()
                step_to(self.game, "", self._rush, direction=self._blocked, new="yes")
        elif index < 0:
            self.game.state.index.require(self._heading(self.entry or "")[1])
        super().choose(index)

    def pointed_at(self) -> str | None:
        return self._leads_to[self.selected] if self.row else None

    def point_at(self, name: str) -> None:
        if self.rows and name in self._leads_to:
            self.selected, self._blocked = self._leads_to.index(name), ""
        else:
            self.typed(name)

    def can_point_at(self, way: Exit) -> bool:
        return bool(self.rows) and way.name in self._leads_to

    def _arrow(self, side: str) -> None:
        way, has_come_round = self.next_exit_toward(side)
        if side == "s" and (way is None or has_come_round):
            self._browsing = True
        elif side in ("e", "w"):
            self._browsing = False
        if self._browsing:
            self._blocked = ""
            self.step(1 if side == "s" else -1)
        elif way:
            self.point_at(way.name)
        else:
            self._blocked, self.selected = side, -1

    def keys(self) -> Keys:
        keys = super().keys()
        if self._completion:
            keys["tab"] = ("complete", partial(self.typed, self._completion))
        if not self.entry and self.game.state.room:
            keys |= {key: ("", partial(self._arrow, side)) for key, side in ARROWS.items()}
            keys |= {"tab": ("next", partial(self.step, 1)), "shift+tab": ("", partial(self.step, -1))}
        return keys

    def hints(self) -> list[Content]:
        is_pointing = not self.entry and self.game.state.room
        return [hint("right", "that way", shown_as="←↑↓→"), *super().hints()] if is_pointing else super().hints()

    def above(self, width: int) -> list[Content]:
        """What Enter would cost. A row for a whole route has worked out its own cost."""
        if self.row and callable(self.row.detail):
            return wrap((self.detail_of(self.selected).plain, "$flame bold"), width, "  ")
        lines = []
        if self.selected < 0 and self._blocked:
            advice = f"No exit leads {DIRECTIONS[self._blocked]}" + ("" if self._prepared else "; enter makes one")
            lines = wrap((advice, "$caution"), width, "  ")
        elif self.selected < 0:
            lines = wrap(("No room is called that; ↓ and enter make one", "$caution"), width, "  ")
        state = self.game.state
        seconds = state.rules.times.rush if self._rush else ending_on_a_mark(state, state.rules.times.move)
        return wrap((costs.move_cost(state, seconds, self._rush).brief(), "$flame bold"), width, "  ") + lines

    def below(self, width: int) -> list[Content]:
        here = self.game.state.room
        ways = (way for way in (here.exits if here else ()) if way.name == self.pointed_at())
        return note_lines(next(ways, None), width)

    def detail_in_list(self, index: int) -> Content:
        """Beside the map a route has room only for its length and time. The selected one's odds are above."""
        detail = self.detail_of(index)
        return muted(" · ".join(detail.plain.split(" · ")[:2])) if self.has_own_map else detail

    def _adjoining(self) -> list[Room]:
        """The rooms that open off this one, or the ways in. In prep, the likeliest come first."""
        state = self.game.state
        visit, here = partial(state.visit, state.delve.dungeon), state.room
        if here is None:
            ways_in = (room for room in state.index.rooms.values() if room.entrance or visit(room.key).way_in)
            return sorted(ways_in, key=lambda room: (not visit(room.key).way_in, room.order))
        ways = sorted(here.exits, key=lambda way: (way.kind == "secret", visit(way.to).state != "unvisited"))
        return [state.index.rooms[way.to] for way in ways if way.to]

    def _others(self, text: str) -> Iterator[Room]:
        """Nearest first. With nothing typed, only rooms that the party has been in."""
        state = self.game.state
        if text:
            rooms = chain(alike_among(nearest_rooms(state), text), rooms_like(state.index, text))
        else:
            visits = state.visits.get(state.delve.dungeon or "", {})
            visited = chain(nearest_rooms(state), filter(None, map(state.index.rooms.get, visits)))
            rooms = chain(room for room in visited if state.visit(state.delve.dungeon, room.key).state != "unvisited")
        return (room for room in rooms if room is not state.room)

    def _heading(self, text: str) -> tuple[str, str]:
        """`e Crypt` is the Crypt to the east, unless a room has that whole name."""
        state = self.game.state
        word, _, rest = text.partition(" ")
        if word.lower() in DIRECTIONS and state.room and not room_called(state.index, text):
            return word.lower(), rest
        return "", text

    def _rows_to(self, room: Room, direction: str, first: str) -> list[Choice]:
        """A row for each exit to a room, starting with those on the side `first`. A `direction` allows only one."""
        game, here = self.game, self.game.state.room
        ways = doors.easiest_first(game.state, here, here.exits_to(room.key)) if here else []
        # An exit that already leads that way, or half that way, keeps its direction.
        fitting = [way for way in ways if not direction or _leads(way, direction)]
        if here and fitting:
            fitting.sort(key=lambda way: bool(first) and way.direction != first)
            return [(way.name, self._exit_row(here, way)) for way in fitting]
        if direction:
            label = line(room.title, muted(f", {DIRECTIONS[direction]}"))
            choose = partial(step_to, game, room.key, self._rush, direction=direction)
            return [(room.key, Row(label, choose, "" if ways else "by a new exit"))]
        far = Row(room.heading, partial(go_to, game, room, self._rush), partial(way_to, game, room, self._rush))
        return [(room.key, far)]

    def _exit_row(self, here: Room, way: Exit) -> Row:
        state, dungeon = self.game.state, self.game.state.delve.dungeon or ""
        label = exit_line(state, dungeon, here, replace(way, note=""), full=True, linked=False)
        return Row(label, partial(step_through, self.game, way, self._rush), state.visit(dungeon, way.to).state)

    def _new_room_row(self, direction: str, name: str) -> Row:
        state = self.game.state
        key = state.index.next_key(state.plans.get(state.delve.dungeon or ""))
        title = name if like_a_key(name) else f"{key} {name}".strip()
        label = line(title, muted(f", {DIRECTIONS[direction]}" if direction else ""))
        return Row(label, partial(step_to, self.game, name, self._rush, direction=direction, new="yes"), _MAKES_ONE)

    def _naming_row(self, room: Room, name: str) -> Row:
        """Behind a door that was noted earlier lies a room with no name yet."""

        def name_and_enter() -> None:
            self.game.do("room set", room=room.key, name=name)
            step_to(self.game, room.key, self._rush)

        return Row(f"{room.key} {name}", name_and_enter, "through the door that you noted")

    def _way_out(self, here: Room) -> Choice:
        outward = (way.name for way in here.exits if here.entrance and not way.to)
        return next(outward, None), way_out_row(self.game, self._rush)

    def _choices(self, text: str) -> list[Choice]:
        state, adjoining = self.game.state, self._adjoining()
        here, (direction, name) = state.room, self._heading(text)
        heading = direction if name else ""  # A lone "e" may as well be the start of a name.
        side = direction or direction_named(text)
        exact = room_called(state.index, name, adjoining) if name else None
        alike = list(islice(chain(alike_among(adjoining, name or text), self._others(name or text)), _MOST))
        self._completion = f"{heading} {alike[0].heading}".strip() if text and alike else ""
        that_way = [] if heading else self._rooms_toward(side)
        found = {room.key: room for room in (exact, *that_way, *alike) if room}
        choices = [choice for room in found.values() for choice in self._rows_to(room, heading, side)]
        if here and not text:
            choices.insert(len(adjoining), self._way_out(here))
        if exact is None:
            self._offer_other_places(choices, text, last=bool(that_way or (adjoining and not here and not text)))
        elif not heading:
            self._offer_a_short_cut(choices, exact)
        return choices

    def _rooms_toward(self, side: str) -> list[Room]:
        state = self.game.state
        ways = state.room.exits if state.room and side else ()
        return [state.index.rooms[way.to] for way in ways if way.to and way.direction == side]

    def _offer_a_short_cut(self, choices: list[Choice], room: Room) -> None:
        state = self.game.state
        adjoins = state.room and state.room.exit_to(room.key)
        if not adjoins and (is_far(state, room) or len(routes.route_to(state, room.key) or ()) > 1):
            straight = partial(step_to, self.game, room.key, self._rush)
            choices.insert(1, (room.key, Row(room.title, straight, "straight there, by a new way")))

    def _offer_other_places(self, choices: list[Choice], text: str, last: bool) -> None:
        """What was typed is no room's name. It may be a new room, a name for one that was noted, or the way out."""
        here, (direction, name) = self.game.state.room, self._heading(text)
        choices.insert(len(choices) if last or self._prepared else 0, (None, self._new_room_row(direction, name)))
        nameless = [room for room in self._rooms_toward(direction) if not room.name and not room.imported]
        if name and nameless and not like_a_key(name):
            choices.insert(0, (nameless[0].key, self._naming_row(nameless[0], name)))
        if here and text.casefold() in _WAYS_TO_SAY_OUT:
            choices.insert(0, self._way_out(here))

    def listing(self, text: str) -> Sequence[Row]:
        choices = self._choices(one_line(text))
        self._leads_to = [key for key, _ in choices]
        return [row for _, row in choices]


def _leads(way: Exit, direction: str) -> bool:
    return way.direction == direction or (way.direction in COMPASS and direction in way.direction)
