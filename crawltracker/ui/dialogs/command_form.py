"""Builds a form or a menu's row for any command from its verb, and previews what the command would cost."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice

from textual.content import Content

from crawltracker.language import features
from crawltracker.language.commands import VERBS
from crawltracker.language.grammar import Param
from crawltracker.rules.durations import time_of
from crawltracker.rules.refusal import Refusal
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.state import State
from crawltracker.session.time.moments import name_day
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys
from crawltracker.ui.dialogs.form import Field, Form
from crawltracker.ui.dialogs.picker import Row
from crawltracker.ui.widgets.text import joined, muted, wrap
from crawltracker.views import costs
from crawltracker.views.costs import Cost

# Kinds whose offers are only suggestions, so that the start of one may be meant as a new name.
_OPEN_ENDED = ("ROOM", "DUNGEON", "SUPPLY", "MARK", "SECRET", "MEMBERS", "RANKS")
_MOST_OFFERS = 200
_FOR_KEYS_ONLY = ("on_mark",)
_LABELS = {
    "hp": "Hit points",
    "max_hp": "Maximum hit points",
    "next": "Next level at XP",
    "dc": "DC",
    "mechanism_dc": "Mechanism DC",
    "on": "On or off",
    "which": "Which secret",
    "usual": "Usual speed",
    "path": "File",
    "edge": "Advantage",
    "going": "Terrain",
    "players": "For the players",
    "last": "Last night only",
    "off_path": "Off the path",
    "ac": "AC",
    "xp": "Experience",
    "targets": "Who",
    "search": "Finds things, in 6",
    "no_contact": "Without touching",
    "shared": "The players see it",
    "shares": "Goes out with",
    "totals": "The players rolled",
    "total": "The player rolled",
    "across": "Width",
    "plus": "Modifier",
    "ruling": "Your ruling",
    "regained": "Hit points regained",
    "this_side": "From this side only",
    "with": "With which attack",
    "as": "Read it as",
    "deed": "What they do",
    "fuel": "Burns for",
}
# For a field whose name means something else in other commands: the label and the hint.
_IN_ONE_COMMAND = {
    ("save", "targets"): ("Which foes", "2, or 1,3 or 1-4, or all"),
    ("attack", "targets"): ("Which foes", "2, or 1,3 or 1-4, or all"),
    ("attack", "who"): ("Attack whom", ""),
    ("foe", "text"): ("Foes", "4 goblins, or a stat line"),
    ("save", "kind"): ("Which save", ""),
    ("hit", "points"): ("Damage", "5, 1d6, 9/2 or 9x2"),
    ("dungeon set", "to"): ("New name", ""),
    ("stage", "to"): ("To", "where the stage ends"),
    ("stage", "start"): ("From", "where it begins"),
    ("stage", "weather"): ("Weather", "rolled if empty"),
    ("stage", "road"): ("On a road", ""),
    ("stage", "hours"): ("Hours a day", "8 if empty"),
}


def cost_lines(game: GameController, build: Callable[[], Command | CampaignCommand], width: int) -> list[Content]:
    """Return what a command would cost and how that was worked out, or why it cannot be done."""
    try:
        command = build()
        if not isinstance(command, Command):
            return []
        cost = costs.cost(game.state, command)
    except Refusal as refusal:
        return wrap((str(refusal), "$muted italic"), width, "  ")
    return wrap(joined([(cost.brief(), "$flame bold"), muted(cost.working)], "   "), width, "  ")


class CommandForm(Form):
    """This form has a field for each of a verb's arguments that is not `given`."""

    def __init__(self, game: GameController, verb: str, values: Mapping[str, str], given: Mapping[str, str]) -> None:
        self._verb, self._given, self._prefilled = VERBS[verb], given, values
        fields = self._fields(game.state, values)
        super().__init__(game, self._verb.summary, fields, lambda answers: self._command(), values)

    def _fields(self, state: State, values: Mapping[str, str]) -> list[Field]:
        """A field that the game does not use is left out, unless it holds a value."""
        offered = self._verb.offered_params(state)
        shown = [param for param in self._asked() if param in offered or values.get(param.argument)]
        return [_field(state, self._verb.name, param) for param in shown or self._asked()]

    def _asked(self) -> list[Param]:
        return [param for param in self._verb.params if param.argument not in (*self._given, *_FOR_KEYS_ONLY)]

    def _list_fields(self) -> None:
        self.go_to(0)
        self.fields = self._fields(self.offering, self.values)
        self.go_to(0)

    def keys(self) -> Keys:
        has_more = self.shows_everything or len(self.fields) < len(self._asked())
        return super().keys() | (self.everything_key(self._list_fields) if has_more else {})

    def _changed(self, field: Field) -> bool:
        return self.value(field) != self._prefilled.get(field.name, "")

    def _command(self) -> Command | CampaignCommand:
        """A field that was left as it came changes nothing, unless it is required."""
        typed = {field.name: self.value(field) for field in self.fields if field.required or self._changed(field)}
        return self._verb.filled({name: text for name, text in self._given.items() if text} | typed, self.game.state)

    def preview(self, width: int) -> list[Content]:
        incomplete = any(field.required and not self.value(field) for field in self.fields)
        if incomplete or (self._prefilled and not any(map(self._changed, self.fields))):
            return []
        return cost_lines(self.game, self._command, width)


