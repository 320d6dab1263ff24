"""Tables written as lists: numbered, bulleted, `1-10 Text`, or just one result to a line."""

import re
from itertools import pairwise, zip_longest

from msgspec import Struct, field

from crawltracker.importers.tables.drafts import SPAN, Span, die_in, faces_of, span
from crawltracker.importers.text.outline import Block, Outline, plain
from crawltracker.rules import limits

_BULLET = re.compile(r"^[-*+•]\s+")
_NUMBERED = re.compile(
    rf"[*_(\[]{{0,2}}(?P<span>{SPAN})[*_\]]{{0,2}}(?:[.):][*_]{{0,2}}(?:\s|$|(?=[^\W\d]))|\s[-–—:=]\s|\s)", re.I
)
_GROUP_LABEL = re.compile(r"\*\*[^*]{1,60}\*\*")
_BEFORE_A_FIRST_ROW = re.compile(r"=|:\W*(?:\d|$)")
_EQUATED_ROW = re.compile(r"[,;.]? *(?<![\w-])(\d{1,3}(?:[-–]\d{1,3})?) ?= ?")
_INLINE_ROW = re.compile(r"[,;] (?=\(?\d{1,3}(?:[-–]\d{1,3})?[.):]? )")


class Run(Struct):
    """Lines that may be a table's rows."""

    block: Block
    end: int
    lead: str = ""  # The line of the same paragraph that comes before them.
    rows: list[tuple[Span | None, str]] = field(default_factory=list)
    title: str = ""  # The line before that.
    in_groups: bool = False  # Labels stand between its rows, so the one above the first row is not its name.

    @property
    def numbered(self) -> bool:
        return self.rows[0][0] is not None


def runs(outline: Outline) -> list[Run]:
    """Find each run of list items or short lines that could be a table's rows."""
    found: list[Run] = []
    for block, following in zip_longest(outline.blocks, outline.blocks[1:]):
        if block.kind not in ("paragraph", "ordered_list", "bullet_list"):
            continue
        lines = [line for line in outline.lines[block.start : block.end] if line.strip()]
        limits.at_most(5 * limits.TABLE_ROWS, len(lines), "lines in a paragraph or list")
        is_a_group = bool(lines) and _is_a_group_label(lines[0], block, following)
        if is_a_group:
            lines = lines[1:]
        lines = _unfolded(block, lines)
        for run in _wrapped_runs(block, lines) or filter(None, [_run_in(block, lines)]):
            if found and _continues(found[-1], run, outline):
                between = run.lead or outline.text(found[-1].end, run.block.start).strip()
                found[-1].in_groups |= is_a_group or bool(between)
                found[-1].rows += run.rows
                found[-1].end = run.end
            else:
                found.append(run)
    return [run for run in found if len(run.rows) > 1]


def _is_a_group_label(line: str, block: Block, following: Block | None) -> bool:
    """True of a bold line above a list, and of "**50 gp gems:**" above rows: its number is no face of the die."""
    if block.kind != "paragraph" or not _GROUP_LABEL.fullmatch(line.strip()):
        return False
    if block.end - block.start > 1:
        return bool(re.fullmatch(r"\*\*\d+ .*:\*\*", line.strip()))
    return bool(following and following.items and following.start == block.end)


def _unfolded(block: Block, lines: list[str]) -> list[str]:
    """A table in one sentence, "d6: 1-3 rats; 4-6 bats", as a caption and a line for each row."""
    if block.kind != "paragraph" or len(lines) > 3 or not any(map(_BEFORE_A_FIRST_ROW.search, lines)):
        return lines
    lead, *parts = _EQUATED_ROW.split(lines[0][:2000]) if lines else [""]
    if len(parts) > 4 and parts[0].startswith(("1", "2")):
        return [lead, *(f"{faces}. {text}" for faces, text in zip(parts[::2], parts[1::2], strict=True))]
    lead, colon, rest = plain(" ".join(lines)[:2000]).partition(": ")
    rows = _INLINE_ROW.split(rest.removesuffix("."))
    die, last = die_in(lead), _NUMBERED.match(rows[-1])
    faces = span(last["span"]) if last else None
    is_a_table = colon and die and faces and faces.high == die.highest and len(rows) > 1 and _NUMBERED.match(rows[0])
    return [lead, *rows] if is_a_table else lines


def _continues(before: Run, run: Run, outline: Outline) -> bool:
    """Blank lines between rows make them separate blocks, but not separate tables."""
    last, first = before.rows[-1][0], run.rows[0][0]
    if run.block.start - before.end > 4 or run.block.parent is not before.block.parent:
        return False
    if run.lead or outline.text(before.end, run.block.start).strip():  # The label of a group, if the numbers go on.
        return bool(last and first and first.low == last.high + 1 and not die_in(run.lead))
    if not last and not first:
        return all(block.kind == "paragraph" and block.end - block.start == 1 for block in (before.block, run.block))
    return bool(last and first and (first.low > last.low or first.high == 0))


