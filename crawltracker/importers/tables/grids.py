"""Tables in rows and columns, from Markdown or a spreadsheet: which column is rolled, and which are results."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from crawltracker.importers.tables.drafts import DIE, Draft, Span, die_in, span, weighted

Cells = list[str]

_ROLL = re.compile(r"(?:die |dice )?(?:roll(?:ed)?|result|range)s?|di[c]?e|d|#|n[or°]?\.?|num(?:ber)?|id|", re.I)
_WEIGHT = re.compile(r"%|(?:weight|chance|probability|odds|percent(?:age)?|frequency)(?: ?\(?%\)?)?", re.I)
_NOT_ROLLED = re.compile(
    r"\b(?:levels?|lvl|cr|xp|hd|hp|dc|tier|rank|score|cost|price|days?|hours?|year|steps?|room|area|qty|size|age)\b",
    re.I,
)
_LOW, _HIGH = re.compile(r"min\w*|low\w*|from|start", re.I), re.compile(r"max\w*|high\w*|to|end", re.I)
_GENERIC = re.compile(r"(?:result|entry|text|name|item|description|effect|outcome|value|note|detail)s?|", re.I)
_PERCENT = re.compile(r"(\d{1,5})(?:[.,](\d{1,3}))? ?%?")
_TOTAL = re.compile(r"(?:grand )?(?:total|sum):?$", re.I)
_WIDEST = 200


class Found(NamedTuple):
    draft: Draft
    sure: bool  # Something says that it is rolled.


def drafts(rows: list[Cells], caption: str, headed: bool) -> list[Found]:
    """The tables in a block of cells. `headed` says that the first row is no result."""
    rows = [row[: _WIDEST - 1] + [", ".join(row[_WIDEST - 1 :])] * (len(row) >= _WIDEST) for row in rows if any(row)]
    return [found for part in _stacked(rows) for found in _side_by_side(part, caption, headed)]


def _cell(row: Cells, column: int) -> str:
    return row[column] if column < len(row) else ""


def _names_die(cell: str) -> bool:
    """True of "d6", "Roll (2d6)" and "d8 + Level"; not of the result "2d4 goblins"."""
    found = DIE.search(cell) if len(cell) <= 40 else None
    return bool(found and re.match(r" ?(?:$|[+)±−-]|roll|result)", cell[found.end() :], re.I))


def _numbered(row: Cells) -> bool:
    return any(span(cell) or _PERCENT.fullmatch(cell) for cell in row)


def _stacked(rows: list[Cells]) -> Iterator[list[Cells]]:
    """A second header with a die begins a second table, with the title row above it."""
    start, seen_numbers = 0, False
    for index, row in enumerate(rows):
        if seen_numbers and _names_die(row[0]) and not _numbered(row) and _numbered(rows[(index + 1) % len(rows)]):
            cut = index if _numbered(rows[index - 1]) else index - 1
            yield rows[start:cut]
            start, seen_numbers = cut, False
        seen_numbers = seen_numbers or _numbered(row)
    if rows:
        yield rows[start:]


def _split_head(rows: list[Cells], headed: bool) -> tuple[str, Cells, list[Cells]]:
    """The title row's text, the header and the rest."""
    filled = [sum(map(bool, row)) for row in rows]
    wide = sum(count > 1 for count in filled) * 2 > len(rows)
    first = next((index for index, count in enumerate(filled) if count > wide), 0)
    for index, row in enumerate(rows[:12]):  # Lines of notes may stand between the title and the header.
        if any(map(_names_die, row)) and (index == 0 or not _numbered(row)) and not span(row[0]):
            first = index
            break
        if filled[index] > 1 and any(_ROLL.fullmatch(cell) or _WEIGHT.fullmatch(cell) for cell in row if cell):
            first = index
            break
        if span(row[0]):
            break
    title, row, rest = next(filter(None, rows[0])) if first else "", rows[first], rows[first + 1 :]
    if span(row[0]) and rest:
        is_header = False
    else:
        labelled = any(_GENERIC.fullmatch(cell) or _names_die(cell) for cell in row if cell)
        is_header = headed or labelled or (not _numbered(row) and sum(map(_numbered, rest)) * 2 > len(rest))
    return (title, row, rest) if is_header else (title, [], [row, *rest])


