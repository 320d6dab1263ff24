"""The players' screen. It only reads, and looks at the file's stamp until that changes, so it never holds up a save."""

from contextlib import suppress
from itertools import islice

from textual import events

from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.refusal import Refusal
from crawltracker.ui.ink import Line
from crawltracker.ui.players import scene
from crawltracker.ui.terminal_app import TerminalApp
from crawltracker.views.players import shared, shared_log

_LOOK_EVERY = 0.2
# How far back to look for what they have been told.
_LINES, _NOTES = 200, 60


class PlayersApp(TerminalApp):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._read()

    def _read(self) -> None:
        state, log = self._campaign.state, self._campaign.log
        recent = (
            *islice(log.backwards(log.length, _LINES), _LINES),
            *log.notes(range(max(1, state.notes - _NOTES), state.notes + 1)),
        )
        lines = sorted({line.number: line for line in recent}.values(), key=lambda line: line.number)
        self._side, self._told = shared(state), list(shared_log(state, lines))

    def draw(self, width: int, height: int) -> list[Line]:
        return scene.draw(self._side, self._told, width, height)

    def on_mount(self) -> None:
        self.set_interval(_LOOK_EVERY, self._follow)

    def _follow(self) -> None:
        if self._campaign.changed_elsewhere():
            # Trouble with the file is for the GM's screen to tell. This one keeps what it shows, and tries again.
            with suppress(Refusal):
                self._campaign.reload()
                self._read()
                self.board.redraw()

    def on_key(self, event: events.Key) -> None:
        if event.key in ("q", "ctrl+c", "ctrl+q"):
            self.exit()


def watch(campaign: Campaign) -> int:
    return PlayersApp(campaign).run_to_the_end()
