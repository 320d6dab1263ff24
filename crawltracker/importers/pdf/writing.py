"""A book's paragraphs as Markdown: emphasis, lists, read-aloud text and tables.

A table may be ruled, set with tabs or run into a sentence.
"""

import re
from itertools import groupby, pairwise, takewhile

from msgspec.structs import replace

from crawltracker.importers.pdf.page import Span, Style, main_style
from crawltracker.importers.pdf.paragraph import Cell, Paragraph, is_bold
from crawltracker.importers.pdf.spelling import SOFT_HYPHENS
from crawltracker.importers.pdf.wording import ABILITIES, BULLET
from crawltracker.importers.tables.drafts import DIE, span

_MARKUP = re.compile(r"[\\`]|[*_](?=[^\s*_,.;:)])|<(?=[A-Za-z/!?])|%(?=%)|\[(?=\[)|(?<=\])\(|~(?=~)|&(?=#?\w+;)")
_BLOCK_MARK = re.compile(r"#{1,6}(?= |$)|##|[>|]|[-=_*+](?=[-=_* ]|$)|:+$")
_SOFT = re.compile(f"[{SOFT_HYPHENS}]")
_ITEM = re.compile(r"\d{1,3}[.)] ")
_STATISTICS = re.compile(r"\b(?:AC|HD|HP|DC|Armou?r Class|Hit Points)\b:? ?\d|\d ?(?:hp|HP)\b|^(?:GM|DM|Referee|Note)")
_ROW = re.compile(r"(\d{1,3}(?: ?[-–] ?\d{1,3})?\+?)[.:)]? (?:[-–—] )?")
_INLINE_ROW = re.compile(
    r"(?:(?<=[:;,.)] )|(?<= )(?=\(?\d+[.:)=] ))\(?(\d{1,2}(?:[-–]\d{1,2})?)(?:[.:)] | ?[=–—-] | (?!in \d))"
)
_SCORE = re.compile(r"\d+ ?\([-+−–]?\d+\)")
_ROLL = re.compile(rf"(?:{DIE.pattern}|(?:die )?roll|die|dice)(?: (?=[^(])|$)", re.I)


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


def after_a_key(paragraph: Paragraph, skip: int, body: Style) -> str:
    """What follows a run-in key. It is for reading aloud if it is all in italics."""
    text = inline(paragraph.spans, body, skip)
    if len(text) > 25 and not body.italic and re.fullmatch(r"\*[^*]+\*", text):
        return f"> {text[1:-1]}"
    return paragraph_text(paragraph, body, skip)


def is_an_item(text: str) -> bool:
    return text.startswith("- ") or bool(_ITEM.match(text))


def is_read_aloud(paragraph: Paragraph, heading: Paragraph, body: Style, is_first: bool = True) -> bool:
    """True of a sentence that is boxed, shaded, in italics or in a face of its own, where its room's heading is not."""
    if paragraph.is_heading or len(paragraph.cells) > 1 or len(paragraph.text) < 25 or BULLET.match(paragraph.text):
        return False
    if _STATISTICS.search(paragraph.text) or _ITEM.match(paragraph.text):
        return False
    style = main_style(paragraph.spans)
    is_boxed = paragraph.first.box not in (0, heading.first.box)
    has_its_own_face = is_first and style.font != body.font and not is_bold(style, body)
    return is_boxed or has_its_own_face or (style.italic and not body.italic)


def table_at(paragraphs: list[Paragraph], start: int, stop: int, body: Style) -> tuple[list[str], int]:
    """The lines of the table that begins here, if one does, and how many paragraphs it takes."""
    first = paragraphs[start]
    if scores := _ability_scores(paragraphs[start : min(start + 2, stop)]):
        return _piped(first.text.split(), [scores]), 2
    if first.is_heading and first.style.size > 1.15 * body.size:
        return [], 0
    has_header = _is_a_header(first)
    rows, end = _numbered_rows(paragraphs, start + has_header, stop)
    ruled = _end_of_cells(paragraphs, start, stop)
    # Stat lines begin with numbers too, as "1 Ogre" and "2 Orcs" do.
    is_numbered = len(rows) > (1 if has_header or len(first.cells) > 1 else 2)
    if is_numbered and end >= ruled and (has_header or not all(_ITEM.match(row.text) for row in rows)):
        rows = [first] * has_header + rows
    elif ruled - start > 1:
        rows, end = paragraphs[start:ruled], ruled
    else:
        return [], 0
    grid = _grid(rows, body, is_numbered)
    header = [cell.replace("**", "") for cell in grid.pop(0)] if has_header else [""] * len(grid[0])
    return _piped(header, grid), end - start


