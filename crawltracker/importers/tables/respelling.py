"""Tables that are laid out or numbered in an unusual way, rewritten with a row for each result and a plain range."""

import re

from crawltracker.importers.tables.drafts import span
from crawltracker.importers.tables.headers import Cells, names_die

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"(\d{1,2}|[a-z]{3})[-/. ]{1,2}(\d{1,2}|[a-z]{3})(?:[-/.]20\d\d)?", re.I)
_YEAR_FIRST = re.compile(r"^20\d\d-(?=\d\d-\d\d)| 00:00:00$")
_AS_TEXT = re.compile(r"'(.*)|=\"(.*)\"")
_SEVERAL = re.compile(r", ?(?:or |and )?| (?:or|and|&) ")
_PIPS = "⚀⚁⚂⚃⚄⚅"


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
    if (
        len(lows) < max(len(faces), 3)
        or lows[0] > 2
        or lows != sorted(set(lows))
        or any(span(row[0]) for row in rows[1:])
    ):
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
