"""Amounts of coin in a text.

price  = amount (("," | "and") amount)* coin          worth 10, 50 and 100 gp
       | amount ("-" | "to" | "or") amount coin       a range, which has no sure worth
amount = dice | number ["/" number | "k" | "(" dice ")"]
coin   = "gp" | "g.p" | "gold" ["pieces"] | one of the ruleset's own, and so on
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from crawltracker.rules.tokens import Cursor, Token, words

type Rates = Mapping[str, float]
type Amount = tuple[Token, Fraction | None]  # Its first token, and its value unless it is rolled.

WORTH = words("worth value valued values")
EACH = words("each apiece ea")
_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
COINS = frozenset(_METALS.values())
_JOTTED = {"g": "gp", "s": "sp", "c": "cp", "plat": "pp", "p": "pips"}
_PIECES = words("piece pieces coin coins")
# A metal is a coin in "30 silver in a sack", but not in "3 silver rings".
_AFTER_COINS = words("and or in inside on under per total if to for from is are lie lies hidden") | EACH | WORTH
_BEFORE_A_LIST = WORTH | words("( : at of")
_MOST_LISTED = 100


class Price(NamedTuple):
    start: int
    end: int
    amounts: tuple[Token, ...]  # The first token of each.
    worth: Fraction | None  # In the main coin. None until its dice are rolled, or if it is not sure.
    sure: bool = True
    kind: str = "price"
    text: str = ""


type Part = Token | Price


def parts_of(text: str, rates: Rates, *, typed: bool = True) -> list[Part]:
    """The text's tokens, with each price as one part. Only `typed` text has short forms such as `30s` and `gp 50`."""
    cursor = Cursor(text)
    parts: list[Part] = []
    while cursor:
        start = cursor.at
        price = _price(cursor, rates, typed) if cursor.peek().is_amount or cursor.peek().text in COINS else None
        if not price:
            cursor.at = start
        parts.append(price or cursor.next())
    return parts


def prices_in(parts: list[Part]) -> list[Price]:
    return [part for part in parts if isinstance(part, Price)]


def span_of(parts: list[Part], text: str) -> str:
    """The stretch of the text that these parts were read from."""
    return text[parts[0].start : parts[-1].end] if parts else ""


def _price(cursor: Cursor, rates: Rates, typed: bool) -> Price | None:
    before, first = cursor.peek(-2 if cursor.peek(-1).text == "]" else -1), cursor.peek()
    if first.text in COINS:
        return _coin_first(cursor, rates) if typed and before.text in ("", ",", ";", "\n") else None
    if cursor.touches() and before.kind == "word" and before.text not in WORTH:
        return None  # The 3 of "opals x3" or of "room B3".
    amounts, sure = _amounts(cursor, may_be_a_list=not before.kind or before.text in _BEFORE_A_LIST)
    coin = _coin(cursor, rates, typed)
    if coin is None and not _needs_no_coin(cursor, before, typed):
        return None
    sure &= coin != "coins" or "coins" in rates
    tokens, values = zip(*amounts, strict=True)
    worth = sum(values) * _rate(coin, rates) if sure and None not in values else None
    return Price(first.start, cursor.peek(-1).end, tokens, worth, sure)


def _amounts(cursor: Cursor, may_be_a_list: bool) -> tuple[list[Amount], bool]:
    """The amounts before one coin, and whether their sum is sure to be what is meant."""
    sure = not _ends_a_longer_number(cursor)
    amounts = [_amount(cursor)]
    if cursor.peek().text in ("-", "to", "or") and cursor.peek(1).is_amount and not _is_a_dash(cursor):
        cursor.next()
        return [*amounts, _amount(cursor)], False
    if cursor.touches() and cursor.touches(1):
        cursor.take("-")  # "A 100-gp gem"
    more = _more_amounts(cursor) if may_be_a_list else []
    is_a_decimal = len(more) == 1 and more[0][0].start == amounts[0][0].end + 1  # "1,5 gp" may be 1.5.
    return amounts + more, sure and not is_a_decimal


def _ends_a_longer_number(cursor: Cursor) -> bool:
    """As the 50 does in "100 + 50 gp", "70/50 gp" and "1,2,50 gp"."""
    mark, joined = cursor.peek(-1).text, cursor.touches() and cursor.touches(-1)
    return cursor.peek(-2).is_amount and (mark == "+" or (joined and mark in ("-", "/", ".", ",")))


def _is_a_dash(cursor: Cursor) -> bool:
    """The dash of "Chest 2 - 50 gp" makes no range, since it has spaces and follows a name."""
    return cursor.peek().text == "-" and not cursor.touches() and cursor.written(-2).istitle()


