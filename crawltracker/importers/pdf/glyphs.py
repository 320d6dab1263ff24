"""A page's text from PDFium, as lines with their places and styles. It runs in the child process only.

A call to the library costs about as much as all our own work on a letter, so it is asked about each word's ends alone.
"""

import ctypes
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from crawltracker.importers.pdf.page import REGULAR, Line, Span, Style, text_of

# PDFium puts one of these marks for a hyphen that ends a line, and leaves out the line break.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_ROW = re.compile(r"\S(?:[^\r\n]*\S)?")
_SUBSET = re.compile(r"^[A-Z]{6}\+")
_BOLD = re.compile(r"bold|black|heavy|demi|[-,]bd|^(?:cm|ec|sf)\w{0,2}bx|^cmb\d|-medi(?:ital)?$|T[BZ]I?$", re.I)
_MEDIUM = re.compile(r"medium|-med|-md", re.I)
_ITALIC = re.compile(r"ital|obli|slant|kursiv|[-,]\w*(?-i:It)|^(?:cm|ec|sf)(?:bx)?(?:ti|sl)", re.I)
# TeX's bitmap fonts have no names, and give their own codes for quotation marks, dashes and ligatures.
_CORK = dict(zip("\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f", "“”–—ﬀﬁﬂﬃﬄ", strict=True))
_CORK_CODE = re.compile(f"[{''.join(_CORK)}]")
_ITALIC_FLAG = 0x40
_SLANTED = -1  # The direction of text that runs along no edge of the page, as a watermark does.
_WIDE_GAP = 0.9  # In ems. Columns and cells are further apart than this, and words are seldom.
_NARROW_GAP = 0.65  # A table's fullest cell may come this near to the next.

type Word = tuple[str, Style, int, float, float, float]  # Text, style, direction, left, right and baseline.


class Glyphs:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._text_page = page.get_textpage()
        self._raw = self._text_page.raw
        self._fonts: dict[bytes, tuple[str, int, bool]] = {}
        self._objects: dict[bytes, tuple[Style, int]] = {}
        self._looks: dict[tuple[object, ...], tuple[Style, int]] = {}
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._colour = [ctypes.c_uint() for _ in range(4)]

    def lines(self) -> tuple[list[Line], int]:
        """The lines that run the way most of the text does, and that direction in quarter turns."""
        found: dict[int, list[Line]] = defaultdict(list)
        gaps: dict[Line, list[float]] = defaultdict(list)
        line, heading = None, _SLANTED
        words = list(self._words())
        starts = _cell_starts([word for _, word in words])
        for index, (spaced, (text, style, direction, left, right, baseline)) in enumerate(words):
            size, gap = style.size, left - line.right if line else 0
            goes_on = direction == heading and gap > -size and index not in starts
            if line and goes_on and _is_level(line, baseline, size):
                overhang = 0.2 if spaced and style.italic and line.spans[-1].text.endswith("f") else 0
                space = " " if gap > ((0.04 if spaced else 0.17) - overhang) * size else ""
                if space:
                    gaps[line].append(gap)
                if line.spans[-1].style is style:
                    line.spans[-1].text += space + text
                else:
                    line.spans[-1].text += space
                    line.spans.append(Span(text, style))
                line.right = right
            else:
                line, heading = Line([Span(text, style)], left, right, baseline, style), direction
                found[direction].append(line)
        found.pop(_SLANTED, None)
        for lines in found.values():
            for line in lines:
                _close_up_letters(line, gaps[line])
                line.refresh()
        direction = max(found, key=lambda each: sum(len(line.text) for line in found[each]), default=0)
        return found[direction], direction

    def _text(self) -> str:
        """One character for each of the library's, so that an index means the same to both."""
        count = self._text_page.count_chars()
        text: str = self._text_page.get_text_range(errors="replace")
        if len(text) == count:
            return text
        codes = (pdfium.FPDFText_GetUnicode(self._raw, index) for index in range(count))
        return "".join(chr(code) if 0 < code <= 0x10FFFF and not 0xD800 <= code < 0xE000 else "\0" for code in codes)

    def _from_tex(self, code: re.Match[str]) -> str:
        is_nameless = self._look(code.start())[0].font[:1].isdigit()
        return _CORK[code[0]] if is_nameless else code[0]

    def _words(self) -> Iterator[tuple[bool, Word]]:
        """Each word, or each letter of one whose style changes, and whether the library saw a space before it."""
        text = _CORK_CODE.sub(self._from_tex, self._text())
        for row in _ROW.finditer(text):
            row_look = self._look(row.start()) if self._is_one_object(row.start(), row.end() - 1) else None
            for word in _WORD.finditer(text, *row.span()):
                first, end = word.span()
                spaced, look = text[first - 1] == " ", row_look or self._look(first)
                if row_look or end - first == 1 or self._look(end - 1) is look:
                    yield spaced, self._placed(word[0], first, end - 1, look)
                else:
                    for index in range(first, end):
                        yield spaced and index == first, self._placed(text[index], index, index, self._look(index))

    def _is_one_object(self, first: int, last: int) -> bool:
        """Most lines are drawn in one piece, which has one style."""
        drawn = pdfium.FPDFText_GetTextObject
        return bytes(drawn(self._raw, first)) == bytes(drawn(self._raw, last))

    def _placed(self, text: str, first: int, last: int, look: tuple[Style, int]) -> Word:
        """Its place is given as if the page were turned to make it upright."""
        raw, box, (style, direction) = self._raw, self._box, look
        pdfium.FPDFText_GetCharOrigin(raw, first, self._x, self._y)
        pdfium.FPDFText_GetLooseCharBox(raw, last, box)
        x, y = self._x.value, self._y.value
        if direction <= 0:
            return text, style, direction, x, box.right, -y
        left, baseline = turned(x, y, direction)
        return text, style, direction, left, (box.top, -box.left, -box.bottom)[direction - 1], baseline

    def _look(self, index: int) -> tuple[Style, int]:
        """A character's style and direction. Equal looks are the same object."""
        drawn = pdfium.FPDFText_GetTextObject(self._raw, index)
        address = bytes(drawn)
        if known := self._objects.get(address):
            return known
        font, matrix, (red, green, blue, alpha) = pdfium.FPDFTextObj_GetFont(drawn), self._matrix, self._colour
        pdfium.FPDFText_GetMatrix(self._raw, index, matrix)
        pdfium.FPDFText_GetFillColor(self._raw, index, red, green, blue, alpha)
        points = pdfium.FPDFText_GetFontSize(self._raw, index)
        stroked = pdfium.FPDFTextObj_GetTextRenderMode(drawn) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        colour = (red.value >> 6) << 4 | (green.value >> 6) << 2 | blue.value >> 6
        key = (bytes(font), points, bytes(matrix)[:16], colour, stroked)
        if key not in self._looks:
            name, weight, italic = self._font(font)
            size, direction, skewed = _shape_of(matrix, points)
            look = Style(name, size, 700 if stroked else weight, italic or skewed, colour), direction
            self._looks[key] = self._looks.setdefault(look, look)
        self._objects[address] = self._looks[key]
        return self._looks[key]

    def _font(self, font: Any) -> tuple[str, int, bool]:
        """Its name, its weight and whether it is italic. Names tell these better than the file's own figures."""
        if bytes(font) not in self._fonts:
            buffer = ctypes.create_string_buffer(256)
            pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
            name = _SUBSET.sub("", buffer.value.decode("latin-1"))
            weight = 700 if _BOLD.search(name) else 500 if _MEDIUM.search(name) else REGULAR
            if not re.search("[a-z]{3}", name.removeprefix("CIDFont")) and pdfium.FPDFFont_GetWeight(font) >= 600:
                weight = 700
            flags = max(pdfium.FPDFFont_GetFlags(font), 0)
            italic = bool(_ITALIC.search(name) or flags & _ITALIC_FLAG)
            self._fonts[bytes(font)] = name or _widths(font), weight, italic
        return self._fonts[bytes(font)]


