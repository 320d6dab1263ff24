"""The drawer at the foot of the screen shows the open dialog, the line being typed in it, and the keys.

One widget shows whichever dialog is open. Pushing a modal screen would repaint the whole terminal, and mounting a
widget for each dialog would take a third of the time that a key may.
"""

from collections.abc import Callable

from textual.geometry import Offset, Region, Size

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, newest
from crawltracker.ui.dialogs.entry import LineEntry
from crawltracker.ui.screen.footer import KeyFooter
from crawltracker.ui.widgets.line_view import FRAME, Panel
from crawltracker.ui.widgets.stage import Places

_LEAST_DIALOG = 13


class DialogBox(Panel):
    """This is the frame around the open dialog. It passes the mouse on to the dialog."""

    def __init__(self, game: GameController) -> None:
        super().__init__()
        self._game = game
        self.dialog: Dialog | None = None

    @property
    def allow_select(self) -> bool:
        return bool(self.dialog and self.dialog.selectable)

    def _pass_on(self, handle: Callable[[Dialog], None]) -> None:
        def act() -> None:
            # A key that came just before the click may have closed the dialog that was clicked.
            if self.dialog and self.dialog is self._game.dialog:
                self._game.notice = None
                handle(self.dialog)

        self._game.app.act(act)

    def clicked(self, at: Offset | None) -> None:
        self._pass_on(lambda dialog: dialog.clicked(at))

    def scrolled(self, east: int, south: int) -> None:
        self._pass_on(lambda dialog: dialog.scrolled(east, south))


class Drawer:
    def __init__(self, game: GameController) -> None:
        self._game = game
        self.box, self.entry, self.footer = DialogBox(game), LineEntry(), KeyFooter(game)

    @property
    def selected_text(self) -> str:
        return self.entry.selected_text if self.entry.is_on_screen else ""

    def show_dialog(self, space: Region) -> Places:
        """Draw the dialog and the keys, and return their places. `space` is all that lies below the banner."""
        dialog = self.box.dialog = newest(self._game)
        self.footer.show_keys(space.width)
        above, foot = space.split_horizontal(space.height - len(self.footer.lines))
        places: Places = {self.footer: foot}
        if dialog is None:
            return places
        most = above.height if dialog.full else max(_LEAST_DIALOG, self._game.app.size.height // 2)
        width, height = Size(space.width, min(above.height, most)) - FRAME
        content = dialog.draw(width, height)
        rows = height if dialog.full else min(height, len(content.lines))
        self.box.show(content.lines[:rows], rows)
        self.box.show_title(dialog.title, content.tag, width, "$flame")
        _, places[self.box] = above.split_horizontal(above.height - rows - FRAME.height)
        if content.entry_at is not None:
            self.entry.serve(dialog)
            x, y = places[self.box].offset + content.entry_at + (FRAME.width // 2, FRAME.height // 2)
            places[self.entry] = Region(x, y, content.entry_width or width - content.entry_at.x, 1)
        return places
