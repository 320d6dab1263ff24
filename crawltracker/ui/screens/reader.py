"""Reading any room at full height, and marking it, without spending time."""

from functools import partial
from itertools import islice

from crawltracker.rules.rooms import Room, Secret
from crawltracker.rules.text import plural
from crawltracker.session import secrets
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, Target, glimpse, hint, joined, line, muted
from crawltracker.ui.markdown import rendered
from crawltracker.ui.panes import room as room_text
from crawltracker.ui.screens import hex_key, room_key
from crawltracker.ui.screens.form import CommandForm, ask
from crawltracker.ui.screens.moving import go_to, rooms_like
from crawltracker.ui.screens.picker import Picker, Row
from crawltracker.ui.screens.screen import Keys, Pager


class Reader(Pager):
    """With no room it shows the dungeon itself."""

    def __init__(self, desk: Desk, dungeon: str, key: str | None) -> None:
        super().__init__(desk)
        self._dungeon, self._key = dungeon, key
        self.title = desk.state.dungeons[dungeon].name

    @property
    def _room(self) -> Room | None:
        return self.desk.state.plan_of(self._dungeon).rooms.get(self._key or "")

    def _turn_to(self, key: str | None) -> None:
        self._key, self._top = key, 0

    def _step(self, by: int) -> None:
        keys = [None, *(room.key for room in self.desk.state.plan_of(self._dungeon).ordered())]
        self._turn_to(keys[(keys.index(self._key if self._room else None) + by) % len(keys)])

    def _find(self) -> None:
        def listing(text: str) -> list[Row]:
            state = self.desk.state
            plan = state.plan_of(self._dungeon)
            rooms = {
                room.key: room for room in (plan.find(text), *islice(rooms_like(plan.ordered(), text), 200)) if room
            }
            return [
                Row(room.title, partial(self._turn_to, key), room_text.standing(state, self._dungeon, room))
                for key, room in rooms.items()
            ]

        Picker(self.desk, "Read which room?", listing, typing=True).open()

    def _add_room(self) -> None:
        form = CommandForm(self.desk, "room add", {}, {"dungeon": self.desk.state.dungeons[self._dungeon].name})
        form.then = lambda: self._turn_to(self.desk.state.plan_of(self._dungeon).ordered()[-1].key)
        form.open()

    def _go(self, room: Room) -> None:
        self.desk.screens.clear()
        go_to(self.desk, room)

    def lines(self, width: int) -> list[Line]:
        state, room = self.desk.state, self._room
        if self._dungeon not in state.dungeons:
            return []
        if room is None:
            dungeon = state.dungeons[self._dungeon]
            facts = [
                plural(len(state.plan_of(self._dungeon).rooms), "room"),
                f"hex {dungeon.hex}" * bool(dungeon.hex),
                *(f"{use}: {table}" for use, table in dungeon.uses.items()),
            ]
            return [
                line(Span(dungeon.name, "bold")),
                joined(map(muted, facts)),
                (),
                *rendered(dungeon.description, width),
            ]
        visit = state.visit(self._dungeon, room.key)
        facts = [
            "the party is here" * (room is state.room),
            f"level {room.level}" * (room.level != 1),
            f"{room.across} ft across" * bool(room.across),
            "an entrance" * room.entrance,
            "name shared" * bool(visit.name_shared),
            "text shared" * bool(visit.text_shared),
        ]
        body = room_text.in_full(state, self._dungeon, room, width)
        heading = joined([Span(room.title, "bold"), room_text.standing(state, self._dungeon, room), *map(muted, facts)])
        return [heading, (), *(body or [hint("e", "adds a description, secrets and exits")])]

    def keys(self) -> Keys:
        desk, room, dungeon = self.desk, self._room, self.desk.state.dungeons.get(self._dungeon)
        keys = super().keys() | {"right/left": ("rooms", partial(self._step, 1)), "left": ("", partial(self._step, -1))}
        if dungeon is None:
            return keys
        keys |= {
            "/": ("find", self._find),
            "a": ("new room", self._add_room),
            "v": ("", self.close),
            "u": ("", partial(desk.do, "undo")),
        }
        if room is None:
            edit = partial(
                ask,
                desk,
                "dungeon set",
                {"to": dungeon.name, "hex": dungeon.hex, "text": dungeon.description},
                name=dungeon.name,
            )
            return keys | {"e": ("edit", edit), "d": ("dungeons", partial(dungeons, desk))}
        where, marks = {"room": room.key, "dungeon": dungeon.name}, desk.state.visit(self._dungeon, room.key).marks
        keys |= {
            mark[0]: (mark, partial(desk.do, "unmark" if mark in marks else "mark", mark=mark, **where))
            for mark in ("cleared", "looted")
        }
        keys |= {
            "e": ("edit", partial(room_key.show, desk, self._dungeon, room.key)),
            "s": ("share", partial(_share, desk, room, where)),
        }
        if secrets.unfound(desk.state, self._dungeon, room):
            keys["r"] = ("reveal", partial(reveal, desk, where, self._dungeon, room))
        if self._dungeon == desk.state.delve.dungeon and room is not desk.state.room:
            keys["m"] = ("go there", partial(self._go, room))
        return keys | {"d": ("dungeons", partial(dungeons, desk))}

    def click(self, target: Target) -> bool:
        if target[0] == "room":
            self._turn_to(str(target[1]))
        return target[0] == "room"


def reveal(desk: Desk, where: dict[str, str], dungeon: str | None = None, room: Room | None = None) -> None:
    """Asks which, unless there is only one thing to find."""
    room = room or desk.state.room
    hidden = secrets.unfound(desk.state, dungeon or desk.state.delve.dungeon, room) if room else []
    if not room or len(hidden) < 2:
        desk.do("reveal", **where)
        return
    rows = [
        Row(
            secrets.called(thing),
            partial(desk.do, "reveal", which=secrets.handle(room, thing), **where),
            "" if isinstance(thing, Secret) else f"to {thing.name}",
            str(number) * (number < 10),
        )
        for number, thing in enumerate(hidden, 1)
    ]
    Picker(desk, "What do they find?", lambda text: rows).open()


def _share(desk: Desk, room: Room, where: dict[str, str]) -> None:
    parts = {"name": room.name, "text": glimpse(room.description)}
    rows = [
        Row(f"Show the players its {part}", partial(desk.do, "share room", part=part, **where), shown, part[0])
        for part, shown in parts.items()
    ]
    rows += [
        Row(f"Take back its {part}", partial(desk.do, "unshare room", part=part, **where), key=part[0].upper())
        for part in parts
    ]
    Picker(desk, "Share this room", lambda text: rows).open()


def dungeons(desk: Desk) -> None:
    def read(number: str) -> None:
        desk.screens.clear()
        Reader(desk, number, None).open()

    def listing(text: str) -> list[Row]:
        return [
            Row(
                each.name,
                partial(read, number),
                plural(len(desk.state.plan_of(number).rooms), "room"),
                keys={"x": ("remove", partial(desk.do, "dungeon remove", name=each.name))},
            )
            for number, each in desk.state.dungeons.items()
        ]

    Picker(
        desk,
        "Dungeons",
        listing,
        keys={"a": ("new dungeon", partial(ask, desk, "dungeon add"))},
        empty="None yet; a makes one.",
    ).open()


def show(desk: Desk) -> None:
    delve = desk.state.delve
    if delve.dungeon:
        Reader(desk, delve.dungeon, delve.room).open()
    else:
        hex_key.show(desk, desk.state.wilds.hex, {"d": ("dungeons", partial(dungeons, desk))})
