"""The parts of a book that are no part of the adventure: its contents, its index and its licence."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from crawltracker.importers.pdf.paragraph import Paragraph

_LEADERS = re.compile(r"(?:[.·…_] ?){4,} ?\d{1,3}\b(?! ?[a-z]p\b)")
_BLANK = re.compile(r"[\d.) ]*_{5}[_ ]*|\d+[.)] (?:[^_.]{0,20}+_{3,}+ *+)++")
_CONTENTS = re.compile(r"(?:table of )?contents:?|index", re.I)
_WITH_A_PAGE = re.compile(r"\D \d{1,3}$")
_LICENCE = re.compile(
    r"(?:appendix \w+\W+)?(?:open gam(?:e|ing) licen[cs]e|ogl\b|orc (?:notice|licen[cs]e)|designation of product)"
    r"|(?:licen[cs](?:e|ing)|legal(?: \w+)?)\W*$",
    re.I,
)
_LEGAL = re.compile(r"licen[cs]|copyright|©|open game|product identity|trademark|contributor|creative commons", re.I)


def without_front_matter(paragraphs: list[Paragraph]) -> list[Paragraph]:
    dropped = {paragraph for paragraph in paragraphs if _is_filler(paragraph.text)}
    dropped.update(_unheaded_contents([paragraph for paragraph in paragraphs[:300] if 0 < paragraph.page < 6]))
    for index, paragraph in enumerate(paragraphs):
        if paragraph in dropped:
            continue
        if _CONTENTS.fullmatch(paragraph.text):
            dropped.update(_contents(paragraphs, index))
        elif _LICENCE.match(paragraph.text) and (paragraph.is_heading or paragraph.text[:9].isupper()):
            dropped.update(_licence(paragraphs, index))
    return [paragraph for paragraph in paragraphs if paragraph not in dropped]


def _is_filler(text: str) -> bool:
    """True of a line of the contents, and of a worksheet's line that is left blank to be written on."""
    return bool(_LEADERS.search(text[-200:]) or _BLANK.fullmatch(text))


def _unheaded_contents(opening: list[Paragraph]) -> Iterator[Paragraph]:
    """Five or more rows in a book's first pages that end in rising numbers."""
    for is_numbered, group in groupby(
        opening, key=lambda row: len(row.cells) > 1 and bool(_WITH_A_PAGE.search(row.text))
    ):
        rows = list(group)
        pages = [int(row.text.rpartition(" ")[2]) for row in rows if is_numbered]
        if len(pages) > 4 and pages == sorted(pages) and pages[0] <= rows[0].page + 3 and pages[0] < pages[-1]:
            yield from rows


def _contents(paragraphs: list[Paragraph], start: int) -> list[Paragraph]:
    """The heading and the lines that end in page numbers. A room's label "Contents" has none under it."""
    end = start + 1
    while any(
        _WITH_A_PAGE.search(each.text) or _LEADERS.search(each.text[-200:]) for each in paragraphs[end : end + 2]
    ):
        end += 1
    heading = paragraphs[start]
    section = takewhile(lambda each: each.page == heading.page and each.style != heading.style, paragraphs[start + 1 :])
    numbered = [bool(_WITH_A_PAGE.search(each.text)) for each in section]
    if heading.is_heading and sum(numbered) * 2 > len(numbered):
        end = max(end, start + 1 + len(numbered) - numbered[::-1].index(True))
    return paragraphs[start:end] if end - start > 2 else []


def _licence(paragraphs: list[Paragraph], start: int) -> list[Paragraph]:
    """It runs for as long as it keeps to legal words, and no further than the next heading of its size."""
    heading, end = paragraphs[start], start + 1
    for index in range(start + 1, len(paragraphs)):
        paragraph = paragraphs[index]
        if _LEGAL.search(paragraph.text):
            end = index + 1
        elif index - end > 3 or (paragraph.is_heading and paragraph.style.size >= heading.style.size):
            break
    return paragraphs[start:end]
