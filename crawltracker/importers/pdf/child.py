"""Running the PDF library in another process, so that a file that hangs or crashes it costs only the import."""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import IO

import msgspec

from crawltracker.importers.pdf.page import DAMAGED, Failed, Opened, Page, Picture
from crawltracker.rules.refusal import Refusal

COMMAND = [sys.executable, "-P", "-m", "crawltracker.importers.pdf.extraction"]
SECONDS_FOR_A_PAGE = 30.0
_ADVICE = "Leave that page out, or open the file in a PDF reader and print it to a new PDF."

type Progress = Callable[[int, int], None]
type Report = Opened | Page | Picture
_DECODER: msgspec.json.Decoder[Report | Failed] = msgspec.json.Decoder(Opened | Page | Picture | Failed)


def read_pages(path: Path, pages: Sequence[int], progress: Progress) -> tuple[list[Page], int]:
    """These pages or all, and how many the file has. `progress` is called often, and may raise to cancel."""
    return _run(Page, ["text", str(path), *map(str, pages)], progress)


def page_picture(path: Path, page: int) -> bytes:
    """A page as a PNG that is 3,000 pixels along its longer side."""
    pictures, _ = _run(Picture, ["picture", str(path), str(page)], lambda _done, _total: None)
    return pictures[0].png


def _run[R: Report](kind: type[R], arguments: list[str], progress: Progress) -> tuple[list[R], int]:
    """The child's report on each page, and the file's count of pages. A thread listens, so this one can give up."""
    with Popen([*COMMAND, *arguments], stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL) as child:
        lines: SimpleQueue[bytes] = SimpleQueue()
        listener = Thread(target=_listen, args=(child.stdout, lines), daemon=True)
        listener.start()
        try:
            opened = _next(Opened, lines, partial(progress, 0, 1), DAMAGED)
            read: list[R] = []
            for number in opened.to_read:
                failure = f"Page {number} is damaged or too intricate to read. {_ADVICE}"
                read.append(_next(kind, lines, partial(progress, len(read), len(opened.to_read)), failure))
            return read, opened.page_count
        finally:
            child.kill()
            listener.join()


def _listen(stream: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    for line in stream:
        lines.put(line)
    lines.put(b"")


def _next[R: Report](kind: type[R], lines: SimpleQueue[bytes], on_waiting: Callable[[], None], failure: str) -> R:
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
        assert isinstance(report, kind)
        return report
    raise Refusal(failure)
