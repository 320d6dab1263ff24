"""Running the PDF library in another process, so that a file that hangs or crashes it costs only the import."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

import msgspec

from crawltracker.importers.pdf.page import DAMAGED, Failed, Opened, Page
from crawltracker.rules.refusal import Refusal

COMMAND = [sys.executable, "-P", "-m", "crawltracker.importers.pdf.extraction"]
SECONDS_FOR_A_PAGE = 30.0
_ADVICE = "Leave that page out, or open the file in a PDF reader and print it to a new PDF."
_DECODER: msgspec.json.Decoder[Opened | Page | Failed] = msgspec.json.Decoder(Opened | Page | Failed)


def read_pages(path: Path, pages: Sequence[int], progress: Callable[[int, int], None]) -> tuple[list[Page], int]:
    """These pages or all, and how many the file has. `progress` is called often, and may raise to cancel."""
    command = [*COMMAND, str(path), *map(str, pages)]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        lines: SimpleQueue[bytes] = SimpleQueue()
        listener = Thread(target=_listen, args=(child.stdout, lines), daemon=True)
        listener.start()
        try:
            opened = _next(lines, partial(progress, 0, 1), DAMAGED)
            assert isinstance(opened, Opened)
            read: list[Page] = []
            for number in opened.to_read:
                failure = f"Page {number} is damaged or too intricate to read. {_ADVICE}"
                page = _next(lines, partial(progress, len(read), len(opened.to_read)), failure)
                assert isinstance(page, Page)
                read.append(page)
            return read, opened.page_count
        finally:
            child.kill()
            listener.join()


def _listen(stream: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    for line in stream:
        lines.put(line)
    lines.put(b"")


def _next(lines: SimpleQueue[bytes], on_waiting: Callable[[], None], failure: str) -> Opened | Page:
    deadline = time.monotonic() + SECONDS_FOR_A_PAGE
    while time.monotonic() < deadline:
        on_waiting()
        try:
            report = _DECODER.decode(lines.get(timeout=0.05))
        except Empty:
            continue
        except msgspec.DecodeError:  # The child has died.
            break
        if isinstance(report, Failed):
            raise Refusal(report.cause)
        return report
    raise Refusal(failure)
