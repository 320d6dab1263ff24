"""Foundry VTT's RollTable JSON."""

import html
import re
from collections import defaultdict
from itertools import pairwise
from typing import Annotated

from pydantic import BeforeValidator, Field

from crawltracker.importers.json_shapes import Line, Number, Shape, shaped
from crawltracker.importers.report import ImportReport
from crawltracker.importers.tables.collection import link
from crawltracker.importers.tables.drafts import Draft, Span, weighted
from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import one_line

FORM = "Foundry RollTable JSON"
_BREAK = re.compile(r"</?(?:p|br|li|div|tr|td|h\d)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_DOCUMENT_LINK = re.compile(r"[@&](\w{1,20})\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w{1,12} )?((?:[^\[\]]|\[\w{1,20}\])*)\]\](?:\{([^{}]*)\})?")
_ID = re.compile(r"[A-Za-z0-9]{16}")
_MOST_CHARACTERS = 2_000_000  # In a table's rows, once each has the text of all those that share its range.


class _Result(Shape):
    range: list[Number | None] | None = None
    weight: Number | None = None
    text: Line = ""
    name: Line = ""
    description: Line = ""
    # The document that a result stands for, as versions 9, 10 and 13 of Foundry give it.
    collection: Line = ""
    result_id: Line = Field("", alias="resultId")
    document_collection: Line = Field("", alias="documentCollection")
    document_id: Line = Field("", alias="documentId")
    document_uuid: Line = Field("", alias="documentUuid")


def _from_bare_text(result: object) -> object:
    return {"text": result} if isinstance(result, str) else result


class _RollTable(Shape):
    id: Line = Field("", alias="_id")
    name: Line = ""
    formula: Line = ""
    results: list[Annotated[_Result, BeforeValidator(_from_bare_text)]]


def read_foundry(values: list[object], stem: str, report: ImportReport) -> list[Draft]:
    drafts = []
    for value in values:
        if isinstance(value, dict) and isinstance(results := value.get("results"), list):
            limits.at_most(limits.TABLE_ROWS, len(results), "rows in a table")
        export = shaped(_RollTable, value, FORM)
        name = export.name or stem
        if not export.results:
            report.add("Skipped tables without rows", name)
            continue
        spans = [_span(result) for result in export.results]
        if not any(spans):
            spans = weighted([result.weight or 1 for result in export.results])
        rows = list(zip(spans, map(_text, export.results), strict=True))
        drafts.append(Draft(name, _shared(rows), export.formula, trust_ranges=True, aliases=[export.id]))
    if not drafts:
        raise Refusal("Its table has no rows.")
    return drafts


def _span(result: _Result) -> Span | None:
    ends = [end for end in result.range or () if end is not None]
    return Span(min(ends), max(ends)) if ends else None


def _shared(rows: list[tuple[Span | None, str]]) -> list[tuple[Span | None, str]]:
    """Make one result of rows that share numbers, since in Foundry a roll draws every row that holds it."""
    starting: dict[int, list[int]] = defaultdict(list)
    ending: dict[int, list[int]] = defaultdict(list)
    for position, (faces, _) in enumerate(rows):
        if faces:
            starting[faces.low].append(position)
            ending[faces.high + 1].append(position)
    merged: list[tuple[Span | None, str]] = []
    drawn: set[int] = set()
    size = 0
    for low, beyond in pairwise(sorted({*starting, *ending})):
        drawn.difference_update(ending[low])
        drawn.update(starting[low])
        if drawn:
            texts = [rows[position][1] for position in sorted(drawn)]
            merged.append((Span(low, beyond - 1), "; ".join(filter(None, texts))))
            if len(texts) > 1:
                size += len(merged[-1][1]) + len(texts)
                limits.at_most(_MOST_CHARACTERS, size, "characters in rows that share a range")
    return merged + [row for row in rows if not row[0]]


def _text(result: _Result) -> str:
    text = result.text or ": ".join(dict.fromkeys(filter(None, [result.name, result.description])))
    text = one_line(html.unescape(re.sub(r"&#\d{9,};?", "", _TAG.sub("", _BREAK.sub(" ", text)))))
    text = _INLINE_ROLL.sub(_rolled, text)
    text = _DOCUMENT_LINK.sub(lambda found: _document(f"{found[1]}.{found[2]}", found[3] or ""), text)
    collection = result.document_collection or result.collection
    document = result.document_uuid or f"{collection}.{result.document_id or result.result_id}"
    return text if document == "." or "[[" in text else _document(document, text)


def _rolled(roll: re.Match[str]) -> str:
    """`[[/r 2d4 # bats]]{a swarm}` is its dice, after its label if that says something else."""
    dice = re.sub(r"\[\w+\]", "", roll[1].partition("#")[0]).strip()
    if not roll[2]:
        return dice
    return roll[2] if re.search(r"\bd\d|\dd\d", roll[2]) or not re.search(r"d\d", dice) else f"{roll[2]} ({dice})"


def _document(path: str, label: str) -> str:
    """A link that reads as its label, or rolls if it turns out to be a table. A bare id has nothing to read."""
    last = path.partition("#")[0].rpartition(".")[2]
    is_a_table = bool(re.search(r"(?i)rolltable|tables?\.", path))
    if not label:
        label = ("a linked table" if is_a_table else "a linked entry") if _ID.fullmatch(last) else last
    if is_a_table:
        return link(f"#{last}", label, rolled=True)
    return link(f"#{last}", label) if _ID.fullmatch(last) and len(label) < 190 else label
