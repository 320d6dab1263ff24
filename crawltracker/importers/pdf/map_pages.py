"""Which pages carry a map."""

import re
from collections import Counter

from crawltracker.importers.pdf.page import Line, Page, Shape

_KEY = re.compile(r"[A-Z]?\d{1,4}[a-z]?")
_CAPTION = re.compile(r"\bmap\b|square ?(?:=|equals|is)|\bscale\b", re.I)


def map_pages(pages: list[Page], labels: dict[int, list[Line]]) -> tuple[int, ...]:
    """Those with keys scattered over them, and those with a large drawing and little text or a map's caption."""
    places = Counter(place for page in pages for place in set(map(_place, page.shapes)))
    paper = {place for place, count in places.items() if count > max(len(pages) / 2, 1)}  # Its pattern or border.
    return tuple(page.number for page in pages if _has_a_map(page, labels[page.number], paper, len(pages)))


def _has_a_map(page: Page, labels: list[Line], paper: set[tuple[int, ...]], page_count: int) -> bool:
    share = _drawn_share(page, paper)
    if sum(bool(_KEY.fullmatch(line.text)) for line in labels) > 3 and (share or page.strokes):
        return True
    is_bare = sum(len(line.text) for line in page.lines) < 500
    if share < (0.04 if is_bare else 0.1) and page.strokes < 300:
        return False
    is_a_cover = page.number == 1 and page_count > 1
    return _has_a_caption(page) or (not is_a_cover and (is_bare or page_count < 3))


def _drawn_share(page: Page, paper: set[tuple[int, ...]]) -> float:
    own = [shape for shape in page.shapes if _place(shape) not in paper]
    drawn = sum(shape.area for shape in own if shape.is_picture or not _holds_text(shape, page))
    return drawn / max(page.width * page.height, 1)


def _has_a_caption(page: Page) -> bool:
    return any(len(line.text) < 60 and _CAPTION.search(line.text) for line in page.lines)


def _place(shape: Shape) -> tuple[int, ...]:
    return round(shape.left), round(shape.top), round(shape.right), round(shape.bottom)


def _holds_text(shape: Shape, page: Page) -> bool:
    return any(
        len(line.text) > 20 and shape.top < line.baseline < shape.bottom and shape.left <= line.left < shape.right
        for line in page.lines
    )
