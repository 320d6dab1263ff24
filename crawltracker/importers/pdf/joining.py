"""From lines in reading order to paragraphs and the rows of tables."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from msgspec.structs import replace

from crawltracker.importers.pdf.cells import BULLET, KEYED, TICK_BOXES, without_false_cells
from crawltracker.importers.pdf.page import Line, Span, Style, extend, text_of
from crawltracker.importers.pdf.paragraph import Cell, Paragraph
from crawltracker.importers.pdf.spelling import SOFT_HYPHENS, Hyphens
from crawltracker.importers.pdf.stress import TITLE, is_bold, mark_stress

_LABELLED = re.compile(r"[A-Z\d][\w'’ ,-]{1,32}(?::| \(\d+\):) ")
_ENDED = re.compile(r"[.!?:…][)\]\"'”’]*$")
_UNFINISHED = re.compile(r"(?:[,;(&/]|\b(?:the|an?|of|to|and|or|in|with|by|from|see|rooms?|areas?|vs\.|AC|HD|DC))$")


def paragraphs_of(lines: list[Line], body: Style) -> list[Paragraph]:
    hyphens, breaks = Hyphens(lines), _Breaks(lines, body)
    lines = [part for line in without_false_cells(lines) for part in _parted_at_keys(line, body)]
    found: list[Paragraph] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        current = found[-1] if found else None
        if current and line.beside:
            current.cells.append(Cell(line.left, line.right, list(line.spans)))
            current.last = line
        elif current and (cell := breaks.cell_continued(current, line, following)):
            _append(cell, line.spans, hyphens)
            current.last = line
        elif (interrupted := _interrupted(found, line)) and len(interrupted.cells) == 1:
            _append(interrupted.cells[0], line.spans, hyphens)
            interrupted.last = line
            found.append(found.pop(found.index(interrupted, max(len(found) - 12, 0))))
        else:
            found.append(Paragraph([Cell(line.left, line.right, list(line.spans))], line, line))
    place = {line: index for index, line in enumerate(lines)}
    found.sort(key=lambda paragraph: place[paragraph.first])
    mark_stress(found, body)
    return found


def _parted_at_keys(line: Line, body: Style) -> list[Line]:
    """A crowded page may run its rooms together, with a bold key after a full stop."""
    for index in range(1, len(line.spans)):
        span, before = line.spans[index], line.spans[index - 1].text
        key = KEYED.match(span.text) if before.endswith((". ", "! ", "? ")) and is_bold(span.style, body) else None
        rest = text_of(line.spans[index:]) if key else ""
        if key and (key["mark"] or key.end() == len(span.text)) and not rest[key.end() :][:1].islower():
            head, tail = line.spans[:index], line.spans[index:]
            head[-1] = Span(before.rstrip(), head[-1].style)
            first = replace(line, spans=head, text=text_of(head))
            return [first, *_parted_at_keys(replace(line, spans=tail, text=rest, beside=False), body)]
    return [line]


def _append(cell: Cell, spans: list[Span], hyphens: Hyphens) -> None:
    last = cell.spans[-1]
    text, between = last.text, " "
    if text[-1:] in f"-{SOFT_HYPHENS}" and text[-2:-1].strip():
        cell.spans[-1] = Span(text[:-1], last.style)
        between = "-" if text[-1] != "\xad" and hyphens.is_kept(text[:-1], spans[0].text) else ""
    elif text[-1:] in "—–/" and text[-2:-1].strip():
        between = ""
    extend(cell.spans, spans, between)


def _interrupted(found: list[Paragraph], line: Line) -> Paragraph | None:
    """The paragraph whose sentence goes on in this line, after a sidebar, a table or a caption."""
    if not line.text[:1].islower():
        return None
    for paragraph in reversed(found[-12:-1]):
        last = paragraph.last
        if last.style == line.style and bool(last.box) == bool(line.box) and len(paragraph.cells) == 1:
            return paragraph if not _ENDED.search(last.text) and not _is_short(last, line) else None
    return None


def _is_short(last: Line, line: Line) -> bool:
    """Whether the next line's first word would have fitted on this one."""
    word = len(line.text.partition(" ")[0]) + 2
    return last.right + word * (line.right - line.left) / max(len(line.text), 1) < last.margin


