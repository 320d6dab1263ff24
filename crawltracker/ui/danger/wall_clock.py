"""Burns real-time lights while the screen is open. Its timer runs only while one of them burns."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from crawltracker.rules.refusal import Refusal
from crawltracker.session.command import Command
from crawltracker.session.lights import burning
from crawltracker.ui.controller import GameController

# A tick that comes later than this was slept through.
_ASLEEP = 5
# The pane counts every second, and the file is written less often. A crash loses at most this much burning.
_SAVE_EVERY = 3


class _Ticker:
    def __init__(self, game: GameController) -> None:
        self.campaign = game.campaign
        self.unsaved = 0
        self._counted = monotonic()
        self.timer = game.app.every_second(lambda: tick(game))

    def count(self) -> None:
        seconds = round(monotonic() - self._counted)
        if seconds > _ASLEEP:
            self._counted = monotonic()
        else:
            self._counted += seconds
            self.unsaved += seconds


_tickers: dict[GameController, _Ticker] = {}  # Only while a light burns.


def unsaved_seconds(game: GameController) -> int:
    """How much longer the real-time lights have burned than the state says."""
    return _tickers[game].unsaved if game in _tickers else 0


def _keep(game: GameController, act: Callable[..., None], **arguments: object) -> None:
    game.campaign.amend(Command("real time", act, arguments))


def _save(game: GameController) -> None:
    _keep(game, burning.follow_wall_clock, seconds=unsaved_seconds(game))
    if game in _tickers:
        _tickers[game].unsaved = 0


def save_before_leaving(game: GameController) -> None:
    """Keep the last seconds of burning, which would otherwise wait for the next tick."""
    if unsaved_seconds(game):
        with suppress(Refusal):  # Closing the campaign tells of any trouble with its file.
            _save(game)


def _burn_out(game: GameController) -> None:
    if any(not light.seconds for light in burning.real_lights(game.state)):
        game.play(Command("a light burns out", burning.burn_out, {}))


def tick(game: GameController) -> None:
    ticker = _tickers.get(game)
    if ticker is None or ticker.campaign is not game.campaign:
        return
    ticker.count()
    ends = any(0 < (light.seconds or 0) <= ticker.unsaved for light in burning.real_lights(game.state))
    if ends or ticker.unsaved >= _SAVE_EVERY:
        _save(game)
    if ends:
        _burn_out(game)


def keep_running(game: GameController) -> None:
    """Start or stop the timer to suit the state, and mend what an undo has left behind."""
    real = burning.real_lights(game.state)
    if real and not game.trouble:
        try:
            if any(light.wall_at != game.state.wall_clock.seconds for light in real):
                _keep(game, burning.follow_wall_clock, seconds=0)
            # While the GM is undoing, a spent light waits. Otherwise undo could never get past its going out.
            if any(not light.seconds for light in burning.real_lights(game.state)) and not game.campaign.can_redo:
                _burn_out(game)
        except Refusal as refusal:
            game.refuse(refusal)
    burns = any(light.seconds for light in burning.real_lights(game.state)) and not game.state.wall_clock.paused
    ticker = _tickers.get(game)
    if ticker and not (burns and ticker.campaign is game.campaign):
        _tickers.pop(game).timer.stop()
    if burns and game not in _tickers:
        _tickers[game] = _Ticker(game)


def toggle(game: GameController) -> None:
    paused = not game.state.wall_clock.paused
    if not burning.real_lights(game.state) and paused:
        raise Refusal("No real-time light is burning, so there is nothing to pause.")
    _save(game)
    _keep(game, burning.pause_wall_clock, paused=paused)
    game.say(f"Torches are paused; {game.key('pause')} resumes them" if paused else "Torches burn in real time again")
