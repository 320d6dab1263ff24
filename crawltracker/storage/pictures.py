"""The map pictures in a campaign's file. Each is kept once, under its digest, and read only when it is asked for.

They are outside the history. An undo leaves a picture where it is, so that a redo finds it.
"""

from crawltracker.storage.store import Store


def add(store: Store, digest: str, data: bytes) -> None:
    store.write("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (digest, data))


def read(store: Store, digest: str) -> bytes:
    """Empty if there is no such picture."""
    return bytes(store.value("SELECT data FROM pictures WHERE digest = ?", digest) or b"")
