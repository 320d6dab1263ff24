"""This dialog offers what the party can do at one door: force it, pick it, listen, or go through."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.content import Content

from crawltracker.rules.dungeon.rooms import DIRECTIONS, SHUT, Exit, Room
from crawltracker.session.danger import schedule
from crawltracker.session.dungeon import doors
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Row, menu
from crawltracker.ui.maps.panes import LONGEST_NOTE, PointingPicker, note_lines
from crawltracker.ui.widgets.text import joined, line, muted, wrap

_LABELS = {"force": "Force it", "pick": "Pick the lock", "listen": "Listen", "unlock": "Open it", "shut": "Shut it"}


def unsprung_traps(state: State, room: Room, way: Exit) -> list[str]:
    """Return the door's unfound traps, unless the door has been opened before."""
    visit = state.visit(state.delve.dungeon, room.key)
    if way.name in visit.walked or way.name in visit.opened:
        return []
    return list(dict.fromkeys(secret.text for secret in doors.unfound_traps(state, room, way)))


def gives_pause(state: State, room: Room, way: Exit) -> bool:
    """Whether a move by keys stops to ask first."""
    return bool(doors.obstacle(state, room, way) or unsprung_traps(state, room, way))


def actions_at(state: State, room: Room, way: Exit) -> dict[str, str]:
    """Return the key and the verb of each thing that can be done to this door."""
    is_barred = doors.bars_the_way(state, room, way)
    offered = {
        ("f", "force"): is_barred,
        ("p", "pick"): is_barred and way.kind == "locked",
        ("l", "listen"): True,
        ("o", "unlock"): is_barred,
        ("s", "shut"): way.name in state.visit(state.delve.dungeon, room.key).opened,
    }
    return dict(action for action, applies in offered.items() if applies)


class DoorOffer(PointingPicker):
    """It stays open after a try, so that the next key can try again, roll for noise or go through."""

    allows_undo = True

    def __init__(self, game: GameController, way: Exit, go_through: Callable[[], object]) -> None:
        super().__init__(game)
        self._room, self._exit_name, self._go_through = game.state.delve.room, way.name, go_through
        self._handle = game.state.room.handle(way) if game.state.room else way.name
        self._turn = 0  # How far down the marching order the one who acts stands.
        self._plus = 0
        self._was_loud = False

    @property
    def _door(self) -> tuple[Room, Exit] | None:
        """None once an undo has taken the party away, or the door."""
        room = self.game.state.room
        way = room.exit_named(self._exit_name) if room else None
        return (room, way) if room and way and room.key == self._room else None

    @property
    def _who(self) -> str:
        members = self.game.state.party.in_order()
        return members[self._turn % len(members)].name if members else ""

    def pointed_at(self) -> str:
        return self._exit_name

    def listing(self, text: str) -> Sequence[Row]:
        if not self._door:
            return []
        state, (room, way) = self.game.state, self._door
        rows = [self._action_row(key, verb, way) for key, verb in actions_at(state, room, way).items()]
        if self._was_loud and schedule.hears_noise(state):
            rows.insert(1, Row("Roll for noise", self._make_noise, partial(self.game.cost, "noise"), "n", stay=True))
        if way.to:
            go = Row("Go through anyway" if gives_pause(state, room, way) else "Go through", self._go_through, key="g")
            rows.insert(len(rows) if doors.bars_the_way(state, room, way) else 0, go)
        return rows

    def _action_row(self, key: str, verb: str, way: Exit) -> Row:
        rules = self.game.state.rules.doors
        rolls = {
            "force": _roll(rules.force, rules.dc if way.dc is None else way.dc, self._plus),
            "listen": _roll(rules.listen, rules.dc, self._plus),
            "pick": "the player rolls",
            "unlock": "by key or spell",
        }
        outcome = {"worked": "yes"} if verb in ("force", "listen") else {}

        def detail() -> Content:
            return joined([self.game.cost(verb, room=self._handle, **outcome), rolls.get(verb, "")])

        return Row(_LABELS[verb], partial(self._try, verb), detail, key, stay=True)

    def _try(self, verb: str) -> None:
        rules = self.game.state.rules.doors
        if verb == "pick" or {"force": rules.force, "listen": rules.listen}.get(verb) == "ask":
            worked = {} if verb == "pick" else {"worked": "yes"}
            yes = Row("Yes", partial(self._do, verb, **worked), key="y")
            no = Row("No", partial(self._do, verb, failed="yes"), key="n")
            menu(self.game, f"{_LABELS[verb]}: did it work?", [yes, no])
        else:
            self._do(verb)

    def _do(self, verb: str, **values: str) -> None:
        if verb in ("force", "pick", "listen") and self._who:
            values["who"] = self._who
        if verb in ("force", "listen") and self._plus:
            values["plus"] = f"{self._plus:+}"
        self.game.play(self.game.command(verb, room=self._handle, **values), partial(self._done, verb))

    def _make_noise(self) -> None:
        self.game.play(self.game.command("noise"), partial(self._done, "noise"))

    def _done(self, verb: str) -> None:
        """A banner means that something else needs the GM now."""
        state, door = self.game.state, self._door
        self._was_loud = verb == "force" and door is not None and doors.bars_the_way(state, *door)
        self.relist()
        self.selected = 0 if self.rows else -1
        if self.game.alarms or state.clock.unfinished:
            self.close()

    def _change(self, turn: int = 0, plus: int = 0) -> None:
        self._turn, self._plus = self._turn + turn, self._plus + plus
        self.relist()

    def keys(self) -> Keys:
        rules = self.game.state.rules.doors
        has_a_roll = rules.force != "ask" or rules.listen != "ask"
        return super().keys() | {
            "tab": ("who", partial(self._change, turn=1)),
            "+": ("bonus" if has_a_roll else "", partial(self._change, plus=1)),
            "=": ("", partial(self._change, plus=1)),
            "-": ("", partial(self._change, plus=-1)),
        }

    def above(self, width: int) -> list[Content]:
        if not self._door:
            return []
        state, (room, way) = self.game.state, self._door
        beyond = state.index.rooms.get(way.to)
        standing = way.kind if way.kind not in SHUT or doors.bars_the_way(state, room, way) else "opened"
        self.title = joined(
            [f"The way {DIRECTIONS.get(way.direction, 'on')}", beyond.heading if beyond else "", standing]
        )
        traps = unsprung_traps(state, room, way)
        warning = wrap((f"Trap, not found: {'; '.join(traps)}", "$danger bold"), width, "  ") if traps else []
        who = line("  ", (self._who, "bold"), f" {self._plus:+}" if self._plus else "", muted(" is at the door"))
        return [*warning[:LONGEST_NOTE], who]

    def below(self, width: int) -> list[Content]:
        return note_lines(self._door[1] if self._door else None, width)


def _roll(rule: str, dc: int, plus: int) -> str:
    bonus = f" {plus:+}" if plus else ""
    if rule == "ask":
        return "your call"
    if rule == "d20":
        return f"d20{bonus} against {dc}"
    if rule == "perception":
        return f"Perception{bonus} against {dc}"
    return f"{rule}{bonus}" if "-in-" in rule else f"a {rule.capitalize()} check{bonus}"
