"""Treasure in a room's text: coins, valuables with a price, and magic items.

Each is reworded as `read_loot` takes it. They are guessed from the GM's own words, so all but the amounts is put in
square brackets, where the players do not see it. A find with no sure worth ends in "value?".
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from crawltracker.rules.loot.finds import is_a_total, split_finds
from crawltracker.rules.loot.lots import Lot, lots_of, total_of
from crawltracker.rules.loot.magic import magic_items
from crawltracker.rules.loot.owners import OWNING, PLACING, Owners, owned_by_each
from crawltracker.rules.loot.prices import EACH, WORTH, Part, Rates, parts_of, prices_in, span_of
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.tokens import TIMES, Token, unmarked, words

# A line that goes on in small letters was only wrapped.
_WRAPPED = re.compile(r"\n(?=[a-z])|(?<=\bworth)\n")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[pgesc]\.p\.)(?<!\bapprox\.)\s(?!each\b|[(\d]\d*\W?[a-z]{2} each)|\n")
_LISTED = re.compile(r"[-* ]*(?:treasure|loot)(?: summary)?:", re.I)
_TOTAL = re.compile(r"\b(?:total\w*|altogether|combined|in all|all told|(?:treasure|hoard) is worth)\b", re.I)
_VERBS = OWNING | words("is are lies lie includes hides hiding :")
_LONG_SENTENCE = 80
# These sums change hands, and may never be the party's.
_TRADE = words(
    "pay pays paid cost costs sell sells buy buys offer offers reward ransom bribe toll fee owes demands demand bounty "
    "wager bet price hire asks charge"
)


class Mention(NamedTuple):
    item: str  # As `read_loot` takes it.
    words: str  # The sentence that it was read from.
    worth: Fraction | None = None  # None if it has dice, no price or no sure one.
    listed: bool = False  # It stands after a label such as "Treasure:".
    total: bool = False  # It says that it is a total.
    thing: tuple[str, ...] = ()  # The words before its price.
    near: str = ""  # For a bare price in a long list, the words that lead up to it.


def find_loot(text: str, rates: Rates) -> list[str]:
    return [mention.item for mention in mentions(text, rates)]


def mentions(text: str, rates: Rates) -> list[Mention]:
    return list(_mentions(text, tuple(rates.items())))


@lru_cache(maxsize=32)  # The footer asks about the same room on every key.
def _mentions(text: str, rates: tuple[tuple[str, float], ...]) -> list[Mention]:
    sentences = [each.strip() for each in _SENTENCE_END.split(_WRAPPED.sub(" ", unmarked(text))) if each.strip()]
    owners = Owners(sentences)
    found = [mention for sentence in sentences for mention in _in_sentence(sentence, dict(rates), owners)]
    return _without_totals(_each_once(found))


def _in_sentence(sentence: str, rates: Rates, owners: Owners) -> Iterator[Mention]:
    listed = bool(_LISTED.match(sentence))
    parts = parts_of(sentence.rstrip("."), rates, typed=False)
    if not prices_in(parts):
        yield from (Mention(_hidden(name), sentence, listed=listed) for name in magic_items(sentence))
        return
    subject, owned = owned_by_each(parts)
    times = owners.count(subject) if subject else 1
    has_one_price = len(prices_in(parts)) == 1
    finds = list(_parted_after_prices(split_finds(owned), listed))
    for before, find in zip([[], *finds], finds, strict=False):
        is_its_price = before and len(find) == 1 and not prices_in(before) and len(sentence) > _LONG_SENTENCE
        near = f"…{sentence[before[0].start : find[0].end]}" if is_its_price else ""
        thing = tuple(part.text for part in takewhile(lambda part: part.kind != "price", find))
        says_total = _TOTAL.search(sentence if has_one_price else span_of(find, sentence))
        for item, worth in _items(sentence, find, times, listed):
            yield Mention(item, sentence, worth, listed, bool(says_total), thing, near)


def _parted_after_prices(finds: list[list[Part]], listed: bool) -> Iterator[list[Part]]:
    """Each find. Where one ends in a magic item after its price, as in "50 gp and Potion of Flying", it is parted."""
    for find in finds:
        last = max((index for index, part in enumerate(find) if part.kind == "price"), default=len(find))
        if not listed and [part.text for part in find[last + 1 : last + 2]] == ["and"] and find[last + 2 :]:
            yield from (find[: last + 1], find[last + 2 :])
        else:
            yield find


def _items(sentence: str, find: list[Part], times: int | None, listed: bool) -> Iterator[tuple[str, Fraction | None]]:
    """The find's things, reworded, with their worth `times` over. None is an unknown number of times."""
    whole = span_of(find, sentence)
    if not prices_in(find):
        yield from ((_hidden(name), None) for name in ([whole] if listed else magic_items(whole)))
        return
    lots = lots_of(find) if listed or _TRADE.isdisjoint(part.text for part in find) else None
    if lots is None or times is None or (times > 1 and any(lot.count_is_rolled for lot in lots)):
        yield _hidden(f"{whole}{' each' if times != 1 else ''}, value?"), None
    elif any(lot.hidden for lot in lots) or "[" in whole:
        yield (_hidden(whole), total_of(lots)) if times == 1 else (_hidden(f"{whole} each, value?"), None)
    else:
        for lot in lots:
            worth = None if lot.worth is None else lot.worth * times
            yield _lot_words(sentence, lot, times, is_a_total(find)), worth


