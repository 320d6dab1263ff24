"""What a book prints that is no part of the adventure.

Running headers, footers and page numbers are known by standing in the same place at the edge of page after page. The
contents, the index and the licence are known by their words, once the lines have been joined.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import filterfalse, groupby, pairwise, takewhile

from crawltracker.importers.pdf.page import Line, Page, Style
from crawltracker.importers.pdf.paragraph import Paragraph
from crawltracker.importers.pdf.wording import BULLET, KEYED
from crawltracker.importers.text import titles

_EDGE = 0.2  # The share of a page's height, at its top and at its foot, in which they can stand.
_ROOM = re.compile(rf"{titles.ROOM_WORD} ", re.I)
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|p\.?) ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[^\w.:)]*", re.I)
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


def remove_furniture(pages: list[Page], body: Style) -> None:
    edges = [(page, edge) for page in pages for edge in _edge_rows(page)]
    repeats = _repeats([row for _, edge in edges for row in edge], pages, body)
    for _, edge in edges:
        repeats.update(_in_a_sentence(edge))
    usual = _usual_heights([edge for _, edge in edges], repeats) - _text_area(pages, repeats)
    dropped = _tabs(pages)
    for page, edge in edges:
        for row in edge:
            is_in_place = _height(row[0]) in usual or (row is edge[0] and _is_a_motto(row, repeats, body))
            if not is_in_place and not _stands_in_the_margin(row, page, body, len(pages)):
                break
            dropped.update(line for line in row if line in repeats or line.size <= body.size * 1.3)
    for page in pages:
        page.lines = list(filterfalse(dropped.__contains__, page.lines))


def _is_a_motto(row: list[Line], repeats: set[Line], body: Style) -> bool:
    """A few plain words that repeat. A header on every other page may stand where the pages between have text."""
    is_plain = all(line.size <= body.size and line.style.weight <= body.weight and not _is_prose(line) for line in row)
    return is_plain and repeats.issuperset(row) and any(" " in line.text for line in row)


def _tabs(pages: list[Page]) -> set[Line]:
    """Words that stand at the same height in the side margin of several pages."""
    places: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for page in pages:
        for line in page.lines:
            if len(line.text) > 3 and min(line.right, page.width - line.left) < 0.08 * page.width:
                places[line.text, _height(line)].append(line)
    return {line for lines in places.values() if len(lines) > 2 for line in lines}


def _repeats(rows: list[list[Line]], pages: list[Page], body: Style) -> set[Line]:
    wordings = {line: _wordings(line, body) for row in rows for line in row}
    counts = Counter(each for row in rows for each in {wording for line in row for wording in wordings[line]})
    least = 2 if len(pages) < 12 else 3
    repeats = {line for line, each in wordings.items() if any(counts[wording] >= least for wording in each)}
    return repeats - _by_chance(repeats, pages)


def _by_chance(repeats: set[Line], pages: list[Page]) -> set[Line]:
    """A label that many rooms have may top several pages, and two keys may keep step with the page."""
    inner = {(line.text, line.style) for page in pages for line in page.lines if not _is_at_an_edge(line, page)}
    numbers = {line: _steps(line) for line in repeats if line.text.isdecimal()}
    counts = Counter(step for steps in numbers.values() for step in steps)
    keys = {line for line, steps in numbers.items() if max(counts[step] for step in steps) * 3 <= len(pages)}
    return keys | {line for line in repeats - numbers.keys() if (line.text, line.style) in inner}


def _steps(line: Line) -> list[tuple[int, int]]:
    """How far each of its numbers is from the page's, with one page to a sheet or a spread of two."""
    return [(each, int(number[:9]) - each * line.page) for number in _NUMBER.findall(line.text) for each in (1, 2)]


def _in_a_sentence(edge: list[list[Line]]) -> list[Line]:
    """A row that stands above the rest of a sentence is a header, though a short book may print it only once."""
    if len(edge) < 2 or any(_is_prose(line) or KEYED.match(line.text) for line in edge[0]):
        return []
    header, below = edge[0][0], min(edge[1], key=lambda line: line.left)
    is_set_apart = below.baseline - header.baseline > 1.7 * below.size and header.size < 1.2 * below.size
    return edge[0] if is_set_apart and below.text[0].islower() else []


def _usual_heights(edges: list[list[list[Line]]], repeats: set[Line]) -> set[int]:
    """A header that names the chapter changes from page to page, but keeps the height of those that repeat."""
    rows_at = Counter(_height(row[0]) for edge in edges for row in edge)
    repeats_at = Counter(_height(row[0]) for edge in edges for row in edge if repeats.intersection(row))
    crowded_at = Counter(_height(row[0]) for edge in edges for row in _crowded(edge, repeats))
    return {at for at, count in repeats_at.items() if count * 2 >= rows_at[at] > crowded_at[at] * 3}


