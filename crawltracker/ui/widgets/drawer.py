"""The drawer at the foot of the screen: the open dialog, the line being typed in it, and the keys.

Dialogs are widgets in this drawer, not modal screens, because pushing a screen repaints the whole terminal and takes
several times as long as a key may.
"""

from typing import TYPE_CHECKING, Self

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.timer import Timer
from textual.widget import Widget

from crawltracker.ui.controller import GameController
from crawltracker.ui.widgets.footer import KeyFooter

if TYPE_CHECKING:
    from crawltracker.ui.dialogs.dialog import Dialog
    from crawltracker.ui.widgets.entry import LineEntry

_LEAST_DIALOG = 13
# Removing a dialog lays out the screen again, which the key that closed it should not wait for.
_SECONDS_TO_TIDY = 2


class Drawer(Widget):
    BLANK = True
    # It never scrolls, so a change of its size need not lay out the screen a second time.
    virtual_size = Reactive(Size(0, 0), layout=False, repaint=False)

    def __init__(self, game: GameController) -> None:
        super().__init__()
        self._game = game
        self._footer = KeyFooter(game)
        self._dialogs: list[Dialog] = []
        self._entry: LineEntry | None = None
        self._tidying: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self._footer

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """Its children cover it, so a repaint after mounting or removing one would only send the same frame again."""
        return super().refresh(repaint=False, layout=layout, recompose=recompose)

    @property
    def selected_text(self) -> str:
        return self._entry.selected_text if self._entry and self._entry.display else ""

    async def _entry_for(self, dialog: "Dialog") -> "LineEntry":
        """One input serves every dialog. It is made on first use, which keeps it out of the launch."""
        if self._entry is None:
            from crawltracker.ui.widgets.entry import LineEntry

            self._entry = LineEntry()
            await self.mount(self._entry)
        self._entry.serve(dialog)
        return self._entry

    async def edit(self, dialog: "Dialog", event: events.Key | events.Paste) -> str:
        """The dialog's text after this key or paste."""
        entry = await self._entry_for(dialog)
        await entry.edit(event)
        dialog.cursor_at_end = entry.cursor_at_end
        return entry.value

    async def show_dialog(self, space: Size) -> None:
        """`space` is all that lies below the clock and the banner."""
        dialog = self._game.dialog
        self._footer.show_keys(space.width)
        if dialog:
            height = space.height - len(self._footer.lines)
            if not dialog.full:
                height = min(height, max(_LEAST_DIALOG, self.app.size.height // 2))
            dialog.show_in(space.with_height(height))
        if dialog and dialog not in self._dialogs:
            self._dialogs.append(dialog)
            await self.mount(dialog, before=self._footer)
        for each in self._dialogs:
            each.display = each is dialog
        if self._tidying is None and any(each not in self._game.dialogs for each in self._dialogs):
            self._tidying = self.set_timer(_SECONDS_TO_TIDY, self._remove_closed_dialogs)
        if dialog and dialog.entry_region:
            (await self._entry_for(dialog)).place(dialog.entry_region)
        elif self._entry:
            self._entry.display = False

    def _remove_closed_dialogs(self) -> None:
        """One that the layout has yet to drop would still be painted, so it waits for the next time."""
        self._tidying = None
        closed = [each for each in self._dialogs if each not in self._game.dialogs and not each.is_on_screen]
        self._dialogs = [each for each in self._dialogs if each not in closed]
        self.remove_children(closed)
