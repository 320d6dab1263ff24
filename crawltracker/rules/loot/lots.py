"""What one find is worth. A find is one or more lots, and a lot is the words around one price.

    find = lot (joint lot)*                  5 gems (50 gp each) in a box (10 gp)
    lot  = [count] words price [each]        the price is for them all, unless the lot says "each", "per", "at" or "x"

A second price with no joint before it is the same thing priced again. It must agree with the first, unless it is in
square brackets, where it is the true worth.
"""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from crawltracker.rules.loot.prices import COINS, EACH, WORTH, Part, Price, prices_in
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.tokens import TIMES, Token, words

TOTAL = words("total totals totalling totaling altogether together combined all")
MEASURES = words(
    "foot feet ft inch inches yard yards pound pounds lb lbs oz ounces slot slots charge charges use uses turn turns "
    "round rounds minutes hours days years ' \" ’ ” % - /"
)
_JOINTS = words(", ; + & \n and plus also with in inside on under holding containing holds contains")
_ADDING = words("+ & and plus also with holds holding contains containing inside another")
_REALLY = words("really actually true truly real fake only fact")


class Lot(NamedTuple):
    before: list[Part]
    price: Price
    after: list[Part]
    hidden: bool  # Its price is in square brackets.
    times: Token | None = None  # How many there are at that price, if it is for each.
    sure: bool = True

    @property
    def texts(self) -> set[str]:
        return {part.text for part in (*self.before, *self.after)}

    @property
    def is_bare(self) -> bool:
        """Whether it is coins, with no thing named before them."""
        return all(part.kind == "mark" or part.text in _JOINTS for part in self.before)

    @property
    def count_is_rolled(self) -> bool:
        return self.times is not None and self.times.kind == "dice"

    @property
    def worth(self) -> Fraction | None:
        """None if it is not sure, or has dice that are not rolled yet."""
        if not self.sure or self.price.worth is None or self.count_is_rolled:
            return None
        return self.price.worth * (self.times.value if self.times else 1)


def lots_of(find: list[Part]) -> list[Lot] | None:
    """The lots that add up to the find's worth, or None if it can be read in two ways."""
    if _has_an_unread_price(find):
        return None
    lots: list[Lot] = []
    for lot in _split(find):
        joined = _joined(lots, lot) if lots else [_counted(lot, lot.before)]
        if joined is None:
            return None
        lots = joined
    return lots if all(lot.sure for lot in lots) else None


def total_of(lots: list[Lot] | None) -> Fraction | None:
    worths = [lot.worth for lot in lots or () if lot.worth is not None]
    return sum(worths, Fraction()) if lots is not None and len(worths) == len(lots) else None


def _has_an_unread_price(find: list[Part]) -> bool:
    """As in "some gp", "worth a fortune" and "value?"."""
    texts = [part.text for part in find]
    unpriced = not prices_in(find)
    asked = any(first in WORTH and second == "?" for first, second in pairwise(texts))
    return asked or not COINS.isdisjoint(texts) or (unpriced and "worth" in texts and "nothing" not in texts)


def _split(find: list[Part]) -> list[Lot]:
    """The words between two prices go with the first as far as a joint or a bracket, and then with the second."""
    between: list[list[Part]] = [[]]
    prices, depth = [], 0
    for part in find:
        depth = max(0, depth + (part.text == "[") - (part.text == "]"))
        if isinstance(part, Price):
            prices.append((part, depth > 0))
            between.append([])
        else:
            between[-1].append(part)
    lots, before = [], between[0]
    for number, ((price, hidden), parts) in enumerate(zip(prices, between[1:], strict=True), 1):
        cut = len(parts) if number == len(prices) else _cut(parts)
        lots.append(Lot(before, price, parts[:cut], hidden))
        before = parts[cut:]
    return lots


def _cut(parts: list[Part]) -> int:
    texts = [part.text for part in parts]
    for index, (text, following) in enumerate(pairwise([*texts, ""])):
        if (text in _JOINTS or text in ("(", "[")) and not (text == "in" and following in EACH | TOTAL):
            return index
    return next((index + 1 for index, text in enumerate(texts) if text in EACH), 0)


def _joined(lots: list[Lot], lot: Lot) -> list[Lot] | None:
    """The lots so far, with one more that adds to them, corrects the last or repeats it."""
    last, said = lots[-1], {part.text for part in lot.before}
    again = _counted(lot, [*last.before, *lot.before])
    if lot.texts & TOTAL:
        return lots if lot.price.worth is not None and lot.price.worth == total_of(lots) else None
    if lot.hidden and not last.hidden:
        return _with_hidden(lots, lot, again)
    if lot.texts & {"or", "if"}:
        return None
    if said & _JOINTS or not said or (last.is_bare and said & {"a", "an"}):
        return _with_another(lots, lot)
    return lots if again.worth is not None and again.worth == last.worth else None


def _with_another(lots: list[Lot], lot: Lot) -> list[Lot]:
    """One "each" serves both lots of "3 bags each with 5 gp and 9 sp" and "3 bags with 5 gp and 9 sp each"."""
    last = lots[-1]
    says_each = any(part.text in EACH for part in (*last.before, *lot.after))
    if says_each and [part.text for part in lot.before] == ["and"]:
        lots[-1:] = _counted(last, last.before, each=True), _counted(lot, last.before, each=True)
    else:
        lots.append(_counted(lot, lot.before))
    return lots


