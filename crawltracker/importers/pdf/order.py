"""The order in which a page is read.

A file draws each column or frame from its top down, but may draw the frames in any order. So lines are gathered into
blocks in the file's order, and the blocks are then put in the order of their places.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise

from crawltracker.importers.pdf.cells import KEYED
from crawltracker.importers.pdf.page import Line, Page, Style, extend, main_style, text_of

_WORD = re.compile(r"[^\W\d_]{2,}")
_NUMBER = re.compile(r"\d{1,4}")
_DRAWING = re.compile("[\u2500-\u257f]|#{5}")
_MARK = re.compile(r"\W?[A-Z]{0,2}\d{1,3}[a-z]?\W?|[A-Z][.)]?|\W")
_CELL_LINES = 9  # The tallest cell whose row's number may stand beside its middle or its foot.
_MOST_LINES = 3_000  # On one page.
_MOST_BLOCKS = 300  # A page with more is a chart or a map, and sorting them would take long.


class Block:
    """Lines that follow each other down one column, or along the rows of one table."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.left, self.right = min(line.left for line in lines), max(line.right for line in lines)
        self.top = min(line.baseline for line in lines) - 0.7 * lines[0].size
        self.bottom = max(line.baseline for line in lines)

    def precedes(self, other: Block) -> bool:
        if self.left < other.right - 2 and other.left < self.right - 2:
            return self.bottom <= other.top + 2
        return self.left < other.left and self.top < other.bottom and other.top < self.bottom


