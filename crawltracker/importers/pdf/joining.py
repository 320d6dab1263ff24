"""From lines in reading order to paragraphs and the rows of tables: which line goes on with which, and in what cell."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from msgspec.structs import replace

from crawltracker.importers.pdf.page import Line, Span, Style, extend, text_of
from crawltracker.importers.pdf.paragraph import TITLE, Cell, Paragraph, is_bold, mark_stress
from crawltracker.importers.pdf.spelling import SOFT_HYPHENS, Hyphens
from crawltracker.importers.pdf.wording import BULLET, KEYED, TICK_BOXES

_LABELLED = re.compile(r"[A-Z\d][\w'’ ,-]{1,32}(?::| \(\d+\):) ")
_STAT_LABEL = re.compile(r"(?:Armou?r Class|Hit Points|Speed|Saving Throws|Skills|Senses|Languages|Challenge) ?$")
_HALF_A_RANGE = re.compile(r"\d{1,3}[–-]")  # As in a narrow column of a die's faces.
_ENDED = re.compile(r"[.!?:…][)\]\"'”’]*$")
_UNFINISHED = re.compile(r"(?:[,;(&/]|\b(?:the|an?|of|to|and|or|in|with|by|from|see|rooms?|areas?|vs\.|AC|HD|DC))$")
_NEAR, _FAR = 12, 50  # In lines. A key that is set as a table has very tall rows.


def paragraphs_of(lines: list[Line], body: Style) -> list[Paragraph]:
    hyphens, breaks = Hyphens(lines), _Breaks(lines, body)
    lines = [part for line in _without_false_cells(lines) for part in _parted_at_keys(line, body)]
    found: list[Paragraph] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        current = found[-1] if found else None
        beside = following if following and following.beside else None
        if current and line.beside:
            current.cells.append(Cell(line.left, line.right, list(line.spans)))
            current.last = line
        elif current and (cell := breaks.cell_continued(current, line, beside)):
            _append(cell, line.spans, hyphens)
            current.last = line
        elif interrupted := _interrupted(found, line):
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
    for paragraph in reversed(found[-12:]):
        last = paragraph.last
        if last.style == line.style and bool(last.box) == bool(line.box) and len(paragraph.cells) == 1:
            return paragraph if _Seam(last, line).is_in_a_sentence else None
    return None


class _Seam:
    """What can be seen where one line ends and the next begins."""

    def __init__(self, last: Line, line: Line) -> None:
        self.last, self.line = last, line
        self.is_ended = bool(_ENDED.search(last.text))
        self.is_restyled = last.spans[-1].style != line.spans[0].style
        self.is_lower_case = line.text[:1].islower()
        self.is_in_a_new_column = line.page != last.page or line.baseline < last.baseline - line.size / 2
        first_word = (len(line.text.partition(" ")[0]) + 2) * (line.right - line.left) / max(len(line.text), 1)
        self.is_short = last.right + first_word < last.margin  # The next line's first word would have fitted.
        self.is_in_a_sentence = self.is_lower_case and not self.is_ended and not self.is_short
        self.may_be_an_end = self.is_short or self.is_ended or self.is_restyled

    @property
    def is_in_brackets(self) -> bool:
        """As in "(damage / 4-8) and", where the number is no key."""
        above, below = self.last.text, self.line.text
        return above.rfind("(") > above.rfind(")") and ")" in below.partition("(")[0]


class _Breaks:
    def __init__(self, lines: list[Line], body: Style) -> None:
        self._body = body
        drops: dict[float, Counter[float]] = defaultdict(Counter)
        for last, line in pairwise(lines):
            if last.size == line.size and 0.8 < (line.baseline - last.baseline) / line.size < 2.3:
                # A line that begins in the middle of a sentence surely has no space above it.
                drops[line.size][round(line.baseline - last.baseline, 1)] += 5 if line.text[:1].islower() else 1
        self._leading = {size: each.most_common(1)[0][0] for size, each in drops.items() if each.total() > 4}

    def cell_continued(self, paragraph: Paragraph, line: Line, beside: Line | None) -> Cell | None:
        """The paragraph's cell that the line belongs to, if any. `beside` is a further cell to the line's right."""
        seam = _Seam(paragraph.last, line)
        if _HALF_A_RANGE.fullmatch(paragraph.last.text):
            return paragraph.cells[-1]
        if beside and KEYED.fullmatch(line.text):
            return None
        if len(paragraph.cells) > 1:
            return self._cell_of_a_row(paragraph.cells, seam, bool(beside and _is_level(line, beside)))
        if beside and _is_level(line, beside):
            return None
        is_a_tall_first_cell = beside and _is_level(paragraph.first, beside)
        return paragraph.cells[0] if is_a_tall_first_cell or not self._parts(paragraph, seam) else None

    def _cell_of_a_row(self, cells: list[Cell], seam: _Seam, has_a_cell_beside: bool) -> Cell | None:
        is_at_the_left = seam.line.left < cells[0].right
        if self._is_spaced(seam) or (is_at_the_left and has_a_cell_beside):
            return None
        if seam.is_in_a_new_column or is_at_the_left:
            return cells[-1] if seam.is_lower_case else None
        return next((cell for cell in reversed(cells) if cell.left < seam.line.right), None)

    def _is_spaced(self, seam: _Seam) -> bool:
        size = seam.line.size
        usual = self._leading.get(size) or max(self._leading.get(self._body.size, 0) / self._body.size, 1.3) * size
        return seam.line.baseline - seam.last.baseline > usual + 0.17 * size

    def _parts(self, paragraph: Paragraph, seam: _Seam) -> bool:
        last, line = seam.last, seam.line
        if _begins_a_bullet(seam) or (seam.is_restyled and abs(line.size - last.size) > 0.06 * line.size):
            return True
        if TICK_BOXES.search(line.text):
            return not (TICK_BOXES.search(last.text) and line.text[0].isdigit())
        if seam.is_in_a_sentence or seam.is_in_brackets:
            return False
        if TICK_BOXES.search(last.text) or self._begins_an_item(paragraph, seam):
            return True
        if self._is_spaced(seam) or line.box != last.box:
            return seam.may_be_an_end or line.page == last.page
        return seam.may_be_an_end if seam.is_in_a_new_column else self._parts_without_a_gap(paragraph, seam)

    def _parts_without_a_gap(self, paragraph: Paragraph, seam: _Seam) -> bool:
        last, line = seam.last, seam.line
        is_in_a_heading = line.size > 1.2 * self._body.size and len(last.text) < 45 and not KEYED.match(line.text)
        if not seam.is_restyled and (seam.is_lower_case or is_in_a_heading or _UNFINISHED.search(last.text)):
            return False
        if seam.is_short or _begins_with_a_label(seam):
            return True
        has_its_own_style = seam.is_restyled and len(line.spans) == 1
        if paragraph.first is last:  # An indent here may be a hanging one.
            return has_its_own_style and len(last.spans) == 1 and not seam.is_lower_case
        return seam.is_ended and (abs(line.left - last.left) > 0.6 * line.size or has_its_own_style)

    def _begins_an_item(self, paragraph: Paragraph, seam: _Seam) -> bool:
        last, line = seam.last, seam.line
        key = KEYED.match(line.text)
        is_stressed = seam.is_restyled and line.spans[0].style != self._body
        if not key or _is_a_wrapped_number(key, seam, is_stressed):
            return False
        is_outdented = line.left < last.left - 0.4 * line.size and paragraph.first is not last
        is_capital = not line.text[key.end() : key.end() + 1].islower()
        if not key["mark"] and not is_stressed:
            return is_outdented and is_capital
        if seam.is_ended or seam.is_short or is_outdented:
            return True
        return is_capital and bool(is_stressed or _is_in_a_list(paragraph, line) or TITLE.match(line.text, key.end()))


def _is_level(line: Line, other: Line) -> bool:
    return abs(other.baseline - line.baseline) < line.size / 2


def _is_in_a_list(paragraph: Paragraph, line: Line) -> bool:
    """A list's longest item looks like a full line of prose, but the next number stands right under its own."""
    number, following = (each.text.partition(" ")[0].rstrip(".:)") for each in (paragraph.first, line))
    is_next = number.isdecimal() and len(number) < 4 and following == str(int(number) + 1)
    if is_next and paragraph.first is paragraph.last and abs(line.left - paragraph.first.left) < line.size:
        return True
    return bool(KEYED.match(paragraph.first.text)) and not paragraph.last.text[-1].islower()