def _with_hidden(lots: list[Lot], lot: Lot, again: Lot) -> list[Lot] | None:
    """A price in square brackets is another thing's, or else the true worth of the one thing before it."""
    last = lots[-1]
    said = [part.text for part in lot.before if part.text not in ("[", "]", ",", ":")]
    if _REALLY.isdisjoint(said):
        if _ADDING.intersection(said[:1]) or (last.is_bare and not WORTH.issuperset(said)):
            return [*lots, _counted(lot, lot.before)]
        if not _prices_it_again(last, lot, said):
            return None
    unclear = len(lots) > 1 or (last.times and not again.times)
    return None if unclear else [again._replace(before=last.before, hidden=False)]


def _prices_it_again(last: Lot, lot: Lot, said: list[str]) -> bool:
    """As in "a ring (5 gp) [500 gp]" and "[cursed, worth 500 gp]", but not "[a diamond worth 500 gp]"."""
    names_a_thing = any(part.text in ("a", "an") or part.kind in ("number", "dice") for part in lot.before)
    return not names_a_thing and (not WORTH.isdisjoint(said) if said else not last.is_bare)


def _counted(lot: Lot, before: list[Part], each: bool = False) -> Lot:
    """The lot with its count, which is among the parts `before` its price."""
    counts = _counts(before)
    marked = _multiplier(lot, before, counts) or _count_before_the_price(lot, counts)
    unit = _unit(lot.after)
    times, sure = None, True
    if len(lot.price.amounts) > 1:
        sure = not counts or (counts[-1].kind == "number" and counts[-1].value == len(lot.price.amounts))
    elif marked and lot.texts.isdisjoint(TOTAL):
        times, sure = marked, not _multiplies_a_count(before)
    elif each or unit or _says_each(lot):
        times = _only_count(before, unit)
        sure = times is not None
    elif counts and before[-1].text == "of":  # "3 sacks of 100 gp" may hold 100 or 300.
        sure = counts[-1].text in ("1", "one", "a pair of") or not lot.texts.isdisjoint(TOTAL | WORTH)
    return lot._replace(times=times, sure=sure and lot.price.sure)


def _multiplies_a_count(parts: list[Part]) -> bool:
    """As in "2 x 3 gems worth 5 gp"."""
    return len(parts) > 2 and parts[1].text in TIMES and {parts[0].kind, parts[2].kind} <= {"number", "dice"}


def _only_count(parts: list[Part], unit: str | None) -> Token | None:
    """The one count that a price for each can mean. A price "per bottle" needs a count of bottles."""
    if unit in (None, "piece"):
        counts = _counts(parts)
    else:
        counts = [count for count in _counts(parts, measures=True) if _counts_a(unit, count, parts)]
    return counts[0] if len(counts) == 1 else None


def _says_each(lot: Lot) -> bool:
    last_two = [part.text for part in lot.before[-2:]]
    at = last_two[-1:] in (["@"], ["at"]) and not last_two[0].endswith("ed")  # Not "valued at".
    return (at and bool(_counts(lot.before))) or not lot.texts.isdisjoint(EACH)


def _counts(parts: list[Part], measures: bool = False) -> list[Token]:
    """The numbers that count things."""
    counts = []
    texts = ["", *(part.text for part in parts), "<price>"]
    for part, before, after in zip(parts, texts, texts[2:], strict=False):
        if not isinstance(part, Token) or not part.is_amount or before in ("+", "#", "dc", "room", "area", "level"):
            continue
        if measures or (after not in MEASURES and after not in ("st", "nd", "rd", "th") and before not in MEASURES):
            counts.append(part)
    return counts


def _multiplier(lot: Lot, before: list[Part], counts: list[Token]) -> Token | None:
    """The 3 of "3 x jasper (50 gp)" or of "a gem (50 gp) x3"."""
    for count, sign in (*pairwise(before[-2:]), *pairwise(before[:2])):
        if isinstance(count, Token) and count in counts and sign.text in TIMES:
            return count
    after = [part for part in lot.after[:4] if part.text not in ("(", ")", "[")]
    times = after[1] if len(after) > 1 and after[0].text in TIMES else None
    return times if isinstance(times, Token) and times.is_amount else None


def _count_before_the_price(lot: Lot, counts: list[Token]) -> Token | None:
    """The 3 of "3 50gp gems"."""
    last = [part for part in lot.before[-2:] if part.text != ")"][-1:]
    names_them = bool(lot.after) and lot.after[0].kind == "word"
    return counts[-1] if counts and last == counts[-1:] and (names_them or len(lot.before) == 1) else None


def _unit(after: list[Part]) -> str | None:
    """The noun of "per bottle", "/bottle" or "a bottle" after a price."""
    for index, (first, second) in enumerate(pairwise(part for part in after if part.text not in ("[", "]"))):
        if second.kind == "word" and (first.text == "per" or (index == 0 and first.text in ("/", "a"))):
            return singular_of(second.text)
    return None


def _counts_a(unit: str | None, count: Token, parts: list[Part]) -> bool:
    start = parts.index(count) + 1
    return any(singular_of(part.text) == unit for part in parts[start : start + 4])
