"""The footer shows the last message, and what the keys do now."""

from collections.abc import Iterable
from functools import lru_cache

from textual.content import Content

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import newest
from crawltracker.ui.keymap import ACTIONS
from crawltracker.ui.subject import MATTERS_NOW, Hint
from crawltracker.ui.widgets.line_view import LineView
from crawltracker.ui.widgets.text import BLANK, flowed, hint, joined, line, wrap

_MOST_NOTICE_LINES = 5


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
