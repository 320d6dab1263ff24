"""Telling which thing in one list is which in another: the same thing, perhaps reworded or moved.

`likeness` is the one judge of rewording, for secrets, foes, treasure, rooms and points of interest. It goes by what a
text is about, so "a bone comb" is "a comb" reworded, and "a silver dagger" is not "a silver comb".
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

# Each is compared with each, so only this many things, or misspelt words, are looked at.
_MOST_COMPARED = 40
_LONGEST_TEXT = 2000
_COINS = re.compile(r"\b(?:gold|silver|copper|electrum|platinum) (?:pieces?|coins?)\b")
# These end the first phrase of a text, whose last word says what the text is about.
_PHRASE_END = re.compile(
    r"[,.;:(\[\n]|\b(?:in|on|at|under|beneath|behind|inside|from|with|by|up|to|into|worth|valued|that|which|and|is|are"
    r"|lies?|holds?|holding|containing)\b"
)
# Nearly any secret or treasure may have these words, so they say nothing about which one it is.
_EMPTY_WORDS = re.compile(
    r"an?|the|of|or|it|its|there|here|some|something|each|per|x|s|dc|[cseg]p|pp|coins?|hidden|secret|concealed|treasure|traps?"
)


class _Gist(NamedTuple):
    subject: str
    words: frozenset[str]


@lru_cache(maxsize=4 * _MOST_COMPARED)
def _gist(text: str) -> _Gist:
    phrases = [
        [_singular(word) for word in re.findall(r"[^\W\d_]+", phrase) if not _EMPTY_WORDS.fullmatch(word)]
        for phrase in _PHRASE_END.split(_COINS.sub("", text[:_LONGEST_TEXT].casefold()))
    ]
    subject = next((phrase[-1] for phrase in phrases if phrase), "")
    return _Gist(subject, frozenset(word for phrase in phrases for word in phrase))


def _singular(word: str) -> str:
    """Only near enough to tell that two words are one."""
    return re.sub(r"(?<=..)(?:ves|ies|es|fe|[sefy])$", "", word)


def telling_words(text: str) -> int:
    """How many words of a text say what it is about. "Hidden treasure" and "20 gp" have none."""
    return len(_gist(text).words)


def likeness(one: str, other: str) -> float:
    """Up to 1 if one text may be the other reworded, and 0 if it is about something else. Numbers do not count."""
    short, long = sorted((_gist(one), _gist(other)), key=lambda gist: len(gist.words))
    left = sorted(long.words - short.words)[:_MOST_COMPARED]
    respelt = {
        word: match
        for word in sorted(short.words - long.words)[:_MOST_COMPARED]
        for match in get_close_matches(word, left, n=1, cutoff=0.8)
    }
    shared = len(short.words & long.words) + len(respelt)
    if not shared or shared * 2 < len(short.words):
        return 0
    has_the_subject = short.subject in (*long.words, *respelt) or long.subject in (*short.words, *respelt.values())
    is_mostly_the_same = shared >= max(6, len(short.words) * 3 / 4)
    return 2 * shared / (len(short.words) + len(long.words)) if has_the_subject or is_mostly_the_same else 0


def alike(one: str, other: str) -> bool:
    """Whether two texts begin with nearly the same letters."""
    return SequenceMatcher(None, one.casefold()[:200], other.casefold()[:200]).ratio() >= 0.75


def reworded(old: str, new: str) -> bool:
    return bool(old and new) and (alike(old, new) or likeness(old, new) > 0.5)


class Pairing[T]:
    """Which old thing each new one is, by their places in two lists. Each step pairs only those that are left."""

    def __init__(self, new: Sequence[T], old: Sequence[T]) -> None:
        self.pairs: dict[int, int] = {}
        self._new, self._old = dict(enumerate(new)), dict(enumerate(old))

    def _pair(self, new: int, old: int) -> None:
        self.pairs[new] = old
        del self._new[new], self._old[old]

    def by(self, mark: Callable[[T], Hashable], in_order: bool = False, old_as: Sequence[T] = ()) -> None:
        """Pair those with the same mark, if it is not empty. Several with one mark are paired only `in_order`.

        `old_as` gives other versions of the old things to go by.
        """
        olds: dict[Hashable, list[int]] = defaultdict(list)
        news: dict[Hashable, list[int]] = defaultdict(list)
        for place, thing in self._old.items():
            olds[mark(old_as[place] if old_as else thing)].append(place)
        for place, thing in self._new.items():
            news[mark(thing)].append(place)
        for shared, places in news.items():
            if shared and (in_order or len(places) == len(olds[shared]) == 1):
                for new, old in zip(places, olds[shared], strict=False):
                    self._pair(new, old)

    def by_likeness(self, score: Callable[[T, T], float]) -> None:
        """Pair those whose score is above 0, the best first. `score` takes the new thing and then the old one."""
        news, olds = (list(islice(side.items(), _MOST_COMPARED)) for side in (self._new, self._old))
        scores = [(-score(thing, other), new, old) for (new, thing), (old, other) in product(news, olds)]
        for minus_score, new, old in sorted(scores):
            if minus_score and new in self._new and old in self._old:
                self._pair(new, old)


def same_things[T: Hashable](new: Sequence[T], old: Sequence[T], score: Callable[[T, T], float]) -> dict[int, int]:
    """For a place in `new`, the place in `old` of the equal thing, or else of the most alike."""
    pairing = Pairing(new, old)
    pairing.by(lambda thing: thing, in_order=True)
    pairing.by_likeness(score)
    return pairing.pairs
