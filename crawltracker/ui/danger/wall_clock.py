"""Burns real-time lights while the screen is open. Its timer runs only while one of them burns."""

from collections.abc import Callable
from contextlib import suppress

from crawltracker.rules.refusal import Refusal
from crawltracker.session.command import Command
from crawltracker.session.lights import burning
from crawltracker.ui.controller import GameController
from crawltracker.ui.ticker import Ticker

# The pane counts every second, and the file is written less often. A crash loses at most this much burning.
_SAVE_EVERY = 3


class WallClock:
    def __init__(self, game: GameController) -> None:
        self._game = game
        self.ticker = Ticker(game, self._burn)
        self.unsaved = 0  # How much longer the real-time lights have burned than the state says.

    def _seconds_left(self) -> list[int]:
        return [light.seconds or 0 for light in burning.real_lights(self._game.state)]

    def _amend(self, act: Callable[..., None], **arguments: object) -> None:
        self._game.campaign.amend(Command("real time", act, arguments))

    def _save(self) -> None:
        self._amend(burning.follow_wall_clock, seconds=self.unsaved)
        self.unsaved = 0

    def _burn_out(self) -> None:
        if 0 in self._seconds_left():
            self._game.play(Command("a light burns out", burning.burn_out, {}))

    def _burn(self, seconds: int) -> None:
        self.unsaved += seconds
        ends = any(0 < left <= self.unsaved for left in self._seconds_left())
        if ends or self.unsaved >= _SAVE_EVERY:
            self._save()
        if ends:
            self._burn_out()

    def _catch_up_after_undo(self) -> None:
        state = self._game.state
        if any(light.wall_at != state.wall_clock.seconds for light in burning.real_lights(state)):
            self._amend(burning.follow_wall_clock, seconds=0)
        # While the GM is undoing, a spent light waits. Otherwise undo could never get past its going out.
        if 0 in self._seconds_left() and not self._game.campaign.can_redo:
            self._burn_out()

    def keep_running(self) -> None:
        """Start or stop the ticker to suit the state."""
        try:
            if not self._game.trouble:
                self._catch_up_after_undo()
        finally:
            self.ticker.run(any(self._seconds_left()) and not self._game.state.wall_clock.paused)
            if not self.ticker.is_running:
                self.unsaved = 0

    def save_before_leaving(self) -> None:
        """Save the last seconds of burning, which would otherwise wait for the next tick."""
        if self.unsaved:
            with suppress(Refusal):  # Closing the campaign tells of any trouble with its file.
                self._save()
        self.unsaved = 0

    def toggle(self) -> None:
        """Pause the real-time lights, or let them burn again."""
        game = self._game
        paused = not game.state.wall_clock.paused
        if paused and not self._seconds_left():
            raise Refusal("No real-time light is burning, so there is nothing to pause.")
        self._save()
        self._amend(burning.pause_wall_clock, paused=paused)
        resumes = f"Torches are paused; {game.key('pause')} resumes them"
        game.say(resumes if paused else "Torches burn in real time again")
