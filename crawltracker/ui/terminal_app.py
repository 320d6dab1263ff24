"""What the GM's screen and the players' have in common: the theme, signals, and ending cleanly."""

import asyncio
import gc
import signal
import sys
from contextlib import suppress

from textual.app import App, ComposeResult

from crawltracker.settings import remembered
from crawltracker.ui.board import Board
from crawltracker.ui.ink import Line
from crawltracker.ui.theme import TORCHLIGHT


class TerminalApp(App[None], inherit_bindings=False):
    TITLE = "crawltracker"
    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = "crawltracker.tcss"
    _BASE_PATH = __file__

    def __init__(self) -> None:
        super().__init__()
        self.board = Board(self.draw)
        self.last_words = ""
        self.register_theme(TORCHLIGHT)
        chosen = remembered.recall().theme
        self.theme = chosen if chosen in self.available_themes else TORCHLIGHT.name

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda theme: self.call_later(self.board.restyle))

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()

    def on_load(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                with suppress(RuntimeError):
                    asyncio.get_running_loop().add_signal_handler(number, self.exit)

    def _fatal_error(self) -> None:
        """In place of Textual's traceback: a log file, and one sentence once the terminal is back."""
        from crawltracker.settings.crashes import record

        self.last_words = record(self._exception or RuntimeError("unknown"))
        self.exit(return_code=1)

    def run_to_the_end(self) -> int:
        self.run()
        if self.last_words:
            print(self.last_words, file=sys.stderr)
        return self.return_code or 0
