"""From lines in reading order to paragraphs and the rows of tables."""

from msgspec.structs import replace

from crawltracker.importers.pdf.breaks import Breaks, Seam
from crawltracker.importers.pdf.cells import KEYED, without_false_cells
from crawltracker.importers.pdf.page import Line, Span, Style, extend, text_of
from crawltracker.importers.pdf.paragraph import Cell, Paragraph
from crawltracker.importers.pdf.spelling import SOFT_HYPHENS, Hyphens
from crawltracker.importers.pdf.stress import is_bold, mark_stress


def paragraphs_of(lines: list[Line], body: Style) -> list[Paragraph]:
    hyphens, breaks = Hyphens(lines), Breaks(lines, body)
    lines = [part for line in without_false_cells(lines) for part in _parted_at_keys(line, body)]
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
            return paragraph if Seam(last, line).is_in_a_sentence else None
    return None
