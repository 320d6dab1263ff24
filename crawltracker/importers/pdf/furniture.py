"""Running headers, footers and page numbers: what stands in the same place at the edge of page after page."""

import re
from collections import Counter, defaultdict

from crawltracker.importers.pdf.page import Line, Page, Style

_EDGE = 0.16  # The share of a page's height, at its top and at its foot, in which they can stand.
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|p\.?) ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[^\w.:)]*", re.I)


def remove_furniture(pages: list[Page], body: Style) -> None:
    rows = [(page, row) for page in pages for row in _edge_rows(page)]
    wordings = Counter(each for _, row in rows for each in {word for line in row for word in _wordings(line, body)})
    least = 2 if len(pages) < 8 else 3
    repeats = {
        line for _, row in rows for line in row if any(wordings[each] >= least for each in _wordings(line, body))
    }
    # A header that names the chapter changes from page to page, but keeps the height of those that repeat.
    lines_at = Counter(_height(row[0]) for _, row in rows)
    repeats_at = Counter(_height(row[0]) for _, row in rows if repeats.intersection(row))
    dropped: set[Line] = set()
    for page, row in rows:
        height = _height(row[0])
        is_usual = repeats_at[height] >= least and repeats_at[height] * 2 >= lines_at[height]
        if is_usual or _stands_in_the_margin(row, page, body):
            dropped.update(line for line in row if line in repeats or line.size <= body.size * 1.3)
    for page in pages:
        page.lines = [line for line in page.lines if line not in dropped]


def _height(line: Line) -> int:
    return round(line.baseline / 2)


def _edge_rows(page: Page) -> list[list[Line]]:
    """The first and the last few rows of lines."""
    rows: dict[int, list[Line]] = defaultdict(list)
    for line in page.lines:
        if not _EDGE < line.baseline / page.height < 1 - _EDGE:
            rows[_height(line)].append(line)
    top = sorted(height for height in rows if height < page.height / 4)
    foot = sorted(rows.keys() - top)
    return [rows[height] for height in top[:3] + foot[-4:]]


def _wordings(line: Line, body: Style) -> list[tuple[object, ...]]:
    """What it has in common with its repeats: its words, or its words and a number that keeps step with the page."""
    found: list[tuple[object, ...]] = [(_height(line), line.text)]
    words = _NUMBER.sub("", line.text)
    if line.size <= body.size * 1.15 or _PAGE_NUMBER.fullmatch(line.text):  # Else it may be "Room 3" on page 3.
        found += [(_height(line), words, int(number[:9]) - line.page) for number in _NUMBER.findall(line.text)]
    return found


def _stands_in_the_margin(row: list[Line], page: Page, body: Style) -> bool:
    """True of a page number or a small line that is set apart from all the text, even if only one page has it."""
    baseline = row[0].baseline
    at_the_top = baseline < page.height / 2
    inwards = [(line.baseline - baseline) * (1 if at_the_top else -1) for line in page.lines if line not in row]
    if not inwards or min(inwards) < -body.size / 2:
        return False
    gap = min((each for each in inwards if each > body.size / 2), default=0)
    if gap < 1.7 * body.size:
        return False
    if any(_PAGE_NUMBER.fullmatch(line.text) for line in row):
        return not at_the_top or all(line.size <= body.size and line.style.weight <= body.weight for line in row)
    from_edge = min(baseline, page.height - baseline) / page.height
    return from_edge < 0.065 and gap > 2 * body.size and all(line.size < body.size * 0.97 for line in row)
