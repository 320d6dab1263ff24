"""The prompt takes a typed command. It can open with the verb already given, as it does for a note."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from textual.content import Content

from crawltracker.language.commands import parse, split
from crawltracker.language.completion import Completion, complete
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import harmless
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.settings import paths, remembered
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import cost_lines
from crawltracker.ui.dialogs.dialog import DialogContent, Keys
from crawltracker.ui.dialogs.picker import Picker, Row
from crawltracker.ui.widgets.text import BLANK, muted, padded

_HISTORY = 100
_LONGEST_REMEMBERED = 500
_MOST_PATHS = 200
_WITH_NOTHING_TO_LIST = ("note ", "tell ", "roll ")


class Prompt(Picker):
    """Nothing is selected until an arrow goes down into the completions; up goes back through the history."""

    empty = " "

    def __init__(self, game: GameController, prefix: str = "") -> None:
        verb, _ = split(prefix)
        super().__init__(game, verb.summary if verb else "Command", typing=True)
        self._prefix, self._recalled, self.selected = prefix, 0, -1

    @property
    def _whole(self) -> str:
        return self._prefix + (self.entry or "")

    def command(self) -> Command | CampaignCommand:
        return parse(self._whole, self.game.state)

    def typed(self, text: str) -> None:
        self.entry, self.selected = text, -1

    def listing(self, text: str) -> Sequence[Row]:
        whole = self._whole
        verb, rest = split(whole)
        if verb and verb.params and verb.params[0].kind_name == "PATH" and (rest or whole.endswith(" ")):
            start = whole.removesuffix(rest)
            found = [Completion(start + path, label) for path, label in islice(_paths(rest), _MOST_PATHS)]
        else:
            found = [] if self._prefix else complete(whole, self.game.state)
        return [
            Row(each.label, partial(self.typed, each.line.removeprefix(self._prefix)), each.detail, stay=True)
            for each in found
        ]

    def above(self, width: int) -> list[Content]:
        verb, rest = split(self._whole)
        if verb and (rest or not any(param.required for param in verb.params)):
            return padded(cost_lines(self.game, self.command, width), 2)
        example = verb.example_in(self.game.state).removeprefix(self._prefix) if verb else ""
        return [muted(f"  such as: {example}" if example else ""), BLANK]

    def _submit(self) -> None:
        if self.selected >= 0 and self.rows:
            self.choose(self.selected)
            return
        self.close()
        if text := self.text:
            if not self._prefix and len(text) < _LONGEST_REMEMBERED:
                self._remember(text)
            try:
                self.game.play(self.command())
            except Refusal:
                if self._prefix:  # There is no history to bring it back from.
                    self.open()
                raise

    def _remember(self, text: str) -> None:
        """The file is written after the paint, since nothing is lost with it."""
        game = self.game
        game.typed_commands = (*(old for old in game.typed_commands if old != text), text)[-_HISTORY:]
        game.app.call_after_refresh(partial(remembered.remember, history=game.typed_commands))

    def _up(self) -> None:
        history = () if self._prefix else self.game.typed_commands
        if self.selected >= 0:
            self.selected -= 1
        elif self._recalled < len(history):
            self._recalled += 1
            self.typed(history[-self._recalled])

    def keys(self) -> Keys:
        keys: Keys = {"enter": ("do it", self._submit), "up": ("" if self._prefix else "history", self._up)}
        if self.rows:
            keys["tab"] = ("complete", lambda: self.choose(max(self.selected, 0)))
        return super().keys() | keys

    def draw(self, width: int, height: int) -> DialogContent:
        content = super().draw(width, height)
        return content._replace(lines=content.lines[:3]) if self._prefix in _WITH_NOTHING_TO_LIST else content


def _paths(begun: str) -> Iterator[tuple[str, str]]:
    head, start = os.path.split(begun)
    with suppress(OSError, ValueError, Refusal):
        for path in sorted(paths.typed_path(head).iterdir()):
            name = path.name
            hidden = name.startswith(".") and not start
            if name.casefold().startswith(start.casefold()) and not hidden and name == harmless(name):
                if path.is_dir():
                    name += os.sep
                yield begun.removesuffix(start) + name, name.replace("\n", " ")


def show(game: GameController, prefix: str = "") -> None:
    Prompt(game, prefix).open()
