"""From lines in reading order to paragraphs and the rows of tables."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from msgspec import Struct, field

from crawltracker.importers.pdf.page import Line, Span, Style, extend, main_style, text_of
from crawltracker.importers.pdf.spelling import SOFT_HYPHENS, Hyphens

BULLET = re.compile(r"[•●○◦▪■□▶▷►▸‣◆◇♦❖✦➢➤→»∙·⁃] ?|[-–*+] (?=\D)|[-–*] (?=\d+d?\d* [a-z]{3})")
TICK_BOXES = re.compile("[☐□❏❑▢◻]{2}|^(?:HP )?\\d+ [☐□❏❑▢◻]")
_KEYED = re.compile(
    r"(?:(?i:room|area) )?[#(\[]?(?:[A-Z]{0,2}-?\d{1,3}(?:[.–-]\d{1,3})?[a-zA-Z]?|[A-Z](?=[.)]))"
    r"(?:(?P<mark>[.:)\]]| ?[–—-])(?: |$)| |$)"
)
_LABELLED = re.compile(r"[A-Z\d][\w'’ ,-]{1,32}(?::| \(\d+\):) ")
_ENDED = re.compile(r"[.!?:…][)\]\"'”’]*$")
_UNFINISHED = re.compile(r"(?:[,;(&/]|\b(?:the|an?|of|to|and|or|in|with|by|from|see|rooms?|areas?|vs\.|AC|HD|DC))$")


class Cell(Struct):
    left: float
    right: float
    spans: list[Span]


class Paragraph(Struct, eq=False):
    """A table's row has several cells, and any other paragraph has one."""

    cells: list[Cell]
    first: Line
    last: Line
    text: str = ""
    spans: list[Span] = field(default_factory=list)
    lead: str = ""  # The words at its start that stand out from the body text.
    is_heading: bool = False

    @property
    def style(self) -> Style:
        return self.spans[0].style

    @property
    def page(self) -> int:
        return self.first.page


def paragraphs_of(lines: list[Line], body: Style) -> list[Paragraph]:
    hyphens, breaks = Hyphens(lines), _Breaks(lines, body)
    lines = _without_false_cells(lines)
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
    _finish(found, body)
    return found


def _without_false_cells(lines: list[Line]) -> list[Line]:
    """A wide gap parts cells only if a nearby row has one there too. A bullet or a key is one with its text."""
    kept: list[Line] = []
    for index, line in enumerate(lines):
        if not line.beside or not kept or _is_a_cell(lines, index):
            kept.append(line)
            continue
        last = kept[-1]
        extend(last.spans, line.spans, " ")
        last.text, last.style, last.right = text_of(last.spans), main_style(last.spans), line.right
        last.baseline, last.margin = line.baseline, line.margin
    return kept


def _is_a_cell(lines: list[Line], index: int) -> bool:
    last, line = lines[index - 1], lines[index]
    if BULLET.fullmatch(f"{last.text} ") or TICK_BOXES.search(line.text) or TICK_BOXES.search(last.text):
        return False
    if (key := _KEYED.fullmatch(last.text)) and not last.beside and (key["mark"] or last.size > 1.15 * line.size):
        return False
    if last.text == "HP" or abs(last.baseline - line.baseline) > line.size / 2:
        return last.text != "HP"
    return line.left - last.right > 3 * line.size or any(
        other.beside
        and other is not line
        and min(abs(other.left - line.left), abs(other.right + other.left - line.right - line.left)) < 0.6
        for other in lines[max(index - 10, 0) : index + 11]
    )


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
        if following and following.beside and abs(following.baseline - line.baseline) < line.size / 2:
            return None
        if len(paragraph.cells) == 1:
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
        if is_short:
            return True
        shift = (line.left - last.left) / line.size
        if paragraph.first is last:  # It may be a paragraph with a hanging indent, or a whole heading.
            return is_restyled and len(last.spans) == 1 and len(line.spans) == 1 and not text[:1].islower()
        return is_ended and (abs(shift) > 0.6 or bool(_LABELLED.match(text)) or (is_restyled and _is_run_in(line)))

    def _begins_an_item(self, paragraph: Paragraph, line: Line, after_an_end: bool) -> bool:
        key = _KEYED.match(line.text)
        if not key:
            return False
        last, first = paragraph.last, line.spans[0].style
        is_stressed = first != last.spans[-1].style and first != self._body
        if _UNFINISHED.search(last.text) and not (is_stressed and key["mark"]):
            return False
        is_outdented = line.left < last.left - 0.4 * line.size and paragraph.first is not last
        is_capital = not line.text[key.end() : key.end() + 1].islower()
        if key["mark"] or is_stressed:
            is_in_a_list = bool(key["mark"] and _KEYED.match(paragraph.first.text)) and not last.text[-1].islower()
            return after_an_end or is_outdented or (is_capital and (is_stressed or is_in_a_list))
        return is_outdented and is_capital


def _is_run_in(line: Line) -> bool:
    """Whether it begins with a heading of its own, as in "Treasure." in bold."""
    return len(line.spans) == 1 or line.spans[0].text.rstrip().endswith((".", ":")) or line.spans[1].text[:1] == ":"


def _finish(found: list[Paragraph], body: Style) -> None:
    in_prose: Counter[Style] = Counter()
    for paragraph in found:
        paragraph.spans = list(paragraph.cells[0].spans)
        for cell in paragraph.cells[1:]:
            extend(paragraph.spans, cell.spans, " ")
        paragraph.text = text_of(paragraph.spans)
        is_prose = len(paragraph.text) > 90 or len(paragraph.cells) > 1
        in_prose[main_style(paragraph.spans)] += len(paragraph.text) * (2 if is_prose else -1)
    plain = {body, *(style for style, balance in in_prose.items() if balance > 0)}
    for paragraph in found:
        stressed = 0
        for span in paragraph.spans:
            if any(map(str.isalnum, span.text)) and not stands_out(span.style, body, plain):
                break
            stressed += len(span.text)
        paragraph.lead = paragraph.text[:stressed]
        paragraph.is_heading = _is_a_heading(paragraph, body)


def is_bold(style: Style, body: Style) -> bool:
    return style.weight > body.weight


def stands_out(style: Style, body: Style, plain: set[Style]) -> bool:
    return is_bold(style, body) or style.size > 1.12 * body.size or style not in plain


def _is_a_heading(paragraph: Paragraph, body: Style) -> bool:
    text, style = paragraph.text, paragraph.style
    is_large = style.size > 1.12 * body.size
    if len(text) > 90 or BULLET.match(text) or not any(map(str.isalnum, text)) or TICK_BOXES.search(text):
        return False
    if len(paragraph.cells) > 1 and not is_large:
        return False
    if paragraph.lead != text:
        if is_large and len(paragraph.lead) > 3 and len(text) < 60 and text[-1] != ".":
            return True
        return text.isupper() and len(text) < 50 and not re.search(r"\d.*\d \w|[,;]|^[A-Z]{2,5} \d+$", text)
    if is_large or _KEYED.match(text):
        return True
    is_marked = is_bold(style, body) or (not style.italic and style.size >= 0.95 * body.size)
    return is_marked and not text[0].islower() and (text[-1] not in ".,;!" or len(text.split()) < 4)