def _wrapped_runs(block: Block, lines: list[str]) -> list[Run]:
    """Read tables that were pasted from a page, where a row runs on until the next number in order."""
    if block.kind != "paragraph":
        return []
    lines = [line.strip() for line in lines]
    marks = [_NUMBERED.match(f"{line} ") for line in lines]
    spans = [span(mark["span"]) if mark else None for mark in marks]
    found = [table.as_run(block) for table in _wrapped_tables(lines, marks, spans)]
    rows = sum(len(run.rows) for run in found)
    is_a_table = rows >= 3 or (rows == 2 and die_in(found[0].lead))
    # Where most numbers are out of order, they are not what parts the rows.
    return found if is_a_table and rows * 3 >= 2 * sum(map(bool, spans)) and not all(spans[1:]) else []


class _Wrapped(Struct):
    """A table that is being gathered, with the faces and the lines of each row."""

    above: list[str]
    faces: list[Span]
    lines: list[list[str]]

    def as_run(self, block: Block) -> Run:
        title, lead = ["", "", *self.above][-2:]
        return Run(block, block.end, lead, list(zip(self.faces, map(" ".join, self.lines), strict=True)), title)


def _wrapped_tables(lines: list[str], marks: list[re.Match[str] | None], spans: list[Span | None]) -> list[_Wrapped]:
    """Share the lines among tables. A caption with a die begins a new table, if a first face follows it."""
    tables: list[_Wrapped] = []
    for index, (line, mark, faces) in enumerate(zip(lines, marks, spans, strict=True)):
        table = tables[-1] if tables else None
        captioned = bool(index and not spans[index - 1] and die_in(lines[index - 1]))
        if mark and faces and _begins_a_table(faces, table, captioned):
            above = [table.lines[-1].pop()] if table else lines[:index]
            tables.append(_Wrapped(above, [faces], [[line[mark.end() :]]]))
        elif mark and faces and table and _is_next(table.faces[-1], faces, mark[0]):
            table.faces.append(faces)
            table.lines.append([line[mark.end() :]])
        elif table:
            table.lines[-1].append(line)
    return tables


def _begins_a_table(faces: Span, before: _Wrapped | None, captioned: bool) -> bool:
    if not (faces.low <= 3 or faces.low == 11):
        return False
    return before is None or (captioned and faces.low <= before.faces[-1].low and len(before.faces) > 1)


def _is_next(last: Span, faces: Span, written: str) -> bool:
    """A wrapped line may begin with a number too, as "10 feet wide" does."""
    next_on_a_d66 = last.high % 10 == 6 and faces.low == last.high + 5
    is_marked = faces.low > last.low and not written.strip().isdecimal()
    return faces.low == last.high + 1 or next_on_a_d66 or is_marked or (faces.high == 0 and last.high % 10 == 9)


def _run_in(block: Block, lines: list[str]) -> Run | None:
    """Read a list, or a paragraph with a row to each line, as one table."""
    if not lines:
        return None
    numbers = sum(bool(_NUMBERED.match(line.strip())) for line in lines)
    one_to_a_line = block.kind == "paragraph" and numbers * 2 < len(lines)
    texts, lead = _items(lines, one_to_a_line), ""
    if block.kind == "paragraph" and not _NUMBERED.match(texts[0]) and (not one_to_a_line or _announces(texts)):
        lead = texts.pop(0)
    rows = _rows(texts, is_ordered=block.kind == "ordered_list")
    return Run(block, block.end, lead, rows) if rows else None


def _items(lines: list[str], one_to_a_line: bool) -> list[str]:
    """Join each item's lines, nested ones included, and take off its bullet."""
    margin = len(lines[0]) - len(lines[0].lstrip())
    items: list[list[str]] = []
    for line in lines:
        text = line.strip()
        nested = len(line) - len(line.lstrip()) > margin + 1
        if not items or one_to_a_line or (not nested and (_BULLET.match(text) or _NUMBERED.match(text))):
            items.append([])
        items[-1].append(text)
    return [_BULLET.sub("", " ".join(item)) for item in items]


def _rows(texts: list[str], is_ordered: bool) -> list[tuple[Span | None, str]]:
    """Give the items the faces that they begin with, unless some have none or many are out of order."""
    marks = [_NUMBERED.match(f"{text} ") for text in texts]
    rows = [(span(mark["span"]), text[mark.end() :]) for mark, text in zip(marks, texts, strict=True) if mark]
    lows = [faces.low for faces, _ in rows if faces]
    if is_ordered and len(lows) > 1 and len(set(lows)) == 1:  # Markdown lets every item be "1."
        return [(Span(face, face), text) for face, (_, text) in enumerate(rows, 1)]
    is_jumbled = not is_ordered and sum(a >= b for a, b in pairwise(lows)) * 3 > len(lows)
    if len(lows) < len(texts) or is_jumbled:
        return [(None, text) for text in texts if text not in ("-", "*")]
    return rows


def _announces(lines: list[str]) -> bool:
    """True if the first line is a caption, as "d4 Omens" is above four lines."""
    die = die_in(plain(lines[0][:300])) if len(lines) > 1 else None
    return lines[0].endswith(":") or bool(die and len(faces_of(die)) == len(lines) - 1)
