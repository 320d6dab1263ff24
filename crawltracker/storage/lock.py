"""One writer at a time. The system lets go of the lock however the writer ends."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from crawltracker.storage.trouble import FileTrouble, explained


def hold(path: Path, name: str) -> BaseFileLock:
    lock = FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
    with explained(path, "The campaign cannot be opened for writing"):
        try:
            # Long enough for another short `do` to finish, and short enough to feel like an answer.
            lock.acquire(timeout=0.5)
        except Timeout:
            raise FileTrouble(f"{name} is open in another crawltracker; use that screen, or close it first.") from None
    return lock
