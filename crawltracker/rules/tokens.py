"""The tokenizer that the grammars of loot, stat lines and foes share, and the cursor that they read with.

A number is one token however it is written: `1,350`, `2.5`, `½` or `two hundred and fifty`. So is a roll: `2d6 x 10`.
"""

import re
from collections.abc import Container
from fractions import Fraction
from typing import NamedTuple

from crawltracker.rules.dice import AMOUNT


def words(text: str) -> frozenset[str]:
    """A grammar's set of words, written with spaces between them."""
    return frozenset(text.split())


TIMES = ("x", "×")

_UP_TO_NINETEEN = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ADDED = {word: n for n, word in enumerate(_UP_TO_NINETEEN, 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_MULTIPLYING = {"half": 0.5, "pair": 2, "dozen": 12, "hundred": 100}
_FRACTIONS = {"½": "1/2", "¼": "1/4", "¾": "3/4", "⅛": "1/8"}

_SMALL = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_UP_TO_NINETEEN[:9])}))?|{'|'.join(_UP_TO_NINETEEN)})\b"
_LARGE = rf"(?:(?:{_SMALL}|[0-9]{{1,3}}|half a|a) )?(?:dozen|hundred|thousand)\b"
_SPOKEN = rf"(?:a pair of\b|{_LARGE}(?: (?:and )?{_LARGE})?(?:(?<!dozen) (?:and )?{_SMALL})?|{_SMALL})(?!-)"
_THOUSANDS = r"(?<![0-9],)[1-9][0-9]{0,2}(?:[,.'’\u202f][0-9]{3}){1,4}(?!,?[0-9])"
_FIGURE = rf"{_THOUSANDS}|(?:[0-9]{{1,15}}(?:\.[0-9]{{1,3}})?|(?<![\w.])\.[0-9]{{1,3}})(?![0-9])|[½¼¾⅛]"
_LETTERS = r"[^\W\d_½¼¾⅛]+"
_TOKEN = re.compile(
    rf"(?P<dice>(?!df){AMOUNT})|(?P<number>{_SPOKEN}|{_FIGURE})"
    rf"|(?P<word>{_LETTERS}(?:['’-]{_LETTERS})*|[0-9]+)|(?P<mark>\S|\n)",
    re.I,
)
_TYPESET = str.maketrans("–−‑‒⁄\u00a0０１２３４５６７８９", "----/ 0123456789")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\W_]|[#+])([^*_\n]{1,120})\1")


class Token(NamedTuple):
    kind: str  # "number", "dice", "word" or "mark", and "" beyond the ends of the text.
    text: str  # In small letters.
    start: int
    end: int

    @property
    def is_amount(self) -> bool:
        return self.kind in ("number", "dice")

    @property
    def value(self) -> Fraction:
        """What a token of the kind "number" stands for."""
        if self.text[-1].isalpha():
            return Fraction(_spoken_number(self.text))
        if re.fullmatch(_THOUSANDS, self.text):
            return Fraction(re.sub(r"\D", "", self.text))
        return Fraction(_FRACTIONS.get(self.text, self.text))


def _spoken_number(text: str) -> int:
    thousands, rest = 0.0, 0.0
    for word in re.split("[ -]", text):
        if word == "thousand":
            thousands, rest = (rest or 1) * 1000, 0
        elif word in _MULTIPLYING:
            rest = (rest or 1) * _MULTIPLYING[word]
        else:
            rest += int(word) if word.isdecimal() else _ADDED.get(word, 0)
    return int(thousands + rest)


def unmarked(text: str) -> str:
    """The text without Markdown's emphasis and backticks. The asterisks of `HD 2**` stay."""
    for _ in range(2):  # Emphasis can stand inside emphasis.
        text = _EMPHASIS.sub(r"\2", text)
    return text.replace("\\*", "*").replace("\\[", "[").replace("\\]", "]").replace("`", "")


class Cursor:
    """A place among a text's tokens. A rule of grammar that does not fit sets `at` back to where it began."""

    def __init__(self, text: str) -> None:
        self.text = text.translate(_TYPESET)
        self.tokens = [
            Token(each.lastgroup or "", each[0].lower(), *each.span()) for each in _TOKEN.finditer(self.text)
        ]
        self.at = 0
        self._beyond = Token("", "", len(text), len(text))

    def __bool__(self) -> bool:
        return self.at < len(self.tokens)

    def peek(self, ahead: int = 0) -> Token:
        index = self.at + ahead
        return self.tokens[index] if 0 <= index < len(self.tokens) else self._beyond

    def next(self) -> Token:
        self.at += 1
        return self.peek(-1)

    def take(self, *texts: str) -> Token | None:
        """Pass the next token if it is one of these."""
        return self.next() if self.peek().text in texts else None

    def take_kind(self, *kinds: str) -> Token | None:
        return self.next() if self.peek().kind in kinds else None

    def skip(self, texts: Container[str]) -> None:
        while self and self.peek().text in texts:
            self.at += 1

    def looks_at(self, *pattern: str) -> bool:
        """Whether the next tokens have these texts or kinds. `<number>` stands for a kind."""
        return all(each in (self.peek(n).text, f"<{self.peek(n).kind}>") for n, each in enumerate(pattern))

    def take_all(self, *pattern: str) -> bool:
        """Pass the next tokens if `looks_at` finds them."""
        found = self.looks_at(*pattern)
        self.at += len(pattern) if found else 0
        return found

    def touches(self, ahead: int = 0) -> bool:
        """Whether no space parts this token from the one before it."""
        return bool(self.peek(ahead).kind) and self.peek(ahead - 1).end == self.peek(ahead).start

    def written(self, ahead: int = 0) -> str:
        """A token in its own letter case."""
        token = self.peek(ahead)
        return self.text[token.start : token.end]

    def since(self, index: int) -> str:
        """The text from the token at this index up to the cursor."""
        return self.text[self.tokens[index].start : self.peek(-1).end] if index < self.at else ""
