"""A form has labelled fields, one of which is being typed in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Offset

from crawltracker.session.command import CampaignCommand, Command
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys, stepping
from crawltracker.ui.widgets.text import joined, line, link, muted, padded


class Field(NamedTuple):
    name: str
    label: str
    hint: str = ""
    offers: Sequence[str] = ()
    required: bool = False
    completes: bool = True  # The start of an offer counts as that offer.
    numeric: bool = False


type Answers = dict[str, str]  # By the names of the fields.


def _starting(begun: str, offers: Iterable[str]) -> Iterator[str]:
    return (offer for offer in offers if offer.casefold().startswith(begun.casefold()))


class Form(Dialog):
    """Enter moves on from a field that was just typed in, and otherwise gives the answers to `take`.

    If that returns a command, it is played. The form then closes, but stays after a refusal or while dice are wanted.
    """

    selectable = False
    visits_every_field = False

    def __init__(
        self,
        game: GameController,
        title: str,
        fields: Sequence[Field],
        take: Callable[[Answers], Command | CampaignCommand | None],
        values: Mapping[str, str] = {},
    ) -> None:
        super().__init__(game)
        self.title, self.fields, self._take = title, fields, take
        self.then: Callable[[], None] = lambda: None  # Called once it has been accepted and closed.
        self.values = dict(values)
        self.index = 0
        self._fields_in_view = range(0)
        missing = (index for index, field in enumerate(fields) if field.required and field.name not in values)
        self.go_to(next(missing, 0))

    @property
    def field(self) -> Field:
        return self.fields[self.index]

    def value(self, field: Field) -> str:
        """Return what was typed in a field, or the choice that it is the start of."""
        text = self.values.get(field.name, "").strip()
        exact = text.casefold() in map(str.casefold, field.offers)
        return next(_starting(text, field.offers), text) if text and field.completes and not exact else text

    def typed(self, text: str) -> None:
        self.entry = self.values[self.field.name] = text
        self._edited = True

    def go_to(self, index: int) -> None:
        if self.field.name in self.values:
            self.values[self.field.name] = self.value(self.field)
        self.index = index % len(self.fields)
        self.entry, self._edited = self.values.get(self.field.name, ""), False
        self.select_entry = self.field.numeric or self.entry in self.field.offers
        self.cursor_at_end = True
        self.placeholder = self.field.hint

    def _step(self, by: int) -> None:
        self.go_to(self.index + by)

    @property
    def _enter_goes_on(self) -> bool:
        return (self.visits_every_field or self._edited) and self.index < len(self.fields) - 1

    def _cycle(self, by: int) -> None:
        offers = list(self.field.offers) if self.field.required else [*self.field.offers, ""]
        now = self.entry or ""
        if now in offers:
            self.typed(offers[(offers.index(now) + by) % len(offers)])
        else:
            self.typed(offers[0 if by > 0 else -1])

    def _enter(self) -> None:
        missing = [index for index, field in enumerate(self.fields) if field.required and not self.value(field)]
        if self._enter_goes_on:
            self._step(1)
        elif missing and missing[0] != self.index:
            self.go_to(missing[0])
        elif command := self._take({field.name: self.value(field) for field in self.fields}):
            self.game.play(command, self._done)
        else:
            self._done()

    def _done(self) -> None:
        self.close()
        self.then()

    def keys(self) -> Keys:
        onward = "next" if self.visits_every_field else "next; twice accepts"
        keys: Keys = {"enter": (onward if self._enter_goes_on else "accept", self._enter)}
        if len(self.fields) > 1:
            keys["tab"] = ("" if self._enter_goes_on else "next field", lambda: self._step(1))
            keys["shift+tab"] = ("", lambda: self._step(-1))
            keys |= stepping(self._step)
        if self.field.offers and (not self.entry or self.entry in self.field.offers):
            keys |= {"right": ("choices", lambda: self._cycle(1)), "left": ("", lambda: self._cycle(-1))}
        elif self.cursor_at_end and (offer := next(_starting(self.entry or "", self.field.offers), "")):
            keys["right"] = (offer[:20], lambda: self.typed(offer))
        return keys | {"escape": ("cancel", self.close)}

    def clicked(self, at: Offset | None) -> None:
        if at is not None and at.y < len(self._fields_in_view):
            self.go_to(self._fields_in_view[at.y])

    def follow(self, name: str, value: object) -> None:
        if name == "offer":
            self.typed(str(value))

    def preview(self, width: int) -> list[Content]:
        """Return up to two lines on what sending the form would do."""
        return []

    def _field_line(self, index: int, column: int) -> Content:
        field = self.fields[index]
        if index == self.index:
            return line((f"▸ {field.label}", "$flame bold"))
        hint = field.hint or (", ".join(field.offers[:7]) if field.completes else "")
        return line(muted(f"  {field.label}".ljust(column)), self.values.get(field.name) or (hint, "$faint"))

    def draw(self, width: int, height: int) -> DialogContent:
        column = max(len(field.label) for field in self.fields) + 4
        count, room = len(self.fields), max(1, height - 3)
        first = max(0, min(self.index - room // 2, count - room))
        self._fields_in_view = range(first, min(first + room, count))
        lines = [self._field_line(index, column) for index in self._fields_in_view]
        begun = "" if self.entry in self.field.offers else self.entry or ""
        offers = (link((name, "$cold"), "offer", name) for name in islice(_starting(begun, self.field.offers), 14))
        advice = line(" " * column, joined([*offers, muted(self.field.hint if self.entry else "")], "  "))
        tag = muted(f"{self.index + 1} of {count}") if count > room else ""
        return DialogContent([*lines, advice, *padded(self.preview(width), 2)], Offset(column, self.index - first), tag)
