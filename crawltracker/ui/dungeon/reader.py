"""The reader shows any room at full height, and marks it, without spending game time."""

import re
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from textual.content import Content
from textual.style import Style

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.text import plural
from crawltracker.session.dungeon import exits, secrets
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import CommandForm, ask
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.dialogs.picker import Picker, Row
from crawltracker.ui.dungeon import menus, room_editor
from crawltracker.ui.dungeon.room_text import room_text, standing
from crawltracker.ui.dungeon.routes import go_to, room_called, rooms_like
from crawltracker.ui.dungeon.sharing import ShareDialog
from crawltracker.ui.log.search import revise
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import BLANK, bold, glimpse, hint, joined, link, listed, muted
from crawltracker.views.maps.dungeon_map import title_with_their_number

_MOST_FOUND = 200
_LINES_ABOVE_A_FIND, _LINES_SURELY_IN_VIEW = 3, 12
_HEADING = re.compile(r"^#{1,6} +(.*)", re.M)
_SHORTEST_CHAPTER = 2000  # Characters. A shorter chapter shares its page with the next.
_BEFORE_A_FIND, _AFTER_A_FIND = 25, 90  # Characters.


class Reader(Pager):
    """With no room it shows a chapter of the dungeon's own description."""

    stops_short = allows_undo = True

    def __init__(self, game: GameController, dungeon: str, key: str | None) -> None:
        super().__init__(game)
        self._dungeon, self._key = dungeon, key
        self._chapter, self._sought = 0, ""
        self.title = game.state.dungeons[dungeon].name

    @property
    def _room(self) -> Room | None:
        return self.game.state.index_of(self._dungeon).rooms.get(self._key or "")

    @property
    def _chapters(self) -> list[_Chapter]:
        return _chapters_of(self.game.state.dungeons[self._dungeon].description)

    def _turn_to(self, key: str | None, chapter: int = 0, sought: str = "") -> None:
        self._key, self._chapter, self._sought, self.top_line = key, chapter, sought, 0
        self.stops_short = not sought

    def _step(self, by: int) -> None:
        pages: list[tuple[str | None, int]] = [(None, number) for number in range(len(self._chapters))]
        pages += [(room.key, 0) for room in self.game.state.index_of(self._dungeon).ordered()]
        here = (self._key if self._room else None), self._chapter
        self._turn_to(*pages[((pages.index(here) if here in pages else 0) + by) % len(pages)])

    def _find(self) -> None:
        Picker(self.game, "Read which room, or find which words?", self._found, typing=True).open()

    def _found(self, text: str) -> list[Row]:
        """The rooms by their keys and names, and then the chapters and rooms whose text has these words."""
        state = self.game.state
        index = state.index_of(self._dungeon)
        alike = islice(rooms_like(index, text) if text else index.ordered(), _MOST_FOUND)
        rooms = {room.key: room for room in (room_called(index, text), *alike) if room}
        rows = [
            Row(room.title, partial(self._turn_to, key), partial(standing, state, self._dungeon, room))
            for key, room in rooms.items()
        ]
        chapters = ((None, number, each.title, each.text) for number, each in enumerate(self._chapters))
        others = ((room.key, 0, room.title, room.description) for room in index.ordered() if room.key not in rooms)
        in_texts = (
            Row(title, partial(self._turn_to, key, chapter, text), words)
            for key, chapter, title, body in chain(chapters, others)
            if (words := _words_around(text, body))
        )
        return [*rows, *islice(in_texts, _MOST_FOUND)] if len(text) > 2 else rows

    def _add_room(self) -> None:
        form = CommandForm(self.game, "room add", {}, {"dungeon": self.game.state.dungeons[self._dungeon].name})
        form.then = lambda: self._turn_to(self.game.state.index_of(self._dungeon).ordered()[-1].key)
        form.open()

    def _go(self, room: Room) -> None:
        self.game.dialogs.clear()
        go_to(self.game, room)

    def view(self) -> object:
        return self.game.state, self._key, self._chapter, self._sought

    def page(self, width: int) -> list[Content]:
        if self._dungeon not in self.game.state.dungeons:
            return []
        lines = self._room_page(self._room, width) if self._room else self._dungeon_page(width)
        return self._at_what_is_sought(lines) if self._sought else lines

    def _at_what_is_sought(self, lines: list[Content]) -> list[Content]:
        """Scroll to it and mark it. A phrase that a line's end has parted is found by its first word."""
        for sought in (self._sought, self._sought.split()[0]):
            pattern = re.compile(re.escape(sought), re.I)
            if found := [number for number, row in enumerate(lines) if pattern.search(row.plain)]:
                self.top_line = found[0] - _LINES_ABOVE_A_FIND if found[0] > _LINES_SURELY_IN_VIEW else 0
                return [row.highlight_regex(pattern, style=Style(reverse=True)) for row in lines]
        return lines

    def _dungeon_page(self, width: int) -> list[Content]:
        dungeon = self.game.state.dungeons[self._dungeon]
        facts = [
            plural(len(self.game.state.index_of(self._dungeon).rooms), "room"),
            f"hex {dungeon.hex}" if dungeon.hex else "",
            *(f"{use}: {table}" for use, table in dungeon.uses.items()),
        ]
        chapters = self._chapters
        shown = min(self._chapter, len(chapters) - 1)
        contents = (link((chapter.title, "$cold"), "chapter", number) for number, chapter in enumerate(chapters))
        head = [bold(dungeon.name), joined(map(muted, facts))]
        if len(chapters) > 1 and not shown:
            head += listed(contents, width, " · ", "")
        return [*head, BLANK, *rendered(chapters[shown].text, width)]

    def _room_page(self, room: Room, width: int) -> list[Content]:
        state, visit = self.game.state, self.game.state.visit(self._dungeon, room.key)
        facts = {
            "the party is here": room is state.room,
            f"page {room.page}": room.page,
            f"level {room.level}": room.level != 1,
            f"{room.across} ft across": room.across,
            "an entrance": room.entrance,
            "name shared": visit.name_shared,
            "text shared": visit.text_shared,
        }
        true_facts = (muted(fact) for fact, so in facts.items() if so)
        title = title_with_their_number(room, visit)
        heading = joined([bold(title), standing(state, self._dungeon, room), *true_facts])
        notes = self.game.notes_in(self._dungeon, room.key)
        parts = room_text(state, self._dungeon, room, notes, width, full=True, most=self.lines_wanted())
        body = [row for part in parts if part for row in (BLANK, *part)]
        return [heading, *(body or [BLANK, hint("e", "adds a description, secrets and exits")])]

    def keys(self) -> Keys:
        game, room, dungeon = self.game, self._room, self.game.state.dungeons.get(self._dungeon)
        keys = super().keys()
        if dungeon is None:
            return keys
        keys |= {
            "right": ("rooms", partial(self._step, 1)),
            "left": ("", partial(self._step, -1)),
            "/": ("find", self._find),
            "a": ("new room", self._add_room),
            "v": ("", self.close),
        }
        if room:
            keys |= self._room_keys(room)
        else:
            now = {"to": dungeon.name, "hex": dungeon.hex, "text": dungeon.description}
            keys["e"] = ("edit", partial(ask, game, "dungeon set", now, name=dungeon.name))
        return keys | {"d": ("dungeons", partial(list_dungeons, game))}

    def _room_keys(self, room: Room) -> Keys:
        game, dungeon = self.game, self._dungeon
        where, marks = menus.naming(game, dungeon, room), game.state.visit(dungeon, room.key).marks
        keys: Keys = {
            mark[0]: (mark, partial(game.do, "unmark" if mark in marks else "mark", mark=mark, **where))
            for mark in ("cleared", "looted")
        }
        keys["e"] = ("edit", partial(room_editor.show, game, dungeon, room.key))
        keys["s"] = ("share", lambda: ShareDialog(game, dungeon, room).open())
        if secrets.unfound(game.state, dungeon, room):
            keys["r"] = ("reveal", partial(menus.reveal, game, dungeon, room))
        if exits.guesses(game.state, dungeon, room):
            keys["g"] = ("confirm exit", partial(menus.confirm, game, dungeon, room))
        if dungeon == game.state.delve.dungeon and room is not game.state.room:
            keys["m"] = ("go there", partial(self._go, room))
        return keys

    def follow(self, name: str, value: object) -> None:
        if name == "room":
            self._turn_to(str(value))
        elif name == "chapter" and isinstance(value, int):
            self._turn_to(None, value)
        elif name == "note" and isinstance(value, int):
            revise(self.game, value)


