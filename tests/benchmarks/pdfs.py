"""Time the import of long PDFs beside the library's own time for their text with positions, and print a table.

python -m tests.benchmarks.pdfs
"""

import compileall
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

import crawltracker
from tests.benchmarks.timing import call, table
from tests.importers.pdf.adventure import BODY, BOXED, INTRODUCTION, KEY, ROOMS
from tests.terminal.terminal import CRAWLTRACKER

LIBRARY = """
import sys, pypdfium2
for page in pypdfium2.PdfDocument(sys.argv[1]):
    text = page.get_textpage()
    text.get_text_range(), [text.get_charbox(index) for index in range(text.count_chars())]
"""
ROOMS_ON_A_PAGE = 4.5


def write_book(path, pages, picture_bytes):
    """Two full columns on each page, and a picture of noise, which cannot be compressed."""

    def decorate(canvas, document):
        canvas.drawString(60, 36, f"A Long Book, page {document.page}")
        if side := int((picture_bytes / 3) ** 0.5):
            noise = Image.frombytes("RGB", (side, side), random.Random(document.page).randbytes(3 * side * side))
            canvas.drawImage(ImageReader(noise), 500, 740, 40, 40)

    story = []
    for number in range(int(pages * ROOMS_ON_A_PAGE)):
        room = ROOMS[number % len(ROOMS)]
        story += [Paragraph(f"{number + 1}. {room.name}", KEY), Paragraph(room.read_aloud, BOXED)]
        story += [Paragraph(text, BODY) for text in (*room.paragraphs, *INTRODUCTION)]
    rl_config.useA85 = 0
    document = BaseDocTemplate(str(path))
    document.addPageTemplates(PageTemplate("", [Frame(50, 60, 246, 670), Frame(305, 60, 246, 670)], decorate))
    document.build(story)
    return document.page


def measure(command):
    """The seconds that a command takes, and the most memory that it and its children hold together."""
    started, most = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                most = max(most, sum(each.memory_info().rss for each in (process, *process.children())))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.02)
    assert process.returncode == 0, command
    return time.perf_counter() - started, most


def row(folder, pages, picture_bytes):
    path = Path(folder, f"{pages}.pdf")
    written = write_book(path, pages, picture_bytes)
    library, imports = [], []
    for attempt in range(3):
        call("new", f"Book {pages}-{attempt}")
        library.append(measure([sys.executable, "-c", LIBRARY, path])[0])
        imports.append(measure([*CRAWLTRACKER, "import", path]))
    seconds, memory = min(imports)
    size = f"{written} pages, {path.stat().st_size / 1e6:.1f} MB"
    return size, f"{seconds:.2f} s", f"{min(library):.2f} s", f"{seconds / min(library):.1f}", f"{memory / 1e6:.0f} MB"


def main():
    compileall.compile_dir(Path(crawltracker.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CRAWLTRACKER_HOME"] = folder
        rows = [row(folder, 64, 0), row(folder, 300, 680_000)]
    table(("PDF", "Import", "Library alone", "Ratio (goal: 2)", "Peak memory"), rows)


if __name__ == "__main__":
    main()