class _Breaks:
    """Tells where a paragraph ends."""

    def __init__(self, lines: list[Line], body: Style) -> None:
        self._body = body
        drops: dict[float, Counter[float]] = defaultdict(Counter)
        for last, line in pairwise(lines):
            if last.size == line.size and 0.8 < (line.baseline - last.baseline) / line.size < 2.3:
                # A line that begins in the middle of a sentence surely has no space above it.
                drops[line.size][round(line.baseline - last.baseline, 1)] += 5 if line.text[:1].islower() else 1
        self._leading = {size: each.most_common(1)[0][0] for size, each in drops.items() if each.total() > 4}

    def cell_continued(self, paragraph: Paragraph, line: Line, following: Line | None) -> Cell | None:
        is_in_a_new_column = line.page != paragraph.last.page or line.baseline < paragraph.last.baseline - line.size
        if len(paragraph.cells) > 1 and is_in_a_new_column:
            return paragraph.cells[-1] if line.text[0].islower() else None
        if following and following.beside and _begins_a_row(line, following, paragraph):
            return None
        if len(paragraph.cells) == 1:
            if following and following.beside and abs(following.baseline - paragraph.first.baseline) < line.size / 2:
                return paragraph.cells[0]  # A first cell of several lines.
            return None if self._parts(paragraph, line) else paragraph.cells[0]
        if self._is_spaced(paragraph.last, line) or line.left < paragraph.cells[0].right:
            is_hanging = line.text[:1].islower() and not self._is_spaced(paragraph.last, line)
            return paragraph.cells[-1] if is_hanging else None
        return next((cell for cell in reversed(paragraph.cells) if cell.left < line.right), None)

    def _is_spaced(self, last: Line, line: Line) -> bool:
        usual = self._leading.get(line.size, 1.3 * line.size)
        return line.baseline - last.baseline > usual + 0.17 * line.size

    def _parts(self, paragraph: Paragraph, line: Line) -> bool:
        last, text = paragraph.last, line.text
        if BULLET.match(text) and not (text[0] in "–+" and not _ENDED.search(last.text) and not _is_short(last, line)):
            return True
        if abs(line.size - last.size) > 0.06 * line.size and last.spans[-1].style != line.spans[0].style:
            return True
        if TICK_BOXES.search(text) or TICK_BOXES.search(last.text):
            return not (TICK_BOXES.search(last.text) and TICK_BOXES.search(text) and text[0].isdigit())
        is_ended, is_short = bool(_ENDED.search(last.text)), _is_short(last, line)
        is_restyled = last.spans[-1].style != line.spans[0].style
        if text[:1].islower() and not is_ended and not is_short:
            return False
        if self._is_spaced(last, line) or line.box != last.box:
            return is_short or is_ended or is_restyled or line.page == last.page
        if line.baseline < last.baseline or line.page != last.page:
            return is_short or is_ended or is_restyled or self._begins_an_item(paragraph, line, is_ended)
        return self._parts_without_a_gap(paragraph, line, is_ended, is_short, is_restyled)

    def _parts_without_a_gap(
        self, paragraph: Paragraph, line: Line, is_ended: bool, is_short: bool, is_restyled: bool
    ) -> bool:
        last, text = paragraph.last, line.text
        if self._begins_an_item(paragraph, line, is_ended or is_short):
            return True
        if not is_restyled and (text[:1].islower() or _UNFINISHED.search(last.text)):
            return False
        if not is_restyled and line.size > 1.2 * self._body.size and len(last.text) < 45:  # A heading's second line.
            return False
        if is_short or (is_ended and is_restyled and len(line.spans) > 1 and _is_run_in(line)):
            return True
        shift = (line.left - last.left) / line.size
        if paragraph.first is last:  # It may be a paragraph with a hanging indent, or a whole heading.
            return is_restyled and len(last.spans) == 1 and len(line.spans) == 1 and not text[:1].islower()
        return is_ended and (abs(shift) > 0.6 or bool(_LABELLED.match(text)) or (is_restyled and len(line.spans) == 1))

    def _begins_an_item(self, paragraph: Paragraph, line: Line, after_an_end: bool) -> bool:
        key = KEYED.match(line.text)
        last, first = paragraph.last, line.spans[0].style
        if not key or (key["mark"] == ")" and last.text.rfind("(") > last.text.rfind(")") and "(" not in key[0]):
            return False
        is_stressed = first != last.spans[-1].style and first != self._body
        if _UNFINISHED.search(last.text) and not (is_stressed and key["mark"] and len(line.spans[0].text) > key.end()):
            return False
        is_outdented = line.left < last.left - 0.4 * line.size and paragraph.first is not last
        is_capital = not line.text[key.end() : key.end() + 1].islower()
        if key["mark"] or is_stressed:
            is_in_a_list = bool(key["mark"] and KEYED.match(paragraph.first.text)) and not last.text[-1].islower()
            is_a_title = TITLE.match(line.text, key.end())
            return after_an_end or is_outdented or (is_capital and bool(is_stressed or is_in_a_list or is_a_title))
        return is_outdented and is_capital


def _begins_a_row(line: Line, beside: Line, above: Paragraph) -> bool:
    """A line with a cell beside it is a row's first, unless it ends a cell that has several lines."""
    is_in_a_cell = len(above.cells) > 1 and line.left > above.cells[0].right
    return bool(KEYED.fullmatch(line.text)) or (
        abs(beside.baseline - line.baseline) < line.size / 2 and not is_in_a_cell
    )


def _is_run_in(line: Line) -> bool:
    """Whether it begins with a heading of its own, as in "Treasure." in bold."""
    return line.spans[0].text.rstrip().endswith((".", ":")) or line.spans[1].text[:1] == ":"
