"""Forms. Any command gets one from its usage line, so nobody needs to learn the language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from crawltracker.language.commands import VERBS
from crawltracker.language.completion import starting
from crawltracker.language.grammar import Errand, Param
from crawltracker.rules.refusal import Refusal
from crawltracker.session.machine import Command
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, Target, joined, line, muted, toned, wrap
from crawltracker.ui.screens.screen import Drawing, Keys, Screen, stepping
from crawltracker.views import danger

# Kinds whose offers are only suggestions, so that the start of one may be meant as a new name.
_OPEN_ENDED = ("ROOM", "DUNGEON", "SUPPLY", "MARK", "SECRET", "MEMBERS", "RANKS")
_LABELS = {
    "dc": "DC",
    "mechanism_dc": "Mechanism DC",
    "on": "On or off",
    "which": "Which secret",
    "usual": "Usual speed",
}


class Field(NamedTuple):
    name: str
    label: str
    hint: str = ""
    offers: Sequence[str] = ()
    required: bool = False
    completes: bool = True
    numeric: bool = False


class Form(Screen):
    """Enter leaves a field just filled in for the next, and else sends the form. With `walks` it visits them all."""

    walks = False

    def __init__(
        self, desk: Desk, title: str, fields: Sequence[Field], values: Mapping[str, str], send: Callable[["Form"], None]
    ) -> None:
        super().__init__(desk)
        self.title, self.fields, self._send = title, fields, send
        self.values = dict(values)
        self.index = 0
        self._go_to(
            next((index for index, field in enumerate(fields) if field.required and field.name not in values), 0)
        )

    @property
    def field(self) -> Field:
        return self.fields[self.index]

    def value(self, field: Field) -> str:
        """What was typed, or the choice that it is the start of."""
        text = self.values.get(field.name, "").strip()
        exact = text.casefold() in map(str.casefold, field.offers)
        return next(starting(text, field.offers), text) if text and field.completes and not exact else text

    def typed(self, text: str) -> None:
        self.entry = self.values[self.field.name] = text
        self._edited = True

    def _go_to(self, index: int) -> None:
        if self.field.name in self.values:
            self.values[self.field.name] = self.value(self.field)
        self.index = index % len(self.fields)
        self.entry, self._edited = self.values.get(self.field.name, ""), False
        self.select_all = self.field.numeric or self.entry in self.field.offers

    @property
    def _onward(self) -> bool:
        return (self.walks or self._edited) and self.index < len(self.fields) - 1

    def _cycle(self, by: int) -> None:
        offers = [*self.field.offers, *([] if self.field.required else [""])]
        now = self.entry or ""
        self.typed(offers[(offers.index(now) + by) % len(offers) if now in offers else 0 if by > 0 else -1])

    def _enter(self) -> None:
        missing = next(
            (index for index, field in enumerate(self.fields) if field.required and not self.value(field)), None
        )
        if self._onward:
            self._go_to(self.index + 1)
        elif missing is not None and missing != self.index:
            self._go_to(missing)
        else:
            self._send(self)

    def keys(self) -> Keys:
        onward = "next" if self.walks else "next; twice accepts"
        keys: Keys = {"enter": (onward if self._onward else "accept", self._enter)}
        if len(self.fields) > 1:
            keys["tab"] = ("" if self._onward else "next field", lambda: self._go_to(self.index + 1))
            keys |= {"shift+tab": ("", lambda: self._go_to(self.index - 1))} | stepping(
                lambda by: self._go_to(self.index + by)
            )
        if self.field.offers and (not self.entry or self.entry in self.field.offers):
            keys |= {"right/left": ("choices", lambda: self._cycle(1)), "left": ("", lambda: self._cycle(-1))}
        elif self.selection[1] == len(self.entry or "") and (
            offer := next(starting(self.entry or "", self.field.offers), "")
        ):
            keys["right"] = (offer[:20], lambda: self.typed(offer))
        return keys | {"escape": ("cancel", self.close)}

    def click(self, target: Target) -> bool:
        kind, value = target
        if kind == "field":
            self._go_to(int(value))
        elif kind == "offer":
            self.typed(str(value))
        return kind in ("field", "offer")

    def placeholder(self) -> str:
        return self.field.hint

    def outlook(self, width: int) -> list[Line]:
        return []

    def draw(self, width: int, height: int) -> Drawing:
        column = max(len(field.label) for field in self.fields) + 4
        room = max(1, height - 3)
        first = max(0, min(self.index - room // 2, len(self.fields) - room))
        rows = []
        for index, field in list(enumerate(self.fields))[first : first + room]:
            label = Span(
                f"{'▸' if index == self.index else ' '} {field.label}".ljust(column),
                "flame bold" if index == self.index else "muted",
            )
            hint = field.hint or (", ".join(field.offers[:7]) if field.completes else "")
            value = self.values.get(field.name) or Span(hint, "faint")
            rows.append(toned(line(label, "" if index == self.index else value), "", ("field", index)))
        begun = "" if self.entry in self.field.offers else self.entry or ""
        offers = (Span(name, "cold", ("offer", name)) for name in islice(starting(begun, self.field.offers), 14))
        advice = line(" " * column, joined([*offers, muted(self.field.hint if self.entry else "")], "  "))
        tag = muted(f"{self.index + 1} of {len(self.fields)}") if len(self.fields) > room else ""
        return Drawing([*rows, advice, *[*self.outlook(width), (), ()][:2]], (column, self.index - first, 1), tag)


def outlook(desk: Desk, build: Callable[[], Command | Errand], width: int) -> list[Line]:
    """What a command would cost and how that was worked out, or why it cannot be done."""
    try:
        command = build()
        cost = danger.cost(desk.state, command) if isinstance(command, Command) else None
    except Refusal as refusal:
        return wrap(Span(str(refusal), "muted italic"), width, "  ")
    parts = [Span(cost.brief(), "flame bold"), muted(cost.working)] if cost else []
    return wrap(joined(parts, "   "), width, "  ")


class CommandForm(Form):
    def __init__(self, desk: Desk, verb: str, values: Mapping[str, str], given: Mapping[str, str]) -> None:
        self.then: Callable[[], None] = lambda: None
        self._verb, self._given, self._prefilled = VERBS[verb], given, values
        fields = [self._field(desk, param) for param in self._verb.params if param.argument not in given]
        super().__init__(desk, self._verb.summary, fields, values, lambda form: desk.play(self._command(), self._done))

    def _done(self) -> None:
        self.close()
        self.then()

    @staticmethod
    def _field(desk: Desk, param: Param) -> Field:
        label = _LABELS.get(param.argument, param.argument.replace("_", " ").capitalize())
        offers = list(islice(param.kind.offer(desk.state), 200))
        completes = param.kind_name not in _OPEN_ENDED
        return Field(param.argument, label, param.kind.hint, offers, param.required, completes, param.kind.numeric)

    def _command(self) -> Command | Errand:
        """A field that was left as it came changes nothing, unless it is required."""
        values = {field.name: self.value(field) for field in self.fields}
        required = {field.name for field in self.fields if field.required}
        changed = {
            name: text for name, text in values.items() if text != self._prefilled.get(name, "") or name in required
        }
        return self._verb.filled({name: text for name, text in self._given.items() if text} | changed, self.desk.state)

    def outlook(self, width: int) -> list[Line]:
        untouched = all(self.value(field) == self._prefilled.get(field.name, "") for field in self.fields)
        if any(field.required and not self.value(field) for field in self.fields) or (untouched and self._prefilled):
            return []
        return outlook(self.desk, self._command, width)


def ask(desk: Desk, verb: str, values: Mapping[str, object] | None = None, /, **given: str) -> None:
    """Run a command, asking first for what is not `given`. `values` are how the fields stand now."""
    if all(param.argument in given for param in VERBS[verb].params):
        desk.do(verb, **{name: text for name, text in given.items() if text})
    else:
        CommandForm(desk, verb, dict(_as_typed((values or {}).items())), given).open()


def _as_typed(values: Iterable[tuple[str, object]]) -> Iterable[tuple[str, str]]:
    for name, value in values:
        if isinstance(value, bool):
            yield name, "yes" if value else "no"
        elif value is not None and value != "":
            yield name, f"{value:g}" if isinstance(value, float) else " ".join(str(value).split())
