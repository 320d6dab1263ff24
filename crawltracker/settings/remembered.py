"""What the app remembers between launches. None of it is precious, so trouble with its file is ignored."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import MsgspecError, Struct, json, structs

from crawltracker.settings import paths


class Remembered(Struct, frozen=True):
    campaign: str = ""
    theme: str = ""
    map: bool = True
    history: tuple[str, ...] = ()
    exports: dict[str, str] = {}  # What was last written to each path, as a digest.
    players_exports: frozenset[str] = frozenset()  # Those of the paths that were written for the players.
    last_move: tuple[str, str] = ("", "")  # A campaign's old path and its new one.


def file() -> Path:
    return paths.data_folder() / "remembered.json"


def recall() -> Remembered:
    """Read what was remembered, or give the defaults."""
    with suppress(OSError, MsgspecError, ValueError):
        return json.decode(file().read_bytes(), type=Remembered)
    return Remembered()


def remember(**fields: Any) -> None:
    before = recall()
    if (after := structs.replace(before, **fields)) != before:
        with suppress(OSError, ValueError):
            paths.write_whole(file(), [json.encode(after)], make_folder=True)
