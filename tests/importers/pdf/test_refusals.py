"""PDFs that cannot be read, the choice of pages, and a library that hangs or crashes."""

import sys

import psutil
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from crawltracker.importers.pdf import child, reading
from crawltracker.importers.reading import Reading, read
from crawltracker.importers.source import Source
from crawltracker.rules.refusal import Refusal
from tests.importers.pdf.adventure import write_adventure

OPENED = """print('{"type": "Opened", "page_count": 9, "to_read": [7]}', flush=True)"""


def test_a_scan_is_refused_even_if_a_seller_has_stamped_it(path):
    canvas = Canvas(str(path))
    for _ in range(5):
        canvas.drawInlineImage(Image.new("L", (20, 30)), 0, 0, 595, 842)
        canvas.drawString(20, 10, "Sold to a reader (order 123456)")
        canvas.showPage()
    canvas.save()
    with pytest.raises(Refusal, match=r"only pictures of pages.*OCR"):
        read(path)


def test_a_pdf_that_needs_a_password_is_refused(path):
    with pytest.raises(Refusal, match="needs a password"):
        read(write_adventure(path, encrypt="sesame"))


def test_a_pdf_that_only_forbids_editing_and_copying_is_ordinary(path):
    write_adventure(path, encrypt=StandardEncryption("", "owner", canModify=0, canCopy=0))
    assert len(read(path).dungeon.rooms) == 9


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: bytes(len(data))])
def test_a_damaged_pdf_is_refused(path, damage):
    path.write_bytes(damage(write_adventure(path).read_bytes()))
    with pytest.raises(Refusal, match="damaged PDF"):
        read(path)


def test_a_web_page_that_was_saved_in_place_of_the_pdf_is_refused(path):
    path.write_text("<!DOCTYPE html><title>Please log in</title>")
    with pytest.raises(Refusal, match="web page"):
        read(path)


def test_a_pdf_is_known_by_its_content(path):
    assert read(write_adventure(path.with_suffix(".download"))).form == "PDF"


def test_too_large_a_file_is_refused(path, monkeypatch):
    monkeypatch.setattr(reading, "MOST_BYTES", 1000)
    with pytest.raises(Refusal, match="over the limit"):
        read(write_adventure(path))


def test_too_many_pages_are_refused_unless_some_are_chosen(path):
    canvas = Canvas(str(path))
    for _ in range(2001):
        canvas.drawString(99, 400, "Words")
        canvas.showPage()
    canvas.save()
    with pytest.raises(Refusal, match="limit is 2,000 pages, and it has 2,001"):
        read(path)
    assert [page.number for page in child.read_pages(path, [5, 2001, 2002], lambda *_: None)[0]] == [5, 2001]


@pytest.mark.parametrize(
    ("pages", "cause"), [("9-4", "no list of pages"), ("two", "no list of pages"), ("8", "last page is 4")]
)
def test_pages_that_are_not_there_are_refused(path, pages, cause):
    with pytest.raises(Refusal, match=cause):
        Reading(Source(write_adventure(path), pages=pages))


def test_progress_counts_the_chosen_pages(path):
    seen = []
    Reading(Source(write_adventure(path), pages="2-3", progress=lambda *told: seen.append(told)))
    assert list(dict.fromkeys(seen))[-3:] == [(0, 2), (1, 2), (2, 2)]


@pytest.mark.parametrize("fault", ["import os; os._exit(11)", "import time; time.sleep(60)"])
def test_a_library_that_crashes_or_hangs_costs_only_the_import(path, monkeypatch, fault):
    monkeypatch.setattr(child, "COMMAND", [sys.executable, "-S", "-c", f"{OPENED}; {fault}"])
    monkeypatch.setattr(child, "SECONDS_FOR_A_PAGE", 1.5)
    before = psutil.Process().children()
    with pytest.raises(Refusal, match="age 7 is damaged or too intricate"):
        read(write_adventure(path))
    assert psutil.Process().children() == before


def test_cancelling_ends_a_child_that_hangs(path, monkeypatch):
    def cancel(done, total):
        raise KeyboardInterrupt

    monkeypatch.setattr(child, "COMMAND", [sys.executable, "-S", "-c", "import time; time.sleep(60)"])
    before = psutil.Process().children()
    with pytest.raises(KeyboardInterrupt):
        Reading(Source(write_adventure(path), progress=cancel))
    assert psutil.Process().children() == before
