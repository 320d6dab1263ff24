"""The picture in a file that the GM has named, which may be one page of a PDF."""

from pathlib import Path

from crawltracker.importers.pdf.child import page_picture, read_pages
from crawltracker.importers.pdf.reading import is_pdf
from crawltracker.importers.reading import read
from crawltracker.importers.source import Source
from crawltracker.rules.refusal import Refusal
from crawltracker.text_files import named, read_start
from crawltracker.tracing.pictures import MOST_BYTES, Picture, picture_from


def read_picture(path: Path, page: int | None = None) -> Picture:
    """Of a PDF with no `page` given, it takes the only page, or the only one with a map."""
    if is_pdf(Source(path)):
        return picture_from(page_picture(path, _map_page(path) if page is None else page), named(path))
    if page is not None:
        raise Refusal("Only a PDF has pages to choose from.")
    if path.stat().st_size > MOST_BYTES:
        raise Refusal(f"{named(path)} is over the limit of {MOST_BYTES // 1_000_000} MB for a picture.")
    return picture_from(read_start(path, MOST_BYTES), named(path))


def _map_page(path: Path) -> int:
    _, page_count = read_pages(path, [1], lambda _done, _total: None)
    if page_count == 1:
        return 1
    try:
        maps = read(path).map_pages
    except Refusal:  # A booklet of maps has no rooms, and may have no text.
        maps = ()
    if len(maps) == 1:
        return maps[0]
    hint = f"; there are maps on pages {', '.join(map(str, maps))}" if maps else ""
    raise Refusal(f"Say which of the {page_count} pages of {named(path)} to trace{hint}.")
