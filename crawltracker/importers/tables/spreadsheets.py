"""CSV and TSV, with whichever separator the spreadsheet chose."""

import csv
import io
import re
from collections import Counter

from crawltracker.importers.tables.drafts import span
from crawltracker.importers.tables.headers import MOST_CELLS, Cells
from crawltracker.rules import limits
from crawltracker.rules.text import one_line

_SEPARATORS = "\t;|,"
_SAMPLE = 20_000
_EXCEL_HINT = re.compile(r"\A\"?sep=.\"?\n", re.I)
_PIPE_TABLE = re.compile(r"^[ >|:]{0,9}-[-: ]{0,200}\|[-|: ]*$", re.M)
_HEADING_OR_LIST = re.compile(r"^(?:#{1,6} |[-*+>] |\d{1,4}[.)]\s)", re.M)


def sheet(text: str, named_as_one: bool) -> list[Cells]:
    """The cells, or none if the text is no sheet. A file's ending only settles what its content leaves open."""
    text = _EXCEL_HINT.sub("", text)
    sample = text[:_SAMPLE]
    if _PIPE_TABLE.search(sample) or len(_HEADING_OR_LIST.findall(sample)) > max(2, sample.count("\n") // 4):
        return []
    scores = {separator: _likeness(_cells(sample, separator), separator, sample) for separator in _SEPARATORS}
    separator = max(scores, key=lambda separator: scores[separator])
    if scores[separator] < (0.5 if named_as_one else 1):
        if not (named_as_one and '"' in sample):
            return []
        separator = "\t"  # One column, quoted where it holds a comma.
    limits.at_most(MOST_CELLS, text.count("\n") + text.count(separator), "cells in a table or sheet")
    rows = [[one_line(cell) for cell in row] for row in _cells(text, separator)]
    margin = min((next(index for index, cell in enumerate(row) if cell) for row in rows if any(row)), default=0)
    return [row[margin:] for row in rows]


def _cells(text: str, separator: str) -> list[Cells]:
    try:
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        return [row for row in rows if any(cell.strip() for cell in row)]
    except csv.Error:
        cause = f"The limit is {limits.TEXT:,} characters in a text; is a quotation mark left open?"
        raise limits.PastLimit(cause) from None


def _likeness(rows: list[Cells], separator: str, sample: str) -> float:
    """1 or more if the rows can only be a sheet; 0.5 or more if they might be."""
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0
    numbered = sum(any(span(cell.strip()) for cell in row) for row in split) / len(rows)
    regular = Counter(map(len, split)).most_common(1)[0][1] / len(rows)
    in_prose = separator in ",;" and sample.count(f"{separator} ") * 2 > sample.count(separator)
    if numbered >= 0.5 or (numbered >= 0.25 and not in_prose and regular >= 0.5):
        return 1 + numbered + regular
    return 0 if in_prose else regular * (1 if len(rows) > 2 else 0.9)
