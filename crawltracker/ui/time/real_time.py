"""The real-time clock. It adds to one action for as long as nothing else is done."""

from time import monotonic

from textual.timer import Timer

from crawltracker.session.command import Command
from crawltracker.session.time import turns
from crawltracker.ui.controller import GameController

# A tick that comes later than this was slept through.
_ASLEEP = 5


class RealTime:
    def __init__(self, game: GameController) -> None:
        self._game = game
        self._timer: Timer | None = None
        self.restart()

    def restart(self) -> None:
        self._counted = monotonic()
        self._action: int | None = None
        self._rolling = False

    def keep_running(self) -> None:
        """Start or stop the timer, so that nothing wakes the processor while the clock is stopped."""
        if self._game.real_time and not self._timer:
            self._timer = self._game.app.every_second(self.tick)
        elif self._timer and not self._game.real_time:
            self._timer.stop()
            self._timer = None

    def tick(self) -> None:
        if not self._game.real_time:
            return
        game, seconds = self._game, round(monotonic() - self._counted)
        if self._rolling and not game.dialogs:  # The dice were called off.
            game.real_time = False
        if self._rolling or seconds > _ASLEEP:
            self._counted = monotonic()
        elif seconds > 0:
            self._counted += seconds
            self._rolling = True
            command = Command("real time", turns.follow_real_time, {"seconds": seconds, "first": self._action is None})
            scrolled = game.log_end
            game.play(command, self._saved, extend=self._action == game.campaign.actions)
            game.log_end = scrolled

    def _saved(self) -> None:
        self._action, self._rolling = self._game.campaign.actions, False


def toggle(game: GameController) -> None:
    game.real_time = not game.real_time
    game.service(RealTime).restart()
    game.say("Game time follows real time" if game.real_time else "The real-time clock is stopped")
