"""The file that is being imported, with what the GM asked of it. Every reader takes one of these."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from crawltracker.importers.json_shapes import json_values
from crawltracker.importers.report import ImportReport
from crawltracker.importers.tables.collection import TableCollection
from crawltracker.importers.text.outline import MOST_LINES
from crawltracker.rules import limits
from crawltracker.rules.text import one_line
from crawltracker.text_files import read_start, read_text

Wanted = Literal["rooms", "tables", "monsters", "hexes"] | None

_HEAD_BYTES = 2048
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_JSON = re.compile(r"\s*(?:\[\s*)?\{\s*(?:[\"}]|$)")


@dataclass
class Source:
    """Nothing is read until a format asks for it, so a binary file is never decoded as text."""

    path: Path
    wanted: Wanted = None
    pages: str = ""  # Of a PDF, as the GM typed them, such as "4-11". Empty for all.
    # A slow reader calls this with how much is done, and of how much. It raises if the GM has cancelled.
    progress: Callable[[int, int], None] = lambda _done, _total: None
    report: ImportReport = field(default_factory=ImportReport)

    def __post_init__(self) -> None:
        self.tables = TableCollection(self.report)

    def file_inside(self, path: Path) -> Source:
        """A file of this folder. It adds to the folder's report and tables."""
        file = Source(path, report=self.report)
        file.tables = self.tables
        return file

    @property
    def stem(self) -> str:
        """What a dungeon or a table is called if its file gives it no name."""
        return one_line(self.path.stem) or "Untitled"

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def head(self) -> bytes:
        """The first bytes, by which a binary format is known."""
        return read_start(self.path, _HEAD_BYTES)

    @cached_property
    def text(self) -> str:
        """The whole text, without the colour codes of anything that was copied from a terminal."""
        return _COLOUR_CODE.sub("", read_text(self.path, self.report.guessed_encoding))

    @cached_property
    def prose(self) -> str:
        """The text of a file that is read line by line, which must be within the limit on lines."""
        limits.at_most(MOST_LINES, self.text.count("\n"), "lines of text")
        return self.text

    @property
    def is_json(self) -> bool:
        return bool(_JSON.match(self.text)) or (self.suffix == ".json" and self.text.lstrip().startswith(tuple("[{/`")))

    @cached_property
    def json(self) -> list[object]:
        """The file's JSON values, or none if it is not JSON."""
        return json_values(self.text) if self.is_json else []

    def has_field(self, *names: str) -> bool:
        """Whether the file is JSON that begins with an object with one of these fields."""
        first = self.json[0] if self.json else None
        return isinstance(first, dict) and any(name in first for name in names)
