"""The help shows the keys, the rules in force, and every command."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain

from textual.content import Content

from crawltracker.language.commands import SUBJECTS, VERBS
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import DialogContent, Keys
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.subject import Subject, Topic
from crawltracker.ui.widgets.text import BLANK, beside, bold, fit, line, muted, padded, wrap
from crawltracker.views.rules_in_force import rules_in_force

_Pairs = tuple[tuple[str, str], ...]

_FIXED_KEYS = (
    ("↑ ↓", "Scroll the log"),
    ("enter", "Dismiss a banner"),
    ("ctrl+c", "Copy text selected with the mouse"),
)
_KEY_COLUMN = 9


class Help(Pager):
    title = "Help"
    _rules_at = _commands_at = 0  # The lines on which those parts begin.
    _wanted = ""  # The part to turn to.

    def __init__(self, game: GameController, subjects: Sequence[Subject]) -> None:
        super().__init__(game)
        self._subjects = subjects

    def page(self, width: int) -> list[Content]:
        game, rules = self.game, self.game.state.rules
        topics = tuple((topic.value, _keys_of(game, self._subjects, topic)) for topic in Topic)
        keys = _key_lines((*topics, ("Anywhere", _FIXED_KEYS)), width)
        in_force = _rule_lines(rules.title, tuple(rules_in_force(rules).items()), width)
        self._rules_at, self._commands_at = len(keys) + 1, len(keys) + len(in_force) + 2
        offered = frozenset(name for name, verb in VERBS.items() if verb.applies(game.state))
        return [*keys, BLANK, *in_force, *_command_lines(offered, width)]

    def _turn_to(self, part: str) -> None:
        self._wanted = part

    def draw(self, width: int, height: int) -> DialogContent:
        """In a burst, a key can ask for a part before the page has been laid out."""
        content = super().draw(width, height)
        if self._wanted:
            self.top_line = {"keys": 0, "rules": self._rules_at, "commands": self._commands_at}[self._wanted]
            self._wanted = ""
            content = super().draw(width, height)
        return content

    def keys(self) -> Keys:
        parts: Keys = {part[0]: (part, partial(self._turn_to, part)) for part in ("keys", "rules", "commands")}
        return super().keys() | parts | {"?": ("", self.close)}


def _keys_of(game: GameController, subjects: Sequence[Subject], topic: Topic) -> _Pairs:
    return tuple(
        (game.key(name), action.described(game))
        for subject in subjects
        if subject.topic is topic
        for name, action in subject.actions.items()
        if game.keys[name] and action.in_rules(game.state)
    )


def _heading(text: str) -> Content:
    return line((text, "$flame bold underline"))


@lru_cache(maxsize=2)
def _key_lines(topics: tuple[tuple[str, _Pairs], ...], width: int) -> list[Content]:
    column = width // 2 if width >= 110 else width
    blocks = [
        [
            bold(topic),
            *(row for key, what in keys for row in wrap(what, column - 2, (f"{key:>{_KEY_COLUMN}}  ", "$flame bold"))),
        ]
        for topic, keys in topics
    ]
    if column == width:
        return [_heading("Keys"), *chain(*blocks)]
    left, right = list(chain(*blocks[: len(blocks) // 2])), list(chain(*blocks[len(blocks) // 2 :]))
    left = padded(left, max(len(left), len(right)))
    return [_heading("Keys"), *beside([fit(row, column) for row in left], right)]


@lru_cache(maxsize=2)
def _rule_lines(title: str, subjects: _Pairs, width: int) -> list[Content]:
    column = max(len(subject) for subject, _ in subjects) + 2
    lines = [_heading(f"The rules in force: {title}")]
    for subject, text in subjects:
        lines += wrap(text, width, bold(subject.ljust(column)))
    return lines


@lru_cache(maxsize=2)
def _command_lines(offered: frozenset[str], width: int) -> list[Content]:
    lines: list[Content] = []
    for subject, verbs in SUBJECTS.items():
        lines += [BLANK, _heading(f"Commands: {subject.lower()}")]
        for verb in (verb for verb in verbs if verb.name in offered):
            lines += wrap(line(verb.usage.removeprefix(verb.name), muted(f"  {verb.summary}")), width, bold(verb.name))
    return lines
