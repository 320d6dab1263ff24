"""The review's layout: the doubts on top, and below them the list of rooms beside the selected room's text."""

from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Offset

from crawltracker.session.prep.events import Imported
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys, stepping
from crawltracker.ui.prep import review_text
from crawltracker.ui.prep.review_text import OVERVIEW
from crawltracker.ui.widgets.text import beside, fit, line, muted, padded, rule

if TYPE_CHECKING:
    from crawltracker.importers.reading import Draft

_DIVIDER = " │ "
_NARROWEST_LIST, _WIDEST_LIST, _WIDEST_TEXT = 24, 36, 100
_WHEEL_LINES = 3


class RoomBrowser(Dialog):
    """Shows a draft of an import, and moves through it. A draft without rooms is only its overview."""

    selectable = False
    full = True

    def __init__(self, game: GameController) -> None:
        super().__init__(game)
        self._selected = self._first_row = OVERVIEW
        self._top_line = self._body_top = self._body_height = self._list_width = 0

    def _show(self, draft: Draft, summary: Imported) -> None:
        self._draft, self._summary = draft, summary
        self._rooms = draft.prep.dungeon.rooms if draft.prep.dungeon else ()
        self._doubted = {index for doubt in draft.doubts for index in doubt.rooms}
        self.title = f"Import {draft.prep.source}: nothing has changed yet"
        self._page: tuple[object, list[Content]] = None, []
        self._select(self._selected)

    def _select(self, index: int) -> None:
        self._selected, self._top_line = max(OVERVIEW, min(index, len(self._rooms) - 1)), 0

    def _step(self, by: int) -> None:
        self._select(self._selected + by)

    def _scroll(self, by: int) -> None:
        self._top_line = max(0, self._top_line + by)

    def _next_doubt(self) -> None:
        self._select(min((index for index in self._doubted if index > self._selected), default=min(self._doubted)))

    def keys(self) -> Keys:
        screenful = max(1, self._body_height - 1)
        if not self._rooms:
            return stepping(self._scroll, "scroll", screenful) | {"space": ("", partial(self._scroll, screenful))}
        keys = stepping(self._step, "rooms", screenful) | {
            "home": ("", partial(self._select, OVERVIEW)),
            "end": ("", partial(self._select, len(self._rooms))),
            "space": ("", partial(self._scroll, screenful)),
            "b": ("", partial(self._scroll, -screenful)),
        }
        return keys | {"tab": ("next doubt", self._next_doubt)} if self._doubted else keys

    def clicked(self, at: Offset | None) -> None:
        if at is not None and at.x < self._list_width and at.y >= self._body_top:
            self._select(self._first_row + at.y - self._body_top)

    def follow(self, name: str, value: object) -> None:
        if name == "room" and isinstance(value, int):
            self._select(value)

    def scrolled(self, east: int, south: int) -> None:
        """The wheel goes through a room's text, and on to the next room at either end."""
        at_an_end = self._top_line + self._body_height >= len(self._page[1]) if south > 0 else not self._top_line
        if at_an_end and self._rooms:
            self._step(south)
        else:
            self._scroll(south * _WHEEL_LINES)

    def _list(self, width: int, height: int) -> list[Content]:
        self._first_row = max(min(self._first_row, self._selected), self._selected - height + 1)
        lines = []
        for index in range(self._first_row, min(self._first_row + height, len(self._rooms))):
            label = muted("Overview") if index == OVERVIEW else line(self._rooms[index].title)
            mark = ("? ", "$caution bold") if index in self._doubted else "  "
            if index == self._selected:
                lines.append(fit(line("▸ ", label), width).stylize("$flame reverse"))
            else:
                lines.append(fit(line(mark, label), width))
        return [line(fit(row, width), (_DIVIDER, "$faint")) for row in padded(lines, height)]

    def _text(self, width: int, height: int) -> list[Content]:
        shown = self._selected, width
        if self._page[0] != shown:
            if self._selected == OVERVIEW:
                self._page = shown, review_text.overview(self._draft, self._summary, self.game.key("read"), width)
            else:
                self._page = shown, review_text.room_page(self._rooms[self._selected], width)
        lines = self._page[1]
        self._top_line = max(0, min(self._top_line, len(lines) - height))
        below = len(lines) - self._top_line - height
        if below <= 0:
            return lines[self._top_line :]
        more = muted(f"↓ {below + 1} more lines: space goes on, b goes back" if self._rooms else f"↓ {below + 1} more")
        return [*lines[self._top_line : self._top_line + height - 1], more]

    def draw(self, width: int, height: int) -> DialogContent:
        if not self._rooms:
            self._body_height, self._list_width = height, 0
            return DialogContent(self._text(width, height))
        head = [*review_text.head(self._draft, self._summary, width, most=max(3, height // 4)), rule(width)]
        self._body_top, self._body_height = len(head), max(1, height - len(head))
        self._list_width = max(_NARROWEST_LIST, min(width // 3, _WIDEST_LIST))
        text_width = min(width - self._list_width - len(_DIVIDER), _WIDEST_TEXT)
        body = beside(self._list(self._list_width, self._body_height), self._text(text_width, self._body_height))
        tag = muted(f"{self._selected + 1} of {len(self._rooms)}") if self._selected != OVERVIEW else ""
        return DialogContent([*head, *body], tag=tag)
