"""The palette finds a key, a command or a rule by a GM's words for it, or by some of their letters."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache, partial
from typing import NamedTuple

from textual.fuzzy import FuzzySearch

from crawltracker.language import features
from crawltracker.language.commands import VERBS
from crawltracker.language.grammar import Param, Verb
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Picker, Row
from crawltracker.ui.dungeon.menus import reveal
from crawltracker.ui.dungeon.room_editor import describe
from crawltracker.ui.general import settings
from crawltracker.ui.general.help import RulesPage, topics
from crawltracker.ui.general.phrases import PHRASES, STAND_INS
from crawltracker.ui.subject import Action

# Textual scores every way in which the letters can match, which takes too long on a whole sentence.
_FUZZY_CHARACTERS = 24
_SMALL_WORDS = {"a", "an", "the", "to", "for", "of", "at", "on", "in", "vs", "my", "some", "is", "it", "and", "that"}
_DICE = re.compile(r"(?:roll )?(\d*d\d.*)", re.IGNORECASE)
# A value of these kinds can be typed with its command, as in "dex save" or "stealth check".
_SPOKEN_KINDS = ("SAVE", "SCORE")


class _Entry(NamedTuple):
    name: str  # An action's name, or a colon and a command's.
    row: Row
    more: str = ""  # Further words that find it.
    verb: Verb | None = None

    @property
    def text(self) -> str:
        """All the words that find it."""
        return f"{self.name} {self.row.label} {PHRASES.get(self.name, '')} {STAND_INS.get(self.name, '')} {self.more}"


@lru_cache(maxsize=2048)
def _words(text: str) -> tuple[str, ...]:
    """Return the words that matter, each without the s of a plural."""
    words = re.findall(r"\w+", text.casefold())
    return tuple(re.sub(r"(?<=\w{3})s$", "", word) for word in words if word not in _SMALL_WORDS) or tuple(words)


def _holds(text: str, typed: Sequence[str]) -> bool:
    return all(any(word.startswith(begun) for word in _words(text)) for begun in typed)


def _closeness(entry: _Entry, typed: tuple[str, ...]) -> int | None:
    """Return how well an entry fits the typed words: 0 is best, and None is not at all."""
    phrases, label = PHRASES.get(entry.name, ""), str(entry.row.label)
    stand_in = STAND_INS.get(entry.name, "")
    if not _holds(entry.text, typed):
        return None
    fits = (
        typed in map(_words, phrases.split(",")),
        typed == _words(entry.name),
        _holds(entry.name, typed),
        typed in map(_words, stand_in.split(",")),
        any(_holds(phrase, typed) for phrase in phrases.split(",")),
        _holds(f"{entry.name} {label}", typed),
        _holds(f"{entry.name} {entry.more}", typed) and entry.verb is not None,
        True,
    )
    return fits.index(True)


def _respelt(typed: tuple[str, ...], entries: list[_Entry]) -> tuple[str, ...]:
    """Put right each word that no entry holds, or leave it out if nothing is near it, as with a name."""
    known = {word for entry in entries for word in _words(entry.text)}
    mended: list[str] = []
    for word in typed:
        alike = [each for each in known if each[0] == word[0]]
        is_known = any(each.startswith(word) for each in alike)
        mended += [word] if is_known else get_close_matches(word, alike, n=1, cutoff=0.83)
    return tuple(mended)


def _holding_all(typed: tuple[str, ...], entries: list[_Entry]) -> list[_Entry]:
    found = [(rank, entry) for entry in entries if (rank := _closeness(entry, typed)) is not None]
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]


def _holding_most(typed: tuple[str, ...], entries: list[_Entry]) -> list[_Entry]:
    """A word counts for more if few entries hold it, and for most in the entry that it fits best."""
    by_name, scores = {entry.name: entry for entry in entries if entry.name}, defaultdict[str, float](float)
    for word in typed:
        holders = _holding_all((word,), list(by_name.values()))
        for place, entry in enumerate(holders):
            scores[entry.name] += 1 + 1 / len(holders) + 0.1 / (place + 1)
    return [by_name[name] for name in sorted(scores, key=lambda name: -scores[name])]


class Palette(Picker):
    title = "Find a key, a command or a rule"
    typing = True
    empty = "Nothing in this game matches."
    placeholder = "in your own words: secret door, short rest, add monsters"

    def __init__(self, game: GameController, actions: Mapping[str, Action]) -> None:
        super().__init__(game)
        self._actions, self._fuzzy = actions, FuzzySearch()

    def _entries(self) -> Iterator[_Entry]:
        game, state = self.game, self.offering
        keyed = {name: each for name, each in self._actions.items() if each.is_offered(name, game, state)}
        del keyed["palette"]
        for name, action in keyed.items():
            keys = " ".join(game.keys[name]), "$flame"
            yield _Entry(name, Row(action.described(game), partial(action.run, game), keys))
        for name, verb in VERBS.items():
            repeats_a_key = name in keyed and name in _SAME_AS_ITS_KEY
            if features.offers(state, "commands", name) and not repeats_a_key:
                row = Row(verb.summary, partial(_begin, game, name), f":{verb.spelling(state)}")
                values = " ".join(word for _, words in _spoken_values(state, verb) for word in words)
                yield _Entry(f":{name}", row, f"{verb.spelling(state)} {values}", verb)
        for topic, text in topics(state).items():
            yield _Entry("", Row(f"The rules: {topic.lower()}", partial(RulesPage.show_at, game, state, topic)), text)

    def _filled(self, entry: _Entry, typed: Sequence[str]) -> Row:
        """Return the entry's row, with any value that was typed already given."""
        for param, words in _spoken_values(self.offering, entry.verb) if entry.verb else ():
            named = (word for word in words for begun in typed if len(begun) > 2 and word.startswith(begun))
            if entry.verb and (value := next(named, None)):
                begin = partial(ask, self.game, entry.verb.name, **{param.argument: value})
                return entry.row._replace(label=f"{entry.row.label}: {value}", choose=begin)
        return entry.row

    def _by_letters(self, text: str, entries: list[_Entry]) -> list[Row]:
        """Return the rows whose name holds the typed letters in order, for a word that is shortened or misspelt."""
        scored = ((self._fuzzy.match(text, each.name[:_FUZZY_CHARACTERS])[0], each.row) for each in entries)
        return [row for score, row in sorted(scored, key=lambda pair: -pair[0]) if score]

    def listing(self, text: str) -> Sequence[Row]:
        entries, typed = list(self._entries()), _words(text)
        if not text:
            return [entry.row for entry in entries]
        if not typed:  # Only signs, as in "$".
            return [entry.row for entry in entries if text in self.game.keys.get(entry.name, ())]
        if dice := _DICE.fullmatch(text):
            return [Row(f"Roll {dice[1]}", partial(self.game.do, "roll", dice=dice[1]))]
        found = _holding_all(typed, entries)
        if not found and (typed := _respelt(typed, entries)):
            found = _holding_all(typed, entries) or _holding_most(typed, entries)
        return [self._filled(entry, typed) for entry in found] or self._by_letters(text, entries)

    def keys(self) -> Keys:
        return super().keys() | self.everything_key(self.relist)


# The key of the same name does all that these commands do, so one row is enough.
_SAME_AS_ITS_KEY = ("turn", "move", "rush", "back", "camp", "noise", "note", "tell", "roll", "undo", "redo", "import")


def _spoken_values(state: State, verb: Verb) -> list[tuple[Param, list[str]]]:
    spoken = (param for param in verb.params if param.kind_name in _SPOKEN_KINDS)
    return [(param, list(features.choices(state, param.kind_name, param.kind.offer(state)))) for param in spoken]


def _begin(game: GameController, verb: str) -> None:
    """Some commands have a list or an editor that serves better than a form."""
    lists = {"ruleset": settings.games, "dice": settings.rollers, "rule": settings.Settings.show, "reveal": reveal}
    if verb in lists:
        lists[verb](game)
    elif verb == "describe" and game.state.room:
        describe(game, game.state.room, {})
    else:
        ask(game, verb)
