"""The real-time clock. It adds to one action for as long as nothing else is done."""

from time import monotonic

from crawltracker.session import turns
from crawltracker.session.machine import Command
from crawltracker.ui.desk import Desk

# A tick that comes later than this was slept through.
_ASLEEP = 5


class RealTime:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._counted = monotonic()
        self._action: int | None = None
        self._rolling = False

    def tick(self) -> None:
        desk, seconds = self._desk, round(monotonic() - self._counted)
        if self._rolling and not desk.screens:  # The dice were called off.
            desk.real_time = None
        if self._rolling or seconds > _ASLEEP:
            self._counted = monotonic()
        elif seconds > 0:
            self._counted += seconds
            self._rolling = True
            command = Command("real time", turns.follow_real_time, {"seconds": seconds, "first": self._action is None})
            scrolled = desk.log_end
            desk.play(command, self._saved, extend=self._action == desk.campaign.actions)
            desk.log_end = scrolled

    def _saved(self) -> None:
        self._action, self._rolling = self._desk.campaign.actions, False


def toggle(desk: Desk) -> None:
    desk.real_time = None if desk.real_time else RealTime(desk)
    desk.say("Game time follows real time" if desk.real_time else "The real-time clock is stopped")
