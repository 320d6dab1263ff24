"""From a path to text, however the file was saved."""

import stat
from pathlib import Path

import chardet

from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.text import one_line


def named(path: Path) -> str:
    return quoted(one_line(path.name or str(path)))


def check_size(path: Path, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"{named(path)} is over the limit of {limits.FILE_BYTES // 1_000_000} MB.")


def unreadable(path: Path, error: OSError | ValueError) -> Refusal:
    cause = getattr(error, "strerror", None) or "that is no file name"
    return Refusal(f"{named(path)} cannot be read: {cause.lower()}.")


def read_text(path: Path) -> str:
    """The file's text, with Unix line ends and no byte-order mark."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # Opening a pipe or a device could wait for ever.
            raise Refusal(f"{named(path)} is not an ordinary file.")
        check_size(path, status.st_size)
        data = path.read_bytes()
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    return decoded(data, named(path))


def decoded(data: bytes, name: str) -> str:
    found = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1, prefer_superset=True
    )
    text = data.decode(found["encoding"] or "utf-8", errors="replace")
    if "\0" in text:
        raise Refusal(f"{name} is not a text file; save it as UTF-8 text.")
    # A Mac types a no-break space when Option is still down from the #, and the heading is then no heading.
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
