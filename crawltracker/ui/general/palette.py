"""The palette finds any key or command by its words, or by some of their letters."""

from collections.abc import Mapping, Sequence
from functools import partial

from textual.fuzzy import FuzzySearch

from crawltracker.language.commands import SUBJECTS
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs import prompt
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.picker import Picker, Row, matching
from crawltracker.ui.dungeon.room_editor import describe
from crawltracker.ui.prep import chooser
from crawltracker.ui.subject import Action

# Textual scores every way in which the letters can match, which takes too long on a whole sentence.
_FUZZY_CHARACTERS = 40
_A_SCREENFUL = 10


class Palette(Picker):
    def __init__(self, game: GameController, actions: Mapping[str, Action]) -> None:
        super().__init__(game, "Palette", typing=True)
        self._fuzzy = FuzzySearch()
        self._named = [
            (f"{name} {described}", Row(described, partial(action.run, game), (" ".join(game.keys[name]), "$flame")))
            for name, action in actions.items()
            if name != "palette" and action.is_offered(game)
            for described in [action.described(game)]
        ]
        self._named += [
            (
                f"{verb.name} {verb.summary} {subject}",
                Row(verb.summary, partial(_begin, game, verb.name), f":{verb.name}"),
            )
            for subject, verbs in SUBJECTS.items()
            for verb in verbs
            if verb.applies(game.state)
        ]

    def _score(self, words: Sequence[str], name: str) -> float:
        total = 0.0
        for word in words:
            score, _ = self._fuzzy.match(word, name[:_FUZZY_CHARACTERS])
            if not score:
                return 0
            total += score
        return total

    def listing(self, text: str) -> Sequence[Row]:
        """Rows that hold the very words come first."""
        exact = matching(text, self._named)
        if len(exact) >= _A_SCREENFUL:
            return exact
        words = text.split()
        scored = [(score, row) for name, row in self._named if (score := self._score(words, name)) and row not in exact]
        return exact + [row for _, row in sorted(scored, key=lambda pair: -pair[0])]


def _begin(game: GameController, verb: str) -> None:
    """A path is better typed with completion, and a description in an editor, than either is in a form."""
    if verb == "import":
        chooser.show(game)
    elif verb == "ruleset":
        prompt.show(game, f"{verb} ")
    elif verb == "describe" and game.state.room:
        describe(game, game.state.room, {})
    else:
        ask(game, verb)
