"""Telling JSON from other text, and reading it if it is a drawn map. Each reader is loaded only for its own files."""

import re
from pathlib import Path

from crawltracker.importers.report import ImportReport
from crawltracker.rules.prep import Prep
from crawltracker.rules.text import one_line

_JSON = re.compile(r"\s*(?:\[\s*)?\{\s*(?:[\"}]|$)")


def stem_of(path: Path) -> str:
    """What a dungeon or a table is called if its file gives it no name."""
    return one_line(path.stem) or "Untitled"


def is_json(text: str, path: Path) -> bool:
    return bool(_JSON.match(text)) or (path.suffix.lower() == ".json" and text.lstrip().startswith(tuple("[{/`")))


def read_drawn_map(values: list[object], path: Path, report: ImportReport) -> Prep | None:
    """None if it is neither Watabou's nor donjon's."""
    fields = values[0] if values and isinstance(values[0], dict) else {}
    if "rects" in fields:
        from crawltracker.importers.maps.watabou import read_watabou

        prep = read_watabou(fields, stem_of(path), report)
    elif "cells" in fields or "cell_bit" in fields:
        from crawltracker.importers.maps.donjon import read_donjon

        prep = read_donjon(fields, stem_of(path), report)
    else:
        return None
    if len(values) > 1:
        report.add("Only the first of the file's JSON values was read")
    return prep
