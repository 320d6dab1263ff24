"""The banner says what stopped the clock, or what could not be saved. It blocks no key."""

from textual.content import Content
from textual.geometry import Offset

from crawltracker.rules.durations import time_of
from crawltracker.session.events import Weight
from crawltracker.ui.controller import GameController
from crawltracker.ui.widgets.line_view import LineView
from crawltracker.ui.widgets.text import bold, fit, line, spread, wrap
from crawltracker.views import status

_MOST_ALARMS = 3


class Banner(LineView):
    def __init__(self, game: GameController) -> None:
        super().__init__()
        self._game = game

    def show_alarms(self, width: int, most: int) -> None:
        game = self._game
        if not (game.trouble or game.warning or game.alarms):
            self.show(())
            return
        grave = game.trouble or any(entry.event.weight is Weight.DANGER for entry in game.alarms)
        style = "$danger reverse" if grave else "$flame reverse"
        self.show([fit(line("  ", row), width).stylize(style) for row in self._message(width - 4)[:most]])

    def _message(self, width: int) -> list[Content]:
        game, alarms = self._game, self._game.alarms[-_MOST_ALARMS:]
        lines = [row for text in (game.trouble, game.warning) if text for row in wrap(text, width, bold("▲ "))]
        for entry in alarms:
            headline = entry.event.headline
            text = entry.event.sentence().removeprefix(headline).removeprefix(":").strip()
            if text.startswith("(") and text.endswith(")"):
                text = text[1:-1]  # The details of an encounter with nobody named.
            lead = bold(f"▲ {headline.upper()} {time_of(entry.at)}  ")
            lines += wrap(text, width, lead)[: _MOST_ALARMS + 1 - len(alarms)]
        onward = status.unfinished(game.state)
        if onward and game.state.clock.rounds is None:
            onward = f"{onward}: {game.key('turn')} goes on"
        elif not onward and len(game.alarms) > _MOST_ALARMS:
            onward = f"{len(game.alarms) - _MOST_ALARMS} more in the log"
        return [*lines, spread(bold(f"  {onward}"), "" if game.dialog else "enter dismisses", width)]

    def clicked(self, at: Offset | None) -> None:
        self._game.app.act(self._game.dismiss)
