"""Lines gathered into blocks, in the order in which the file draws them."""

import re
from itertools import takewhile

from crawltracker.importers.pdf.page import Line
from crawltracker.importers.pdf.wording import KEYED

_NUMBER = re.compile(r"(\d{1,4})(.?)", re.S)  # With the mark that follows it.
CELL_LINES = 9  # The tallest cell whose row's number may stand beside its middle or its foot.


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


def blocks_of(lines: list[Line]) -> list[Block]:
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
    if before and number and int(number[1]) == int(before[1]) + 1 and number[2] == before[2]:
        return False  # It is the next key or item, in the next column.
    size = line.size
    is_near = line.left - last.right < (12 if last is first else 25) * size and first.right - first.left < 10 * size
    highest = CELL_LINES if last is first and KEYED.fullmatch(first.text) else 3.5
    return is_near and -0.8 * size < first.baseline - line.baseline < highest * size


def _is_past_the_table(line: Line, chain: list[Line], row: Line | None) -> bool:
    """Text at another height and further right than any earlier cell is in the page's next column."""
    if not row or abs(line.baseline - chain[-1].baseline) < line.size / 2:
        return False
    earlier = [each.right for each in takewhile(lambda each: each is not row, chain[-40:]) if each.beside]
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


def set_margins(block: Block) -> None:
    """The margin is that of the nearest lines if several reach it, since text may run around a picture."""
    rights = [line.right for line in block.lines]
    for index, line in enumerate(block.lines):
        near = sorted(rights[max(index - 3, 0) : index + 4])
        width = near[-1] - line.left
        is_even = len(near) > 2 and near[-1] - near[-3] < 0.12 * width and width > 11 * line.size
        line.margin = near[-1] if is_even else max(block.right, line.left + 14 * line.size)