def wandering_list_at(paragraphs: list[Paragraph], start: int, stop: int, body: Style) -> tuple[list[str], int]:
    """Under a heading of wandering monsters any list is rolled, whether its items have numbers or bullets."""
    rows, end = _numbered_rows(paragraphs, start, stop)
    if len(rows) > 1:
        grid = _unfolded(_grid(rows, body, is_numbered=True))
        return _piped([""] * len(grid[0]), grid), end - start
    items = list(takewhile(lambda each: BULLET.match(each.text), paragraphs[start : min(stop, start + 100)]))
    grid = [[str(face), paragraph_text(item, body)[2:].replace("|", "\\|")] for face, item in enumerate(items, 1)]
    return (_piped([f"d{len(items)}", ""], grid), len(items)) if len(items) > 2 else ([], 0)


def _unfolded(grid: list[list[str]]) -> list[list[str]]:
    """A list that is set in two halves, with "4. Ghouls" beside "1. Orcs", as one column."""
    second = [_ROW.match(row[-1]) for row in grid if row[-1]]
    last = span(grid[-1][0])
    if len(grid[0]) != 3 or not last or not second or not all(second):
        return grid
    more = [[found[1], found.string[found.end() :]] for found in second if found]
    return [row[:2] for row in grid] + more if more[0][0].startswith(str(last.high + 1)) else grid


def _ability_scores(pair: list[Paragraph]) -> list[str]:
    """A stat block's six columns are often too close together to be told from words."""
    scores = _SCORE.findall(pair[-1].text) if ABILITIES.fullmatch(pair[0].text) else []
    return scores if len(scores) == 6 else []


def _end_of_cells(paragraphs: list[Paragraph], start: int, stop: int) -> int:
    end = start
    while end < stop and len(paragraphs[end].cells) > 1 and not (end > start and _begins_anew(paragraphs, end)):
        end += 1
    return end


def _piped(header: list[str], rows: list[list[str]]) -> list[str]:
    return [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]


def _is_a_header(paragraph: Paragraph) -> bool:
    if len(paragraph.cells) > 1:
        return not _ROW.match(paragraph.text)
    return bool(_ROLL.match(paragraph.text)) and len(paragraph.text) < 50 and paragraph.text[-1] not in ".:"


def _begins_anew(paragraphs: list[Paragraph], index: int) -> bool:
    row, above = paragraphs[index], paragraphs[index - 1]
    if row.is_heading and row.style.size > 1.1 * above.style.size:
        return True
    return bool(_ROW.match(above.text) and (_ROLL.match(row.text) or row.text.startswith("1 ")))


def _numbered_rows(paragraphs: list[Paragraph], start: int, stop: int) -> tuple[list[Paragraph], int]:
    """The paragraphs from here on whose numbers go up without a gap, as a die's faces do, and where they end."""
    rows: list[Paragraph] = []
    high, end = 0, start
    for index in range(start, stop):
        paragraph = paragraphs[index]
        number = _ROW.match(paragraph.text)
        faces = span(number[1]) if number else None
        if faces and (not rows or _follows(faces.low, high)):
            for more in paragraphs[end:index]:  # A row's further lines, or the header again on a new page.
                rows[-1] = rows[-1] if _is_a_header(more) and len(more.text) > 5 else _with_more(rows[-1], more)
            rows.append(paragraph)
            high, end = faces.high, index + 1
        elif not rows or index - end > 1 or (paragraph.is_heading and not _is_a_header(paragraph)):
            break
    return rows, end


def _follows(face: int, last: int) -> bool:
    """A d66 goes from 16 to 21, and a die's last face may be printed as 0 or 00."""
    return face == last + 1 or (last % 10 == 6 and face == last + 5 and face > 20) or (face == 0 and last in (9, 99))


def _with_more(row: Paragraph, more: Paragraph) -> Paragraph:
    *others, last = row.cells
    return replace(row, cells=[*others, replace(last, spans=[*last.spans, Span(" ", more.style), *more.spans])])


def table_in_a_sentence(text: str) -> list[str]:
    """The caption and the table of "Wandering monsters: 1-2 rats, 3 a ghoul, 4-6 bats", or no lines."""
    marks: list[re.Match[str]] = []
    high = 0
    for mark in _INLINE_ROW.finditer(text):
        faces = span(mark[1])
        if faces and faces.low == 1 and len(marks) < 2:
            marks, high = [mark], faces.high
        elif faces and marks and faces.low == high + 1:
            marks, high = [*marks, mark], faces.high
    if len(marks) < 3:
        return []
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    rows = [[mark[1], escaped(text[mark.end() : end].strip(" .,;"))] for mark, end in zip(marks, ends, strict=True)]
    caption = escaped(text[: marks[0].start()].strip())
    return [caption, ""] * bool(caption) + _piped([f"d{high}", ""], rows)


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
    number = _ROW.match(text) or _ROLL.match(text)
    if not number or number.end() == len(text):
        return row.cells
    rest, skip = [], number.end()
    for each in first.spans:
        rest.append(Span(each.text[skip:], each.style))
        skip = max(skip - len(each.text), 0)
    faces = Cell(first.left, first.left, [Span(number[0].strip(" .:)-–—"), first.spans[0].style)])
    return [faces, Cell(first.left + 1, first.right, rest), *others]
