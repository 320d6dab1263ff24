"""While the screen opens, a module of the game is not run until something in it is used.

The first frame needs about half of them. Only `from package import module` can wait, since `from module import name`
uses the module at once. TLS, which the screen never needs, is left out of asyncio.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader

# A module that is waiting is not safe to share between threads, and only the main thread uses these layers.
_MAY_WAIT = tuple(f"crawltracker.{layer}." for layer in ("rules", "session", "language", "views"))
# These are imported for their effect, which is to list the events that players may see.
_MAY_NOT_WAIT = "crawltracker.views.players."


class _Finder:
    def __init__(self) -> None:
        self.waiting: list[str] = []

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(_MAY_WAIT) or name.startswith(_MAY_NOT_WAIT):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            self.waiting.append(name)
        return spec


_finder = _Finder()


def _import_asyncio_without_tls() -> None:
    """It loads OpenSSL if it can, which is a fiftieth of a launch. The screen opens no connection."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]  # Python's way to say that a module is missing.
        import_module("asyncio")
        del sys.modules["ssl"]


@contextmanager
def putting_off() -> Iterator[None]:
    _import_asyncio_without_tls()
    sys.meta_path.insert(0, _finder)
    try:
        yield
    finally:
        sys.meta_path.remove(_finder)


def run_next() -> bool:
    """Run one of the modules that are waiting. False if there is none."""
    if not _finder.waiting:
        return False
    vars(sys.modules[_finder.waiting.pop()])  # Any use of a module runs it.
    return True
