"""How a block of cells is laid out: its title and header, a second table below it, and unusual ways to number it."""

import re
from collections.abc import Iterator

from crawltracker.importers.tables.drafts import DIE, span

Cells = list[str]

MOST_CELLS = 500_000
ROLL = re.compile(r"(?:die |dice )?(?:roll(?:ed)?|result|range)s?|di[c]?e|d|#|n[or°]?\.?|num(?:ber)?|id|", re.I)
WEIGHT = re.compile(r"%|(?:weight|chance|probability|odds|percent(?:age)?|frequency)(?: ?\(?%\)?)?", re.I)
GENERIC = re.compile(r"(?:result|entry|text|name|item|description|effect|outcome|value|note|detail)s?|", re.I)
PERCENT = re.compile(r"(\d{1,5})(?:[.,](\d{1,3}))?(?:[eE]([-+]\d\d))? ?%?")

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"(\d{1,2}|[a-z]{3})[-/. ]{1,2}(\d{1,2}|[a-z]{3})(?:[-/.]20\d\d)?", re.I)
_YEAR_FIRST = re.compile(r"^20\d\d-(?=\d\d-\d\d)| 00:00:00$")
_AS_TEXT = re.compile(r"'(.*)|=\"(.*)\"")
_SEVERAL = re.compile(r", ?(?:or |and )?| (?:or|and|&) ")
_PIPS = "⚀⚁⚂⚃⚄⚅"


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


def respelled(rows: list[Cells]) -> list[Cells]:
    """Give the same table upright, with one plain range in the first cell of each row."""
    rows = _upright(rows)
    header = next((index for index, row in enumerate(rows[:4]) if names_die(row[0]) or row[0] == "🎲"), None)
    if header is None:
        return rows
    body = [[faces, *row[1:]] for row in rows[header + 1 :] for faces in _ranges(row[0])]
    return [*rows[: header + 1], *body]


def _upright(rows: list[Cells]) -> list[Cells]:
    """Turn a table whose faces run along its first row, so that they run down its first column."""
    if len(rows) < 2:
        return rows
    labelled = names_die(rows[0][0])
    faces = [span(cell) for cell in rows[0][1 if labelled else 0 :]]
    lows = [each.low for each in faces if each]
    are_faces = len(lows) >= max(len(faces), 3) and lows[0] <= 2 and lows == sorted(set(lows))
    if not are_faces or any(span(row[0]) for row in rows[1:]):
        return rows
    columns = [[row[column] if column < len(row) else "" for row in rows] for column in range(len(rows[0]))]
    return columns if labelled or len(rows) == 2 else rows


def _ranges(cell: str) -> list[str]:
    """`1, 3, 5` is three rows. A spreadsheet may have turned `1-2` into a date, or marked it as text."""
    if len(cell) == 1 and cell in _PIPS:
        return [str(_PIPS.index(cell) + 1)]
    if marked := _AS_TEXT.fullmatch(cell):
        return [marked[1] or marked[2] or ""]
    parts = _SEVERAL.split(cell)
    if 1 < len(parts) <= 20 and all(map(span, parts)):
        return [f"{parts[0]}-{parts[1]}"] if _are_neighbours(parts) else parts
    if not span(cell) and (date := _DATE.fullmatch(_YEAR_FIRST.sub("", cell))):
        ends = [str(_MONTHS.index(end.lower()) + 1) if end.lower() in _MONTHS else end for end in date.groups()]
        if all(map(str.isdecimal, ends)):
            return ["-".join(ends)]
    return [_YEAR_FIRST.sub("", cell)]


def _are_neighbours(parts: list[str]) -> bool:
    return len(parts) == 2 and all(map(str.isdecimal, parts)) and int(parts[1]) == int(parts[0]) + 1
