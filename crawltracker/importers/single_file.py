"""Telling what one file is from its content, and reading it as that."""

import re
from pathlib import Path
from typing import Literal

from crawltracker.importers import hex_maps
from crawltracker.importers.json_files import is_json, read_drawn_map, stem_of
from crawltracker.importers.json_shapes import json_values
from crawltracker.importers.markdown.dungeon import keyed
from crawltracker.importers.markdown.outline import MOST_LINES, Outline
from crawltracker.importers.markdown.room_sections import room_sections
from crawltracker.importers.markdown.room_tables import rooms_in_rows
from crawltracker.importers.monsters.reading import read_bestiary
from crawltracker.importers.native.reading import read_native_key
from crawltracker.importers.native.sections import is_native_key
from crawltracker.importers.report import ImportReport
from crawltracker.importers.tables import foundry, hex_describe, in_markdown
from crawltracker.importers.tables.collection import TableCollection
from crawltracker.importers.tables.grids import drafts
from crawltracker.importers.tables.spreadsheets import sheet
from crawltracker.rules import limits
from crawltracker.rules.prep import Prep
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal

Wanted = Literal["rooms", "tables", "monsters", "hexes"] | None

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")


def tidied(text: str) -> str:
    """Without the colour codes of text that was copied from a terminal."""
    return _COLOUR_CODE.sub("", text)


def read_file(text: str, path: Path, wanted: Wanted, report: ImportReport) -> Prep:
    if not text.strip():
        raise Refusal("It is empty.")
    text = tidied(text)
    if (
        wanted in (None, "monsters")
        and not is_native_key(text)
        and (bestiary := read_bestiary(text, path, report, asked=bool(wanted)))
    ):
        return bestiary
    tables = TableCollection(report)
    prep = read_structured(text, path, wanted, tables, report)
    prep = prep or _read_markdown(Outline(text), stem_of(path), wanted, tables, report)
    return replace(prep, tables=tables.tables(ready=prep.tables))


def read_structured(
    text: str, path: Path, wanted: Wanted, tables: TableCollection, report: ImportReport
) -> Prep | None:
    """Read a format that leaves nothing to guess about rooms; None for other Markdown and plain text."""
    stem, suffix = stem_of(path), path.suffix.lower()
    if is_json(text, path):
        return _read_json(json_values(text), path, tables, report)
    limits.at_most(MOST_LINES, text.count("\n"), "lines of text")
    if is_native_key(text):
        return read_native_key(text, stem, report)
    if wanted == "hexes" or (not wanted and hex_maps.is_hex_map(text)):
        return Prep(form=hex_maps.FORM, hexes=hex_maps.read_hex_map(text, report))
    if wanted != "rooms" and hex_describe.is_hex_describe(text):
        tables.add(hex_describe.read_hex_describe(text), stem)
        return Prep(form=hex_describe.FORM)
    cells = sheet(text, named_as_one=suffix in (".csv", ".tsv")) or []
    if wanted != "tables" and (rooms := rooms_in_rows(cells)):
        return Prep(form="CSV key", dungeon=keyed(stem, rooms, None, inside=False, report=report))
    if cells and wanted != "rooms":
        found = [draft for draft, _ in drafts(cells, stem, headed=False)]
        if all(len(draft.rows) < 2 and not any(faces for faces, _ in draft.rows) for draft in found):
            raise Refusal("It has no rows below its header.")
        for draft in found:
            draft.name = in_markdown.tidy_name(draft.name) or stem
        tables.add(found, stem)
        return Prep(form="CSV")
    return None


def _read_json(values: list[object], path: Path, tables: TableCollection, report: ImportReport) -> Prep:
    fields = values[0] if values and isinstance(values[0], dict) else {}
    if "results" in fields:
        tables.add(foundry.read_foundry(values, stem_of(path), report), stem_of(path))
        return Prep(form=foundry.FORM)
    if drawn := read_drawn_map(values, path, report):
        return drawn
    raise Refusal("Its JSON is not a Watabou dungeon, a donjon dungeon, a Foundry RollTable or a bestiary.")


def _read_markdown(outline: Outline, stem: str, wanted: Wanted, tables: TableCollection, report: ImportReport) -> Prep:
    found = in_markdown.candidates(outline, stem)
    rooms = [] if wanted == "tables" else room_sections(outline, found, insist=wanted == "rooms")
    if not rooms:
        tables.add(in_markdown.chosen(found, outline, in_markdown.LINES, wanted == "tables", report), stem)
        return Prep(form="Markdown or text tables")
    starts = {room.start for room in rooms}
    titled_by_a_room = (
        not outline.setting("title", "name") and bool(outline.headings) and outline.headings[0].start in starts
    )
    name = stem if titled_by_a_room else outline.title or stem
    dungeon = keyed(name, rooms, outline, inside=True, report=report)
    others = [each for each in found if each.start not in starts]
    tables.add(in_markdown.chosen(others, outline, in_markdown.STATED, False, report), stem)
    return Prep(form="Markdown key", dungeon=dungeon)
