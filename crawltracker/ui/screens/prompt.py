"""The command prompt, whole or with its verb already typed, as for a note."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from crawltracker.language.commands import parse, split
from crawltracker.language.completion import Completion, complete
from crawltracker.language.grammar import Errand
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import harmless
from crawltracker.session.machine import Command
from crawltracker.settings import paths, remembered
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, line, muted
from crawltracker.ui.screens.form import outlook
from crawltracker.ui.screens.picker import Picker, Row
from crawltracker.ui.screens.screen import Drawing, Keys

_HISTORY = 100


class Prompt(Picker):
    """Nothing is selected until an arrow goes down into the completions; up goes back through the history."""

    empty = " "

    def __init__(self, desk: Desk, prefix: str = "") -> None:
        verb, _ = split(prefix)
        super().__init__(desk, verb.summary if verb else "Command", typing=True)
        self._prefix, self._recalled, self.selected = prefix, 0, -1
        self._bare = prefix in ("note ", "tell ", "roll ")

    def _command(self) -> Command | Errand:
        return parse(self._prefix + (self.entry or ""), self.desk.state)

    def typed(self, text: str) -> None:
        self.entry, self.selected = text, -1

    def listing(self, text: str) -> Sequence[Row]:
        whole = self._prefix + (self.entry or "")
        verb, rest = split(whole)
        if verb and verb.params and verb.params[0].kind_name == "PATH" and (rest or whole.endswith(" ")):
            found = [Completion(whole.removesuffix(rest) + path, label) for path, label in islice(_paths(rest), 200)]
        else:
            found = [] if self._prefix else complete(whole, self.desk.state)
        return [
            Row(each.label, partial(self.typed, each.line.removeprefix(self._prefix)), each.detail, stay=True)
            for each in found
        ]

    def above(self, width: int) -> list[Line]:
        verb, rest = split(self._prefix + (self.entry or ""))
        if verb and (rest or not any(param.required for param in verb.params)):
            return [*outlook(self.desk, self._command, width), ()][:2]
        return [line(muted(f"  such as: {verb.example.removeprefix(self._prefix)}" if verb else "")), ()]

    def _run(self) -> None:
        if self.selected >= 0 and self.rows:
            self.choose(self.selected)
            return
        self.close()
        if text := (self.entry or "").strip():
            if not self._prefix and len(text) < 500:
                history = (*(old for old in remembered.recall().history if old != text), text)
                remembered.remember(history=history[-_HISTORY:])
            try:
                self.desk.play(self._command())
            except Refusal:
                if self._prefix:  # There is no history to bring it back from.
                    self.open()
                raise

    def _up(self) -> None:
        history = () if self._prefix else remembered.recall().history
        if self.selected >= 0:
            self.selected -= 1
        elif self._recalled < len(history):
            self._recalled += 1
            self.typed(history[-self._recalled])

    def keys(self) -> Keys:
        keys: Keys = {"enter": ("do it", self._run), "up": ("" if self._prefix else "history", self._up)}
        if self.rows:
            keys["tab"] = ("complete", lambda: self.choose(max(self.selected, 0)))
        return super().keys() | keys

    def draw(self, width: int, height: int) -> Drawing:
        drawing = super().draw(width, height)
        return drawing._replace(lines=drawing.lines[:3]) if self._bare else drawing


def _paths(begun: str) -> Iterator[tuple[str, str]]:
    head, start = os.path.split(begun)
    with suppress(OSError, ValueError):
        for path in sorted(paths.typed_path(head).iterdir()):
            name = path.name
            if (
                name.casefold().startswith(start.casefold())
                and (start or not name.startswith("."))
                and name == harmless(name)
            ):
                name += os.sep * path.is_dir()
                yield begun.removesuffix(start) + name, name.replace("\n", " ")


def show(desk: Desk, prefix: str = "") -> None:
    Prompt(desk, prefix).open()
