"""These two pages of the help give the rules in force, and the commands that can be typed."""

from textual.content import Content

from crawltracker.language import features
from crawltracker.language.commands import BY_HEADING
from crawltracker.rules.monsters.books import srd
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.pager import Pager
from crawltracker.ui.widgets.text import BLANK, bold, line, muted, wrap
from crawltracker.views.rules_in_force import rules_in_force

_SCREEN_WORDS = (
    "A room is unvisited (3?), rushed, observed after a careful move, or investigated."
    " Players see rooms numbered in the order that they found them (players' 4). ▎ marks text to read aloud. A detail"
    " is in plain sight; a hint is a clue for you to give. In the marching order ▲ is the front and + walks abreast."
    " The haul is treasure that is carried, until it is banked."
)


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