def turned(x: float, y: float, direction: int) -> tuple[float, float]:
    """A point of the file as distances rightwards and downwards, for a reader of text in this direction."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[direction]


def _cell_starts(words: list[Word]) -> set[int]:
    """Which words stand too far from the one before them to be in its line."""
    gaps = {
        index: left - end
        for index, ((_, _, _, _, end, _), (_, style, _, left, _, _)) in enumerate(pairwise(words), 1)
        if left - end > _NARROW_GAP * style.size
    }
    columns = Counter(round(words[index][3], 1) for index in gaps)
    starts = {
        index
        for index, gap in gaps.items()
        if gap >= _WIDE_GAP * words[index][1].size or columns[round(words[index][3], 1)] > 2
    }
    for index, gap in gaps.items():  # A justified line stretches all of its spaces alike.
        three = range(index, index + 3)
        if all(abs(gaps.get(at, 0) - gap) < 0.2 for at in three) and any(words[at][0].islower() for at in three):
            starts.difference_update(three)
    return starts


def _close_up_letters(line: Line, gaps: list[float]) -> None:
    """In a heading with S P A C E D letters, only the wider gaps part words."""
    text = text_of(line.spans) if len(gaps) > 2 else ""
    if not text or len(text) > 2.4 * len(gaps) + 1 or sum(map(str.isalpha, text)) < 0.7 * len(gaps):
        return
    widest, widths = 1.3 * sorted(gaps)[len(gaps) // 2] + 0.3, iter(gaps)
    for span in line.spans:
        span.text = re.sub(" ", lambda _: " " * (next(widths) > widest), span.text)


def _is_level(line: Line, baseline: float, size: float) -> bool:
    """A raised or lowered letter is on the line. A drop capital is not."""
    before = line.spans[-1].style.size
    return abs(baseline - line.baseline) < 0.5 * max(size, before) and before < 2.2 * size


def _shape_of(matrix: Any, points: float) -> tuple[float, int, bool]:
    """The printed size, the direction, and whether upright letters were skewed to look italic."""
    along = math.hypot(matrix.a, matrix.b) or 1
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / along
    turns = math.atan2(matrix.b * points, matrix.a * points) / (math.pi / 2)
    direction = round(turns) % 4 if abs(turns - round(turns)) < 0.06 else _SLANTED
    skew = abs(matrix.a * matrix.c + matrix.b * matrix.d) / along
    return max(round(abs(points) * height, 1), 1), direction, skew > 0.12 * height


def _widths(font: Any) -> str:
    """A name for a font that has none, which is the same on every page."""
    width, widths = ctypes.c_float(), []
    for letter in "etaEA1":
        pdfium.FPDFFont_GetGlyphWidth(font, ord(letter), 100, width)
        widths.append(f"{width.value:.0f}")
    return " ".join(widths)
