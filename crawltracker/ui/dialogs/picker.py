"""A picker is a list to choose from: by arrows, by a row's own key, by a click, or by typing to narrow it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Offset

from crawltracker.rules.refusal import Refusal
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys, stepping
from crawltracker.ui.widgets.text import Text, fit, line, muted, padded, wrap

_ROWS_WITH_KEYS = 40
_LINES_WHILE_TYPING = 11


class Row(NamedTuple):
    """A row of a picker. Its label and detail can be functions, which are called only if it comes into view."""

    label: Text | Callable[[], Text]
    choose: Callable[[], object]
    detail: Text | Callable[[], Text] = ""
    key: str = ""
    keys: Keys = {}  # What more can be done with this row.
    stay: bool = False  # Choosing it leaves the list open.
    applies: bool = True  # A menu leaves out those that do not.


class Picker(Dialog):
    """Give it `rows`, a function of what has been typed, or override `listing`. Only rows in view are drawn."""

    selectable = False
    typing = False  # What is typed narrows the list.
    verb = "choose"
    empty = "Nothing matches."

    def __init__(
        self,
        game: GameController,
        title: Text = "",
        rows: Callable[[str], Sequence[Row]] = lambda text: (),
        typing: bool = False,
        keys: Keys | None = None,
        empty: str = "",
    ) -> None:
        super().__init__(game)
        self.title, self.entry = title or self.title, "" if typing or self.typing else None
        self.empty = empty or self.empty
        self.selected = 0  # -1 for none.
        self._list_rows, self._more_keys = rows, keys or {}
        self._rows: Sequence[Row] = ()
        self._listed_for: tuple[object, str | None] = (None, None)
        self._details: dict[int, Content] = {}
        self._first_row = 0
        self._row_lines = range(0)

    def listing(self, text: str) -> Sequence[Row]:
        return self._list_rows(text)

    def above(self, width: int) -> list[Content]:
        return []

    def below(self, width: int) -> list[Content]:
        return []

    def relist(self) -> None:
        """List the rows again. This is needed only if they show something outside the state, such as files."""
        self._listed_for = None, None

    @property
    def rows(self) -> Sequence[Row]:
        if self._listed_for[0] is not self.game.state or self._listed_for[1] != self.entry:
            old = self._rows
            try:
                self._rows = self.listing(self.text)
            except Refusal:
                self._rows = ()
            if self.entry is None and old and len(self._rows) == len(old) + 1:
                # What was just added is what the GM will want next.
                pairs = enumerate(zip(old, self._rows, strict=False))
                self.selected = next((index for index, (was, now) in pairs if was.label != now.label), len(old))
            self._listed_for, self._details = (self.game.state, self.entry), {}
            self.selected = min(self.selected, max(len(self._rows) - 1, 0))
        return self._rows

    @property
    def row(self) -> Row | None:
        return self.rows[self.selected] if self.rows and self.selected >= 0 else None

    def typed(self, text: str) -> None:
        self.entry, self.selected = text, 0

    def step(self, by: int, wrap_around: bool = True) -> None:
        count = len(self.rows)
        if wrap_around and abs(by) == 1 and count:
            self.selected = max(self.selected + by, -1) % count
        else:
            self.selected = max(0, min(count - 1, self.selected + by))

    def choose(self, index: int) -> None:
        if 0 <= index < len(self.rows):
            self.selected, row = index, self.rows[index]
            if not row.stay:
                self.close()
            self.relist()
            row.choose()

    def keys(self) -> Keys:
        rows = enumerate(self.rows[:_ROWS_WITH_KEYS])
        keys: Keys = {row.key: ("", partial(self.choose, index)) for index, row in rows if row.key}
        keys["enter"] = (self.verb if self.rows else "", lambda: self.choose(self.selected))
        return keys | stepping(self.step) | self._more_keys | (self.row.keys if self.row else {})

    def scrolled(self, east: int, south: int) -> None:
        if south:
            self.step(south, wrap_around=False)

    def clicked(self, at: Offset | None) -> None:
        """A row that has more to offer is selected first, and chosen by a second click."""
        if at is None or at.y not in self._row_lines:
            return
        index = self._first_row + at.y - self._row_lines.start
        if index < len(self.rows) and self.rows[index].keys and index != self.selected:
            self.selected = index
        else:
            self.choose(index)

    def detail_of(self, index: int) -> Content:
        if index not in self._details:
            self._details[index] = _worked_out(self.rows[index].detail).stylize_before("$muted")
        return self._details[index]

    def detail_in_list(self, index: int) -> Content:
        return self.detail_of(index)

    def _row_contents(self, indexes: range, width: int) -> list[Content]:
        shown = [self.rows[index] for index in indexes]
        keyed = any(row.key for row in shown)
        labels = [line((f"{row.key:<2}", "$flame bold") if keyed else "", _worked_out(row.label)) for row in shown]
        details = [self.detail_in_list(index) for index in indexes]
        # The labels' column is as wide as it needs, and leaves the details up to half.
        column = min(_widest(labels), width - 4 - min(_widest(details), width // 2))
        lines = []
        for index, label, detail in zip(indexes, labels, details, strict=True):
            content = line(fit(label, column), "  ", detail) if detail else label
            if index == self.selected:
                lines.append(fit(line("▸ ", content), width).stylize("$flame reverse"))
            else:
                lines.append(line("  ", content))
        return lines

    def draw(self, width: int, height: int) -> DialogContent:
        typing = self.entry is not None
        head, foot = self.above(width), self.below(width)
        if typing:
            head = [line(("› ", "$flame bold")), *head]
            height = height if self.full else min(height, _LINES_WHILE_TYPING)
        room = max(1, height - len(head) - len(foot))
        count, chosen = len(self.rows), max(self.selected, 0)
        self._first_row = max(0, min(self._first_row, chosen, count - room), chosen - room + 1)
        lines = self._row_contents(range(self._first_row, min(self._first_row + room, count)), width)
        self._row_lines = range(len(head), len(head) + len(lines))
        lines = lines or wrap(muted(self.empty), width, "  ")
        if typing or self.full:  # A steady height keeps the text being typed in one place.
            lines = padded(lines, room)
        tag = muted(f"{chosen + 1} of {count}") if count > room else ""
        return DialogContent([*head, *lines, *foot], Offset(2, 0) if typing else None, tag)


class EditableList(Picker):
    """This picker lists things to change, and allows undo while it is open."""

    verb = "edit"
    allows_undo = True


def menu(game: GameController, title: Text, rows: Sequence[Row], empty: str = "") -> None:
    """Open a list of fixed rows."""
    Picker(game, title, lambda text: [row for row in rows if row.applies], empty=empty).open()


def digit_key(index: int) -> str:
    """Return the key for the row at this index: 1 to 9, then 0, then none."""
    return "1234567890"[index : index + 1]


def numbered(rows: Iterable[Row]) -> list[Row]:
    """Give the first ten rows the digits as their keys."""
    return [row._replace(key=digit_key(index)) for index, row in enumerate(rows)]


def choose_one(game: GameController, title: Text, rows: Sequence[Row]) -> None:
    """Open a menu, or choose at once if there is only one row."""
    if len(rows) == 1:
        rows[0].choose()
    else:
        menu(game, title, rows)


def matching(text: str, named: Iterable[tuple[str, Row]]) -> list[Row]:
    """Return the rows whose names hold every word typed, with those that begin with the text first."""
    if not text:
        return [row for _, row in named]
    wanted = text.casefold()
    words = wanted.split()
    folded = ((name.casefold(), row) for name, row in named)
    found = [(name, row) for name, row in folded if all(word in name for word in words)]
    found.sort(key=lambda pair: (not pair[0].startswith(f"{wanted} "), not pair[0].startswith(wanted)))
    return [row for _, row in found]


def _worked_out(text: Text | Callable[[], Text]) -> Content:
    return line(text() if callable(text) else text)


def _widest(contents: Iterable[Content]) -> int:
    return max((content.cell_length for content in contents), default=0)
