"""Tables in rows and columns, from Markdown or a spreadsheet: which column is rolled, and which are results."""

import re
from decimal import Decimal
from itertools import islice, pairwise

from crawltracker.importers.tables.collection import MOST_TABLES
from crawltracker.importers.tables.drafts import D66, DIE, Draft, Span, die_in, faces_of, span, weighted
from crawltracker.importers.tables.headers import (
    GENERIC,
    MOST_CELLS,
    PERCENT,
    ROLL,
    WEIGHT,
    Cells,
    names_die,
    respelled,
    split_head,
    stacked,
)
from crawltracker.rules import limits

_NOT_ROLLED = re.compile(
    r"\b(?:levels?|lvl|cr|xp|hd|hp|dc|tier|rank|score|cost|price|days?|hours?|year|steps?|room|area|qty|size|age"
    r"|players?|pcs?|characters?|party|rounds?|turns?|distance|depth)\b",
    re.I,
)
_LOW, _HIGH = re.compile(r"min\w*|low\w*|from|start", re.I), re.compile(r"max\w*|high\w*|to|end", re.I)
_TOTAL = re.compile(r"(?:grand )?(?:total|sum):?$", re.I)
_WIDEST = 200

Entries = list[tuple[Span | None, str]]


def drafts(rows: list[Cells], caption: str, headed: bool) -> list[Draft]:
    """The tables in a block of cells. `headed` says that the first row is no result."""
    rows = [_narrowed(row) for row in rows if any(row)]
    limits.at_most(MOST_CELLS, len(rows) * max(map(len, rows), default=0), "cells in a table or sheet")
    parts = list(islice(stacked(respelled(rows)), MOST_TABLES + 1))
    limits.at_most(MOST_TABLES, len(parts), "tables in an import")
    return [draft for part in parts for draft in _side_by_side(part, caption, headed)]


def _narrowed(row: Cells) -> Cells:
    return row if len(row) < _WIDEST else [*row[: _WIDEST - 1], ", ".join(row[_WIDEST - 1 :])]


def _cell(row: Cells, column: int) -> str:
    return row[column] if column < len(row) else ""


def _side_by_side(rows: list[Cells], caption: str, headed: bool) -> list[Draft]:
    """Read the tables that share one header row."""
    title, header, body = split_head(rows, headed)
    if not body:
        return []
    header = [_cell(header, column) for column in range(max(map(len, [header, *body])))]
    if len(header) > 2 and _LOW.fullmatch(header[0]) and _HIGH.fullmatch(header[1]):
        body = [["-".join(filter(None, row[:2])), *row[2:]] for row in body]
        header = ["", *header[2:]]
    if two_dice := _on_two_dice(header, body):
        return [Draft(title, two_dice, "d66")]
    stated = next((text for text in (title, caption) if die_in(text)), "")
    if rolled := _rolled_columns(header, body, bool(stated)):
        return _numbered(title, header, body, rolled, stated)
    return [_unnumbered(title, header, body, stated)]


def _numbered(title: str, header: Cells, body: list[Cells], rolled: list[int], stated: str) -> list[Draft]:
    """Make a table of each rolled column and the results beside it."""
    unrolled = [column for column in range(len(header)) if column not in rolled]
    share_results = rolled[:2] == [rolled[0], rolled[0] + 1]  # As with a die for the day and one for the night.
    bare_die = roll.text if (roll := die_in(stated)) else ""
    tables: list[Draft] = []
    for column, end in pairwise([*rolled, len(header)]):
        start = column if tables else 0
        results = [other for other in unrolled if start <= other < end] or unrolled
        entries = _entries(header, body, column, results)
        if tables and _goes_on(tables[-1], entries):
            tables[-1].rows += entries  # One long table, folded to save space.
        elif results:
            die = header[column] if die_in(header[column]) else bare_die
            name = _table_name(title or _column_name(header, results), header[column], share_results)
            tables.append(Draft(name, entries, die))
    return tables


def _entries(header: Cells, body: list[Cells], column: int, results: list[int]) -> Entries:
    entries: Entries = []
    for row in body:
        cell, text = _cell(row, column), _result(row, header, results)
        if faces := span(cell):
            entries.append((faces, text))
        elif text or cell:  # A group's label may stand where the number would be.
            entries.append((None, text or cell))
    return entries


def _goes_on(table: Draft, entries: Entries) -> bool:
    first = next(faces for faces, _ in entries if faces)
    return first.low > max(faces.high for faces, _ in table.rows if faces)


def _table_name(name: str, label: str, share_results: bool) -> str:
    """Name a table that has no name after its rolled column. Tables that share their results add that label."""
    if not name and names_die(label):
        name = DIE.split(label)[0].removeprefix("dice:").strip(" (:")  # Weather (2d6)
    elif not name:
        name = DIE.sub("", label)
    occasion = DIE.sub("", label).strip(" ()") if share_results else ""
    if occasion and name and name != occasion:
        name = f"{name} ({occasion})"
    return "" if ROLL.fullmatch(name.strip()) else name


