"""In the review of an import the GM sees what was read and mends it. Nothing changes until it is accepted."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from crawltracker.campaign import imports
from crawltracker.campaign.imports import Request
from crawltracker.rules.prep import Repair, Review
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import one_line, plural
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.form import Answers, Field, Form
from crawltracker.ui.dialogs.picker import Picker, Row, menu
from crawltracker.ui.prep import tracing
from crawltracker.ui.prep.loading import Loading
from crawltracker.ui.prep.room_browser import OVERVIEW, RoomBrowser
from crawltracker.ui.widgets.text import glimpse

if TYPE_CHECKING:
    from crawltracker.importers.reading import Draft, Reading
    from crawltracker.importers.source import Wanted


def begin(game: GameController, request: Request, then: Callable[[], None] | None = None) -> None:
    """Read a file and open its review. With `then`, accepting it also enters the dungeon, and then calls that."""
    Loading(game, request, lambda reading, draft: ReviewDialog(game, request, reading, draft, then).open()).open()


def _waiting_for_a_key(state: State) -> str:
    """The name of the roomless dungeon that the party stands in, or of the only one that is a map without text."""
    if state.dungeon and not state.index.rooms:
        return state.dungeon.name
    traced = {key.partition("/")[0] for key in state.tracings}
    bare = [number for number in traced if not any(room.description for room in state.index_of(number).ordered())]
    return state.dungeons[bare[0]].name if len(bare) == 1 else ""


class ReviewDialog(RoomBrowser):
    """Each repair or choice changes the request, and the file's rooms are then drafted again."""

    def __init__(
        self, game: GameController, request: Request, reading: Reading, draft: Draft, then: Callable[[], None] | None
    ) -> None:
        super().__init__(game)
        self._then = then
        self._earlier: list[Review] = []
        self._take(request, reading, draft)
        if self._rooms and not self._summary.updated:
            if waiting := _waiting_for_a_key(game.state):
                self._redraft(request._replace(into=waiting))
            self._select(min(self._doubted, default=0))

    def _take(self, request: Request, reading: Reading, draft: Draft) -> None:
        """Show what this request would import. If it is refused, what is shown stays."""
        self._show(draft, imports.summary(self.game.state, draft.prep))
        self._request, self._reading = request, reading

    def _redraft(self, request: Request) -> None:
        self._take(request, self._reading, self._reading.draft(request.review, request.into))

    def _change(self, review: Review, said: str) -> None:
        before = self._request.review
        self._redraft(self._request._replace(review=review))
        self._earlier.append(before)
        self.game.say(said)

    def _undo(self) -> None:
        """Once this review's own changes are undone, it goes on to the repairs of an earlier import."""
        now = self._request.review
        review = self._earlier.pop() if self._earlier else replace(now, repairs=now.repairs[:-1])
        self._redraft(self._request._replace(review=replace(review, pages=now.pages)))
        self.game.say("Undone")

    def _repair(self, repair: Repair, said: str, move: int = 0) -> None:
        review, selected = self._request.review, self._selected
        self._change(replace(review, repairs=(*review.repairs, repair)), said)
        self._select(selected + move)

    @property
    def _handle(self) -> str:
        return self._draft.sections[self._selected].handle

    def _join(self) -> None:
        if self._selected == 0:
            raise Refusal("The first room has none above it; x drops it.")
        above, room = self._rooms[self._selected - 1 : self._selected + 1]
        self._repair(Repair(action="join", room=self._handle), f"Joined {room.title} to {above.title}", move=-1)

    def _drop(self) -> None:
        if len(self._rooms) == 1:
            raise Refusal("It is the only room; t imports the file as tables.")
        self._repair(Repair(action="drop", room=self._handle), f"Dropped {self._rooms[self._selected].title}")

    def _split(self) -> None:
        """The list opens on the first line that begins with a key which no room has."""
        splits = self._draft.splits(self._selected)
        if not splits:
            raise Refusal("Its text is one line, so there is nowhere to split it.")
        said = "Split in two; n renames the new room"
        rows = [Row(glimpse(each.line), partial(self._repair, each.repair, said, move=1)) for each in splits]
        taken = {"", *(section.title.number for section in self._draft.sections)}
        picker = Picker(self.game, "The new room begins at which line?", lambda _: rows)
        picker.full, picker.verb = True, "split here"
        picker.selected = next((index for index, each in enumerate(splits) if each.key not in taken), 0)
        picker.open()

    def _rename_room(self) -> None:
        def rename(answers: Answers) -> None:
            name, key = one_line(answers["name"]), one_line(answers["key"])
            if " " in key or "," in key:
                raise Refusal("A key is one word, such as 17 or B3.")
            self._repair(Repair(action="rename", room=self._handle, key=key, name=name), "Renamed")

        title = self._draft.sections[self._selected].title
        fields = [Field("name", "Name"), Field("key", "Key", "the first free number if empty")]
        self._ask("Rename the room", fields, rename, name=title.name, key=title.number)

    def _rename_dungeon(self) -> None:
        def rename(answers: Answers) -> None:
            self._change(replace(self._request.review, name=one_line(answers["name"])), "Renamed")

        self._ask("Rename the dungeon", [Field("name", "Name")], rename, name=self._summary.dungeon)

    def _choose_pages(self) -> None:
        def read(answers: Answers) -> None:
            self._read_again(self._request.with_pages(answers["pages"] or "all"))

        field = Field("pages", "Pages", f"such as 4-11, 14; all {self._draft.prep.page_count} if empty")
        self._ask("Read which pages?", [field], read, pages=self._request.review.pages)

    def _ask(self, title: str, fields: list[Field], take: Callable[[Answers], None], **values: str) -> None:
        form = Form(self.game, title, fields, take, values)
        form.select_entry = True
        form.open()

    def _read_again(self, request: Request) -> None:
        Loading(self.game, request, partial(self._take, request)).open()

    def _read_as(self, wanted: Wanted) -> None:
        self._read_again(self._request._replace(wanted=wanted))

    def _choose_wanderers(self) -> None:
        def row(label: str, name: str, detail: str = "") -> Row:
            return Row(label, partial(self._change, replace(self._request.review, wanders=name), label), detail)

        tables = self._draft.prep.tables
        rows = [row(each.name, each.name, glimpse("; ".join(entry.text for entry in each.rows[:6]))) for each in tables]
        menu(self.game, "Which table gives wandering monsters?", [*rows, row("No table", "")])

    def _choose_dungeon(self) -> None:
        def row(label: str, name: str, detail: str = "") -> Row:
            return Row(label, partial(self._redraft, self._request._replace(into=name)), detail)

        state = self.game.state
        rows = [
            row(dungeon.name, dungeon.name, plural(len(state.index_of(number).rooms), "room"))
            for number, dungeon in state.dungeons.items()
        ]
        title = "Join these rooms, by their numbers, to which dungeon?"
        menu(self.game, title, [*rows, row("None: keep it a dungeon of its own", "")])

    def _accept(self, enter: bool = False) -> None:
        game, prep = self.game, self._draft.prep
        game.play(imports.importing(prep), game.dialogs.clear)
        if (enter or self._then) and self._summary.dungeon and not game.underground:
            game.do("enter", name=self._summary.dungeon)
        if self._then:
            self._then()
        elif prep.hexes and not game.underground and not game.state.hex(game.state.wilds.hex).filed:
            ask(game, "hex at")

    def _accept_and_trace(self) -> None:
        game, pages = self.game, self._draft.prep.map_pages
        self._accept()
        if len(pages) == 1:
            game.service(tracing.TracingPage).open(self._request.path, self._summary.dungeon, page=pages[0])
        else:
            tracing.start(game, self._request.path, self._summary.dungeon, pages)

    def keys(self) -> Keys:
        keys: Keys = {"enter": ("import", self._accept)}
        if self._rooms and not self.game.underground:
            keys["e"] = ("" if self._then else "import and enter", partial(self._accept, enter=True))
        if self._rooms and self._draft.prep.map_pages:
            keys["m"] = ("import and trace the map", self._accept_and_trace)
        return keys | super().keys() | self._repairing_keys() | self._choosing_keys()

    def _repairing_keys(self) -> Keys:
        """Rooms that a program wrote down exactly have no sections, and need no repair."""
        keys: Keys = {}
        if self._rooms and self._selected == OVERVIEW and not self._summary.updated:
            keys["n"] = ("rename", self._rename_dungeon)
        elif self._draft.sections and self._selected != OVERVIEW:
            keys = {"j": ("join up", self._join), "s": ("split", self._split), **removing("drop", self._drop)}
            keys["n"] = ("rename", self._rename_room)
        if self._earlier or self._request.review.repairs:
            keys["u"] = ("undo", self._undo)
        return keys

    def _choosing_keys(self) -> Keys:
        prep = self._draft.prep
        keys: Keys = {}
        if prep.page_count > 1:
            keys["p"] = ("pages", self._choose_pages)
        if self._rooms and prep.tables:
            keys["w"] = ("wandering", self._choose_wanderers)
        if self._rooms and self.game.state.dungeons:
            keys["d"] = ("into dungeon", self._choose_dungeon)
        # Only text can be read another way. A file that a program wrote is what it is.
        if (self._rooms or prep.tables) and self._request.path.suffix.lower() != ".json":
            keys["r"] = ("" if self._rooms else "as rooms", partial(self._read_as, "rooms"))
            keys["t"] = ("as tables" if self._rooms else "", partial(self._read_as, "tables"))
        return keys | {"escape": ("cancel", self.close)}