def _lot_words(sentence: str, lot: Lot, times: int, is_total: bool) -> str:
    """Such as "3 x [garnets worth] 50 gp [each]" for "3 garnets worth 50 gp each", which is worth the same."""
    price = sentence[lot.price.start : lot.price.end]
    if lot.times:
        count = lot.times.text if lot.count_is_rolled else str(times * lot.times.value)
    else:
        count = str(times) if times != 1 else ""
        if count and (dice := re.fullmatch(r"(\d{0,3})(d\d+ ?[a-z]{2})", price, re.I)):
            return f"{times * int(dice[1] or 1)}{dice[2]}"  # Each has a roll of their own.
    pieces = [price]
    if lot.times or is_total or lot.texts & WORTH or any(part.text == "(" for part in lot.before):
        name = span_of(_naming(lot.before, lot.times), sentence)
        pieces = [_hidden(name), price, _hidden(span_of(lot.after, sentence))]
    return " ".join(filter(None, (count and f"{count} x", *pieces)))


def _naming(before: list[Part], count: Token | None) -> list[Part]:
    """The words before a price, from where they begin to name the thing."""
    texts = [*(part.text for part in before), "worth"]
    verbs = [n + 1 for n, text in enumerate(texts[:-1]) if text in _VERBS and texts[n + 1] not in WORTH | EACH]
    named = before[verbs[-1] :] if verbs else before
    if named[:1] == [count]:
        named = named[2:] if named[1:2] and named[1].text in TIMES else named[1:]
    return named


def _hidden(text: str) -> str:
    text = " ".join(re.sub(r"[()\[\]]", " ", text).split()).strip(" ,;")
    return f"[{text}]" if text else ""


def _each_once(found: list[Mention]) -> list[Mention]:
    """Without those that a "Treasure:" line or "the ruby" states again."""
    kept: list[Mention] = []
    unmatched: dict[Fraction | str, list[Mention]] = {}  # By their worth, or else by their words.
    for mention in found:
        earlier = unmatched.setdefault(mention.worth or re.sub(r"\b(?:an?|the)\b|\W", "", mention.item.casefold()), [])
        if same := next((each for each in earlier[-20:] if _repeats(mention, each)), None):
            earlier.remove(same)
        else:
            earlier.append(mention)
            kept.append(mention)
    return kept


def _repeats(mention: Mention, earlier: Mention) -> bool:
    if mention.listed != earlier.listed:
        nouns, earlier_nouns = _nouns(mention), _nouns(earlier)
        return not nouns or not earlier_nouns or not nouns.isdisjoint(earlier_nouns)
    if mention.listed or mention.words == earlier.words:
        return False
    if not mention.thing:
        return mention.item.endswith("]")  # A magic item that is named again.
    # "The ruby" is "a large ruby" again, but "the south chest" is not "the north chest".
    said = {word for word in mention.thing[1:] if word.isalpha()} - WORTH - _VERBS - {"of", "at"}
    return mention.thing[0] in ("the", "this", "these") and bool(said) and said <= set(earlier.thing)


def _nouns(mention: Mention) -> set[str]:
    said = re.findall(r"[^\W\d]{3,}", " ".join(re.findall(r"\[[^\]]*", mention.item.casefold())))
    return {singular_of(word) for word in said} - WORTH - EACH - PLACING - {"the", "and", "are", "gold", "silver"}


def _without_totals(found: list[Mention]) -> list[Mention]:
    worths = [mention.worth for mention in found if not mention.total and mention.worth]
    if not worths:
        return found
    return [_unless_a_total(mention) for mention in found if not (mention.total and mention.worth == sum(worths))]


def _unless_a_total(mention: Mention) -> Mention:
    """A total that disagrees with the other finds may hold them or not, so the GM is asked."""
    if mention.total and mention.worth and is_a_total(parts_of(mention.item, {})):
        return mention._replace(item=_hidden(f"{mention.item}, value?"), worth=None)
    return mention
