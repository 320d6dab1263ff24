"""Loot as a GM says it: `300 sp, 2d6x10 gp, 3 garnets worth 50 gp each, a jade comb [cursed] (25 gp), a map`."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from crawltracker.rules import limits
from crawltracker.rules.dice import AMOUNT, parse_roll
from crawltracker.rules.monsters.labels import unmarked
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.spoken_amounts import IN_WORDS, NUMBER_WORD, in_figures, with_coins_spelt_out

MOST_WORTH = 1_000_000_000
_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_FIGURE = r"\d{1,3}(?:[,.]\d{3}){1,4}(?!\d)|\d{1,15}(?:\.\d{1,2})?k?"
_AMOUNT = rf"(?<![\w.])(?:(?<!\d[+-])(?P<dice>{AMOUNT})|(?P<figure>{_FIGURE})(?: \({AMOUNT}\))?)"
# A metal is a coin in "30 silver" and "30 silver pieces", but not in "3 silver rings".
_METAL = rf"(?:{'|'.join(_METALS)})(?: pieces?| coins?|s?(?! (?!(?:and|in|each|apiece|worth|under|on)\b)[^\W\d]))"
_COINS = rf"{_AMOUNT} ?(?P<coin>[pgesc]\.?p\b|{_METAL}\b|pips?\b|coins\b|p\b%s)"
_HOW_MANY = re.compile(rf"{_AMOUNT}(?P<times> ?[x×])? ", re.I)
_EACH = re.compile(r"\b(?:each|apiece|ea)\b|@|(?<!ed )\bat(?= [\d,.]{1,15} ?[pgesc]p\b)", re.I)
_A_COUNT = re.compile(r"(?:(?<![^\s(])|(?<=\b[x×]))\d{1,4}(?=[ )])")
_PRICE_OF_EACH = re.compile(r"\d[\d,.]{0,20} ?[a-z. ]{1,20} (?:each|apiece|ea)\b", re.I)
_PARTING = re.compile(
    r"[(\[]|[)\]]|(?:[;\n]|,(?!(?<=\d,)\d{3}(?!\d))"
    rf"|(?<!hundred)(?<!thousand) and (?=\d|an? |d\d|{NUMBER_WORD}))(?! ?(?:worth|each|valued)\b)"
)
_CAPTION = re.compile(r"^(?:(?:treasure|loot|hoard): ?|and |[-*+] )", re.I)
_CHANCE = re.compile(r"(\d{1,3}-in-\d{1,3})(?: chance of)?:? ", re.I)
_SUM = re.compile(r"(?:hoard )?total\b", re.I)


class Find(NamedTuple):
    text: str  # As it was typed, with its dice rolled.
    worth: Fraction  # In the ruleset's main coin.
    secret_worth: bool = False  # It was given only in square brackets.


def without_secrets(text: str) -> str:
    """What the players may read. A bracket that is never closed hides all that follows."""
    depth, shown = 0, []
    for part in re.split(r"([\[\]])", text):
        if part == "[":
            depth += 1
        elif part == "]":
            depth = max(0, depth - 1)
        elif not depth:
            shown.append(part)
    return " ".join("".join(shown).split()).replace("()", "").strip()


def coins_words(worth: float, unit: str) -> str:
    return f"{worth:,.2f}".removesuffix("0").removesuffix(".0") + f" {unit}"


def read_loot(text: str, rates: Mapping[str, float], die: Callable[[int], int]) -> list[Find]:
    """`rates` gives each coin's worth by its name. Whatever names no coins is kept, and is worth nothing."""
    coins = _coins(rates)
    found = []
    for item in loot_items(text):
        if re.match(r"[-−]\d", item):
            raise Refusal(f"{quoted(item)} is less than nothing; 'loot edit' corrects a find, and 'bank set' spends.")
        if chance := _CHANCE.match(item):
            roll, item = parse_roll(chance[1]), item[chance.end() :]
            if roll.answer(roll.throw(die)[0]) == "no":
                found.append(Find(f"[not there: {item}]", Fraction()))
                continue
        found.append(_valued(_rolled(item, coins, die), coins, rates))
    return found


def find_loot(text: str, rates: Mapping[str, float]) -> list[str]:
    """The coins and valuables in a room's text, each as `read_loot` takes it.

    They are guessed from the GM's own words, so all but the amounts is put in square brackets.
    """
    return list(_found_in(text, _coins(rates))) if has_a_digit(text) else []


def has_a_digit(text: str) -> bool:
    return any(digit in text for digit in "0123456789")


