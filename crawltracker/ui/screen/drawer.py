"""The drawer at the foot of the screen shows the open dialog, the line being typed in it, and the keys.

One widget shows whichever dialog is open. Pushing a modal screen would repaint the whole terminal, and mounting a
widget for each dialog would take a third of the time that a key may.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from textual.content import Content
from textual.geometry import Offset, Region, Size

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, newest
from crawltracker.ui.dialogs.editors import LineEntry
from crawltracker.ui.keymap import ACTIONS
from crawltracker.ui.subject import MATTERS_NOW, Hint
from crawltracker.ui.widgets.line_view import FRAME, LineView, Panel
from crawltracker.ui.widgets.stage import Places
from crawltracker.ui.widgets.text import BLANK, flowed, hint, joined, line, wrap

_LEAST_DIALOG = 13
_MOST_NOTICE_LINES = 5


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


class KeyFooter(LineView):
    """The footer shows the last message, and what the keys do now."""

    ALLOW_SELECT = False

    def __init__(self, game: GameController) -> None:
        super().__init__()
        self._game = game

    def show_keys(self, width: int) -> None:
        dialog = newest(self._game)
        keys = flowed(dialog.hints(), width - 2, "  ") if dialog else [self._table_keys(width)]
        self.show([*self._notice(width), *(line(" ", row) for row in keys)])

    def _notice(self, width: int) -> list[Content]:
        """A refusal is shown whole. News is in the log too, so one line of it will do."""
        notice = self._game.notice
        if notice is None:
            return [BLANK]
        return wrap(notice.text, width - 1, " ")[:_MOST_NOTICE_LINES] if notice.whole else [line(" ", notice.text)]

    def _table_keys(self, width: int) -> Content:
        game = self._game
        hints = sorted(
            (found, game.keys[name][0])
            for name, action in ACTIONS.items()
            if action.hint and game.keys[name] and action.is_offered(name, game)
            if (found := action.hint(game))
        )
        return _fitted(tuple(hints), game.key("help"), width)


def _drawn(hints: Iterable[tuple[Hint, str]], with_times: bool) -> list[Content]:
    return [hint(key, f"{each.label} {each.time}".strip() if with_times else each.label) for each, key in hints]


@lru_cache(maxsize=8)
def _fitted(hints: tuple[tuple[Hint, str], ...], help_key: str, width: int) -> Content:
    """Return as many of the hints as fit on one line, and then the key for help."""
    last = hint(help_key, "help")

    def fits(parts: list[Content]) -> bool:
        return sum(part.cell_length + 2 for part in parts) + last.cell_length + 1 <= width

    needed = [pair for pair in hints if pair[0].rank <= MATTERS_NOW]
    shown = _drawn(hints, with_times=fits(_drawn(needed, with_times=True)))
    while len(shown) > 1 and not fits(shown):
        shown.pop()
    return joined([*shown, last], "  ")
