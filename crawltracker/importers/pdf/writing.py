"""Paragraphs as Markdown: emphasis, lists, tables and read-aloud text."""

import re
from itertools import groupby, pairwise

from crawltracker.importers.pdf.page import Span, Style, main_style
from crawltracker.importers.pdf.paragraphs import BULLET, Cell, Paragraph, is_bold
from crawltracker.importers.pdf.spelling import SOFT_HYPHENS
from crawltracker.importers.tables.drafts import DIE, span

_MARKUP = re.compile(r"[\\`]|[*_](?=[^\s*_,.;:)])|<(?=[A-Za-z/!?])|%(?=%)|\[(?=\[)|(?<=\])\(|~(?=~)|&(?=#?\w+;)")
_BLOCK_MARK = re.compile(r"#{1,6}(?= |$)|##|[>|]|[-=_*+](?=[-=_* ]|$)|:+$")
_SOFT = re.compile(f"[{SOFT_HYPHENS}]")
_ITEM = re.compile(r"\d{1,3}[.)] ")
_ROW = re.compile(r"(\d{1,3}(?: ?[-–] ?\d{1,3})?\+?)[.:)]? (?:[-–—] )?")
_INLINE_ROW = re.compile(
    r"(?:(?<=[:;,.)] )|(?<= )(?=\(?\d+[.:)=] ))\(?(\d{1,2}(?:[-–]\d{1,2})?)(?:[.:)] | ?[=–—-] | (?!in \d))"
)
_STATISTICS = re.compile(r"\b(?:AC|HD|HP|DC|Armou?r Class|Hit Points)\b:? ?\d|\d ?(?:hp|HP)\b|^(?:GM|DM|Referee|Note)")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _SOFT.sub("-", text))


def inline(spans: list[Span], body: Style, skip: int = 0, italics: bool = True) -> str:
    """The text after its first `skip` characters, with its bold and italics."""
    pieces: list[tuple[str, str]] = []
    for each in spans:
        text, skip = each.text[skip:], max(skip - len(each.text), 0)
        stars = "**" * is_bold(each.style, body) + "*" * (italics and each.style.italic and not body.italic)
        if text:
            pieces.append((stars, text))
    written = []
    for stars, run in groupby(pieces, key=lambda piece: piece[0]):
        text = escaped("".join(text for _, text in run))
        words = text.strip()
        if stars and any(map(str.isalnum, words)):
            text = text.replace(words, f"{stars}{words}{stars}", 1)
        written.append(text)
    return "".join(written).strip()


def paragraph_text(paragraph: Paragraph, body: Style, skip: int = 0) -> str:
    if not skip and (bullet := BULLET.match(paragraph.text)):
        return f"- {inline(paragraph.spans, body, bullet.end())}"
    if not skip and (item := _ITEM.match(paragraph.text)):
        return item[0] + inline(paragraph.spans, body, item.end())
    text = inline(paragraph.spans, body, skip)
    return f"\\{text}" if _BLOCK_MARK.match(paragraph.text[skip:]) and text[:1] != "\\" else text


def rows_in_a_sentence(text: str) -> tuple[str, list[str]]:
    """The caption and the table of "Wandering monsters: 1-2 rats, 3 a ghoul, 4-6 bats", or no table."""
    marks: list[re.Match[str]] = []
    high = 0
    for mark in _INLINE_ROW.finditer(text):
        faces = span(mark[1])
        if faces and faces.low == 1 and len(marks) < 2:
            marks, high = [mark], faces.high
        elif faces and marks and faces.low == high + 1:
            marks, high = [*marks, mark], faces.high
    if len(marks) < 3:
        return text, []
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    rows = [
        f"| {mark[1]} | {escaped(text[mark.end() : end].strip(' .,;'))} |"
        for mark, end in zip(marks, ends, strict=True)
    ]
    return escaped(text[: marks[0].start()].strip()), [f"| d{high} | |", "| --- | --- |", *rows]


def is_an_item(text: str) -> bool:
    return text.startswith("- ") or bool(_ITEM.match(text))