def _side_by_side(rows: list[Cells], caption: str, headed: bool) -> list[Found]:
    title, header, body = _split_head(rows, headed)
    if not body:
        return []
    width = max(map(len, [header, *body]))
    header = [_cell(header, column) for column in range(width)]
    if width > 2 and _LOW.fullmatch(header[0]) and _HIGH.fullmatch(header[1]):
        body = [["-".join(filter(None, row[:2])), *row[2:]] for row in body]
        header, width = ["", *header[2:]], width - 1
    stated = next((text for text in (title, caption) if die_in(text)), "")
    rolled = _rolled_columns(header, body, bool(stated))
    if not rolled:
        return [_unnumbered(title, header, body, stated)]
    found: list[Found] = []
    for column, end in pairwise([*rolled, width]):
        results = [other for other in range(column if found else 0, end) if other not in rolled]
        results = results or [other for other in range(width) if other not in rolled]  # Several dice, one list.
        entries = [(span(_cell(row, column)), _result(row, header, results) or _label(row, column)) for row in body]
        entries = [(faces, text) for faces, text in entries if faces or text]
        spans = [faces for faces, _ in entries if faces]
        if found and spans[0].low > max(faces.high for faces, _ in found[-1].draft.rows if faces):
            found[-1].draft.rows += entries  # One long table, folded to save space.
        elif results:
            die = header[column] if die_in(header[column]) else _bare_die(stated)
            name = (
                title or _column_name(header, results) or DIE.sub("", header[column]) * (not _names_die(header[column]))
            )
            found.append(Found(Draft("" if _ROLL.fullmatch(name.strip()) else name, entries, die), True))
    return found


def _label(row: Cells, column: int) -> str:
    """A group row may have its words where the number would be."""
    return "" if span(_cell(row, column)) else _cell(row, column)


def _bare_die(text: str) -> str:
    die = die_in(text)
    return die.text if die else ""


def _rolled_columns(header: Cells, body: list[Cells], die_stated: bool) -> list[int]:
    numbers: dict[int, list[Span]] = {}
    for column, label in enumerate(header):
        cells = [row[column] for row in body if _cell(row, column)]
        spans = [faces for faces in map(span, cells) if faces]
        if spans and len(spans) * 2 >= len(cells) and not _are_weights(label, spans):
            numbers[column] = spans
    if named := [column for column in numbers if die_in(header[column])]:
        return named
    for column, spans in numbers.items():
        label = header[column]
        in_order = sum(a.low < b.low for a, b in pairwise(spans)) >= 0.7 * (len(spans) - 1)
        counted = column == 0 and (die_stated or (spans[0].low in (1, 2) and not _NOT_ROLLED.search(label)))
        if (label and _ROLL.fullmatch(label)) or (in_order and (counted or not label or _WEIGHT.fullmatch(label))):
            return [other for other in numbers if other == column or (label and header[other] == label)]
    return []


def _are_weights(label: str, spans: list[Span]) -> bool:
    """Under "%", ranges are faces of a d100, and single numbers are weights."""
    faces = any(low < high for low, high in spans) or (label == "%" and [low for low, _ in spans] == [*range(1, 101)])
    return bool(_WEIGHT.fullmatch(label)) and not faces


def _unnumbered(title: str, header: Cells, body: list[Cells], stated: str) -> Found:
    everything = list(range(len(header)))
    for column, label in enumerate(header):
        shares = [None if _TOTAL.match(row[0]) else _PERCENT.fullmatch(_cell(row, column)) for row in body]
        in_percent = not label and all(share and "%" in share[0] for share in shares)
        if (_WEIGHT.fullmatch(label) or in_percent) and sum(map(bool, shares)) * 2 > len(body):
            results = [other for other in everything if other != column]
            places = max(len((share[2] or "").rstrip("0")) for share in shares if share)
            weights = [round(float(f"{share[1]}.{share[2] or 0}") * 10**places) if share else 0 for share in shares]
            if weights[-1] == 100 and all(a < b for a, b in pairwise(weights)):  # Running totals.
                weights = [b - a for a, b in pairwise([0, *weights])]
            spans = iter(weighted([weight for weight in weights if weight]))
            entries = [
                (next(spans) if w else None, _result(row, header, results))
                for w, row in zip(weights, body, strict=True)
            ]
            return Found(Draft(title or _column_name(header, results), entries), True)
    die = die_in(header[0]) or die_in(stated)
    rows: list[tuple[Span | None, str]] = [(None, _result(row, header, everything)) for row in body]
    draft = Draft(title or _column_name(header, everything) or _column_name(header, [0]), rows, die.text if die else "")
    return Found(draft, die is not None and die.highest - die.lowest + 1 == len(rows))


def _column_name(header: Cells, results: list[int]) -> str:
    labels = [header[column] for column in results if header[column]]
    return labels[0] if len(labels) == 1 and not _GENERIC.fullmatch(labels[0]) else ""


def _result(row: Cells, header: Cells, columns: list[int]) -> str:
    """Several result columns make one result, with each part under its column's name."""
    parts = [(header[column], row[column]) for column in columns if _cell(row, column)]
    if sum(bool(header[column]) for column in columns) < 2:
        return ", ".join(text for _, text in parts)
    return "; ".join(text if _GENERIC.fullmatch(label) else f"{label}: {text}" for label, text in parts)
