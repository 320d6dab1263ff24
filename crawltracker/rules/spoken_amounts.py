"""Amounts as people say them and jot them down: "two hundred and fifty", "a dozen", "1 000", "50g"."""

import re

_UP_TO_NINETEEN = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ADDED = {word: n for n, word in enumerate(_UP_TO_NINETEEN, 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_MULTIPLYING = {"half": 0.5, "pair": 2, "dozen": 12, "hundred": 100}
NUMBER_WORD = rf"(?:{'|'.join(_ADDED)}|dozen|hundred|thousand)\b"
_SMALL = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_UP_TO_NINETEEN[:9])}))?|{'|'.join(_UP_TO_NINETEEN)})\b"
_LARGE = rf"(?:(?:{_SMALL}|\d{{1,3}}|half a|a) )?(?:dozen|hundred|thousand)\b"
IN_WORDS = re.compile(
    rf"(?<![\w-])(?:a pair of\b|{_LARGE}(?: (?:and )?{_LARGE})?(?:(?<!dozen) (?:and )?{_SMALL})?|{_SMALL})(?!-)", re.I
)
# "2 500 gp" is one amount, but "2 500 gp gems" are two gems.
_SPACED = re.compile(
    r"(?<![\w.,+-])\d{1,3}(?:\s\d{3}){1,3}(?= ?[a-z]+\b(?! (?!(?:in|of|on|under|each|pieces|coins)\b)\w))"
)
_SHORT_COINS = (
    (re.compile(r"^([pgesc]p):? ?(\d[\d,.]*)$", re.I), r"\2 \1"),
    (re.compile(r"^(\d[\d,.]*) ?([gsc])$", re.I), r"\1 \2p"),
    (re.compile(r"(?<=\d)g\b", re.I), " gp"),
    (re.compile(r"(?<=\d) ?plat\b", re.I), " pp"),
    (re.compile(r"(\bworth \d[\d,.]{0,20})(?= each\b|[)\]]|$)", re.I), r"\1 coins"),
)


def in_figures(text: str) -> str:
    return IN_WORDS.sub(lambda found: str(_number(found[0])), text)


def _number(words: str) -> int:
    thousands, rest = 0.0, 0.0
    for word in re.split("[ -]", words.lower()):
        if word == "thousand":
            thousands, rest = (rest or 1) * 1000, 0
        elif word in _MULTIPLYING:
            rest = (rest or 1) * _MULTIPLYING[word]
        else:
            rest += int(word) if word.isdecimal() else _ADDED.get(word, 0)
    return int(thousands + rest)


def with_coins_spelt_out(find: str) -> str:
    """One find, with "gp 50" and "50g" as "50 gp". These are too loose to look for in prose."""
    for short, whole in _SHORT_COINS:
        find = short.sub(whole, find)
    return _SPACED.sub(lambda found: "".join(found[0].split()), find)
