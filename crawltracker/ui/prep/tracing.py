"""Opens the tracing page from the app, and shows its address while it is open."""

import asyncio
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.worker import Worker

from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.text import one_line
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys
from crawltracker.ui.dialogs.form import Answers, Field, Form
from crawltracker.ui.widgets.text import BLANK, Text, bold, link, muted, wrap

if TYPE_CHECKING:
    from crawltracker.tracing.jobs import Result


class TracingPage:
    """One page at a time. Play goes on while it is open."""

    def __init__(self, game: GameController) -> None:
        self._game = game
        self._worker: Worker[None] | None = None
        self.dungeon = self.address = ""

    @property
    def is_open(self) -> bool:
        return self._worker is not None

    def open(self, path: Path | None, dungeon: str, level: int | None = None, page: int | None = None) -> None:
        """With no path it is the level's own picture again, or else graph paper."""
        if self.is_open:
            raise Refusal(f"The map of {self.dungeon} is still being traced; finish that one first.")
        self.dungeon, self.address = dungeon, ""
        self._worker = self._game.app.in_background(partial(self._run, path, level, page))
        TracingPanel(self._game).open()

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._was_closed()

    def _was_closed(self) -> None:
        self._worker = None
        self._game.dialogs[:] = [each for each in self._game.dialogs if not isinstance(each, TracingPanel)]

    async def _run(self, path: Path | None, level: int | None, page: int | None) -> None:
        game = self._game
        try:
            if not await self._serve(path, level, page):
                game.say("Your clicks are kept for when you trace this map again")
        except Refusal as refusal:
            game.refuse(refusal)
        except Exception as error:
            game.report_fault(error)
        self._was_closed()
        game.app.update_view()

    async def _serve(self, path: Path | None, level: int | None, page: int | None) -> bool:
        # The picture libraries and aiohttp are too heavy to load at launch.
        from crawltracker.campaign import tracing
        from crawltracker.tracing.files import read_picture
        from crawltracker.web.tracing.server import open_in_browser, serve

        def ready(address: str) -> None:
            self.address = address
            open_in_browser(address)
            game.app.update_view()

        def save(result: Result) -> None:
            game.play(tracing.saving(game.campaign, job, result))

        game = self._game
        picture = await asyncio.to_thread(read_picture, path, page) if path else None
        job = tracing.begin(game.campaign, picture, self.dungeon, level)
        return await serve(job, ready, save)


class TracingPanel(Dialog):
    def __init__(self, game: GameController) -> None:
        super().__init__(game)
        self._page = game.service(TracingPage)
        self.title = f"The map of {self._page.dungeon}"

    def _stop(self) -> None:
        self._page.stop()
        self.game.say("Stopped. Your clicks are kept for when you trace this map again")

    def keys(self) -> Keys:
        keys: Keys = {"c": ("copy the address", lambda: self.game.app.copy(self._page.address))}
        return (keys if self._page.address else {}) | {"s": ("stop", self._stop), "escape": ("play on", self.close)}

    def draw(self, width: int, height: int) -> DialogContent:
        if not self._page.address:
            return DialogContent([muted("Opening the picture…")])
        words = "Carry on in your browser, and press Done there. If no page has opened, open this address:"
        return DialogContent([*wrap(words, width), BLANK, bold(self._page.address)])


def marks(game: GameController) -> list[Text]:
    return [link(("tracing", "$cold"), "action", "trace")] if game.service(TracingPage).is_open else []


def start(game: GameController, path: Path | None, dungeon: str = "", map_pages: tuple[int, ...] = ()) -> None:
    """Ask whose map it is, and open the page. With no path it is graph paper."""

    def open_page(answers: Answers) -> None:
        numbers = _number(answers["level"], "level"), _number(answers.get("page", ""), "page")
        game.dialogs.clear()
        game.service(TracingPage).open(path, one_line(answers["dungeon"]), *numbers)

    state = game.state
    names = [each.name for each in state.dungeons.values()]
    unmapped = [each.name for number, each in state.dungeons.items() if number not in state.plans]
    likely = dungeon or (unmapped[-1] if unmapped else one_line(path.stem) if path else "")
    fields = [
        Field("dungeon", "Dungeon", "one that you have, or a new name", names, required=True, completes=False),
        Field("level", "Level", "the first that has no map", numeric=True),
    ]
    if path and path.suffix.lower() == ".pdf":
        fields.append(Field("page", "Page", "the one with the map", list(map(str, map_pages)), bool(map_pages), False))
    title = f"Trace {one_line(path.name)}" if path else "Draw on graph paper"
    Form(game, title, fields, open_page, {"dungeon": likely} if likely else {}).open()


def _number(typed: str, what: str) -> int | None:
    if typed and not (typed.removeprefix("-").isdecimal() and len(typed) < 6):
        raise Refusal(f"The {what} must be a whole number, not {quoted(typed)}.")
    return int(typed) if typed else None
