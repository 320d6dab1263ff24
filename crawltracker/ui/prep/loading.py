"""Reads a file for import without holding up the screen, and then opens its review."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from crawltracker.campaign.imports import Request
from crawltracker.rules.refusal import IsAPicture, Refusal
from crawltracker.rules.text import one_line
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys
from crawltracker.ui.prep import tracing
from crawltracker.ui.widgets.text import bar, muted

if TYPE_CHECKING:
    from crawltracker.importers.reading import Draft, Reading

_SECONDS_TO_WAIT, _SECONDS_A_FRAME = 1, 0.1


class Loading(Dialog):
    """It is seen only for a slow file. A quick one is waited for, so that keys typed ahead reach its review."""

    def __init__(self, game: GameController, request: Request, then: Callable[[Reading, Draft], None]) -> None:
        super().__init__(game)
        self.title = f"Reading {one_line(request.path.name)}"
        self._request, self._then = request, then
        self._done = self._total = 0
        self._has_news = Event()
        self._is_cancelled = False

    def open(self) -> None:
        pool = ThreadPoolExecutor(max_workers=1)
        reading = pool.submit(self._read)
        pool.shutdown(wait=False)
        reading.add_done_callback(lambda _: self._has_news.set())
        self._has_news.wait(_SECONDS_TO_WAIT)
        if reading.done():
            self._hand_over(reading)
        else:
            super().open()
            self.game.app.in_background(partial(self._watch, reading))

    def _read(self) -> tuple[Reading, Draft]:
        reading = self._request.read(self._progress)
        return reading, reading.draft(self._request.review, self._request.into)

    def _progress(self, done: int, total: int) -> None:
        """The reader's thread calls this, and is stopped by the refusal."""
        self._done, self._total = done, total
        self._has_news.set()
        if self._is_cancelled:
            raise Refusal("The import was cancelled.")

    async def _watch(self, reading: Future[tuple[Reading, Draft]]) -> None:
        try:
            while self in self.game.dialogs and not reading.done():
                self.game.app.update_view()
                await asyncio.sleep(_SECONDS_A_FRAME)
        finally:  # Also when the app quits.
            self._is_cancelled = True
        self.game.app.act(lambda: self._finish(reading))

    def _finish(self, reading: Future[tuple[Reading, Draft]]) -> None:
        if self in self.game.dialogs:
            self.close()
            self._hand_over(reading)

    def _hand_over(self, reading: Future[tuple[Reading, Draft]]) -> None:
        if isinstance(reading.exception(), IsAPicture):
            tracing.start(self.game, self._request.path, self._request.into)
        else:
            self._then(*reading.result())

    def keys(self) -> Keys:
        return {"escape": ("cancel", self.leaving_for(self.game.say, "Cancelled; nothing has changed"))}

    def draw(self, width: int, height: int) -> DialogContent:
        share = self._done / self._total if self._total else 0
        tag = muted(f"{self._done} of {self._total}") if self._total else ""
        return DialogContent([bar(round(share, 2), width, "$flame")], tag=tag)
