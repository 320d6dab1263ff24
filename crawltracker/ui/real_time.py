"""Follows the wall clock while the screen is open, to burn real-time lights and to pass game time."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from textual.timer import Timer

from crawltracker.rules.refusal import Refusal
from crawltracker.session.command import Command
from crawltracker.session.lights import burning
from crawltracker.session.time import turns
from crawltracker.ui.controller import GameController

# A tick that comes more seconds late than this was slept through, and is not counted.
_ASLEEP = 5
# The pane counts every second, and the file is written less often. A crash loses at most this much burning.
_SAVE_EVERY = 3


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


class WallClock:
    """Burns the real-time lights. Its ticker runs only while one of them burns."""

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


class RealTime:
    """Makes game time follow the wall clock. It adds to one action until something else is done."""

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
