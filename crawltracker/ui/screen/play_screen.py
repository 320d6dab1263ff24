"""The play screen puts the header, the banner, the panes and the drawer in their places after each key."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual import messages
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import Screen

from crawltracker.rules.refusal import Refusal
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import newest
from crawltracker.ui.keymap import SUBJECTS
from crawltracker.ui.pane import Pane
from crawltracker.ui.screen.drawer import Drawer
from crawltracker.ui.screen.header import Banner, ClockHeader
from crawltracker.ui.screen.pane_area import PaneArea
from crawltracker.ui.widgets.stage import Places, Stage

_SMALLEST = Size(56, 15)
_FOOTER_ROWS = 2
_ROWS_BELOW_THE_BANNER = 12


class PlayScreen(Screen[None], inherit_bindings=False):
    BLANK = True

    def __init__(self, game: GameController, fail: Callable[[Exception], None]) -> None:
        super().__init__()
        self.game, self._fail = game, fail
        self.header = ClockHeader(game, SUBJECTS)
        self.banner = Banner(game)
        self.stage = Stage()
        self.panes = PaneArea(game, [spec for subject in SUBJECTS for spec in subject.panes])
        self.drawer = Drawer(game)
        self.drawn_once = asyncio.Event()
        self._drawn_for = Size()

    def compose(self) -> ComposeResult:
        with self.stage:
            yield from (
                self.header,
                self.banner,
                *self.panes.panes,
                self.drawer.box,
                self.drawer.entry,
                self.drawer.footer,
            )

    def on_mount(self) -> None:
        self.update_widgets()
        self.drawn_once.set()

    def on_resize(self) -> None:
        if self.app.size != self._drawn_for:
            self.game.app.update_view()

    def on_update(self, message: messages.Update) -> None:
        """The layout that shows a widget also paints it. Asking for that sooner makes Textual lay out twice."""
        if not message.widget.is_on_screen:
            message.stop().prevent_default()

    def update_widgets(self) -> None:
        """Draw everything again. Only the rows that have changed reach the terminal, as one frame."""
        self._drawn_for = self.app.size
        try:
            with self.app.batch_update():
                self.stage.place(self._update_for(self._drawn_for))
        except Exception as error:
            if self.game.dialogs:  # The fault is likely to be the dialog's, so play can go on without it.
                self.game.report_fault(error)
                self.game.app.update_view()
            else:
                self._fail(error)
        self.check_idle()

    def _update_for(self, size: Size) -> Places:
        """Draw the widgets, and return the places of those that are to be shown."""
        for subject in SUBJECTS:
            if subject.before_paint:
                self.game.app.attempt(partial(subject.before_paint, self.game))
        width, height = size
        is_too_small = width < _SMALLEST.width or height < _SMALLEST.height
        if is_too_small:
            self.header.show_too_small(width)
        else:
            self.header.show_clock(width)
        top, rest = size.region.split_horizontal(len(self.header.lines))
        self.banner.show_alarms(width, most=1 if is_too_small else max(1, rest.height - _ROWS_BELOW_THE_BANNER))
        banner, below = rest.split_horizontal(len(self.banner.lines))
        places: Places = {self.header: top, self.banner: banner}
        if is_too_small:
            self.game.pane_regions = {}
            return places
        self.game.pane_regions = self._draw_panes(Size(width, below.height - _FOOTER_ROWS))
        places |= {pane: region.translate(below.offset) for pane, region in self.game.pane_regions.items()}
        return places | self.drawer.show_dialog(below)

    def _draw_panes(self, size: Size) -> dict[Pane, Region]:
        if (dialog := newest(self.game)) and dialog.full:
            return {}  # Textual would still render what the dialog covers.
        try:
            return self.panes.draw(size)
        except Refusal as refusal:  # The log is read as it is drawn, which is when damage may first show.
            self.game.refuse(Refusal(f"{refusal} ctrl+q quits."))
            return {}
