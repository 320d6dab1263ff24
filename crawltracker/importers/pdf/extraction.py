"""The child process: `python -m ...extraction text|picture FILE [PAGE...]` prints a line of JSON for each page."""

import ctypes
import io
import sys
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
import pypdfium2
import pypdfium2.raw as pdfium

from crawltracker.importers.pdf.glyphs import Glyphs, turned
from crawltracker.importers.pdf.page import DAMAGED, LARGEST_DOT, MOST_PAGES, Failed, Opened, Page, Picture, Shape

_MOST_OBJECTS = 20_000  # A drawn map can have millions, and the frames around text are among the first.
_MOST_SHAPES = 400
_PAGES_PER_OPENING = 50  # The library keeps every picture that it has met until the file is closed.
_PIXELS = 3000
_MEMORY = 2 << 30
_CAUSES = {
    pdfium.FPDF_ERR_PASSWORD: "It needs a password. Open it in a PDF reader, and print it to a new PDF.",
    pdfium.FPDF_ERR_SECURITY: "It is locked to its seller's own reader. Ask the seller for an ordinary PDF.",
}

type Bounds = tuple[float, float, float, float]


def reports(task: str, path: str, wanted: list[int]) -> Iterator[Opened | Page | Picture | Failed]:
    try:
        document = pypdfium2.PdfDocument(path)
        count = len(document)
        numbers = [number for number in wanted if number <= count] if wanted else list(range(1, count + 1))
        if not numbers:
            yield Failed(f"Its last page is {count}.")
        elif len(numbers) > MOST_PAGES:
            yield Failed(f"The limit is {MOST_PAGES:,} pages, and it has {count:,}. Choose the adventure's pages.")
        else:
            yield Opened(count, numbers)
            for done, number in enumerate(numbers, 1):
                yield _picture(document, number) if task == "picture" else _page(document, number)
                if done % _PAGES_PER_OPENING == 0:
                    document.close()
                    document = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        yield Failed(_CAUSES.get(error.err_code, DAMAGED))


def _picture(document: pypdfium2.PdfDocument, number: int) -> Picture:
    page, png = document[number - 1], io.BytesIO()
    page.render(scale=_PIXELS / max(page.get_size())).to_pil().save(png, "PNG", compress_level=1)
    return Picture(png.getvalue())


def _page(document: pypdfium2.PdfDocument, number: int) -> Page:
    page = document[number - 1]
    lines, direction = Glyphs(page).lines()
    left, top, right, bottom = _upright(page.get_bbox(), direction)
    for line in lines:
        line.left, line.right = round(line.left - left, 1), round(line.right - left, 1)
        line.baseline, line.page = round(line.baseline - top, 1), number
    width, height = right - left, bottom - top
    shapes: list[Shape] = []
    strokes = 0
    for bounds, is_picture in _drawn(page.raw, pdfium.FPDFPage_CountObjects, pdfium.FPDFPage_GetObject):
        strokes += not is_picture
        x0, y0, x1, y1 = _upright(bounds, direction)
        is_a_dot = 2 < y1 - y0 < LARGEST_DOT and abs(x1 - x0 - (y1 - y0)) < 1
        if (y1 - y0 > LARGEST_DOT or is_a_dot) and len(shapes) < _MOST_SHAPES:
            shapes.append(Shape(x0 - left, y0 - top, x1 - left, y1 - top, is_picture))
    page.close()
    on_the_page = [line for line in lines if line.right > 0 and line.left < width and 0 < line.baseline < height + 2]
    return Page(number, width, height, on_the_page, shapes, strokes)


def _upright(bounds: Bounds, direction: int) -> Bounds:
    (x0, y0), (x1, y1) = turned(*bounds[:2], direction), turned(*bounds[2:], direction)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _drawn(holder: Any, count: Callable[..., int], get: Callable[..., Any]) -> Iterator[tuple[Bounds, bool]]:
    """The bounds of each visible path and picture in a page or a group, and whether it is a picture."""
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for index in range(min(count(holder), _MOST_OBJECTS)):
        drawn = get(holder, index)
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            continue
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            raw = pdfium.FS_MATRIX()
            pdfium.FPDFPageObj_GetMatrix(drawn, raw)
            matrix = pypdfium2.PdfMatrix.from_raw(raw)
            for bounds, is_picture in _drawn(drawn, pdfium.FPDFFormObj_CountObjects, pdfium.FPDFFormObj_GetObject):
                yield matrix.on_rect(*bounds), is_picture
        elif kind != pdfium.FPDF_PAGEOBJ_PATH or not _is_blank(drawn):
            pdfium.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
            yield (left.value, bottom.value, right.value, top.value), kind == pdfium.FPDF_PAGEOBJ_IMAGE


def _is_blank(path: Any) -> bool:
    """Word processors paint white behind ordinary paragraphs."""
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, filled, stroked)
    if stroked.value:
        return False
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    pdfium.FPDFPageObj_GetFillColor(path, red, green, blue, alpha)
    return not alpha.value or min(red.value, green.value, blue.value) > 252


def main() -> None:
    if sys.platform == "linux":  # Other systems cannot limit a process's memory this way.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    for report in reports(sys.argv[1], sys.argv[2], [int(number) for number in sys.argv[3:]]):
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
