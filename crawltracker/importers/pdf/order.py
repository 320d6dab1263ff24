"""The order in which a page is read.

A file draws each column or frame from its top down, but may draw the frames in any order. So lines are gathered into
blocks in the file's order, and the blocks are then put in the order of their places.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise

from crawltracker.importers.pdf.blocks import CELL_LINES, Block, blocks_of, set_margins
from crawltracker.importers.pdf.maps import WORD, keys_on_a_map, labels_among, without_typed_maps
from crawltracker.importers.pdf.page import Line, Page, Style, extend

_MARK = re.compile(r"\W?[A-Z]{0,2}\d{1,3}[a-z]?\W?|[A-Z][.)]?|\W")
_MOST_BLOCKS = 300  # A page with more is a chart or a map, and sorting them would take long.


def in_reading_order(page: Page, body: Style) -> tuple[list[Line], list[Line]]:
    """The page's text, and the labels of its maps and pictures."""
    on_a_map = keys_on_a_map(page.lines)
    lines = [line for line in without_typed_maps(page.lines, body) if line not in on_a_map]
    blocks = blocks_of(_with_strays_joined(_untangled(lines)))
    labels = labels_among(blocks, body)
    blocks = [block for block in blocks if block not in labels]
    for block in blocks:
        set_margins(block)
    ordered = _sorted(blocks) if len(blocks) <= _MOST_BLOCKS else blocks
    strewn = [line for block in labels for line in block.lines]
    return [line for block in ordered for line in block.lines], [*on_a_map, *strewn]


def _untangled(lines: list[Line]) -> list[Line]:
    """Some printers draw straight across two columns of prose, row by row."""
    crossings = Counter(
        round(right.left / 20)
        for left, right in pairwise(lines)
        if abs(left.baseline - right.baseline) < left.size and right.left > left.right
        if len(left.text) > 30 and len(right.text) > 30
    )
    if not crossings or crossings.total() < max(8, len(lines) / 5):
        return lines
    gutter = crossings.most_common(1)[0][0] * 20 - 12
    return sorted(lines, key=lambda line: line.left > gutter)


def _with_strays_joined(lines: list[Line]) -> list[Line]:
    """Join what was drawn apart from its line, such as a key on a badge. Drop a second copy that makes a shadow."""
    by_height = sorted(lines, key=lambda line: line.baseline)
    heights = [line.baseline for line in by_height]
    place = {line: index for index, line in enumerate(lines)}
    gone: set[Line] = set()
    for line in sorted(lines, key=lambda line: line.left):
        reach = 0.45 * line.size
        low, high = bisect_left(heights, line.baseline - reach), bisect_right(heights, line.baseline + reach)
        for other in by_height[low : min(high, low + 60)]:
            if other is line or other in gone or line in gone:
                continue
            if other.text == line.text and abs(other.left - line.left) < reach:
                gone.add(other)
            elif not 0 < place[other] - place[line] < CELL_LINES and _abuts(line, other, lines[place[line] - 1]):
                extend(line.spans, other.spans, " " if other.left - line.right > 0.15 * other.size else "")
                other.spans, other.left = line.spans, line.left
                other.refresh()
                gone.add(line)
    return [line for line in lines if line not in gone]


def _abuts(line: Line, other: Line, drawn_before: Line) -> bool:
    """Whether the other is the rest of the line. A badge may stand further from its text."""
    gap = (other.left - line.right) / min(line.size, other.size)
    if not -0.1 < gap < 2 or line.size > 2.2 * other.size:
        return False
    ends_a_loose_line = drawn_before.baseline == line.baseline and 0 < line.left - drawn_before.right < 5 * line.size
    is_a_badge = _MARK.fullmatch(line.text) and line.size >= other.size * 0.85 and WORD.search(other.text)
    return gap < 0.5 or (bool(is_a_badge) and not ends_a_loose_line)


def _sorted(blocks: list[Block]) -> list[Block]:
    """Each block comes after those above it and to its left. Where that leaves a choice, the file's order decides."""
    waits_for = {block: {other for other in blocks if other is not block and other.precedes(block)} for block in blocks}
    if all(waits_for[block].isdisjoint(blocks[index:]) for index, block in enumerate(blocks)):
        return blocks
    drawn_after = dict(pairwise(blocks))
    ordered: list[Block] = []
    expected: set[Block] = set()
    while waits_for:
        free = [block for block, others in waits_for.items() if not others] or list(waits_for)
        block = _next(free, expected, waits_for)
        ordered.append(block)
        del waits_for[block]
        for others in waits_for.values():
            others.discard(block)
        if (following := drawn_after.get(block)) and _flows_into(block, following, blocks):
            expected.add(following)
    return ordered


def _next(free: list[Block], expected: set[Block], waits_for: dict[Block, set[Block]]) -> Block:
    """Where the text was expected to go on, or what stands in the way of that, or else the leftmost."""
    awaited = {other for block in expected for other in waits_for.get(block, ())}
    return next((block for block in free if block in expected), None) or _leftmost(
        [block for block in free if block in awaited] or free
    )


def _flows_into(block: Block, following: Block, blocks: list[Block]) -> bool:
    """Text goes on lower in its column, or in the very next one if nothing stands close below it."""
    if following.left < block.right:
        return following.top > block.top
    if any(block.right < other.left and other.right < following.left and other.precedes(following) for other in blocks):
        return False
    below = (other for other in blocks if other.left < block.right and block.left < other.right)
    size = block.lines[-1].size
    is_inset = any(0 < other.top - block.bottom < 1.3 * size and other.lines[0].size <= size for other in below)
    return following.top < block.bottom and not is_inset and not (block.lines[0].box and block.lines[-1].box)


def _leftmost(blocks: list[Block]) -> Block:
    first = min(blocks, key=lambda block: block.left)
    return min((block for block in blocks if block.left < first.right), key=lambda block: block.top, default=first)
