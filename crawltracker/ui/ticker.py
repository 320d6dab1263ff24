"""Counts the seconds of the wall clock, for the real-time clock and for real-time torches."""

from collections.abc import Callable
from time import monotonic

from textual.timer import Timer

from crawltracker.ui.controller import GameController

# A tick that comes more seconds late than this was slept through, and is not counted.
_ASLEEP = 5


class Ticker:
    """Calls `passed` with the whole seconds since its last call. While it is stopped, nothing wakes the processor."""

    def __init__(self, game: GameController, passed: Callable[[int], None]) -> None:
        self._game, self._passed = game, passed
        self._timer: Timer | None = None
        self._counted = 0.0

    @property
    def is_running(self) -> bool:
        return self._timer is not None

    def run(self, wanted: bool) -> None:
        """Start or stop it, if it is not so already."""
        if wanted and not self._timer:
            self._timer, self._counted = self._game.app.every_second(self.tick), monotonic()
        elif self._timer and not wanted:
            self._timer.stop()
            self._timer = None

    def tick(self) -> None:
        seconds = round(monotonic() - self._counted)
        self._counted += seconds
        if self.is_running and 0 < seconds <= _ASLEEP:
            self._passed(seconds)