def _field(state: State, verb: str, param: Param) -> Field:
    label = _LABELS.get(param.argument, param.argument.replace("_", " ").capitalize())
    label, hint = _IN_ONE_COMMAND.get((verb.removesuffix(" edit"), param.argument), (label, param.kind.hint))
    if hint == "number" or hint.casefold() in label.casefold():
        hint = ""
    offers = list(islice(features.choices(state, param.kind_name, param.kind.offer(state)), _MOST_OFFERS))
    completes = param.kind_name not in _OPEN_ENDED
    return Field(param.argument, label, hint, offers, param.required, completes, param.kind.numeric)


def ask(game: GameController, verb: str, values: Mapping[str, object] | None = None, /, **given: str) -> None:
    """Run a command, asking first for what is not `given`. The fields start out with `values`."""
    if all(param.argument in (*given, *_FOR_KEYS_ONLY) for param in VERBS[verb].offered_params(game.state)):
        game.do_after_preview("enter", verb, **{name: text for name, text in given.items() if text})
    else:
        CommandForm(game, verb, dict(_as_typed(values or {})), given).open()


def _as_typed(values: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        if isinstance(value, bool):
            yield name, "yes" if value else "no"
        elif value is not None and value != "":
            yield name, f"{value:g}" if isinstance(value, float) else " ".join(str(value).split())


class CostPreview(Dialog):
    """This shows the time and the odds of a long action, and asks before it is taken."""

    def __init__(self, game: GameController, title: str, cost: Cost, key: str, go_ahead: Callable[[], None]) -> None:
        super().__init__(game)
        self.title, self._cost, self._key, self._accept = title, cost, key, self.leaving_for(go_ahead)

    def keys(self) -> Keys:
        return {self._key: ("", self._accept), "enter": ("do it", self._accept), "escape": ("cancel", self.close)}

    def draw(self, width: int, height: int) -> DialogContent:
        state, cost = self.game.state, self._cost
        end = state.clock.now + cost.seconds
        until = muted(f"until {name_day(state.dating, end)}, {time_of(end)}")
        return DialogContent(wrap(joined([(cost.brief(), "$flame bold"), until, muted(cost.working)], "   "), width))


def is_offered(game: GameController, verb: str) -> bool:
    return features.offers(game.state, "commands", verb)


def asking_row(game: GameController, key: str, label: str, verb: str, **typical: str) -> Row:
    """Return a row that opens the command's form. `typical` values are used only to show a cost."""

    def detail() -> str:
        cost = game.cost(verb, **typical)
        return f"{typical['feet']} ft: {cost}" if cost and "feet" in typical else cost

    return Row(label, partial(ask, game, verb), detail, key, applies=is_offered(game, verb))


def doing_row(game: GameController, key: str, label: str, verb: str, **values: str) -> Row:
    """Return a row that runs the command at once."""
    cost = partial(game.cost, verb, **values)
    return Row(label, partial(game.do, verb, **values), cost, key, applies=is_offered(game, verb))


def switch_row(game: GameController, key: str, label: str, verb: str, on: bool, effect: str) -> Row:
    """Return a row that turns a mode on or off."""
    switch = partial(game.do, verb, on="off" if on else "on")
    detail = effect, "$cold" if on else "$muted"
    return Row(f"{label}: {'stop' if on else 'start'}", switch, detail, key, applies=is_offered(game, verb))
