"""Making users' text safe where it enters the program, and small helpers for wording sentences."""

import re
import unicodedata
from collections.abc import Iterable

from crawltracker.rules import limits
from crawltracker.rules.refusal import either, unknown

_BREAK = re.compile("\r\n|[\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
# Terminal controls, direction overrides, the byte-order mark, and surrogates, which UTF-8 cannot hold.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def harmless(text: str) -> str:
    """Remove what could control a terminal, and keep the line breaks."""
    return _UNSAFE.sub("", _BREAK.sub("\n", text).expandtabs(4)).replace("\u00a0", " ")


def clean(text: str, limit: int = limits.TEXT) -> str:
    """Make typed text harmless, normalise and trim it, and refuse it if it is too long."""
    limits.at_most(limit, len(text), "characters in a text")
    return unicodedata.normalize("NFC", harmless(text)).strip()


def one_line(text: str) -> str:
    """Clean the text, and turn every run of white space into one space."""
    return " ".join(clean(text).split())


def match(what: str, typed: str, known: Iterable[str]) -> str:
    """Give the known name that `typed` spells in any letter case, or refuse with a suggestion."""
    names = list(known)
    wanted = typed.casefold()
    for name in names:
        if name.casefold() == wanted:
            return name
    raise unknown(what, typed, names)


def plural(count: float, noun: str, nouns: str = "") -> str:
    """Write a count with its noun, as in "1 room" or "3 rooms". Give `nouns` where the plural is irregular."""
    return f"{figure(count)} {noun if count == 1 else nouns or noun + 's'}"


def figure(number: float) -> str:
    """Write a number without a needless fraction, as in 4 or 2.25."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def all_of(names: Iterable[str]) -> str:
    """Join names as in "Ada, Bo and Cy". An empty list is "nobody"."""
    listed = list(names)
    return either(listed, "and") if listed else "nobody"


def capitalised(text: str) -> str:
    """Give the text a capital first letter, and leave the rest alone."""
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"
