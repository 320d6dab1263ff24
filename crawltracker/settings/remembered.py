"""What the app remembers between launches. None of it is precious, so trouble with the file is passed over."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from crawltracker.settings import paths


class Remembered(BaseModel, frozen=True, defer_build=True):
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
    with suppress(OSError, ValidationError):
        return Remembered.model_validate_json(file().read_bytes())
    return Remembered()


def remember(**fields: Any) -> None:
    before = recall()
    if (after := before.model_copy(update=fields)) != before:
        with suppress(OSError, ValueError):
            paths.write_whole(file(), after.model_dump_json().encode(), make_folder=True)
