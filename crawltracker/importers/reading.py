"""The way in: a file or a folder becomes prep, or is refused in one sentence."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from crawltracker.importers.json_files import is_json, read_drawn_map
from crawltracker.importers.json_shapes import json_values
from crawltracker.importers.report import ImportReport
from crawltracker.rules.prep import Prep
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import one_line
from crawltracker.text_files import named, read_text

if TYPE_CHECKING:
    from crawltracker.importers.single_file import Wanted

_WANDERERS = re.compile(r"\bwander|\bencounters\b|\brandom encounter|\bencounter table", re.I)


def read(path: Path, wanted: Wanted = None) -> Prep:
    """All that the file or folder holds, or only one kind of thing; rooms come with the tables that they use."""
    report = ImportReport()
    is_folder = os.path.isdir(path)  # noqa: PTH112 (unlike Path.is_dir, it never raises)
    if is_folder and path.name in ("", ".."):
        path = path.resolve()
    content: list[Path] | str
    if is_folder:
        from crawltracker.importers.folders import listing, read_folder

        content = listing(path, report)
    else:
        content = read_text(path, report.guessed_encoding)
    try:
        if isinstance(content, str):
            prep = _read_text(content, path, wanted, report)
        else:
            prep = read_folder(path, content, wanted, report)
        prep = _narrowed(_with_its_wanderers(prep, report), wanted, report)
    except Refusal as refusal:
        cause = str(refusal)
        raise Refusal(f"{named(path)} cannot be imported: {cause[0].lower()}{cause[1:]}") from None
    return replace(prep, source=one_line(path.name), origin=str(path.resolve()), warnings=report.sentences())


def _read_text(text: str, path: Path, wanted: Wanted, report: ImportReport) -> Prep:
    """A drawn map is read without the Markdown parser, which takes longer to load than the map does to read."""
    if is_json(text, path) and (drawn := read_drawn_map(json_values(text), path, report)):
        return drawn
    from crawltracker.importers.single_file import read_file

    return read_file(text, path, wanted, report)


def _with_its_wanderers(prep: Prep, report: ImportReport) -> Prep:
    """A key's only table of wandering monsters gives its encounters. An export of ours says which table does."""
    if not prep.dungeon or prep.dungeon.uses or prep.exported:
        return prep
    names = [table.name for table in prep.tables if _WANDERERS.search(table.name)]
    if len(names) == 1:
        report.add("This table gives the dungeon's encounters", names[0])
        return replace(prep, dungeon=replace(prep.dungeon, uses={"encounters": names[0]}))
    if names:
        report.add("Several tables could give the dungeon's encounters, so choose one under the key T")
    return prep


def _narrowed(prep: Prep, wanted: Wanted, report: ImportReport) -> Prep:
    if wanted == "monsters" and not prep.monsters:
        raise Refusal("No monsters were found in it.")
    if wanted == "hexes":
        if not prep.hexes:
            raise Refusal("No hex map was found in it.")
        return Prep(form=prep.form, hexes=prep.hexes)
    if wanted == "tables":
        if not prep.tables:
            raise Refusal("No random table was found in it.")
        if prep.dungeon:
            report.add("Skipped the rooms, as only tables were asked for")
        return replace(prep, dungeon=None, hexes=())
    if wanted == "rooms":
        if not prep.dungeon:
            raise Refusal("No rooms were found in it.")
        used = set(prep.dungeon.uses.values())
        for table in prep.tables:
            if table.name not in used:
                report.add("Skipped tables, as only rooms were asked for", table.name)
        return replace(prep, hexes=(), tables=tuple(table for table in prep.tables if table.name in used))
    if not (prep.dungeon or prep.tables or prep.hexes or prep.monsters):
        raise Refusal(
            "No rooms or random tables were found in it; import it as rooms or as tables for a looser reading."
        )
    return prep