def _needs_no_coin(cursor: Cursor, before: Token, typed: bool) -> bool:
    """A bare number, and that of "a ring worth 7", is in the main coin."""
    is_all = typed and not before.kind and not cursor
    return is_all or (before.text in WORTH and _ends_a_price(cursor))


def _ends_a_price(cursor: Cursor) -> bool:
    return cursor.peek().text in ("", ",", ";", ")", "]", "[", "\n", *EACH)


def _coin_first(cursor: Cursor, rates: Rates) -> Price | None:
    coin = cursor.next()
    cursor.take(":")
    amount = cursor.take_kind("number")
    if not amount or not _ends_a_price(cursor):
        return None
    return Price(coin.start, amount.end, (amount,), amount.value * _rate(coin.text, rates))


def _amount(cursor: Cursor) -> Amount:
    first = cursor.next()
    if first.kind == "dice":
        return first, None
    value = first.value
    if _is_a_fraction(cursor, -1):
        cursor.next()
        return first, value / cursor.next().value
    if _is_a_fraction(cursor, 0) and cursor.peek().text == "1":
        return first, value + (_amount(cursor)[1] or 0)
    if cursor.peek().text in ("½", "¼", "¾"):
        return first, value + cursor.next().value
    if cursor.touches() and cursor.take("k"):
        return first, value * 1000
    cursor.take_all("(", "<dice>", ")")
    return first, _with_spaced_thousands(cursor, value) if first.text.isdecimal() and len(first.text) < 4 else value


def _is_a_fraction(cursor: Cursor, ahead: int) -> bool:
    above, line, below = (cursor.peek(ahead + n) for n in range(3))
    return line.text == "/" and above.kind == below.kind == "number" and above.value < below.value <= 10


def _with_spaced_thousands(cursor: Cursor, value: Fraction) -> Fraction:
    """ "2 500 gp" is one amount, but "2 500 gp gems" are two gems."""
    groups = 0
    while groups < 3 and cursor.peek(groups).text.isdecimal() and len(cursor.peek(groups).text) == 3:
        groups += 1
    after = cursor.peek(groups + 1)
    if after.kind != "word" or after.text in _AFTER_COINS | _PIECES or cursor.peek().text[:1] == "0":
        for _ in range(groups):
            value = value * 1000 + int(cursor.next().text)
    return value


def _more_amounts(cursor: Cursor) -> list[Amount]:
    """The rest of a list of amounts that share one coin. There is none in "worth 7, 3 opals"."""
    start = cursor.at
    amounts: list[Amount] = []
    for _ in range(_MOST_LISTED):
        if not any([cursor.take(","), cursor.take("and")]):
            break
        if not cursor.peek().is_amount:
            amounts.clear()
            break
        amounts.append(_amount(cursor))
    if not amounts or not (cursor.peek().text in (*COINS, *_METALS, "pips", "p") or _ends_a_price(cursor)):
        cursor.at = start
        return []
    return amounts


def _coin(cursor: Cursor, rates: Rates, typed: bool) -> str | None:
    """The coin's name in the ruleset. If there is none, the cursor stays."""
    word, after = cursor.peek().text, cursor.peek(1)
    if coin := _coin_in_several_tokens(cursor):
        return coin
    stem, ends = word.removesuffix("s"), after.kind != "word"
    if stem in _METALS and (ends or after.text in _AFTER_COINS):
        coin = _METALS[stem]
    elif word in _JOTTED and (typed or word in ("g", "p")) and (cursor.touches() or ends):
        coin = _JOTTED[word]
    else:
        coin = next((name for name in (*COINS, *rates, "pips", "coins") if name.removesuffix("s") == stem), None)
    cursor.at += coin is not None
    return coin


def _coin_in_several_tokens(cursor: Cursor) -> str | None:
    """As in "g.p." and "300 old silver coins"."""
    letter = cursor.peek().text
    if f"{letter}p" in COINS and cursor.take_all(letter, ".", "p"):
        return f"{letter}p"
    for adjectives in range(3):
        metal = cursor.peek(adjectives)
        if metal.text in _METALS and cursor.peek(adjectives + 1).text in _PIECES:
            cursor.at += adjectives + 2
            return _METALS[metal.text]
        if metal.kind != "word" or metal.text in COINS | _AFTER_COINS or metal.text.endswith("s"):
            break
    return None


def _rate(coin: str | None, rates: Rates) -> Fraction:
    return Fraction(str(rates.get(coin or "", 1)))
