"""Which pages carry a map."""

import re
from collections import Counter

from crawltracker.importers.pdf.page import Line, Page, Shape

_KEY = re.compile(r"[A-Z]?\d{1,3}[a-z]?")
_CAPTION = re.compile(r"\bmap\b|square ?(?:=|equals|is)|\bscale\b", re.I)


def map_pages(pages: list[Page], labels: dict[int, list[Line]]) -> tuple[int, ...]:
    """Those with keys scattered over them, and those with a large drawing and little text or a map's caption."""
    places = Counter(place for page in pages for place in {_place(shape) for shape in page.shapes})
    found = []
    for page in pages:
        keys = sum(bool(_KEY.fullmatch(line.text)) for line in labels[page.number])
        # A picture in the same place on most pages is the paper's pattern.
        own = [shape for shape in page.shapes if places[_place(shape)] <= max(len(pages) / 2, 1)]
        share = _share_drawn(page, own)
        if (keys > 3 and (share or page.strokes)) or _looks_like_a_map(page, share, len(pages)):
            found.append(page.number)
    return tuple(found)


def _share_drawn(page: Page, shapes: list[Shape]) -> float:
    drawn = sum(shape.area for shape in shapes if shape.is_picture or not _holds_text(shape, page))
    return drawn / (page.width * page.height)


def _looks_like_a_map(page: Page, share: float, page_count: int) -> bool:
    is_bare = sum(len(line.text) for line in page.lines) < 500
    if not (share > 0.1 or page.strokes > 300 or (is_bare and share > 0.04)):
        return False
    is_captioned = any(len(line.text) < 60 and _CAPTION.search(line.text) for line in page.lines)
    is_a_cover = page.number == 1 and page_count > 1
    return is_captioned or (not is_a_cover and (is_bare or page_count < 3))


def _place(shape: Shape) -> tuple[int, ...]:
    return round(shape.left), round(shape.top), round(shape.right), round(shape.bottom)


def _holds_text(shape: Shape, page: Page) -> bool:
    return any(
        len(line.text) > 20 and shape.top < line.baseline < shape.bottom and shape.left <= line.left < shape.right
        for line in page.lines
    )
