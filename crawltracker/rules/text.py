"""Users' text: made safe where it enters, and matched without regard to case."""

import re
import unicodedata
from collections.abc import Iterable

from crawltracker.rules import limits
from crawltracker.rules.refusal import either, unknown

_BREAK = re.compile("\r\n|[\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
# Terminal controls, direction overrides, the byte-order mark, and surrogates, which UTF-8 cannot hold.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def harmless(text: str) -> str:
    """Text that is safe on a terminal, with its line breaks kept."""
    return _UNSAFE.sub("", _BREAK.sub("\n", text).expandtabs(4)).replace("\u00a0", " ")


def clean(text: str, limit: int = limits.TEXT) -> str:
    limits.at_most(limit, len(text), "characters in a text")
    return unicodedata.normalize("NFC", harmless(text)).strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def match(what: str, typed: str, known: Iterable[str]) -> str:
    """The known name that `typed` spells, in any letter case."""
    names = list(known)
    wanted = typed.casefold()
    for name in names:
        if name.casefold() == wanted:
            return name
    raise unknown(what, typed, names)


def plural(count: float, noun: str, nouns: str = "") -> str:
    return f"{figure(count)} {noun if count == 1 else nouns or noun + 's'}"


def figure(number: float) -> str:
    """A number without a needless fraction: 4, 2.25."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def all_of(names: Iterable[str]) -> str:
    """Such as "Ada, Bo and Cy"."""
    listed = list(names)
    return either(listed, "and") if listed else "nobody"


def capitalised(text: str) -> str:
    """With a capital first letter, and the rest left alone."""
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"
