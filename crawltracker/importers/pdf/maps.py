"""A book's maps: their labels, which are no part of the text, and the pages that carry one."""

import re
from collections import Counter, defaultdict

from crawltracker.importers.pdf.blocks import Block
from crawltracker.importers.pdf.page import Line, Page, Shape, Style
from crawltracker.importers.pdf.wording import KEYED

WORD = re.compile(r"[^\W\d_]{2,}")
_SCALE = re.compile(r"(?:scale:? )?(?:1|one|each) (?:square|hex) ?(?:=|equals|is) ?\d+ ?\S*", re.I)
_DRAWING = re.compile("[\u2500-\u257f]|#{5}")
_MOST_LINES = 3_000  # On one page.
_KEY = re.compile(r"[A-Z]?\d{1,4}[a-z]?")
_CAPTION = re.compile(r"\bmap\b|square ?(?:=|equals|is)|\bscale\b", re.I)


def apart_from_a_chart(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """A hex map has thousands of labels, and weighing each against the rest would take minutes."""
    if len(lines) <= _MOST_LINES:
        return lines, []
    text = [line for line in lines if len(line.text) > 12]
    return text, [line for line in lines if len(line.text) <= 12]


def without_typed_maps(lines: list[Line], body: Style) -> list[Line]:
    """A map may be drawn in characters, with its labels in the same face."""
    drawn = [line for line in lines if _DRAWING.search(line.text)]
    if len(drawn) < 3:
        return lines
    faces = {line.style for line in drawn} - {body}
    return [line for line in lines if line.style not in faces and not _DRAWING.search(line.text)]


def labels_among(blocks: list[Block], body: Style) -> set[Block]:
    """A key at the foot of a column has no text under it, but lines up with the other keys."""
    scant = set(filter(_is_scant, blocks))
    prose = [block for block in blocks if block not in scant]
    labels = {block for block in scant if not _is_a_heading(block, prose, body)}
    starts = {(line.style, round(line.left)) for block in blocks if block not in labels for line in block.lines}
    return {block for block in labels if (block.lines[0].style, round(block.lines[0].left)) not in starts}


def keys_on_a_map(lines: list[Line]) -> set[Line]:
    """They can be as large as headings, but are in a style that prints only keys, most of them far from any words."""
    styles: dict[Style, list[Line]] = defaultdict(list)
    for line in lines:
        styles[line.style].append(line)
    found = {line for line in lines if _SCALE.fullmatch(line.text)}
    for keys in styles.values():
        if len(keys) > 3 and all(KEYED.fullmatch(key.text) for key in keys):
            worded = [line for line in lines if line.style != keys[0].style and WORD.search(line.text)]
            if sum(any(_leads(key, line) for line in worded) for key in keys[:20]) * 2 < len(keys[:20]):
                found.update(keys)
    return found


def _leads(key: Line, line: Line) -> bool:
    """Whether the line stands beside the key, or just below it."""
    drop = (line.baseline - key.baseline) / key.size
    return -1.5 < drop < 3 and line.left - 8 * key.size < key.right and key.left < line.right


def _is_scant(block: Block) -> bool:
    """True of labels, which make no sentence and no table."""
    lines = block.lines
    if any(len(line.text) > 24 and len(WORD.findall(line.text)) > 2 for line in lines):
        return False
    worded = [line for line in lines if WORD.search(line.text)]
    aligned = Counter(round(line.left) for line in worded) | Counter(round(line.left + line.right) for line in worded)
    return max(aligned.values(), default=0) < 3


def _is_a_heading(block: Block, prose: list[Block], body: Style) -> bool:
    """A few words are no label if they are large, or stand right above some prose or at the end of a sentence."""
    first, last = block.lines[0], block.lines[-1]
    if WORD.search(first.text) and (first.size > 1.2 * body.size or first.style == body):
        return True
    if last.size < 0.85 * body.size:
        return False
    if any(WORD.search(line.text) and line.style == body for line in block.lines):
        return True
    return any(
        -2.5 * last.size < other.top - block.bottom < 2.5 * last.size
        and (other.left - 2 * last.size < block.right and block.left < other.right)
        and (abs(other.left - block.left) < 3 * last.size or WORD.search(last.text) or last.size > 1.2 * body.size)
        for other in prose
    )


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
    has_a_caption = any(len(line.text) < 60 and _CAPTION.search(line.text) for line in page.lines)
    return has_a_caption or (not is_a_cover and (is_bare or page_count < 3))


def _drawn_share(page: Page, paper: set[tuple[int, ...]]) -> float:
    own = [shape for shape in page.shapes if _place(shape) not in paper]
    drawn = sum(shape.area for shape in own if shape.is_picture or not _holds_text(shape, page))
    return drawn / max(page.width * page.height, 1)


def _place(shape: Shape) -> tuple[int, ...]:
    return round(shape.left), round(shape.top), round(shape.right), round(shape.bottom)


def _holds_text(shape: Shape, page: Page) -> bool:
    return any(
        len(line.text) > 20 and shape.top < line.baseline < shape.bottom and shape.left <= line.left < shape.right
        for line in page.lines
    )
