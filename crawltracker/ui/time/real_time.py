"""The real-time clock makes game time follow the wall clock. It adds to one action until something else is done."""

from crawltracker.session.command import Command
from crawltracker.session.time import turns
from crawltracker.ui.controller import GameController
from crawltracker.ui.ticker import Ticker


class RealTime:
    def __init__(self, game: GameController) -> None:
        self._game = game
        self.ticker = Ticker(game, self._pass)
        self._action: int | None = None  # The action that the last seconds were added to.
        self._rolling = False  # The GM is being asked for dice.

    def toggle(self) -> None:
        game = self._game
        game.real_time, self._action, self._rolling = not game.real_time, None, False
        game.say("Game time follows real time" if game.real_time else "The real-time clock is stopped")

    def keep_running(self) -> None:
        if self._rolling and not self._game.dialogs:  # The dice were called off.
            self._game.real_time = False
        self.ticker.run(self._game.real_time)

    def _pass(self, seconds: int) -> None:
        game = self._game
        if game.real_time and not self._rolling:
            self._rolling, scrolled = True, game.log_end
            command = Command("real time", turns.follow_real_time, {"seconds": seconds, "first": self._action is None})
            game.play(command, self._saved, extend=self._action == game.campaign.actions)
            game.log_end = scrolled

    def _saved(self) -> None:
        self._action, self._rolling = self._game.campaign.actions, False