def _begins_a_bullet(seam: _Seam) -> bool:
    """A dash or a plus may also be wrapped from the middle of a sentence."""
    return bool(BULLET.match(seam.line.text)) and (seam.line.text[0] not in "–+" or seam.is_ended or seam.is_short)


def _is_a_wrapped_number(key: re.Match[str], seam: _Seam, is_stressed: bool) -> bool:
    """True of the number in "leads to area / 5. The door"."""
    has_a_name = is_stressed and key["mark"] and len(seam.line.spans[0].text) > key.end()
    return bool(_UNFINISHED.search(seam.last.text)) and not has_a_name


def _begins_with_a_label(seam: _Seam) -> bool:
    """True of "Treasure." in bold, or of "2 Orcs:", after a sentence's end, and of a stat block's labels."""
    first, *others = seam.line.spans
    is_run_in = seam.is_restyled and others and (first.text.rstrip().endswith((".", ":")) or others[0].text[:1] == ":")
    return bool(_STAT_LABEL.match(first.text) or (seam.is_ended and (is_run_in or _LABELLED.match(seam.line.text))))


def _without_false_cells(lines: list[Line]) -> list[Line]:
    """A wide gap parts cells only if a nearby row has one there too. A bullet or a key is one with its text."""
    false = {line for index, line in enumerate(lines) if index and line.beside and not _is_a_cell(lines, index)}
    kept: list[Line] = []
    for line in lines:
        if line in false:
            last = kept[-1]
            extend(last.spans, line.spans, " ")
            last.refresh()
            last.right, last.baseline, last.margin = line.right, line.baseline, line.margin
        else:
            kept.append(line)
    return kept


