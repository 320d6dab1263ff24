"""Which wide gaps in a line part the cells of a table, and which are only spacing."""

import re

from crawltracker.importers.pdf.page import Line, extend, main_style, text_of

BULLET = re.compile(r"[•●○◦▪■□▶▷►▸‣◆◇♦❖✦➢➤→»∙·⁃] ?|[-–*+] (?=\D)|[-–*] (?=\d+d?\d* [a-z]{3})")
TICK_BOXES = re.compile(r"[☐□❏❑▢◻]{2}|^(?:HP )?\d+ [☐□❏❑▢◻]")  # For marking off a monster's hit points.
KEYED = re.compile(
    r"(?:(?i:room|area) )?[#(\[]?(?:[A-Z]{0,2}-?\d{1,3}(?:[.–-]\d{1,3})?[a-zA-Z]?|[A-Z](?=[.)]|$))"
    r"(?:(?P<mark>[.:)\]]| ?[–—-])(?: |$)| |$)"
)
_NEAR, _FAR = 12, 50  # In lines. A key that is set as a table has very tall rows.


def without_false_cells(lines: list[Line]) -> list[Line]:
    """A wide gap parts cells only if a nearby row has one there too. A bullet or a key is one with its text."""
    false = {line for index, line in enumerate(lines) if index and line.beside and not _is_a_cell(lines, index)}
    kept: list[Line] = []
    for line in lines:
        if line in false:
            last = kept[-1]
            extend(last.spans, line.spans, " ")
            last.text, last.style, last.right = text_of(last.spans), main_style(last.spans), line.right
            last.baseline, last.margin = line.baseline, line.margin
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
