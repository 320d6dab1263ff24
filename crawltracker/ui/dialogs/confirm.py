"""The time and the odds of a long action, before it is taken."""

from collections.abc import Callable

from crawltracker.rules.durations import time_of
from crawltracker.session.time.moments import name_day
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys
from crawltracker.ui.widgets.text import joined, muted, wrap
from crawltracker.views.costs import Cost


class CostPreview(Dialog):
    def __init__(self, game: GameController, title: str, cost: Cost, key: str, go_ahead: Callable[[], None]) -> None:
        super().__init__(game)
        self.title, self._cost, self._key, self._go_ahead = title, cost, key, go_ahead

    def _accept(self) -> None:
        self.close()
        self._go_ahead()

    def keys(self) -> Keys:
        return {self._key: ("", self._accept), "enter": ("do it", self._accept), "escape": ("cancel", self.close)}

    def draw(self, width: int, height: int) -> DialogContent:
        state, cost = self.game.state, self._cost
        end = state.clock.now + cost.seconds
        until = muted(f"until {name_day(state.dating, end)}, {time_of(end)}")
        return DialogContent(wrap(joined([(cost.brief(), "$flame bold"), until, muted(cost.working)], "   "), width))
