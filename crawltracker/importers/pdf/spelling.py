"""Mending what typesetting does to words: ligatures, drop capitals and hyphens at a line's end."""

import re
import unicodedata
from collections import Counter
from itertools import dropwhile, takewhile
from statistics import median

from msgspec.structs import replace

from crawltracker.importers.pdf.page import Line, Span, extend, main_style, text_of

SOFT_HYPHENS = "\x02\ufffe\xad"
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_CIRCLED = re.compile("^([①-⑳❶-➓⓫-⓴]) ?")
_ODD = re.compile("^[①-⑳❶-➓⓫-⓴]|[\x00\x01\x03-\x1f\x7f-\x9f\u200b\ufb00-\ufb06\ue000-\uf8ff\ufffd]")
_SYMBOL_BULLET = re.compile("^[\x00-\x1f\x7f-\x9f\ue000-\uf8ff](?= |$)")  # From a font of symbols.
_SPLIT = re.compile(rf"[-{SOFT_HYPHENS}]\n([a-z]+)")
_FIRST_WORD = re.compile(r"[^\W\d_]*")
_PUNCTUATION = str.maketrans(dict.fromkeys(".,;:!?()\"“”‘’'/—*", " "))
_ENDINGS = re.compile(r"ings?|e[drs]|ers|est|ly|less|ness|ful|able|ment|ward|wards|ways?|age|one|thing|self|side")
_BEGINNINGS = re.compile(r"in|un|re|be|a|to|for|con|pro|per|dis|under|over|out|with|up|down|any|every|some|there")
_COMPOUND = re.compile(r"half|well|self|two|three|four|five|six|ten|twenty|thirty|\w{3,}(?:ly|ed)")


def even_out_sizes(lines: list[Line]) -> None:
    """Text that was recognised in a scan has a slightly different size on every line, where the page has one."""
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    if len(letters) < 8 or max(letters.values()) > 0.3 * letters.total():
        return
    usual = median(letters.elements())
    for line in lines:
        size = usual if 0.75 < line.size / usual < 1.25 else round(line.size / 3) * 3
        spans = [Span(span.text, replace(span.style, size=max(size, 1))) for span in line.spans]
        line.spans = spans[:1]
        for span in spans[1:]:
            extend(line.spans, [span], "")
        line.style = main_style(line.spans)


def with_letters_mended(lines: list[Line]) -> list[Line]:
    """Ligatures, circled keys and the bullets of symbol fonts become plain text. What prints nothing is dropped."""
    for line in lines:
        if _ODD.search(line.text):
            first = _CIRCLED.sub(lambda key: f"{unicodedata.numeric(key[1]):.0f}. ", line.spans[0].text)
            line.spans[0].text = _SYMBOL_BULLET.sub("•", first)
            spans = [Span(_ODD.sub("", span.text.translate(_LIGATURES)), span.style) for span in line.spans]
            line.spans = list(dropwhile(lambda span: not span.text.strip(), spans))
            if line.spans:
                line.spans[0].text = line.spans[0].text.lstrip()
                line.spans[-1].text = line.spans[-1].text.rstrip()
            line.text = text_of(line.spans).rstrip()
    return [line for line in lines if line.text]


def with_drop_capitals_joined(lines: list[Line]) -> list[Line]:
    """A large letter belongs to the highest of the lines that stand against its right side."""
    joined = set()
    for capital in (line for line in lines if len(line.text) < 3 and line.text.lstrip('"“‘').isalpha()):
        beside = [line for line in lines if _stands_against(line, capital)]
        first = min(beside, key=lambda line: line.baseline, default=None)
        if first and (first.text[:1].islower() or first.text[:2].isupper() or len(beside) > 1):
            is_a_word = capital.text in "AI" and _FIRST_WORD.findall(first.text)[0] in _words_of(lines, first)
            first.spans[0] = Span(capital.text + " " * is_a_word + first.spans[0].text, first.spans[0].style)
            first.text = text_of(first.spans)
            for line in beside:
                line.left = capital.left
            joined.add(capital)
    return [line for line in lines if line not in joined]


def _stands_against(line: Line, capital: Line) -> bool:
    is_level = -line.size < capital.baseline - line.baseline < 0.85 * capital.size
    is_near = -0.3 * capital.size < line.left - capital.right < 1.5 * line.size
    return is_level and is_near and capital.size > 1.8 * line.size


def _words_of(lines: list[Line], but: Line) -> set[str]:
    words = {word for line in lines if line is not but for word in line.text.translate(_PUNCTUATION).split()}
    return words - {"n", "t"}


def _last_word(text: str) -> str:
    return "".join(takewhile(str.isalpha, reversed(text)))[::-1]


class Hyphens:
    """Tells a word that was split from one that has a hyphen, by how the rest of the book spells it."""

    def __init__(self, lines: list[Line]) -> None:
        text = "\n".join([line.text for line in lines])
        self._words = set(_SPLIT.sub("\0", text).lower().translate(_PUNCTUATION).split())
        self._words |= {part for word in self._words if "-" in word for part in word.split("-")}
        splits = [_last_word(text[max(at.start() - 30, 0) : at.start()]) + at[1] for at in _SPLIT.finditer(text)]
        # Many books split no words, and end a line only at a hyphen that a word has anyway.
        self._splits_words = len(splits) < 3 or sum(word.lower() in self._words for word in splits) * 6 > len(splits)

    def is_kept(self, before: str, after: str) -> bool:
        """`before` is the text up to the hyphen, and `after` is the next line."""
        head, tail = _last_word(before[-30:]), _FIRST_WORD.findall(after[:30])[0]
        if not head or not tail or (tail[0].isupper() and not head.isupper()):
            return True
        is_in_a_compound = before[: -len(head)].endswith("-") or after[len(tail) :].startswith("-")
        head, tail = head.lower(), tail.lower()
        if head + tail in self._words:
            return False
        return f"{head}-{tail}" in self._words or is_in_a_compound or self._seems_a_compound(head, tail)

    def _seems_a_compound(self, head: str, tail: str) -> bool:
        if _ENDINGS.fullmatch(tail) or _BEGINNINGS.fullmatch(head) or len(tail) < 3:
            return False
        if not self._splits_words and (head in self._words or tail in self._words):
            return True
        is_a_word = head in self._words and len(head) > 2
        return bool(_COMPOUND.fullmatch(head)) or (is_a_word and (tail in self._words or tail.endswith("ed")))