def is_read_aloud(paragraph: Paragraph, heading: Paragraph, body: Style) -> bool:
    """True of a sentence that is boxed, shaded, in italics or in a face of its own, where its room's heading is not."""
    if paragraph.is_heading or len(paragraph.cells) > 1 or len(paragraph.text) < 25 or BULLET.match(paragraph.text):
        return False
    if _STATISTICS.search(paragraph.text) or _ITEM.match(paragraph.text):
        return False
    style = main_style(paragraph.spans)
    is_boxed = paragraph.first.box not in (0, heading.first.box)
    return is_boxed or (style.italic and not body.italic) or (style.font != body.font and not is_bold(style, body))


def table_at(paragraphs: list[Paragraph], start: int, stop: int, body: Style) -> tuple[list[str], int]:
    """The lines of the table that begins here, if one does, and how many paragraphs it takes."""
    first = paragraphs[start]
    is_a_header = len(first.cells) > 1 or (bool(DIE.match(first.text)) and len(first.text) < 50)
    has_header = is_a_header and not _ROW.match(first.text)
    numbered = _numbered_rows(paragraphs, start + has_header, stop)
    end = start
    while end < stop and len(paragraphs[end].cells) > 1 and not (end > start and _is_a_new_header(paragraphs, end)):
        end += 1
    if len(numbered) > 1 and start + has_header + len(numbered) >= end:
        if not has_header and all(_ITEM.match(row.text) for row in numbered):
            return [], 0
        rows = [first] * has_header + numbered
        end = start + len(rows)
    elif end - start > 1:
        rows = paragraphs[start:end]
    else:
        return [], 0
    grid = _grid(rows, body, is_numbered=len(numbered) > 1)
    header = [cell.replace("**", "") for cell in grid.pop(0)] if has_header else [""] * len(grid[0])
    return [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *grid)], end - start


def _is_a_new_header(paragraphs: list[Paragraph], index: int) -> bool:
    return bool(DIE.match(paragraphs[index].text) and _ROW.match(paragraphs[index - 1].text))


def _numbered_rows(paragraphs: list[Paragraph], start: int, stop: int) -> list[Paragraph]:
    """The paragraphs from here on whose numbers go up without a gap, as a die's faces do."""
    rows: list[Paragraph] = []
    high = None
    for index in range(start, stop):
        number = _ROW.match(paragraphs[index].text)
        faces = span(number[1]) if number else None
        if not faces or (high is not None and faces.low != high + 1 and (high % 10, faces.low % 10) != (6, 1)):
            break
        rows.append(paragraphs[index])
        high = faces.high
    return rows


def _grid(rows: list[Paragraph], body: Style, is_numbered: bool) -> list[list[str]]:
    """Each row's cells under the columns of the fullest row. A die's faces always get a column."""
    split = [_with_faces_apart(row) if is_numbered else row.cells for row in rows]
    columns = max(split, key=len)
    edges = [(left.right + right.left) / 2 for left, right in pairwise(columns)]
    grid = []
    for cells in split:
        texts = [""] * len(columns)
        for index, cell in enumerate(cells):
            if len(cells) < len(columns) and not (is_numbered and index < 2):
                index = sum(edge < cell.left + 2 for edge in edges)
            text = inline(cell.spans, body).replace("|", "\\|")
            texts[index] = f"{texts[index]} {text.strip('*') if span(text.strip('*')) else text}".strip()
        grid.append(texts)
    return grid


def _with_faces_apart(row: Paragraph) -> list[Cell]:
    first, *others = row.cells
    text = "".join(each.text for each in first.spans)
    number = _ROW.match(text) or re.match(rf"({DIE.pattern}) ", text, re.I)
    if not number or (others and not _ROW.match(text)):
        return row.cells
    rest, skip = [], number.end()
    for each in first.spans:
        rest.append(Span(each.text[skip:], each.style))
        skip = max(skip - len(each.text), 0)
    faces = Cell(first.left, first.left, [Span(number[1], first.spans[0].style)])
    return [faces, Cell(first.left + 1, first.right, rest), *others]