@lru_cache(maxsize=32)  # The footer asks about the same room on every key.
def _found_in(text: str, coins: re.Pattern[str]) -> list[str]:
    found: list[str] = []
    for sentence in re.split(r"(?<=[.!?])\s|\n", unmarked(text)):
        if (listed := re.match(r"[-* ]*(?:treasure|loot): ?(.*?)\.?$", sentence, re.I)) and coins.search(listed[1]):
            found.append(", ".join(_amounts_only(item, coins) for item in loot_items(listed[1])))
            continue
        for item in loot_items(sentence.rstrip(".")):
            amounts = list(coins.finditer(item))
            if amounts and re.search(r"\(|\b(?:worth|valued?)\b", item[: amounts[0].start()], re.I):
                lead = re.match(
                    r".*(?:\b(?:is|are|holds?|contains?|lies?|wears?|has|have)|:) (?!worth|valued)",
                    item[: amounts[0].start()],
                )
                found.append(_amounts_only(item[lead.end() :] if lead else item, coins))
            elif amounts and not coins.search(without_secrets(item)):
                found += [f"[{amount[0]}]" for amount in amounts]
            else:
                found += [amount[0] for amount in amounts]
    return found


def _amounts_only(item: str, coins: re.Pattern[str]) -> str:
    """Such as "3 x [garnets worth] 50 gp [each]" for "3 garnets worth 50 gp each", which is worth the same."""

    def bracketed(words: str) -> str:
        words = " ".join(re.sub(r"[()\[\]]", " ", words).split())
        return f"[{words}]" if words else ""

    shown = [found for found in coins.finditer(item) if without_secrets(item[: found.end()]).endswith(found["coin"])]
    if not shown:
        return bracketed(item)
    count, start = _count_of(item, shown[0].start())
    parts = [f"{count} x"] if count else []
    for amount in shown:
        parts += [bracketed(item[start : amount.start()]), amount[0]]
        start = amount.end()
    return " ".join(filter(None, (*parts, bracketed(item[start:]))))


def _count_of(item: str, price_at: int) -> tuple[str, int]:
    """How many there are at the price that follows ("" if it is for them all), and where that count ends."""
    count = _HOW_MANY.match(item)
    if count and price_at > 0 and (count["times"] or count.end() == price_at or _EACH.search(item)):
        return count["dice"] or count["figure"], count.end()
    if _EACH.search(item) and (inside := _A_COUNT.search(in_figures(item[:price_at]))):
        leading = IN_WORDS.match(item)
        return inside[0], leading.end() if leading else 0
    return "", 0


def _coins(rates: Mapping[str, float]) -> re.Pattern[str]:
    own = "".join(rf"|{re.escape(name.removesuffix('s'))}s?\b" for name in rates)
    return re.compile(_COINS.replace("%s", own), re.I)


def loot_items(text: str) -> list[str]:
    """Parted at commas and the like, except inside brackets and numbers."""
    items, depth, start = [], 0, 0
    for mark in _PARTING.finditer(text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    tidy = (_CAPTION.sub("", item.strip()) for item in [*items, text[start:]])
    return _with_their_prices([item for item in tidy if item and not _SUM.match(item)])


def _with_their_prices(items: list[str]) -> list[str]:
    """In "3 gems, 50 gp each", the comma parts nothing."""
    joined: list[str] = []
    for item in items:
        if joined and _PRICE_OF_EACH.fullmatch(item) and not _coins({}).search(in_figures(joined[-1])):
            joined[-1] += f", {item}"
        else:
            joined.append(item)
    return joined


def _rolled(item: str, coins: re.Pattern[str], die: Callable[[int], int]) -> str:
    """Only a count and amounts of coin are rolled, and not the "heals 1d6" of a potion."""

    def thrown(found: re.Match[str]) -> str:
        if not found["dice"]:
            return found[0]
        total = parse_roll(found["dice"].replace(",", "")).throw(die)[0]
        return f"{max(0, total)}{found[0][len(found['dice']) :]}"

    if count := _HOW_MANY.match(item):
        item = thrown(count) + item[count.end() :]
    return coins.sub(thrown, item)


def _valued(item: str, coins: re.Pattern[str], rates: Mapping[str, float]) -> Find:
    whole, shown = (with_coins_spelt_out(in_figures(text)) for text in (item, without_secrets(item)))
    priced = shown if coins.search(shown) else whole
    amounts = list(coins.finditer(priced))
    worth = sum((_figure(found["figure"] or "0") * _rate(found["coin"], rates) for found in amounts), Fraction())
    if amounts and re.fullmatch(_FIGURE, count := _count_of(priced, amounts[0].start())[0], re.I):
        worth *= _figure(count)
    limits.at_most(MOST_WORTH, int(worth), "for the worth of one find")
    return Find(item, worth, secret_worth=bool(amounts) and priced != shown)


def _figure(text: str) -> Fraction:
    if text[-1] in "kK":
        return Fraction(text[:-1]) * 1000
    return Fraction(re.sub(r"[,.](?=\d{3})", "", text))


def _rate(coin: str, rates: Mapping[str, float]) -> Fraction:
    word = coin.lower().replace(".", "").split()[0].removesuffix("s")
    name = _METALS.get(word, word)
    return Fraction(str(rates.get(name, 1)))
