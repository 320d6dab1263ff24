"""The drawer at the foot of the screen: the open dialog, the line being typed in it, and the keys.

Dialogs are widgets in this drawer, not modal screens, because pushing a screen repaints the whole terminal and takes
several times as long as a key may.
"""

from textual import events
from textual.geometry import Region, Size
from textual.timer import Timer

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, newest
from crawltracker.ui.dialogs.entry import LineEntry
from crawltracker.ui.screen.footer import KeyFooter
from crawltracker.ui.widgets.line_view import FRAME
from crawltracker.ui.widgets.stage import Places, Stage

_LEAST_DIALOG = 13
# Removing a dialog lays out the screen again, which the key that closed it should not wait for.
_SECONDS_TO_TIDY = 2


class Drawer:
    def __init__(self, stage: Stage, game: GameController) -> None:
        self._stage, self._game = stage, game
        self.footer = KeyFooter(game)
        self._dialogs: list[Dialog] = []
        self._entry: LineEntry | None = None
        self._tidying: Timer | None = None

    @property
    def selected_text(self) -> str:
        return self._entry.selected_text if self._entry and self._entry.is_on_screen else ""

    async def _entry_for(self, dialog: Dialog) -> LineEntry:
        """One input serves every dialog. It is made on first use, which keeps it out of the launch."""
        if self._entry is None:
            self._entry = LineEntry()
            await self._stage.mount(self._entry)
        self._entry.serve(dialog)
        return self._entry

    async def edit(self, dialog: Dialog, event: events.Key | events.Paste) -> str:
        """The dialog's text after this key or paste."""
        entry = await self._entry_for(dialog)
        await entry.edit(event)
        dialog.cursor_at_end = entry.cursor_at_end
        return entry.value

    async def show_dialog(self, space: Region) -> Places:
        """`space` is all that lies below the clock and the banner. This gives the places of the drawer's widgets."""
        dialog = newest(self._game)
        self.footer.show_keys(space.width)
        above, foot = space.split_horizontal(space.height - len(self.footer.lines))
        places: Places = {self.footer: foot}
        if self._tidying is None and any(each not in self._game.dialogs for each in self._dialogs):
            self._tidying = self._stage.set_timer(_SECONDS_TO_TIDY, self._remove_closed_dialogs)
        if dialog is None:
            return places
        most = above.height if dialog.full else max(_LEAST_DIALOG, self._stage.app.size.height // 2)
        dialog.show_in(Size(space.width, min(above.height, most)))
        if dialog not in self._dialogs:
            self._dialogs.append(dialog)
            await self._stage.mount(dialog)
        _, places[dialog] = above.split_horizontal(above.height - dialog.rows_in_view - FRAME.height)
        if dialog.entry_region:
            places[await self._entry_for(dialog)] = dialog.entry_region.translate(places[dialog].offset)
        return places

    def _remove_closed_dialogs(self) -> None:
        """One that the layout has yet to drop would still be painted, so it waits for the next time."""
        self._tidying = None
        closed = [each for each in self._dialogs if each not in self._game.dialogs and not each.is_on_screen]
        self._dialogs = [each for each in self._dialogs if each not in closed]
        self._stage.remove_children(closed)
