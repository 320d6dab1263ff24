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
        drawn = sum(shape.area for shape in own if shape.is_picture or not _holds_text(shape, page))
        share = drawn / (page.width * page.height)
        is_bare = sum(len(line.text) for line in page.lines) < 500
        is_captioned = any(len(line.text) < 60 and _CAPTION.search(line.text) for line in page.lines)
        is_a_cover = page.number == 1 and len(pages) > 1
        is_drawn = share > 0.1 or page.strokes > 300 or (is_bare and share > 0.04)
        if (keys > 3 and (share or page.strokes)) or (
            is_drawn and (is_captioned or (not is_a_cover and (is_bare or len(pages) < 3)))
        ):
            found.append(page.number)
    return tuple(found)


def _place(shape: Shape) -> tuple[int, ...]:
    return round(shape.left), round(shape.top), round(shape.right), round(shape.bottom)


def _holds_text(shape: Shape, page: Page) -> bool:
    return any(
        len(line.text) > 20 and shape.top < line.baseline < shape.bottom and shape.left <= line.left < shape.right
        for line in page.lines
    )
