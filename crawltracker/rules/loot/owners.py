"""How many owners there are, in a sentence such as "Each wears a torc worth 20 gp"."""

from functools import cached_property
from typing import NamedTuple

from crawltracker.rules.loot.lots import MEASURES
from crawltracker.rules.loot.prices import COINS, EACH, Part
from crawltracker.rules.monsters.labels import before_labels
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.tokens import Cursor, Token, words

OWNING = words("has have holds hold wears wear carries carry wields wield keeps contains contain")
PLACING = words("on at in with under behind around beside near between into from through across over for")
_NOT_NOUNS = words("each every one of them they the these also")


class _Counted(NamedTuple):
    words: tuple[str, ...]  # Up to its noun, in the singular: ("orc", "sentry").
    number: int | None  # None if it is rolled.
    has_stats: bool  # It heads a stat line, which is surer than the prose around it.


def owned_by_each(parts: list[Part]) -> tuple[list[Part], list[Part]]:
    """The owners and what each owns, in "Each guard wears…" or "They carry 5 gp each". Else there are no owners."""
    verb = next(index for index, part in enumerate(parts) if part.text in OWNING or part.kind == "price")
    subject, owned = parts[:verb], parts[verb + 1 :]
    if parts[verb].kind == "price":
        return [], parts
    if subject and owned[0].kind == "price" and owned[-1].text in EACH:
        return subject, owned[:-1]
    return (subject, owned) if any(part.text in ("each", "every") for part in subject) else ([], parts)


class Owners:
    """The creatures that a text counts. They are looked for only when a sentence needs them."""

    def __init__(self, sentences: list[str]) -> None:
        self._sentences = sentences

    def count(self, subject: list[Part]) -> int | None:
        """How many "Each", "Each guard" or "Each of the three guards" means. None unless that is plain."""
        numbers = [part for part in subject if isinstance(part, Token) and part.is_amount and part.text != "one"]
        if numbers:
            return _number(numbers[0]) if len(numbers) == 1 else None
        return self._count_of({singular_of(part.text) for part in subject if part.kind == "word"} - _NOT_NOUNS)

    def _count_of(self, nouns: set[str]) -> int | None:
        counted = [each for each in self._counted if not nouns or not nouns.isdisjoint(each.words)]
        counts = {each.number for each in counted if each.has_stats} or {each.number for each in counted}
        return counts.pop() if len(counts) == len({each.words[-1] for each in counted}) == 1 else None

    @cached_property
    def _counted(self) -> set[_Counted]:
        counted = set()
        for sentence in (each for each in self._sentences if not each.startswith("Each ")):
            head = before_labels(sentence)
            cursor = Cursor(head)
            while cursor:
                number = cursor.next()
                if number.is_amount and cursor.peek(-2).text not in PLACING and (noun := _plural(cursor)):
                    counted.add(_Counted(noun, _number(number), has_stats=head != sentence))
        return counted


def _number(token: Token) -> int | None:
    return int(token.value) if token.kind == "number" and token.value >= 1 else None


def _plural(cursor: Cursor) -> tuple[str, ...]:
    """The next words, if one of the first three is a plural noun."""
    said = []
    for word in map(cursor.peek, range(3)):
        if word.kind != "word" or word.text in MEASURES | PLACING | OWNING | COINS | {"and", "of", "pieces", "is"}:
            break
        said.append(singular_of(word.text))
        if said[-1] != word.text:
            return tuple(said)
    return ()
