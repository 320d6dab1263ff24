"""What the app remembers between launches. None of it is precious, so trouble with the file is passed over."""

import os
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


def _file() -> Path:
    return paths.data_folder() / "remembered.json"


def recall() -> Remembered:
    with suppress(OSError, ValidationError):
        return Remembered.model_validate_json(_file().read_bytes())
    return Remembered()


def remember(**fields: Any) -> None:
    before = recall()
    if (after := before.model_copy(update=fields)) != before:
        with suppress(OSError, ValueError):
            write_whole(_file(), after.model_dump_json().encode(), make_folder=True)


def write_whole(path: Path, data: bytes, make_folder: bool = False) -> None:
    """A reader sees the old file or the new one, and never a part."""
    if make_folder:
        path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
