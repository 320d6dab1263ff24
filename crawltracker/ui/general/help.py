"""Help: the keys, the rules in force, and every command."""

from functools import lru_cache
from itertools import chain

from textual.content import Content

from crawltracker.language.commands import SUBJECTS, VERBS
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.keymap import ACTIONS
from crawltracker.ui.widgets.text import BLANK, beside, bold, fit, line, muted, padded, wrap
from crawltracker.views.rules_in_force import rules_in_force

_FIXED_KEYS = (
    ("↑ ↓", "Scroll the log"),
    ("enter", "Dismiss a banner"),
    ("ctrl+c", "Copy text selected with the mouse"),
)


class Help(Pager):
    title = "Help"

    def page(self, width: int) -> list[Content]:
        game, rules = self.game, self.game.state.rules
        offered = [name for name, keys in game.keys.items() if keys and ACTIONS[name].in_rules(game.state)]
        bound = tuple((game.key(name), ACTIONS[name].described(game)) for name in offered)
        lines = [*_key_lines(bound + _FIXED_KEYS, width), BLANK, _heading(f"The rules in force: {rules.title}")]
        subjects = rules_in_force(rules)
        column = max(map(len, subjects)) + 2
        for subject, text in subjects.items():
            lines += wrap(text, width, bold(subject.ljust(column)))
        return lines + _command_lines(
            frozenset(name for name, verb in VERBS.items() if verb.applies(game.state)), width
        )

    def keys(self) -> Keys:
        return super().keys() | {"?": ("", self.close)}


def _heading(text: str) -> Content:
    return line((text, "$flame bold underline"))


@lru_cache(maxsize=2)
def _key_lines(bound: tuple[tuple[str, str], ...], width: int) -> list[Content]:
    columns = 2 if width >= 110 else 1
    entries = [wrap(summary, width // columns - 2, (f"{key:>6}  ", "$flame bold")) for key, summary in bound]
    half = -(-len(entries) // columns)
    left, right = list(chain(*entries[:half])), list(chain(*entries[half:]))
    left = padded(left, max(len(left), len(right)))
    return [_heading("Keys"), *beside([fit(row, width // columns) for row in left], right)]


@lru_cache(maxsize=2)
def _command_lines(offered: frozenset[str], width: int) -> list[Content]:
    lines: list[Content] = []
    for subject, verbs in SUBJECTS.items():
        lines += [BLANK, _heading(f"Commands: {subject.lower()}")]
        for verb in (verb for verb in verbs if verb.name in offered):
            lines += wrap(line(verb.usage.removeprefix(verb.name), muted(f"  {verb.summary}")), width, bold(verb.name))
    return lines


def show(game: GameController) -> None:
    Help(game).open()
