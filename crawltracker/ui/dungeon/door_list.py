"""The door list notes new doors with the arrows, and acts on those that the room has."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from crawltracker.rules.dungeon.rooms import DIRECTIONS, Exit, ExitKind, Room
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import all_of, plural
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.picker import Row
from crawltracker.ui.dungeon.door_offer import DoorOffer, actions_at, unsprung_traps
from crawltracker.ui.dungeon.room_text import exit_line
from crawltracker.ui.dungeon.routes import step
from crawltracker.ui.maps.panes import ARROWS, PointingPicker, note_lines
from crawltracker.ui.widgets.text import hint, line, muted, wrap

# As on a number pad, and as in roguelikes.
_MORE_WAYS = {"home": "nw", "pageup": "ne", "end": "sw", "pagedown": "se", "<": "up", ">": "down"}
_KINDS: tuple[ExitKind, ...] = ("door", "locked", "stuck", "open", "secret", "stairs", "impassable")


class DoorList(PointingPicker):
    """New doors wait for Enter, which notes them all as one action."""

    title = "Doors"
    allows_undo = True
    empty = "No doors yet."

    def __init__(self, game: GameController) -> None:
        if game.state.room is None:
            raise Refusal(f"The party is in no room; {game.key('move')} moves into one.")
        super().__init__(game)
        self._opened_in = game.state.room
        self._new: list[Exit] = []

    @property
    def _room(self) -> Room:
        return self.game.state.room or self._opened_in

    @property
    def _way(self) -> Exit | None:
        """The selected exit, unless it is a new one."""
        exits = self._room.exits
        return exits[self.selected] if 0 <= self.selected < len(exits) else None

    def pointed_at(self) -> str | None:
        return self._way.name if self._way else None

    def point_at(self, name: str) -> None:
        self.selected = next((place for place, way in enumerate(self._room.exits) if way.name == name), self.selected)

    def listing(self, text: str) -> Sequence[Row]:
        state, room = self.game.state, self._room
        label = partial(exit_line, state, state.delve.dungeon or "", room, full=True, linked=False)
        old = [Row(label(replace(way, note="")), partial(self._offer, way)) for way in room.exits]
        new = [
            Row(line(("new ", "$good"), f"{DIRECTIONS[way.direction]}: {way.kind}"), self._note) for way in self._new
        ]
        return old + new

    def above(self, width: int) -> list[Content]:
        return wrap(muted("An arrow picks a door or notes a new one; < and > note stairs"), width, "  ")

    def hints(self) -> list[Content]:
        pointing = [] if self.rows else [hint("right", "a door on that side", shown_as="←↑↓→")]
        return pointing + super().hints()

    def below(self, width: int) -> list[Content]:
        return note_lines(self._way, width)

    def _arrow(self, side: str) -> None:
        way, _ = self.next_exit_toward(side)
        noted = [place for place, new in enumerate(self._new, len(self._room.exits)) if new.direction == side]
        if way:
            self.point_at(way.name)
        elif noted:
            self.selected = noted[-1]
        else:
            self._add(side)

    def _add(self, direction: str) -> None:
        self._new.append(Exit(direction=direction, kind="stairs" if direction in ("up", "down") else "door"))
        self.relist()
        self.selected = len(self.rows) - 1

    def _next_kind(self) -> None:
        if way := self._way:
            self.game.do("exit", to=self._room.handle(way), kind=_after(way.kind))
        elif self._new:
            place = self.selected - len(self._room.exits)
            self._new[place] = replace(self._new[place], kind=_after(self._new[place].kind))
            self.relist()

    def _remove(self) -> None:
        if way := self._way:
            self.game.do("exits remove", to=self._room.handle(way))
        elif self._new:
            del self._new[self.selected - len(self._room.exits)]
            self.relist()

    def _note(self) -> None:
        self.close()
        new, self._new = self._new, []
        for place, way in enumerate(new):
            self.game.play(self.game.command("exit", direction=way.direction, kind=way.kind), extend=place > 0)
        if new:
            noted = all_of(f"{DIRECTIONS[way.direction]} ({way.kind})" for way in new)
            self.game.say(f"Noted {plural(len(new), 'exit')}: {noted}")

    def _offer(self, way: Exit, key: str = "") -> None:
        """With a key it acts at once, unless there is a trap to warn of first."""
        self._note()
        verb, values = step(rush=False)
        offer = DoorOffer(self.game, way, partial(self.game.do, verb, room=self._room.handle(way), **values))
        offer.open()
        if key and (key == "l" or not unsprung_traps(self.game.state, self._room, way)):
            offer.press(key)

    def keys(self) -> Keys:
        keys: Keys = {}
        if self._new:
            keys["enter"] = ("note them" if len(self._new) > 1 else "note it", self._note)
        elif self._way:
            keys["enter"] = ("more", partial(self._offer, self._way))
        keys |= {key: ("", partial(self._arrow, side)) for key, side in ARROWS.items()}
        keys |= {f"shift+{key}": ("", partial(self._add, side)) for key, side in ARROWS.items()}
        keys |= {key: ("", partial(self._add, direction)) for key, direction in _MORE_WAYS.items()}
        if way := self._way:
            actions = actions_at(self.game.state, self._room, way)
            keys |= {key: (verb, partial(self._offer, way, key)) for key, verb in actions.items()}
        if self.rows:
            keys |= {"k": ("kind", self._next_kind), "tab": ("next", partial(self.step, 1))}
            keys |= {"shift+tab": ("", partial(self.step, -1))} | removing("remove", self._remove)
        return keys


def _after(kind: ExitKind) -> ExitKind:
    return _KINDS[(_KINDS.index(kind) + 1) % len(_KINDS)]
