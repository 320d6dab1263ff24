"""Foundry VTT's RollTable JSON."""

import html
import re
from typing import Annotated

from pydantic import BeforeValidator

from crawltracker.importers.json_shapes import Line, Number, Shape, shaped
from crawltracker.importers.report import Report
from crawltracker.importers.tables.drafts import Draft, Span, finished, weighted
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.tables import Table
from crawltracker.rules.text import one_line

FORM = "Foundry RollTable JSON"
_BREAK = re.compile(r"</?(?:p|br|li|div|tr|td|h\d)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_DOCUMENT_LINK = re.compile(r"@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w{1,12} )?([^\[\]]*)\]\]")


class _Result(Shape):
    range: list[Number | None] | None = None
    weight: Number | None = None
    text: Line = ""
    name: Line = ""
    description: Line = ""


def _from_bare_text(result: object) -> object:
    return {"text": result} if isinstance(result, str) else result


class _RollTable(Shape):
    name: Line = ""
    formula: Line = ""
    results: list[Annotated[_Result, BeforeValidator(_from_bare_text)]]


def read_foundry(values: list[object], stem: str, report: Report) -> tuple[Table, ...]:
    tables = []
    for value in values:
        export = shaped(_RollTable, value, FORM)
        name = export.name or stem
        if not export.results:
            report.add("Skipped tables without rows", name)
            continue
        spans = [_span(result) for result in export.results]
        if not any(spans):
            spans = weighted([result.weight or 1 for result in export.results])
        rows = list(zip(spans, map(_text, export.results), strict=True))
        tables.append(finished(Draft(name, rows, export.formula, trust_ranges=True), report))
    if not tables:
        raise Refusal("Its table has no rows.")
    return tuple(tables)


def _span(result: _Result) -> Span | None:
    ends = [end for end in result.range or () if end is not None]
    return Span(min(ends), max(ends)) if ends else None


def _text(result: _Result) -> str:
    text = result.text or ": ".join(dict.fromkeys(filter(None, [result.name, result.description])))
    text = _INLINE_ROLL.sub(r"\1", _DOCUMENT_LINK.sub(r"\1", text))
    return one_line(html.unescape(re.sub(r"&#\d{9,};?", "", _TAG.sub("", _BREAK.sub(" ", text)))))
