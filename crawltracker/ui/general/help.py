"""The help is one screen of the keys that can be pressed now. It leads to the palette, the rules and the commands."""

from collections.abc import Sequence
from itertools import batched
from math import ceil

from textual.content import Content

from crawltracker.language import features
from crawltracker.language.commands import BY_HEADING
from crawltracker.rules.monsters.books import srd
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.subject import Action, Run, Subject, Topic
from crawltracker.ui.widgets.text import BLANK, beside, bold, fit, line, link, muted, wrap
from crawltracker.views.rules_in_force import rules_in_force

_NARROWEST_COLUMN = 25
_WIDE = 110  # From this width there is room for two columns of whole summaries.
_SCREEN_WORDS = (
    "A room is unvisited (3?), rushed, observed after a careful move, or investigated."
    " Players see rooms numbered in the order that they found them (players' 4). ▎ marks text to read aloud. A detail"
    " is in plain sight; a hint is a clue for you to give. In the marching order ▲ is the front and + walks abreast."
    " The haul is treasure that is carried, until it is banked."
)


class Help(Pager):
    title = "Help"

    def __init__(self, game: GameController, subjects: Sequence[Subject], search: Run) -> None:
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
        search = self.leaving_for(self._search, game)
        return scrolling | {
            **dict.fromkeys(game.keys["palette"], ("", search)),
            "/": ("search for anything else", search),
            "r": ("rules and words", self.leaving_for(RulesPage.show, game)),
            "c": ("commands", self.leaving_for(CommandsPage.show, game)),
            "?": ("", self.close),
        }


def topics(state: State) -> dict[str, str]:
    """Return what the screen's words mean, and the text of each subject of the rules that this campaign uses."""
    check = "A check is a roll for danger. " if features.offers(state, "keys", "calamity") else ""
    told = {"The screen's words": check + _SCREEN_WORDS} | rules_in_force(state.rules)
    if state.rules.foes.book == "srd":
        told |= srd.conditions()
    return {topic: text for topic, text in told.items() if features.offers(state, "topics", topic)}


class _Page(Pager):
    def view(self) -> object:
        return self.game.state, self.shows_everything

    def keys(self) -> Keys:
        return super().keys() | self.everything_key()


class RulesPage(_Page):
    _first = ""  # The topic to put at the top.

    def __init__(self, game: GameController) -> None:
        super().__init__(game)
        self.title = f"The rules in force: {game.state.rules.title}"

    @classmethod
    def show_at(cls, game: GameController, state: State, topic: str) -> None:
        page = cls(game)
        page._first, page.shows_everything = topic, state.rules.offer.everything
        page.open()

    def page(self, width: int) -> list[Content]:
        told = sorted(topics(self.offering).items(), key=lambda pair: pair[0] != self._first)
        column = max(len(topic) for topic, _ in told) + 2
        return [row for topic, text in told for row in wrap(text, width, bold(topic.ljust(column)))]


class CommandsPage(_Page):
    title = "Commands to type at the prompt"
    stops_short = True

    def page(self, width: int) -> list[Content]:
        state, lines = self.offering, list[Content]()
        for subject, verbs in BY_HEADING.items():
            if offered := [verb for verb in verbs if features.offers(state, "commands", verb.name)]:
                lines += [BLANK, line((subject, "$flame bold underline"))]
            for verb in offered:
                name = verb.spelling(state)
                values = verb.usage_in(state).removeprefix(name)
                lines += wrap(line(values, muted(f"  {verb.summary}")), width, bold(name))
            if len(lines) > (self.lines_wanted() or len(lines)):
                break
        return lines[1:]
