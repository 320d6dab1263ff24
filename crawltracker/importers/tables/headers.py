"""Where a block of cells has its title and its header, and where a second table begins below the first."""

import re
from collections.abc import Iterator

from crawltracker.importers.tables.drafts import DIE, span

Cells = list[str]

MOST_CELLS = 500_000
ROLL = re.compile(r"(?:die |dice )?(?:roll(?:ed)?|result|range)s?|di[c]?e|d|#|n[or°]?\.?|num(?:ber)?|id|", re.I)
WEIGHT = re.compile(r"%|(?:weight|chance|probability|odds|percent(?:age)?|frequency)(?: ?\(?%\)?)?", re.I)
GENERIC = re.compile(r"(?:result|entry|text|name|item|description|effect|outcome|value|note|detail)s?|", re.I)
PERCENT = re.compile(r"(\d{1,5})(?:[.,](\d{1,3}))?(?:[eE]([-+]\d\d))? ?%?")


def names_die(cell: str) -> bool:
    """True of "d6", "Roll (2d6)" and "d8 + Level"; not of the result "2d4 goblins"."""
    found = DIE.search(cell) if len(cell) <= 40 else None
    return bool(found and re.match(r" ?(?:$|[!+)±−-]|roll|result)", cell[found.end() :], re.I))


def _numbered(row: Cells) -> bool:
    return any(span(cell) or PERCENT.fullmatch(cell) for cell in row)


def stacked(rows: list[Cells]) -> Iterator[list[Cells]]:
    """Part tables that stand one above the other. A second header with a die begins one, with its title row."""
    start, seen_numbers = 0, False
    for index, row in enumerate(rows):
        if seen_numbers and names_die(row[0]) and not _numbered(row) and _numbered(rows[(index + 1) % len(rows)]):
            cut = index if _numbered(rows[index - 1]) else index - 1
            yield rows[start:cut]
            start, seen_numbers = cut, False
        seen_numbers = seen_numbers or _numbered(row)
    if rows:
        yield rows[start:]


def split_head(rows: list[Cells], headed: bool) -> tuple[str, Cells, list[Cells]]:
    """Give the text of the title row, the header and the rows below it. There may be no title and no header."""
    first = _first_row(rows)
    title, row, rest = next(filter(None, rows[0])) if first else "", rows[first], rows[first + 1 :]
    if span(row[0]) and rest:
        is_header = False
    else:
        labelled = any(GENERIC.fullmatch(cell) or names_die(cell) for cell in row if cell)
        is_header = headed or labelled or (not _numbered(row) and sum(map(_numbered, rest)) * 2 > len(rest))
    return (title, row, rest) if is_header else (title, [], [row, *rest])


def _first_row(rows: list[Cells]) -> int:
    """Find where the table proper begins, since a title and lines of notes may stand above it."""
    filled = [sum(map(bool, row)) for row in rows]
    for index, row in enumerate(rows[:12]):
        if any(map(names_die, row)) and (index == 0 or not _numbered(row)) and not span(row[0]):
            return index
        if filled[index] > 1 and any(ROLL.fullmatch(cell) or WEIGHT.fullmatch(cell) for cell in row if cell):
            return index
        if span(row[0]):
            break
    is_wide = sum(count > 1 for count in filled) * 2 > len(rows)
    return next((index for index, count in enumerate(filled) if count > (1 if is_wide else 0)), 0)