def _is_a_cell(lines: list[Line], index: int) -> bool:
    last, line = lines[index - 1], lines[index]
    if _is_a_marker(last, line) or last.text == "HP" or TICK_BOXES.search(f"{last.text} {line.text}"):
        return False
    if abs(last.baseline - line.baseline) > line.size / 2:
        return True
    near = lines[max(index - _NEAR, 0) : index + _NEAR]
    is_keyed = any(KEYED.fullmatch(each.text) for each in lines[max(index - 2, 0) : index])
    rows = lines[max(index - _FAR, 0) : index + _FAR] if is_keyed else near
    aligned = sum(other.beside and other is not line and _are_aligned(line, other) for other in rows)
    may_be_prose = line.text[0].islower() or last.text[0].islower() or aligned < (1 if line.text[0].isupper() else 2)
    if may_be_prose and _is_justified(lines, index, near):
        return False
    return aligned > 0 or line.left - last.right > 3 * line.size


def _is_a_marker(last: Line, line: Line) -> bool:
    key = None if last.beside else KEYED.fullmatch(last.text)
    return bool(BULLET.fullmatch(f"{last.text} ") or (key and (key["mark"] or last.size > 1.15 * line.size)))


def _are_aligned(cell: Line, other: Line) -> bool:
    """By their left ends or their middles, or by their right ends if both are figures."""
    left, right = other.left - cell.left, other.right - cell.right
    return abs(left) < 0.4 or abs(left + right) < 0.6 or (abs(right) < 0.4 and cell.text[0].isdigit())


def _is_justified(lines: list[Line], index: int, near: list[Line]) -> bool:
    """Whether the row ends just where whole lines of prose do, so that its gaps may be stretched spaces."""
    while index + 1 < len(lines) and lines[index + 1].beside:
        index += 1
    return any(abs(other.right - lines[index].right) < 1 and not other.beside for other in near)
