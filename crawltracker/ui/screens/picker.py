"""A list to choose from: by arrows, by a row's own key, by a click, or by typing to narrow it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from crawltracker.rules.refusal import Refusal
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Part, Span, Target, fit, line, muted, toned, width_of, wrap
from crawltracker.ui.screens.screen import Drawing, Keys, Screen, stepping


class Row(NamedTuple):
    label: Part
    choose: Callable[[], object]
    detail: Part | Callable[[], Part] = ""  # A function, if it is too dear to work out for rows out of view.
    key: str = ""
    keys: Keys = {}  # What more can be done with this row.
    stay: bool = False


class Picker(Screen):
    verb = "choose"
    empty = "Nothing matches."

    def __init__(
        self,
        desk: Desk,
        title: Part = "",
        rows: Callable[[str], Sequence[Row]] = lambda text: (),
        typing: bool = False,
        keys: Keys | None = None,
        empty: str = "",
    ) -> None:
        super().__init__(desk)
        self.title, self.entry = title or self.title, "" if typing else None
        self.empty = empty or self.empty
        self.selected = 0
        self._source, self._keys = rows, keys or {}
        self._listed: tuple[object, str | None, Sequence[Row]] = (None, None, ())
        self._first = 0

    def listing(self, text: str) -> Sequence[Row]:
        return self._source(text)

    def forget(self) -> None:
        self._listed = None, None, self._listed[2]

    @property
    def rows(self) -> Sequence[Row]:
        if self._listed[0] is not self.desk.state or self._listed[1] != self.entry:
            try:
                rows = self.listing((self.entry or "").strip())
            except Refusal:
                rows = ()
            if self.entry is None and len(rows) == len(old := self._listed[2]) + 1 and old:
                # What was just added is what the GM will want next.
                changed = (
                    index for index, pair in enumerate(zip(old, rows, strict=False)) if pair[0].label != pair[1].label
                )
                self.selected = next(changed, len(old))
            self._listed = self.desk.state, self.entry, rows
            self.selected = min(self.selected, max(len(rows) - 1, 0))
        return self._listed[2]

    @property
    def row(self) -> Row | None:
        return self.rows[self.selected] if self.rows and self.selected >= 0 else None

    def above(self, width: int) -> list[Line]:
        return []

    def below(self, width: int) -> list[Line]:
        return []

    def typed(self, text: str) -> None:
        self.entry, self.selected = text, 0

    def step(self, by: int) -> None:
        last = len(self.rows) - 1
        wraps = abs(by) == 1 and last >= 0
        self.selected = max(self.selected + by, -1) % (last + 1) if wraps else max(0, min(last, self.selected + by))

    def choose(self, index: int) -> None:
        if 0 <= index < len(self.rows):
            self.selected, row = index, self.rows[index]
            if not row.stay:
                self.close()
            self.forget()
            row.choose()

    def keys(self) -> Keys:
        keys: Keys = {row.key: ("", partial(self.choose, index)) for index, row in enumerate(self.rows[:40]) if row.key}
        enter: Keys = {"enter": (self.verb if self.rows else "", lambda: self.choose(self.selected))}
        return keys | enter | stepping(self.step) | self._keys | (self.row.keys if self.row else {})

    def click(self, target: Target) -> bool:
        """A row that has more to offer is selected first, and chosen by a second click."""
        kind, index = target
        if kind != "row" or not isinstance(index, int) or index >= len(self.rows):
            return False
        if self.rows[index].keys and index != self.selected:
            self.selected = index
        else:
            self.choose(index)
        return True

    def draw(self, width: int, height: int) -> Drawing:
        head = [*([line(Span("› ", "flame bold"))] if self.entry is not None else []), *self.above(width)]
        foot = self.below(width)
        room = max(1, (height if self.full or self.entry is None else min(height, 11)) - len(head) - len(foot))
        rows, chosen = self.rows, max(self.selected, 0)
        self._first = max(0, min(self._first, chosen, len(rows) - room), chosen - room + 1)
        shown = rows[self._first : self._first + room]
        details = [line(row.detail() if callable(row.detail) else row.detail) for row in shown]
        labels = [
            line(Span(f"{row.key:<2}", "flame bold") if any(each.key for each in shown) else "", row.label)
            for row in shown
        ]
        # The labels' column is as wide as it needs, and leaves the details up to half.
        column = min(
            max(map(width_of, labels), default=0), width - 4 - min(max(map(width_of, details), default=0), width // 2)
        )
        lines = []
        for index, (label, detail) in enumerate(zip(labels, details, strict=True), self._first):
            detail = tuple(span if span.tone else span._replace(tone="muted") for span in detail)
            row = line(
                "▸ " if index == self.selected else "  ", line(fit(label, column), "  ", detail) if detail else label
            )
            lines.append(toned(fit(row, width), "flame reverse" * (index == self.selected), ("row", index)))
        lines = lines or wrap(muted(self.empty), width, "  ")
        if self.entry is not None or self.full:  # A steady height keeps the text being typed in one place.
            lines += [()] * (room - len(lines))
        tag = muted(f"{chosen + 1} of {len(rows)}") if len(rows) > room else ""
        return Drawing([*head, *lines, *foot], (2, 0, 1) if self.entry is not None else None, tag)


def matching(text: str, named: Iterable[tuple[str, Row]]) -> list[Row]:
    """The rows whose names hold every word typed, with those that begin with the text first."""
    wanted = text.casefold()
    found = [(name.casefold(), row) for name, row in named if all(word in name.casefold() for word in wanted.split())]
    return [
        row
        for _, row in sorted(
            found, key=lambda pair: (not pair[0].startswith(f"{wanted} "), not pair[0].startswith(wanted))
        )
    ]
