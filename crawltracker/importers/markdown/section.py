"""The part of a Markdown file that is one room."""

import re

from msgspec import Struct, field

from crawltracker.importers.text.titles import Title

EXITS_LABEL = re.compile(
    r"[\s>#*_+-]{0,12}(?:(?:visible |obvious )?exits?(?: (?:&|and) \w+)?|connections?"
    r"|connects to|connected (?:to|rooms|areas)|leads to|doors)"
    r"(?:[*_ ]{0,3}:[*_]{0,2}|[*_ ]{0,3}$)",
    re.I,
)


class RoomSection(Struct):
    """A room as the file has it."""

    title: Title
    text: str
    start: int = 0
    end: int = 0
    label: str = ""  # What links call it: its whole heading.
    file: str = ""  # The name of a file that is this room alone.
    level: int | None = None
    page: int | None = None  # Of a PDF.
    handle: str = ""  # By which a repair names it.
    leads_to: list[str] = field(default_factory=list)
