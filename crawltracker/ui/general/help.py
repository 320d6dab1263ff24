"""The help is one screen of the keys that can be pressed now. It leads to the palette, the rules and the commands."""

from collections.abc import Callable, Sequence
from itertools import batched
from math import ceil

from textual.content import Content

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.general.reference import CommandsPage, RulesPage
from crawltracker.ui.subject import Action, Subject, Topic
from crawltracker.ui.widgets.text import beside, fit, line, link, muted

_NARROWEST_COLUMN = 25
_WIDE = 110  # From this width there is room for two columns of whole summaries.


class Help(Pager):
    title = "Help"

    def __init__(self, game: GameController, subjects: Sequence[Subject], search: Callable[[], None]) -> None:
        super().__init__(game)
        self._subjects, self._search = subjects, search

    def _offered(self, topic: Topic) -> dict[str, Action]:
        game = self.game
        actions = (pair for subject in self._subjects if subject.topic is topic for pair in subject.actions.items())
        return {
            name: each
            for name, each in actions
            if game.keys[name] and each.is_offered(name, game) and each.timely(game)
        }

    def _line(self, name: str, action: Action, in_full: bool) -> Content:
        """A summary has its short label before a colon, and more about it after."""
        label, colon, more = action.described(self.game).partition(":")
        key = f"{self.game.key(name):>5} ", "$flame bold"
        return link(line(key, label, muted(colon + more) if in_full else ""), "action", name)

    def page(self, width: int) -> list[Content]:
        in_full = width >= _WIDE and self.game.app.size.height >= 34
        lines = []
        for topic in Topic:
            lines.append(line((topic.value, "bold underline")))
            lines += [self._line(name, action, in_full) for name, action in self._offered(topic).items()]
        count = 2 if in_full else max(1, min(3, width // _NARROWEST_COLUMN))
        height = ceil(len(lines) / count)
        headings = {topic.value for topic in Topic}
        while any(column[-1].plain in headings for column in batched(lines, height, strict=False)):
            height += 1
        columns = batched(lines, height, strict=False)
        return beside(*([line(fit(row, width // count - 1), " ") for row in column] for column in columns))

    def follow(self, name: str, value: object) -> None:
        """A click on a key's line presses it."""
        self.close()
        next(subject.actions[str(value)] for subject in self._subjects if value in subject.actions).run(self.game)

    def keys(self) -> Keys:
        game = self.game
        scrolling: Keys = {key: ("", move) for key, (_, move) in super().keys().items()}
        search = self.leaving_for(self._search)
        return scrolling | {
            **dict.fromkeys(game.keys["palette"], ("", search)),
            "/": ("search for anything else", search),
            "r": ("rules and words", self.leaving_for(RulesPage.show, game)),
            "c": ("commands", self.leaving_for(CommandsPage.show, game)),
            "?": ("", self.close),
        }
