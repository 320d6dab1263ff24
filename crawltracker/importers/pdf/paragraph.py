"""A paragraph or a table's row, and how it stands out from the body text: as a heading, or by its leading words."""

import re
from collections import Counter

from msgspec import Struct, field

from crawltracker.importers.pdf.page import Line, Span, Style, extend, main_style, text_of
from crawltracker.importers.pdf.wording import ABILITIES, BULLET, CHAPTER, KEYED, TICK_BOXES

_NO_HEADING = re.compile(f"{BULLET.pattern}|(?i:{ABILITIES.pattern})")
_IN_TITLE_CASE = r"[A-Z][a-z][\w'’/-]*(?: (?:[A-Z][\w'’/-]*|of|the|and|in|to|an?)){0,4}"
TITLE = re.compile(rf"[A-Z]{{4}}|{_IN_TITLE_CASE}$")
TITLE_ALONE, _TITLED_LABEL = re.compile(rf"(?!None){_IN_TITLE_CASE}"), re.compile(rf"{_IN_TITLE_CASE}: (?=\w)")


class Cell(Struct):
    left: float
    right: float
    spans: list[Span]


class Paragraph(Struct, eq=False):
    """A table's row has several cells, and any other paragraph has one."""

    cells: list[Cell]
    first: Line
    last: Line
    text: str = ""
    spans: list[Span] = field(default_factory=list)
    lead: str = ""  # The words at its start that stand out from the body text.
    is_heading: bool = False
    has_a_plain_key: bool = False  # A word processor numbers a bold name in the body's type.

    @property
    def style(self) -> Style:
        return self.spans[self.has_a_plain_key].style

    @property
    def page(self) -> int:
        return self.first.page


def mark_stress(found: list[Paragraph], body: Style) -> None:
    """Give each paragraph its text and its lead, and say whether it is a heading."""
    for paragraph in found:
        paragraph.spans = list(paragraph.cells[0].spans)
        for cell in paragraph.cells[1:]:
            extend(paragraph.spans, cell.spans, " ")
        paragraph.text = text_of(paragraph.spans)
    plain = {body, *_styles_of_prose(found)}
    is_unstyled = sum(paragraph.style != body for paragraph in found) < max(3, len(found) / 40)
    for paragraph in found:
        _mark_lead(paragraph, body, plain, is_unstyled)
        is_a_title = is_unstyled and len(paragraph.cells) == 1 and TITLE_ALONE.fullmatch(paragraph.text)
        paragraph.is_heading = bool(is_a_title) or _is_a_heading(paragraph, body)


def _styles_of_prose(found: list[Paragraph]) -> list[Style]:
    """A sidebar's or a table's face differs from the body's, and yet does not make a short line a heading."""
    in_prose: Counter[Style] = Counter()
    for paragraph in found:
        is_prose = len(paragraph.text) > 90 or len(paragraph.cells) > 1
        in_prose[main_style(paragraph.spans)] += len(paragraph.text) * (2 if is_prose else -1)
    return [style for style, balance in in_prose.items() if balance > 0]


def _mark_lead(paragraph: Paragraph, body: Style, plain: set[Style], is_unstyled: bool) -> None:
    label = _TITLED_LABEL.match(paragraph.text) if is_unstyled else None
    paragraph.lead = label[0] if label else _lead(paragraph.spans, body, plain)
    if not paragraph.lead and KEYED.fullmatch(key := paragraph.spans[0].text):
        name = _lead(paragraph.spans[1:], body, plain)
        if name and not paragraph.text[len(key + name) :][:1].islower():
            paragraph.lead, paragraph.has_a_plain_key = key + name, True


def is_bold(style: Style, body: Style) -> bool:
    """Fonts that have no name, as a browser often prints them, are told by their widths, since bold is wider."""
    if style.font != body.font and style.font[:1].isdigit() and body.font[:1].isdigit():
        pairs = zip(style.font.split(), body.font.split(), strict=False)
        widths = [pair for pair in pairs if all(map(str.isdecimal, pair)) and "0" not in pair]
        return sum(int(own) for own, _ in widths) > 1.05 * sum(int(usual) for _, usual in widths)
    return style.weight > body.weight


def _lead(spans: list[Span], body: Style, plain: set[Style]) -> str:
    lead = ""
    for span in spans:
        style = span.style
        stands_out = style not in plain or is_bold(style, body) or style.size > 1.4 * body.size
        # A stat block has a face of its own, in which only the labels are bold.
        may_be_a_name = style.size >= 1.12 * body.size or (style.size >= body.size and KEYED.fullmatch(lead))
        is_lighter = style.weight < spans[0].style.weight and not may_be_a_name
        if (is_lighter or not stands_out) and any(map(str.isalnum, span.text)):
            break
        lead += span.text
    return lead


def _is_a_heading(paragraph: Paragraph, body: Style) -> bool:
    text = paragraph.text
    if len(text) > 90 or not any(map(str.isalnum, text)) or _NO_HEADING.match(text) or TICK_BOXES.search(text):
        return False
    if paragraph.style.size > 1.12 * body.size:
        return paragraph.lead == text or (len(paragraph.lead) > 3 and len(text) < 60 and text[-1] != ".")
    if len(paragraph.cells) > 1:
        return False
    if paragraph.lead != text:
        return _is_a_plain_heading(text)
    return bool(KEYED.match(text)) or _is_a_small_heading(text, paragraph.style, body)


def _is_a_small_heading(text: str, style: Style, body: Style) -> bool:
    """It is no larger than the body text, so it could be a caption or a stressed sentence."""
    is_marked = is_bold(style, body) or (not style.italic and style.size >= 0.95 * body.size and len(text) < 45)
    return is_marked and not text[0].islower() and (text[-1] not in ".,;!" or len(text.split()) < 4)


def _is_a_plain_heading(text: str) -> bool:
    """Where there are no styles, a heading is in capitals or has a chapter's name."""
    if len(text) > 50 or re.search(r"\d.*\d \w|[,;]|^[A-Z]{2,5}:? \d+$", text):
        return False
    if text.isupper():
        return len(re.findall("[A-Z]", text)) > 3
    is_a_sentence = text[-1] in ".!?" or re.search(r": .*[a-z] [a-z]{4}", text)
    return bool(CHAPTER.match(text)) and not text[0].islower() and not is_a_sentence
