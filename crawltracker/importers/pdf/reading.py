"""The way in for a PDF, and for text that was pasted from one."""

import re
from collections import Counter
from functools import lru_cache

from crawltracker.importers.markdown.dungeon import Key
from crawltracker.importers.markdown.reading import key_in
from crawltracker.importers.pdf import pasted
from crawltracker.importers.pdf.bestiary import monsters_in
from crawltracker.importers.pdf.book import Book
from crawltracker.importers.pdf.child import read_pages
from crawltracker.importers.pdf.frames import mark_boxes, mark_bullets
from crawltracker.importers.pdf.furniture import remove_furniture, without_front_matter
from crawltracker.importers.pdf.joining import paragraphs_of
from crawltracker.importers.pdf.maps import apart_from_a_chart, map_pages
from crawltracker.importers.pdf.marks import Mark
from crawltracker.importers.pdf.order import in_reading_order
from crawltracker.importers.pdf.page import Line, Page, Style
from crawltracker.importers.pdf.paragraph import Paragraph
from crawltracker.importers.pdf.rooms import find_rooms
from crawltracker.importers.pdf.spelling import even_out_sizes, with_drop_capitals_joined, with_letters_mended
from crawltracker.importers.source import Source
from crawltracker.importers.tables import in_markdown
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import Outline
from crawltracker.rules.numbers import numbers_in
from crawltracker.rules.prep import Prep
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal

MOST_BYTES = 1_000_000_000

_OCR = "Run it through an OCR program such as OCRmyPDF, or ask its seller for a searchable copy."


def is_pdf(source: Source) -> bool:
    if source.suffix == ".pdf":
        return b"%PDF-" in source.head or b"\0" in source.head or _is_a_web_page(source)
    return source.head.lstrip().startswith(b"%PDF-")


def _is_a_web_page(source: Source) -> bool:
    return source.head.lstrip().lower().startswith((b"<!doctype html", b"<html"))


def read_pdf(source: Source) -> Prep | Key:
    if _is_a_web_page(source):
        raise Refusal("It is a web page that was saved in place of the PDF. Download the PDF again.")
    if source.path.stat().st_size > MOST_BYTES:
        raise Refusal(f"It is over the limit of {MOST_BYTES // 1_000_000:,} MB for a PDF.")
    chosen = list(numbers_in(source.pages, "pages")) if source.pages else []
    pages, page_count = read_pages(source.path, chosen, source.progress)
    _check_text(pages)
    labels = {}
    for page in pages:
        page.lines, labels[page.number] = apart_from_a_chart(with_letters_mended(page.lines))
    printed = [line for page in pages for line in page.lines]
    even_out_sizes(printed)
    body = _body_style(printed)
    remove_furniture(pages, body)
    lines: list[Line] = []
    for page in pages:
        source.progress(len(pages), len(pages))
        page.lines = with_drop_capitals_joined(page.lines)
        mark_boxes(page)
        mark_bullets(page)
        text, scattered = in_reading_order(page, body)
        labels[page.number] += scattered
        lines += text
    paragraphs = without_front_matter(paragraphs_of(lines, body))
    source.progress(len(pages), len(pages))  # The GM can cancel between these steps too.
    rooms = find_rooms(paragraphs, body)
    book = Book(paragraphs, rooms, _largest_heading(paragraphs, rooms, body), body)
    source.progress(len(pages), len(pages))
    return _read_book(book, source, Prep(form="PDF", page_count=page_count, map_pages=map_pages(pages, labels)))


def is_pasted(source: Source) -> bool:
    """True of wrapped text with keyed rooms in it. Any other text is left to the other formats."""
    may_be = source.wanted in (None, "rooms") and not source.is_json and source.suffix not in (".csv", ".tsv")
    return may_be and pasted.is_wrapped(source.prose) and bool(_pasted_book(source.prose).rooms)


def read_pasted(source: Source) -> Prep | Key:
    return _read_book(_pasted_book(source.prose), source, Prep(form="pasted text"))


@lru_cache(maxsize=1)  # Telling that text is an adventure is most of the work of reading it.
def _pasted_book(text: str) -> Book:
    lines = with_letters_mended(pasted.pasted_lines(text))
    paragraphs = without_front_matter(paragraphs_of(lines, pasted.STYLE))
    rooms = find_rooms(paragraphs, pasted.STYLE)
    # A heading under a running header is a chapter's, so only the very first line can be the title.
    first = paragraphs[0] if rooms and rooms[0].index else None
    is_on_top = first and first.text == text.lstrip().partition("\n")[0].strip()
    title = first if first and is_on_top and first.is_heading and not titles.is_chapter(first.text) else None
    return Book(paragraphs, rooms, title, pasted.STYLE)


def _check_text(pages: list[Page]) -> None:
    """Refuse a file with next to no text, or with none that can be read."""
    wordings = {re.sub(r"\d", "", line.text) for page in pages for line in page.lines[:20]}  # A stamp counts once.
    is_pictured = all(page.strokes > 100 or any(shape.is_picture for shape in page.shapes) for page in pages)
    if not wordings or (sum(map(len, wordings)) < 80 and is_pictured):
        raise Refusal(f"It has no text, only pictures of pages, as a scan does. {_OCR}")
    sample = "".join(line.text for page in pages[:: len(pages) // 10 + 1] for line in page.lines)
    if len(sample) > 200 and sum(map(str.isalnum, sample)) < 0.3 * len(re.sub(r"[ ._]", "", sample)):
        raise Refusal(f"Its fonts do not say which letters they print, so its text cannot be read. {_OCR}")


def _body_style(lines: list[Line]) -> Style:
    """The style of most of the text. Read-aloud text in italics can be the greater part of a short key."""
    letters: Counter[Style] = Counter()
    for line in lines:
        letters[line.style] += len(line.text)
    shares = {style: count / (4 if style.italic or style.weight > 500 else 1) for style, count in letters.items()}
    return max(shares, key=shares.__getitem__, default=pasted.STYLE)


def _largest_heading(paragraphs: list[Paragraph], rooms: list[Mark], body: Style) -> Paragraph | None:
    """The title is the largest heading on the first page that has text."""
    keys = {room.paragraph for room in rooms}
    headings = [each for each in paragraphs if each.page == paragraphs[0].page and each.is_heading and each not in keys]
    headings = [each for each in headings if sum(map(str.isalpha, each.text)) > 3]
    title = max(headings, key=lambda heading: heading.style.size, default=None)
    if not title or title.style.size < 1.15 * body.size or titles.is_only_a_chapter(title.text):
        return None
    return title


def _read_book(book: Book, source: Source, rest: Prep) -> Prep | Key:
    outline = Outline(book.markdown)
    tables = in_markdown.candidates(outline, source.stem)
    rest = replace(rest, monsters=monsters_in(book))
    if book.rooms and source.wanted in (None, "rooms"):
        return key_in(source, outline, book.rooms, tables, rest)
    source.tables.add(in_markdown.chosen(tables, outline, in_markdown.NUMBERED, False, source.report), source.stem)
    return rest
