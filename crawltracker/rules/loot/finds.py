"""A list of finds, as it is typed.

loot = find (("," | ";" | "and") find)*               brackets and numbers are never parted
find = ["2-in-6"] lots | total                        a total beside other prices is left out
"""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import count, takewhile
from typing import NamedTuple

from crawltracker.rules import limits
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.loot.lots import TOTAL, lots_of, total_of
from crawltracker.rules.loot.prices import EACH, WORTH, Part, Rates, parts_of, prices_in, span_of
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.tokens import words

MOST_WORTH = 1_000_000_000
MOST_DICE = 10_000
_CAPTIONS = words("treasure loot hoard")
_AROUND_A_TOTAL = TOTAL | WORTH | _CAPTIONS | words("the a for of in is it at grand sum to comes this these are about")
_GOES_ON = WORTH | EACH | {"or"}
_CHANCE = re.compile(r"(\d{1,3}-in-\d{1,3})(?: chance of)?:? ", re.I)


class Find(NamedTuple):
    text: str  # As it was typed, with its dice rolled.
    worth: Fraction  # In the ruleset's main coin.
    seen_worth: Fraction  # What the words outside square brackets make it worth.
    sure: bool = True  # If not, its price can be read in two ways, and it is worth nothing until the GM says.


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


def read_loot(text: str, rates: Rates, die: Callable[[int], int]) -> list[Find]:
    """`rates` gives each coin's worth by its name. Whatever names no coins is kept, and is worth nothing."""
    found, rolls = [], count(1)

    def limited_die(sides: int) -> int:
        limits.at_most(MOST_DICE, next(rolls), "dice in a line of loot")
        return die(sides)

    for item in loot_items(text):
        if re.match(r"[-−]\d", item):
            raise Refusal(f"{quoted(item)} is less than nothing; 'loot edit' corrects a find, and 'bank set' spends.")
        if chance := _CHANCE.match(item):
            roll, item = parse_roll(chance[1]), item[chance.end() :]
            if roll.answer(roll.throw(die)[0]) == "no":
                found.append(Find(f"[not there: {item}]", Fraction(), Fraction()))
                continue
        found.append(_valued(_rolled(item, rates, limited_die), rates))
    return found


def loot_items(text: str) -> list[str]:
    """The text of each find."""
    finds = split_finds(parts_of(text, {}))
    if any(prices_in(find) and not is_a_total(find) for find in finds):
        finds = [find for find in finds if not is_a_total(find)]
    return [span_of(find, text) for find in finds]


def is_a_total(find: list[Part]) -> bool:
    """Whether it only sums up other finds: "hoard total 2,530 gp"."""
    said = {part.text for part in find if part.kind not in ("mark", "price") or part.text == "?"}
    return len(prices_in(find)) == 1 and said <= _AROUND_A_TOTAL and not said.isdisjoint(TOTAL)


def split_finds(parts: list[Part]) -> list[list[Part]]:
    finds: list[list[Part]] = [[]]
    depth = 0
    for index, part in enumerate(parts):
        depth = max(0, depth + (part.text in ("(", "[")) - (part.text in (")", "]")))
        is_a_joint = not depth and part.text in (",", ";", "\n", "and")
        if is_a_joint and _parts_two(finds[-1], part, parts[index + 1 : index + 4]):
            finds.append([])
        elif len(finds) > 1 and _opens_a_total(finds[-1], parts[index : index + 7]):
            finds.append([part])
        else:
            finds[-1].append(part)
    return list(filter(None, map(_without_caption, finds)))


def _opens_a_total(find: list[Part], following: list[Part]) -> bool:
    """The bracket of "100 gp and 200 sp (120 gp in all)" is about the whole list."""
    inside = list(takewhile(lambda part: part.text != ")", following))
    return len(find) == 1 and find[0].kind == "price" and following[0].text == "(" and is_a_total(inside)


def _parts_two(find: list[Part], joint: Part, following: list[Part]) -> bool:
    """Whether a joint ends this find. It does not in "a comb, worth 5 gp" or "3 gems, 50 gp each"."""
    if not following:
        return joint.text != "and"
    first, second, *_ = *(part.text for part in following), ""
    price_follows = following[0].kind == "price"
    if first in _GOES_ON or (first, second) == ("[", "really") or (price_follows and second == "if"):
        return False
    if price_follows and find and (second in EACH or second == "per"):
        return find[-1].kind == "price" and (joint.text != "and" or len(find) == 1)
    return joint.text != "and" or _and_parts_two(find, following[0])


def _and_parts_two(find: list[Part], following: Part) -> bool:
    if following.kind == "price" and find and find[-1].kind == "price":
        texts = {part.text for part in find[-12:]}
        return texts.isdisjoint(EACH) or not texts.isdisjoint(WORTH)  # "Each has 5 gp and 9 sp" is one find.
    return following.kind in ("number", "dice", "price") or following.text in ("a", "an")


def _without_caption(find: list[Part]) -> list[Part]:
    if len(find) > 1 and find[0].text in ("-", "*", "+", "•") and find[0].end < find[1].start:
        find = find[1:]
    if len(find) > 1 and find[0].text in _CAPTIONS and find[1].text == ":":
        find = find[2:]
    return find[1:] if find and find[0].text == "and" else find


def _rolled(item: str, rates: Rates, die: Callable[[int], int]) -> str:
    """Only counts and amounts of coin are rolled, and not the "heals 1d6" of a potion."""
    parts = parts_of(item, rates)
    amounts = {*parts[:1], *(lot.times for lot in lots_of(parts) or () if lot.times)}
    amounts.update(amount for price in prices_in(parts) if price.sure for amount in price.amounts)
    pieces, done = [], 0
    for dice in sorted((each for each in amounts if each.kind == "dice"), key=lambda each: each.start):
        total = parse_roll(dice.text.replace(",", "")).throw(die)[0]
        pieces += [item[done : dice.start], str(max(0, total))]
        done = dice.end
    return "".join(pieces) + item[done:]


def _valued(item: str, rates: Rates) -> Find:
    worth = seen = total_of(lots_of(parts_of(item, rates)))
    if "[" in item:
        seen = total_of(lots_of(parts_of(without_secrets(item), rates)))
    limits.at_most(MOST_WORTH, int(max(worth or 0, seen or 0)), "for the worth of one find")
    return Find(item, worth or Fraction(), seen or Fraction(), sure=worth is not None)
