"""The players' app only reads. It watches the save file's stamp for a change, so it never holds up a save."""

import asyncio
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.screen import Screen

from crawltracker.campaign.follower import Follower
from crawltracker.campaign.log import story_page
from crawltracker.rules.refusal import Refusal
from crawltracker.ui.players.panels import PANELS, PlayersView
from crawltracker.ui.terminal_app import TerminalApp
from crawltracker.ui.widgets.line_view import Panel
from crawltracker.ui.widgets.text import bold
from crawltracker.views.players import shared, shared_log

_LOOK_EVERY = 0.025
_NOTES = 60  # How far back to look for what they have been told, when their latest lines are all moves.


def _read(follower: Follower) -> PlayersView:
    with follower.reading() as log:
        state = follower.state
        story = story_page(log, state).lines
        notes = log.notes(range(max(1, state.notes - _NOTES), state.notes + 1))
    since = story[0].entry.elapsed if story else state.clock.elapsed + 1
    earlier = shared_log(state, (note for note in notes if note.entry.elapsed < since))
    return PlayersView(shared(state), [*earlier, *story])


class PlayersPanel(Panel):
    view: var[PlayersView | None] = var(None, always_update=True)

    def __init__(self, id: str, title: str = "") -> None:
        super().__init__(id=id)
        self._draw = PANELS[id]
        self.border_title = bold(title) if title else None

    def watch_view(self) -> None:
        if self.view and self.size:
            self.show(self._draw(self.view, self.size), self.size.height)

    def on_resize(self) -> None:
        self.watch_view()


class PlayersScreen(Screen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (50, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-tiny"), (16, "-short"), (22, "-tall")]

    view: var[PlayersView | None] = var(None, always_update=True)

    def __init__(self, follower: Follower, first_view: PlayersView) -> None:
        super().__init__()
        self._follower, self._first_view = follower, first_view

    def compose(self) -> ComposeResult:
        yield PlayersPanel("heading").data_bind(PlayersScreen.view)
        with Horizontal():
            with Vertical(id="side"):
                yield PlayersPanel("light", "Light").data_bind(PlayersScreen.view)
                yield PlayersPanel("fight", "Fight").data_bind(PlayersScreen.view)
                yield PlayersPanel("party", "Marching order").data_bind(PlayersScreen.view)
            with Vertical(id="main"):
                yield PlayersPanel("map", "Map").data_bind(PlayersScreen.view)
                yield PlayersPanel("told", "What you know").data_bind(PlayersScreen.view)

    def on_mount(self) -> None:
        self._show(self._first_view)
        self.run_worker(self._follow())

    def _show(self, view: PlayersView) -> None:
        self.view = view
        self.set_class(view.side.fight is None, "-peaceful")
        self.query_one("#light").display = bool(view.side.dungeon or any(light.lit for light in view.side.lights))

    async def _follow(self) -> None:
        """A plain loop, since a Textual timer at this rate would keep the app busy at rest."""
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            try:
                if self._follower.changed():
                    self._show(_read(self._follower))
            except Refusal:
                # Trouble with the file is for the GM's screen to tell. This one keeps what it shows, and tries again.
                await asyncio.sleep(0.5)


class PlayersApp(TerminalApp):
    CSS_PATH = [*TerminalApp.CSS_PATH, Path(__file__).with_name("screen.tcss")]
    BINDINGS = [Binding("q,ctrl+c,ctrl+q", "quit")]

    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self._follower, self._first_view = follower, _read(follower)

    def get_default_screen(self) -> Screen[None]:
        return PlayersScreen(self._follower, self._first_view)


def watch(follower: Follower) -> int:
    return PlayersApp(follower).run_to_the_end()