def _on_two_dice(header: Cells, body: list[Cells]) -> Entries:
    """The rows of a d66 that is laid out six by six, or with a column for each die."""
    six = [str(face) for face in range(1, 7)]
    if header[1:] == six and [row[0] for row in body] == six:
        texts = [_cell(row, column) for row in body for column in range(1, 7)]
        return [(Span(face, face), text) for face, text in zip(D66, texts, strict=True)]
    if len(header) > 2 and len(body) == len(D66) and [_cell(row, 1) for row in body] == six * 6:
        results = list(range(2, len(header)))
        if [row[0] for row in body[::6]] == six:
            return [(Span(face, face), _result(row, header, results)) for face, row in zip(D66, body, strict=True)]
    return []


def _rolled_columns(header: Cells, body: list[Cells], die_stated: bool) -> list[int]:
    numbers = _number_columns(header, body)
    if named := [column for column in numbers if die_in(header[column])]:
        return named
    for column, spans in numbers.items():
        label = header[column]
        rises = sum(a.low < b.low or a.high - b.high in (9, 99) for a, b in pairwise(spans))  # 00 follows 99.
        in_order = rises >= 0.7 * (len(spans) - 1)
        counted = column == 0 and (die_stated or (spans[0].low in (1, 2) and not _NOT_ROLLED.search(label)))
        if (label and ROLL.fullmatch(label)) or (in_order and (counted or not label or WEIGHT.fullmatch(label))):
            return [column, *_folded(column, numbers, header)]
    return []


def _number_columns(header: Cells, body: list[Cells]) -> dict[int, list[Span]]:
    """Give the faces in each column that holds mostly faces."""
    numbers: dict[int, list[Span]] = {}
    for column, label in enumerate(header):
        cells = [row[column] for row in body if _cell(row, column)]
        spans = [faces for faces in map(span, cells) if faces]
        if spans and len(spans) * 2 >= len(cells) and not _are_weights(label, spans):
            numbers[column] = spans
    return numbers


def _folded(first: int, numbers: dict[int, list[Span]], header: Cells) -> list[int]:
    """The later columns that are rolled too: they have the same label, or none and go on where the last one ended."""
    columns = [first]
    for column in (column for column in numbers if column > first and header[column] == header[first]):
        if header[first] or numbers[column][0].low == numbers[columns[-1]][-1].high + 1:
            columns.append(column)
    return columns[1:]


def _are_weights(label: str, spans: list[Span]) -> bool:
    """Under "%", ranges are faces of a d100, and single numbers are weights."""
    faces = any(low < high for low, high in spans) or (label == "%" and [low for low, _ in spans] == [*range(1, 101)])
    return bool(WEIGHT.fullmatch(label)) and not faces


def _unnumbered(title: str, header: Cells, body: list[Cells], stated: str) -> Draft:
    """Read a table that has no column of faces. Its rows are equally likely, unless a column weights them."""
    everything = list(range(len(header)))
    for column, label in enumerate(header):
        if weights := _weights(label, body, column):
            results = [other for other in everything if other != column]
            spans = iter(weighted(list(filter(None, weights))))
            texts = (_result(row, header, results) for row in body)
            entries = [(next(spans) if weight else None, text) for weight, text in zip(weights, texts, strict=True)]
            return Draft(title or _column_name(header, results), entries)
    die = die_in(header[0]) or die_in(stated)
    rows: Entries = [(None, _result(row, header, everything)) for row in body]
    name = title or _column_name(header, everything) or _column_name(header, [0])
    return Draft(name, rows, die.text if die else "", is_sure=die is not None and len(faces_of(die)) == len(rows))


def _weights(label: str, body: list[Cells], column: int) -> list[int]:
    """Give each row's weight as a whole number, or nothing if this column holds no weights."""
    shares = [None if _TOTAL.match(row[0]) else PERCENT.fullmatch(_cell(row, column)) for row in body]
    in_percent = not label and all(share and "%" in share[0] for share in shares)
    if not (WEIGHT.fullmatch(label) or in_percent) or sum(map(bool, shares)) * 2 <= len(body):
        return []
    amounts = [Decimal(f"{share[1]}.{share[2] or 0}e{share[3] or 0}") if share else Decimal() for share in shares]
    return _as_whole(amounts)


def _as_whole(amounts: list[Decimal]) -> list[int]:
    """Scale weights to whole numbers, keeping at most three decimal places. Running totals to 100 become shares."""
    places = 0
    while places < 3 and any(each.scaleb(places) != int(each.scaleb(places)) for each in amounts):
        places += 1
    weights = [round(each.scaleb(places)) for each in amounts]
    if weights[-1] == 100 and all(a < b for a, b in pairwise(weights)):
        return [b - a for a, b in pairwise([0, *weights])]
    return weights


def _column_name(header: Cells, results: list[int]) -> str:
    labels = [header[column] for column in results if header[column]]
    return labels[0] if len(labels) == 1 and not GENERIC.fullmatch(labels[0]) else ""


def _result(row: Cells, header: Cells, columns: list[int]) -> str:
    """Several result columns make one result, with each part under its column's name."""
    parts = [(header[column], row[column]) for column in columns if _cell(row, column)]
    if sum(bool(header[column]) for column in columns) < 2:
        return ", ".join(text for _, text in parts)
    return "; ".join(text if GENERIC.fullmatch(label) else f"{label}: {text}" for label, text in parts)
