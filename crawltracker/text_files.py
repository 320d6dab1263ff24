"""From a path to text, however the file was saved."""

import stat
from collections.abc import Callable
from pathlib import Path

from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.text import one_line

_WESTERN = "Windows-1252"
# A few accents fit many encodings about equally, so another must be this much likelier than the commonest one.
_CLEAR_LEAD = 0.03


def named(path: Path) -> str:
    return quoted(one_line(path.name or str(path)))


def check_size(path: Path, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"{named(path)} is over the limit of {limits.FILE_BYTES // 1_000_000} MB.")


def unreadable(path: Path, error: OSError | ValueError) -> Refusal:
    cause = getattr(error, "strerror", None) or "that is no file name"
    return Refusal(f"{named(path)} cannot be read: {cause.lower()}.")


def read_start(path: Path, size: int) -> bytes:
    """The first bytes of a file, or all of them if it has no more than `size`."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # Opening a pipe or a device could wait for ever.
            raise Refusal(f"{named(path)} is not an ordinary file.")
        with path.open("rb") as file:
            return file.read(size)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None


def read_text(path: Path, on_a_guess: Callable[[str], None] | None = None) -> str:
    """The file's text, with Unix line ends and no byte-order mark. `on_a_guess` is told of an old encoding."""
    data = read_start(path, limits.FILE_BYTES + 1)
    check_size(path, len(data))
    return decoded(data, named(path), on_a_guess)


def _encoding_of(data: bytes) -> str:
    import chardet  # It is a heavy library, and a launch reads no file of the GM's.

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    best = guesses[0]
    western = max((guess["confidence"] for guess in guesses if guess["encoding"] == _WESTERN), default=0)
    return best["encoding"] if best["encoding"] and best["confidence"] > western + _CLEAR_LEAD else _WESTERN


def decoded(data: bytes, name: str, on_a_guess: Callable[[str], None] | None = None) -> str:
    encoding = _encoding_of(data)
    text = data.decode(encoding, errors="replace")
    if on_a_guess and not data.isascii() and not encoding.lower().startswith("utf"):
        on_a_guess(encoding)
    if "\0" in text:
        raise Refusal(f"{name} is not a text file; save it as UTF-8 text.")
    # A Mac types a no-break space when Option is still down from the #, and the heading is then no heading.
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
