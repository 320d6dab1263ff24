"""The GM's app and the players' share this base, which sets the theme, handles signals and ends cleanly."""

import asyncio
import gc
import signal
import sys
from contextlib import suppress
from pathlib import Path

from textual.app import App
from textual.driver import Driver

from crawltracker.settings import crashes, remembered
from crawltracker.ui.theme import TORCHLIGHT, colour_variables

if sys.platform == "win32":
    from crawltracker.ui.windows_driver import TerminalDriver
else:
    from crawltracker.ui.driver import TerminalDriver

# With Python's own 700, most keys would pay for a collection.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


class TerminalApp(App[None], inherit_bindings=False):
    TITLE = "crawltracker"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS_PATH = [Path(__file__).parent / "widgets" / "widgets.tcss"]

    def __init__(self) -> None:
        super().__init__()
        self._last_words = ""
        self.register_theme(TORCHLIGHT)
        chosen = remembered.recall().theme
        self.theme = chosen if chosen in self.available_themes else TORCHLIGHT.name

    def get_driver_class(self) -> type[Driver]:
        return TerminalDriver

    def get_css_variables(self) -> dict[str, str]:
        variables = super().get_css_variables()
        return variables | colour_variables(variables, self.current_theme.dark)

    def on_load(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                with suppress(RuntimeError):
                    asyncio.get_running_loop().add_signal_handler(number, self.exit)

    def on_ready(self) -> None:
        gc.freeze()  # What launch made lives on, so the collector need never look through it.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()

    def fail(self, error: Exception) -> None:
        """End with a log file, and one sentence once the terminal is back, in place of a traceback."""
        self._last_words = crashes.record(error)
        self.exit(return_code=1)

    def run_to_the_end(self) -> int:
        self.run()
        if self._last_words:
            print(self._last_words, file=sys.stderr)
        return self.return_code or 0
