"""The footer shows the last message, and what the keys do now."""

from functools import lru_cache

from textual.content import Content

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import newest
from crawltracker.ui.keymap import ACTIONS
from crawltracker.ui.widgets.line_view import LineView
from crawltracker.ui.widgets.text import BLANK, flowed, hint, joined, line, wrap

_MOST_NOTICE_LINES = 5
# With more hints than this, the last one, which is the prompt's, is worth more than those just before it.
_PLENTY = 7


class KeyFooter(LineView):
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
            if action.hint and game.keys[name] and action.is_offered(game)
            if (found := action.hint(game))
        )
        return _fitted((*((key, found.label) for found, key in hints), (game.key("help"), "help")), width)


@lru_cache(maxsize=8)
def _fitted(hints: tuple[tuple[str, str], ...], width: int) -> Content:
    """Return as many of the hints as fit on one line. The last one is always kept."""
    *shown, last = (hint(key, label) for key, label in hints)
    while len(shown) > 1 and sum(part.cell_length + 2 for part in shown) + last.cell_length + 1 > width:
        shown.pop(-2 if len(shown) > _PLENTY else -1)
    return joined([*shown, last], "  ")