def list_dungeons(game: GameController) -> None:
    def read(number: str) -> None:
        game.dialogs.clear()
        Reader(game, number, None).open()

    def listing(text: str) -> list[Row]:
        return [
            Row(
                each.name,
                partial(read, number),
                plural(len(game.state.index_of(number).rooms), "room"),
                keys=removing("remove", partial(game.do, "dungeon remove", name=each.name)),
            )
            for number, each in game.state.dungeons.items()
        ]

    keys: Keys = {"a": ("new dungeon", partial(ask, game, "dungeon add"))}
    Picker(game, "Dungeons", listing, keys=keys, empty="None yet; a makes one.").open()


def show(game: GameController) -> None:
    delve = game.state.delve
    assert delve.dungeon
    Reader(game, delve.dungeon, delve.room).open()


class _Chapter(NamedTuple):
    title: str
    text: str


def _chapters_of(description: str) -> list[_Chapter]:
    """Split a description into pages that are quick to lay out. There is always one, which may be empty."""
    starts, titles = [0], ["Introduction"]
    for heading in _HEADING.finditer(description):
        if heading.start() - starts[-1] >= _SHORTEST_CHAPTER:
            starts.append(heading.start())
            titles.append(glimpse(heading[1].strip("*_"), 60))
    ends = [*starts[1:], len(description)]
    return [_Chapter(title, description[start:end]) for title, start, end in zip(titles, starts, ends, strict=True)]


def _words_around(sought: str, text: str) -> str:
    """The first place where the text has what is sought, on one line, or nothing."""
    at = text.lower().find(sought.lower())
    if at < 0:
        return ""
    before = text[max(at - _BEFORE_A_FIND, 0) : at]
    before = f"…{before.partition(' ')[2]}" if at > _BEFORE_A_FIND else before
    return glimpse(re.sub(r"[*#>|]", "", before + text[at : at + _AFTER_A_FIND]))
