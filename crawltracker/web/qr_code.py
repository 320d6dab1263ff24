"""A QR code for a terminal, with two rows of the code to each line.

Many terminals, Apple's among them, leave a gap between the glyphs of one line and the next, which only a cell's
background fills. So a cell's background is its upper square, and a glyph is drawn only where the lower one differs.
"""

from itertools import batched, zip_longest
from typing import NamedTuple

_COLOURS = ("#ffffff", "#000000")  # Black on white in any theme, since not every camera reads the reverse.


class Cell(NamedTuple):
    glyph: str
    style: str  # Both Rich and Textual can read it.


def qr_cells(text: str, margin: int) -> list[list[Cell]]:
    """Return the code's lines. `margin` is the number of white squares around it."""
    import segno  # It brings in much of the standard library, which a launch does not need.

    rows = segno.make(text, error="L", micro=False, boost_error=False).matrix_iter(border=margin)
    lines = []
    for upper, *lower in batched(rows, 2, strict=False):
        squares = zip_longest(upper, lower[0] if lower else (), fillvalue=0)
        lines.append([Cell(" " if top == low else "▄", f"{_COLOURS[low]} on {_COLOURS[top]}") for top, low in squares])
    return lines
