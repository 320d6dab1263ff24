"""The review's layout: the doubts on top, and below them the list of rooms beside the selected room's text."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Offset

from crawltracker.rules.dungeon.rooms import DIRECTIONS, Exit, Room
from crawltracker.rules.refusal import either
from crawltracker.rules.text import plural
from crawltracker.session.prep.importing import Imported
from crawltracker.ui.dialogs.dialog import DialogContent, Keys, stepping
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.widgets.markdown import rendered
from crawltracker.ui.widgets.text import (
    BLANK,
    beside,
    bold,
    fit,
    flowed,
    glimpse,
    joined,
    line,
    link,
    muted,
    padded,
    rule,
    wrap,
)

if TYPE_CHECKING:
    from crawltracker.importers.reading import Draft

_DIVIDER = " │ "
_NARROWEST_LIST, _WIDEST_LIST, _WIDEST_TEXT = 24, 36, 100
_WHEEL_LINES = 3
OVERVIEW = -1  # The position of the row above the rooms.
_MOST_LINES = 300


class RoomBrowser(Pager):
    """Shows a draft of an import, and moves through it. A draft without rooms is only its overview."""

    selectable = False
    _selected = _first_row = OVERVIEW
    _body_top = _list_width = 0

    def _show(self, draft: Draft, summary: Imported) -> None:
        self._draft, self._summary = draft, summary
        self._rooms = draft.prep.dungeon.rooms if draft.prep.dungeon else ()
        self._doubted = {index for doubt in draft.doubts for index in doubt.rooms}
        self.title = f"Import {draft.prep.source}: nothing has changed yet"
        self._page = None, ()
        self._select(self._selected)

    def _select(self, index: int) -> None:
        self._selected, self.top_line = max(OVERVIEW, min(index, len(self._rooms) - 1)), 0

    def _step(self, by: int) -> None:
        self._select(self._selected + by)

    def _next_doubt(self) -> None:
        self._select(min((index for index in self._doubted if index > self._selected), default=min(self._doubted)))

    def keys(self) -> Keys:
        if not self._rooms:
            return super().keys()
        screenful = max(1, self._height - 1)
        keys = stepping(self._step, "rooms", screenful) | {
            "home": ("", partial(self._select, OVERVIEW)),
            "end": ("", partial(self._select, len(self._rooms))),
            "space": ("", partial(self.move_by, screenful)),
            "b": ("", partial(self.move_by, -screenful)),
        }
        return keys | {"tab": ("next doubt", self._next_doubt)} if self._doubted else keys

    def clicked(self, at: Offset | None) -> None:
        if self._rooms and at is not None and at.x < self._list_width and at.y >= self._body_top:
            self._select(self._first_row + at.y - self._body_top)

    def follow(self, name: str, value: object) -> None:
        if name == "room" and isinstance(value, int):
            self._select(value)

    def scrolled(self, east: int, south: int) -> None:
        """The wheel goes through a room's text, and on to the next room at either end."""
        at_an_end = self.top_line + self._height >= len(self._page[1]) if south > 0 else not self.top_line
        if at_an_end and self._rooms:
            self._step(south)
        else:
            self.move_by(south * _WHEEL_LINES)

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

    def view(self) -> object:
        return self._selected

    def page(self, width: int) -> list[Content]:
        if self._selected == OVERVIEW:
            return _overview(self._draft, self._summary, self.game.key("read"), width)
        return _room_page(self._rooms[self._selected], width)

    def _text(self, width: int, height: int) -> Sequence[Content]:
        lines = self.from_the_top_line(width, height)
        if len(lines) <= height:
            return lines
        return [*lines[: height - 1], muted(f"↓ {len(lines) - height + 1} more lines: space goes on, b goes back")]

    def draw(self, width: int, height: int) -> DialogContent:
        if not self._rooms:
            return super().draw(width, height)
        head = [*_head(self._draft, self._summary, width, most=max(3, height // 4)), rule(width)]
        self._body_top, rows = len(head), max(1, height - len(head))
        self._list_width = max(_NARROWEST_LIST, min(width // 3, _WIDEST_LIST))
        text_width = min(width - self._list_width - len(_DIVIDER), _WIDEST_TEXT)
        body = beside(self._list(self._list_width, rows), self._text(text_width, rows))
        tag = muted(f"{self._selected + 1} of {len(self._rooms)}") if self._selected != OVERVIEW else ""
        return DialogContent([*head, *body], tag=tag)


def _head(draft: Draft, summary: Imported, width: int, most: int) -> list[Content]:
    """What was found and the doubts about it, in at most this many lines."""
    prep = draft.prep
    wanders = prep.dungeon.uses.get("encounters") if prep.dungeon else None
    found = [
        bold(summary.sentence().split("\n")[1]),
        muted(f"wandering: {wanders}") if wanders else ("no wandering table", "$caution" if prep.tables else "$muted"),
        muted(plural(len(prep.monsters), "monster") if prep.monsters else ""),
        muted(f"map on page {either(map(str, prep.map_pages[:6]), 'and')}" if prep.map_pages else ""),
        muted(f"pages {prep.review.pages}" if prep.review.pages else ""),
        muted(plural(len(prep.review.repairs), "repair") if prep.review.repairs else ""),
    ]
    lines = flowed([content for part in found if (content := line(part))], width, " · ")[:2]
    doubts = [link((f"? {doubt.sentence}", "$caution"), "room", doubt.rooms[0]) for doubt in draft.doubts]
    shown = doubts[: max(most - len(lines) - 1, 1)]
    if notes := len(summary.remarks) - len(shown):
        shown.append(link(muted(f"{plural(notes, 'more note' if shown else 'note')} under Overview"), "room", OVERVIEW))
    return [*lines, *shown]


def _overview(draft: Draft, summary: Imported, read_key: str, width: int) -> list[Content]:
    """All that the import would say, and then the dungeon's description."""
    first, *rest = summary.sentence().split("\n")
    found = rest[: len(rest) - len(summary.remarks)]
    lines = [bold(first.removeprefix("Imported ")), BLANK]
    for texts, style in ((summary.remarks, "$caution"), (found[:_MOST_LINES], "$good")):
        lines += [row for text in texts for row in wrap((text, style), width, "· ")]
    if dungeon := draft.prep.dungeon:
        sharing = f"Players see no name or text from it until you share it, with {read_key} then s."
        lines += [*wrap(muted(sharing), width, "· "), BLANK, *rendered(dungeon.description[:5000], width)]
    return lines


def _room_page(room: Room, width: int) -> list[Content]:
    facts = [f"page {room.page}" if room.page else "", f"level {room.level}" if room.level != 1 else ""]
    lines = [joined([bold(room.heading), *map(muted, facts)])]
    read = {
        "Exits": ", ".join(map(_exit, room.exits)) or "none found",
        "Secrets": ", ".join(secret.text for secret in room.secrets),
        "Foes": "; ".join(glimpse(foe, 60) for foe in room.foes),
    }
    for label, text in read.items():
        lines += wrap((text, "$cold"), width, muted(f"{label}: ")) if text else []
    features = [row for feature in room.features for row in wrap(line(feature), width, muted("• "))]
    return [*lines, BLANK, *rendered(room.description, width), *features]


def _exit(way: Exit) -> str:
    where = f"{DIRECTIONS.get(way.direction, '')} {f'to {way.to}' if way.to else 'out'}".strip()
    kind = "" if way.kind == "open" else f" ({way.kind})"
    return f"{where}{'?' if way.guessed else ''}{kind}"
