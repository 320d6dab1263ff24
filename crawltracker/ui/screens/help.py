"""Help: the keys, the rules in force, and every command."""

from itertools import chain, zip_longest

from crawltracker.language.commands import SUBJECTS
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, fit, line, muted, wrap
from crawltracker.ui.keymap import ACTIONS
from crawltracker.ui.screens.screen import Keys, Pager
from crawltracker.views.rules_in_force import rules_in_force


class Help(Pager):
    title = "Help"
    _drawn: tuple[int, list[Line]] = (0, [])

    def lines(self, width: int) -> list[Line]:
        if self._drawn[0] != width:
            self._drawn = width, [*self._keys(width), *self._rules(width), *_commands(width)]
        return self._drawn[1]

    def _keys(self, width: int) -> list[Line]:
        columns = 2 if width >= 110 else 1
        bound = [(keys[0], ACTIONS[name].summary) for name, keys in self.desk.keys.items() if keys]
        bound += [("↑ ↓", "Scroll the log"), ("enter", "Dismiss a banner")]
        entries = [wrap(summary, width // columns - 2, Span(f"{key:>6}  ", "flame bold")) for key, summary in bound]
        half = -(-len(entries) // columns)
        pairs = zip_longest(chain(*entries[:half]), chain(*entries[half:]), fillvalue=())
        return [_heading("Keys"), *(line(fit(left, width // columns), right) for left, right in pairs)]

    def _rules(self, width: int) -> list[Line]:
        rules = self.desk.state.rules
        rows = [(), _heading(f"The rules in force: {rules.name}")]
        for subject, text in rules_in_force(rules).items():
            rows += wrap(text, width, Span(f"{subject:<12}", "bold"))
        return rows

    def keys(self) -> Keys:
        return super().keys() | {"?": ("", self.close)}


def _heading(text: str) -> Line:
    return line(Span(text, "flame bold underline"))


def _commands(width: int) -> list[Line]:
    rows: list[Line] = []
    for subject, verbs in SUBJECTS.items():
        rows += [(), _heading(f"Commands: {subject.lower()}")]
        for verb in verbs:
            rows += wrap(
                line(verb.usage.removeprefix(verb.name), muted(f"  {verb.summary}")), width, Span(verb.name, "bold")
            )
    return rows


def show(desk: Desk) -> None:
    Help(desk).open()