def apart_from_a_chart(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """A hex map has thousands of labels, and weighing each against the rest would take minutes."""
    if len(lines) <= _MOST_LINES:
        return lines, []
    text = [line for line in lines if len(line.text) > 12]
    return text, [line for line in lines if len(line.text) <= 12]


def in_reading_order(page: Page, body: Style) -> tuple[list[Line], list[Line]]:
    """The page's text, and the labels of its maps and pictures."""
    blocks = _blocks(_with_strays_joined(_untangled(_without_typed_maps(page.lines, body))))
    labels = _labels(blocks, body)
    blocks = [block for block in blocks if block not in labels]
    for block in blocks:
        _set_margins(block)
    ordered = _sorted(blocks) if len(blocks) <= _MOST_BLOCKS else blocks
    return [line for block in ordered for line in block.lines], [line for block in labels for line in block.lines]


def _without_typed_maps(lines: list[Line], body: Style) -> list[Line]:
    """A map may be drawn in characters, with its labels in the same face."""
    drawn = [line for line in lines if _DRAWING.search(line.text)]
    if len(drawn) < 3:
        return lines
    faces = {line.style for line in drawn} - {body}
    return [line for line in lines if line.style not in faces and not _DRAWING.search(line.text)]


def _labels(blocks: list[Block], body: Style) -> set[Block]:
    """A key at the foot of a column has no text under it, but lines up with the other keys."""
    scant = set(filter(_is_scant, blocks))
    prose = [block for block in blocks if block not in scant]
    labels = {block for block in scant if not _is_a_heading(block, prose, body)}
    starts = {(line.style, round(line.left)) for block in blocks if block not in labels for line in block.lines}
    return {block for block in labels if (block.lines[0].style, round(block.lines[0].left)) not in starts}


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
            elif not 0 < place[other] - place[line] < _CELL_LINES and _abuts(line, other, lines[place[line] - 1]):
                _prepend(line, other)
                gone.add(line)
    return [line for line in lines if line not in gone]


def _prepend(line: Line, other: Line) -> None:
    extend(line.spans, other.spans, " " if other.left - line.right > 0.15 * other.size else "")
    other.spans, other.left, other.style, other.text = (
        line.spans,
        line.left,
        main_style(line.spans),
        text_of(line.spans),
    )


def _abuts(line: Line, other: Line, drawn_before: Line) -> bool:
    """Whether the other is the rest of the line. A badge may stand further from its text."""
    gap = (other.left - line.right) / min(line.size, other.size)
    if not -0.1 < gap < 2 or line.size > 2.2 * other.size:
        return False
    ends_a_loose_line = drawn_before.baseline == line.baseline and 0 < line.left - drawn_before.right < 5 * line.size
    is_a_badge = _MARK.fullmatch(line.text) and line.size >= other.size * 0.85 and _WORD.search(other.text)
    return gap < 0.5 or (bool(is_a_badge) and not ends_a_loose_line)


def _blocks(lines: list[Line]) -> list[Block]:
    chains: list[list[Line]] = []
    row: Line | None = None  # The first cell of the row that is being drawn.
    for line in lines:
        last = chains[-1][-1] if chains else None
        if last and _is_beside(last, line, row) and not _is_past_the_table(line, chains[-1], row):
            line.beside, row = True, row or last
        elif not last or not _is_below(last, line, row, lines):
            chains.append([])
            row = None
        elif row and line.left < row.right:
            row = None
        chains[-1].append(line)
    return [Block(chain) for chain in chains]


def _is_beside(last: Line, line: Line, row: Line | None) -> bool:
    is_a_drop_capital = last.size > 2.2 * line.size and len(last.text) < 3 and last.text.isalpha()
    if line.left < last.right - 1 or is_a_drop_capital:
        return False
    if abs(last.baseline - line.baseline) < line.size / 2:
        return bool(row) or not (last.text.endswith(".") and len(last.text) > 25 and KEYED.match(line.text))
    return _is_a_cell_at_another_height(last, line, row or last)


def _is_a_cell_at_another_height(last: Line, line: Line, first: Line) -> bool:
    """A further cell may begin higher than the last one ended, but not far above its row's first."""
    before, number = _NUMBER.match(first.text), _NUMBER.match(line.text)
    if (
        before
        and number
        and int(number[0]) == int(before[0]) + 1
        and line.text[number.end() :][:1] == first.text[before.end() :][:1]
    ):
        # It is the next key or item, in the next column.
        return False
    size = line.size
    is_near = line.left - last.right < (12 if last is first else 25) * size and first.right - first.left < 10 * size
    highest = _CELL_LINES if last is first and KEYED.fullmatch(first.text) else 3.5
    return is_near and -0.8 * size < first.baseline - line.baseline < highest * size


def _is_past_the_table(line: Line, chain: list[Line], row: Line | None) -> bool:
    """Text at another height and further right than any earlier cell is in the page's next column."""
    if not row or abs(line.baseline - chain[-1].baseline) < line.size / 2:
        return False
    earlier = [each.right for each in chain[-40:] if each.beside and each.baseline < row.baseline - row.size]
    return bool(earlier) and line.left > max(earlier) + line.size / 2


def _is_below(last: Line, line: Line, row: Line | None, lines: list[Line]) -> bool:
    drop, size = line.baseline - last.baseline, max(line.size, last.size)
    left = (row or last).left
    if drop < 0.3 * size or line.left > max(last.right + 2 * size, left + 4.2 * size) or line.right < left - 2 * size:
        return False
    if last.size > 1.25 * line.size and last.right > line.right:  # A title may span columns that its text does not.
        return False
    if drop < 2.1 * size:
        return True
    right = max(last.right, line.right)
    is_interrupted = any(
        last.baseline + 2 < other.baseline < line.baseline - 2 and left - 2 * size < other.left < right
        for other in lines
    )
    return not is_interrupted and (drop < 3.5 * size or (abs(line.left - left) < 2 * size and len(last.text) > 12))


def _is_scant(block: Block) -> bool:
    """True of labels, which make no sentence and no table."""
    lines = block.lines
    if any(len(line.text) > 24 and len(_WORD.findall(line.text)) > 2 for line in lines):
        return False
    worded = [line for line in lines if _WORD.search(line.text)]
    aligned = Counter(round(line.left) for line in worded) | Counter(round(line.left + line.right) for line in worded)
    return max(aligned.values(), default=0) < 3


def _is_a_heading(block: Block, prose: list[Block], body: Style) -> bool:
    """A few words are no label if they are large, or stand right above some prose or at the end of a sentence."""
    first, last = block.lines[0], block.lines[-1]
    if _WORD.search(first.text) and (first.size > 1.2 * body.size or first.style == body):
        return True
    if last.size < 0.85 * body.size:
        return False
    if any(_WORD.search(line.text) and line.style == body for line in block.lines):
        return True
    return any(
        -2.5 * last.size < other.top - block.bottom < 2.5 * last.size
        and (other.left - 2 * last.size < block.right and block.left < other.right)
        and (abs(other.left - block.left) < 3 * last.size or _WORD.search(last.text) or last.size > 1.2 * body.size)
        for other in prose
    )


def _set_margins(block: Block) -> None:
    """The margin is that of the nearest lines if several reach it, since text may run around a picture."""
    rights = [line.right for line in block.lines]
    for index, line in enumerate(block.lines):
        near = sorted(rights[max(index - 3, 0) : index + 4])
        width = near[-1] - line.left
        is_even = len(near) > 2 and near[-1] - near[-3] < 0.12 * width and width > 11 * line.size
        line.margin = near[-1] if is_even else max(block.right, line.left + 14 * line.size)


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
