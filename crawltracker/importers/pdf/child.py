"""Running the PDF library in another process, so that a file that hangs or crashes it costs only the import."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

import msgspec

from crawltracker.importers.pdf.page import DAMAGED, Failed, Opened, Page, Picture
from crawltracker.rules.refusal import Refusal

COMMAND = [sys.executable, "-P", "-m", "crawltracker.importers.pdf.extraction"]
SECONDS_FOR_A_PAGE = 30.0
_ADVICE = "Leave that page out, or open the file in a PDF reader and print it to a new PDF."

type Report = Opened | Page | Picture
_DECODER: msgspec.json.Decoder[Report | Failed] = msgspec.json.Decoder(Opened | Page | Picture | Failed)


def read_pages(path: Path, pages: Sequence[int], progress: Callable[[int, int], None]) -> tuple[list[Page], int]:
    """These pages or all, and how many the file has. `progress` is called often, and may raise to cancel."""
    with _child("text", path, pages) as lines:
        opened = _next(Opened, lines, partial(progress, 0, 1), DAMAGED)
        read: list[Page] = []
        for number in opened.to_read:
            read.append(_next(Page, lines, partial(progress, len(read), len(opened.to_read)), _unreadable(number)))
        return read, opened.page_count


def page_picture(path: Path, page: int) -> bytes:
    """A page as a PNG that is 3,000 pixels along its longer side."""
    with _child("picture", path, [page]) as lines:
        _next(Opened, lines, lambda: None, DAMAGED)
        return _next(Picture, lines, lambda: None, _unreadable(page)).png


def _unreadable(page: int) -> str:
    return f"Page {page} is damaged or too intricate to read. {_ADVICE}"


@contextmanager
def _child(task: str, path: Path, pages: Sequence[int]) -> Iterator[SimpleQueue[bytes]]:
    """The lines that the child prints. A thread waits for them, so that this one can give up waiting."""
    command = [*COMMAND, task, str(path), *map(str, pages)]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        lines: SimpleQueue[bytes] = SimpleQueue()
        listener = Thread(target=_listen, args=(child.stdout, lines), daemon=True)
        listener.start()
        try:
            yield lines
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