def _crowded(edge: list[list[Line]], repeats: set[Line]) -> Iterator[list[Line]]:
    """The rows that the page's own text follows as closely as it follows itself."""
    for row, inner in pairwise(edge):
        if abs(row[0].baseline - inner[0].baseline) < 1.45 * inner[0].size and repeats.isdisjoint(inner):
            yield row


def _text_area(pages: list[Page], repeats: set[Line]) -> set[int]:
    """The heights at which the fuller pages have their prose."""
    prose = [[line.baseline for line in page.lines if _is_prose(line) and line not in repeats] for page in pages]
    tops, feet = sorted(map(min, filter(None, prose))), sorted(map(max, filter(None, prose)), reverse=True)
    return set(range(round(tops[len(tops) // 4] / 2) - 2, round(feet[len(feet) // 4] / 2) + 3)) if tops else set()


def _is_prose(line: Line) -> bool:
    return bool(BULLET.match(line.text)) or (" " in line.text and (line.text[0].islower() or line.text[-1] in ".,"))


def _height(line: Line) -> int:
    return round(line.baseline / 2)


def _is_at_an_edge(line: Line, page: Page) -> bool:
    return not _EDGE < line.baseline / page.height < 1 - _EDGE


def _edge_rows(page: Page) -> list[list[list[Line]]]:
    """The first few rows of lines and the last few, each from the page's edge inwards."""
    rows: dict[int, list[Line]] = defaultdict(list)
    for line in page.lines:
        if _is_at_an_edge(line, page):
            rows[_height(line)].append(line)
    top = sorted(height for height in rows if height < page.height / 4)
    foot = sorted(rows.keys() - top, reverse=True)
    return [[rows[height] for height in edge[:5]] for edge in (top, foot)]


def _wordings(line: Line, body: Style) -> list[tuple[object, ...]]:
    """What it has in common with its repeats: its words, or its words and a number that keeps step with the page."""
    is_a_marker = BULLET.match(f"{line.text} ") or KEYED.fullmatch(line.text)
    if is_a_marker and not _PAGE_NUMBER.fullmatch(line.text):
        return []
    found: list[tuple[object, ...]] = [(_height(line), line.text)] if not line.text.endswith(":") else []
    words = _NUMBER.sub("", line.text)
    may_be_a_key = line.baseline < 200 and (line.size > body.size * 1.15 or _ROOM.match(line.text))  # On its own page.
    if not may_be_a_key:
        found += [(_height(line), words, step) for step in _steps(line)]
    return found


def _stands_in_the_margin(row: list[Line], page: Page, body: Style, page_count: int) -> bool:
    """True of a page number or a small line that is set apart from all the text, even if only one page has it."""
    gap, size = _gap_inwards(row, page) / body.size, max(line.size for line in row) / body.size
    height = row[0].baseline / page.height
    numbers = [line.text for line in row if _PAGE_NUMBER.fullmatch(line.text)]
    if numbers and (page_count < 3 or str(page.number) in numbers) and gap > (1.7 if len(row) == 1 else 2.4):
        is_plain = size <= 1 and row[0].style.weight <= body.weight
        return is_plain or height > 0.92  # A key may stand alone at the top or the foot of the text.
    return min(height, 1 - height) < 0.065 and gap > 2 and size < (1.3 if height > 0.5 and gap > 2.5 else 0.97)


def _gap_inwards(row: list[Line], page: Page) -> float:
    """How far the page's other text is from the row, which is nothing unless the row is the outermost."""
    inwards = 1 if row[0].baseline < page.height / 2 else -1
    gaps = [(line.baseline - row[0].baseline) * inwards for line in page.lines]
    return min((gap for gap in gaps if abs(gap) > row[0].size / 2), default=0)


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
    groups = groupby(opening, key=lambda row: len(row.cells) > 1 and bool(_WITH_A_PAGE.search(row.text)))
    for is_numbered, group in groups:
        rows = list(group)
        pages = [int(row.text.rpartition(" ")[2]) for row in rows if is_numbered]
        if len(pages) > 4 and pages == sorted(pages) and pages[0] <= rows[0].page + 3 and pages[0] < pages[-1]:
            yield from rows


def _contents(paragraphs: list[Paragraph], start: int) -> list[Paragraph]:
    """The heading and the lines that end in page numbers. A room's label "Contents" has none under it."""
    end = start + 1
    while any(_WITH_A_PAGE.search(row.text) or _LEADERS.search(row.text[-200:]) for row in paragraphs[end : end + 2]):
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
