"""Paragraphs as Markdown: emphasis, lists and read-aloud text."""

import re
from itertools import groupby

from crawltracker.importers.pdf.cells import BULLET
from crawltracker.importers.pdf.page import Span, Style, main_style
from crawltracker.importers.pdf.paragraph import Paragraph
from crawltracker.importers.pdf.spelling import SOFT_HYPHENS
from crawltracker.importers.pdf.stress import is_bold

_MARKUP = re.compile(r"[\\`]|[*_](?=[^\s*_,.;:)])|<(?=[A-Za-z/!?])|%(?=%)|\[(?=\[)|(?<=\])\(|~(?=~)|&(?=#?\w+;)")
_BLOCK_MARK = re.compile(r"#{1,6}(?= |$)|##|[>|]|[-=_*+](?=[-=_* ]|$)|:+$")
_SOFT = re.compile(f"[{SOFT_HYPHENS}]")
ITEM = re.compile(r"\d{1,3}[.)] ")
_STATISTICS = re.compile(r"\b(?:AC|HD|HP|DC|Armou?r Class|Hit Points)\b:? ?\d|\d ?(?:hp|HP)\b|^(?:GM|DM|Referee|Note)")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _SOFT.sub("-", text))


def inline(spans: list[Span], body: Style, skip: int = 0, italics: bool = True) -> str:
    """The text after its first `skip` characters, with its bold and italics."""
    pieces: list[tuple[str, str]] = []
    for each in spans:
        text, skip = each.text[skip:], max(skip - len(each.text), 0)
        stars = "**" * is_bold(each.style, body) + "*" * (italics and each.style.italic and not body.italic)
        if text:
            pieces.append((stars, text))
    written = []
    for stars, run in groupby(pieces, key=lambda piece: piece[0]):
        text = escaped("".join(text for _, text in run))
        words = text.strip()
        if stars and any(map(str.isalnum, words)):
            text = text.replace(words, f"{stars}{words}{stars}", 1)
        written.append(text)
    return "".join(written).strip()


def paragraph_text(paragraph: Paragraph, body: Style, skip: int = 0) -> str:
    if not skip and (bullet := BULLET.match(paragraph.text)):
        return f"- {inline(paragraph.spans, body, bullet.end())}"
    if not skip and (item := ITEM.match(paragraph.text)):
        return item[0] + inline(paragraph.spans, body, item.end())
    text = inline(paragraph.spans, body, skip)
    return f"\\{text}" if _BLOCK_MARK.match(paragraph.text[skip:]) and text[:1] != "\\" else text


def after_a_key(paragraph: Paragraph, skip: int, body: Style) -> str:
    """What follows a run-in key. It is for reading aloud if it is all in italics."""
    text = inline(paragraph.spans, body, skip)
    if len(text) > 25 and not body.italic and re.fullmatch(r"\*[^*]+\*", text):
        return f"> {text[1:-1]}"
    return paragraph_text(paragraph, body, skip)


def is_an_item(text: str) -> bool:
    return text.startswith("- ") or bool(ITEM.match(text))


def is_read_aloud(paragraph: Paragraph, heading: Paragraph, body: Style, is_first: bool = True) -> bool:
    """True of a sentence that is boxed, shaded, in italics or in a face of its own, where its room's heading is not."""
    if paragraph.is_heading or len(paragraph.cells) > 1 or len(paragraph.text) < 25 or BULLET.match(paragraph.text):
        return False
    if _STATISTICS.search(paragraph.text) or ITEM.match(paragraph.text):
        return False
    style = main_style(paragraph.spans)
    is_boxed = paragraph.first.box not in (0, heading.first.box)
    has_its_own_face = is_first and style.font != body.font and not is_bold(style, body)
    return is_boxed or has_its_own_face or (style.italic and not body.italic)
