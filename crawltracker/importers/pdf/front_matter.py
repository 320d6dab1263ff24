"""The parts of a book that are no part of the adventure: its contents, its index and its licence."""

import re

from crawltracker.importers.pdf.paragraphs import Paragraph

_LEADERS = re.compile(r"(?:[.·…_] ?){4,} ?\d{1,3}\b(?! ?[a-z]p\b)")
_CONTENTS = re.compile(r"(?:table of )?contents:?|index", re.I)
_WITH_A_PAGE = re.compile(r"\D \d{1,3}$")
_LICENCE = re.compile(
    r"(?:appendix \w+\W+)?(?:open gam(?:e|ing) licen[cs]e|ogl\b|orc (?:notice|licen[cs]e)|designation of product)"
    r"|(?:licen[cs](?:e|ing)|legal(?: \w+)?)\W*$",
    re.I,
)
_LEGAL = re.compile(r"licen[cs]|copyright|©|open game|product identity|trademark|contributor|creative commons", re.I)


def without_front_matter(paragraphs: list[Paragraph]) -> list[Paragraph]:
    dropped = {paragraph for paragraph in paragraphs if _LEADERS.search(paragraph.text[-200:])}
    for index, paragraph in enumerate(paragraphs):
        if paragraph in dropped:
            continue
        if _CONTENTS.fullmatch(paragraph.text):
            dropped.update(_contents(paragraphs, index))
        elif _LICENCE.match(paragraph.text) and (paragraph.is_heading or paragraph.text[:9].isupper()):
            dropped.update(_licence(paragraphs, index))
    return [paragraph for paragraph in paragraphs if paragraph not in dropped]


def _contents(paragraphs: list[Paragraph], start: int) -> list[Paragraph]:
    """The heading and the lines that end in page numbers. A room's label "Contents" has none under it."""
    end = start + 1
    while any(
        _WITH_A_PAGE.search(each.text) or _LEADERS.search(each.text[-200:]) for each in paragraphs[end : end + 2]
    ):
        end += 1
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
