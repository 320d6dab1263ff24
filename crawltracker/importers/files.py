"""Telling what one file is from its content, and reading it as that."""

import re
from pathlib import Path
from typing import Literal

from crawltracker.importers import foundry, tables
from crawltracker.importers.columns import drafts
from crawltracker.importers.entries import entries
from crawltracker.importers.keyfile_reading import is_keyfile, read_keyfile
from crawltracker.importers.keys import keyed
from crawltracker.importers.maps.donjon import read_donjon
from crawltracker.importers.maps.watabou import read_watabou
from crawltracker.importers.outline import Outline
from crawltracker.importers.remarks import Remarks
from crawltracker.importers.rollable import finished
from crawltracker.importers.shapes import json_values
from crawltracker.importers.sheets import sheet
from crawltracker.rules import limits
from crawltracker.rules.prep import Prep
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import one_line

Wanted = Literal["rooms", "tables"] | None

# Each costs the parser a kilobyte or two, so 20 MB of very short ones would exhaust memory.
_MOST_LINES = 500_000
_JSON = re.compile(r"\s*(?:\[\s*)?\{\s*(?:[\"}]|$)")


def stem_of(path: Path) -> str:
    return one_line(path.stem) or "Untitled"


def read_file(text: str, path: Path, wanted: Wanted, remarks: Remarks) -> Prep:
    if not text.strip():
        raise Refusal("It is empty.")
    return read_structured(text, path, wanted, remarks) or _read_markdown(Outline(text), stem_of(path), wanted, remarks)


def read_structured(text: str, path: Path, wanted: Wanted, remarks: Remarks) -> Prep | None:
    """Read a format that leaves nothing to guess about rooms; None for other Markdown and plain text."""
    stem, suffix = stem_of(path), path.suffix.lower()
    if _JSON.match(text) or (suffix == ".json" and text.lstrip()[:1] in "[{/`"):
        return _read_json(json_values(text), stem, remarks)
    if is_keyfile(text):
        return read_keyfile(text, stem, remarks)
    limits.at_most(_MOST_LINES, text.count("\n") + text.count("|"), "lines and table cells in a file")
    if wanted != "rooms" and (cells := sheet(text, named_as_one=suffix in (".csv", ".tsv"))):
        found = [draft for draft, _ in drafts(cells, stem, headed=False)]
        for draft in found:
            draft.name = tables.tidy_name(draft.name) or stem
        return Prep(form="CSV", tables=tuple(finished(draft, remarks) for draft in found))
    return None


def _read_json(values: list[object], stem: str, remarks: Remarks) -> Prep:
    fields = values[0] if values and isinstance(values[0], dict) else {}
    if "results" in fields:
        return Prep(form=foundry.FORM, tables=foundry.read_foundry(values, stem, remarks))
    if len(values) > 1:
        remarks.add("Only the first of the file's JSON values was read")
    if "rects" in fields:
        return read_watabou(fields, stem, remarks)
    if "cells" in fields or "cell_bit" in fields:
        return read_donjon(fields, stem, remarks)
    raise Refusal("Its JSON is not a Watabou dungeon, a donjon dungeon or a Foundry RollTable.")


def _read_markdown(outline: Outline, stem: str, wanted: Wanted, remarks: Remarks) -> Prep:
    found = tables.candidates(outline, stem)
    rooms = [] if wanted == "tables" else entries(outline, found, insist=wanted == "rooms")
    if not rooms:
        rolled = tables.chosen(found, outline, tables.LINES, wanted == "tables", remarks)
        return Prep(form="Markdown or text tables", tables=tuple(rolled))
    starts = {room.start for room in rooms}
    titled_by_a_room = (
        not outline.setting("title", "name") and bool(outline.headings) and outline.headings[0].start in starts
    )
    name = stem if titled_by_a_room else outline.title or stem
    dungeon = keyed(name, rooms, outline, inside=True, remarks=remarks)
    rolled = tables.chosen([each for each in found if each.start not in starts], outline, tables.STATED, False, remarks)
    return Prep(form="Markdown key", dungeon=dungeon, tables=tuple(rolled))
