"""The way in: a file or a folder becomes prep, or is refused in one sentence.

`Reading` does the slow part once. The review then asks for a `draft` again after each repair.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from crawltracker.importers.folders import read_folder
from crawltracker.importers.formats import FORMATS
from crawltracker.importers.markdown.dungeon import Key, keyed
from crawltracker.importers.markdown.review import Doubt, Split, doubts_about, repaired, splits_of
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.report import ImportReport
from crawltracker.importers.source import Source, Wanted
from crawltracker.importers.text.titles import level_number
from crawltracker.rules.prep import Prep, Review
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, either
from crawltracker.rules.tables import Table, encounters_on
from crawltracker.rules.text import one_line
from crawltracker.text_files import named

_NONE_FOUND = {
    "rooms": "No rooms were found in it.",
    "tables": "No random table was found in it.",
    "monsters": "No monsters were found in it.",
    "hexes": "No hex map was found in it.",
    None: "No rooms or random tables were found in it; import it as rooms or as tables for a looser reading.",
}
_WANDERERS = re.compile(
    r"\b(?:wander|roaming|encounters\b|encounter table|random (?:enc|monster|happening))|^encounter$", re.I
)


def read(path: Path, wanted: Wanted = None) -> Prep:
    """All that the file or folder holds, or only one kind of thing; rooms come with the tables that they use."""
    return Reading(Source(path, wanted)).draft(Review()).prep


class Draft(NamedTuple):
    """What would be imported. Only a key that was read by its layout has sections, one for each room, and doubts."""

    prep: Prep
    sections: list[RoomSection]
    doubts: list[Doubt]

    def splits(self, index: int) -> list[Split]:
        return splits_of(self.sections[index])


class Reading:
    def __init__(self, source: Source) -> None:
        self.source = source
        is_folder = os.path.isdir(source.path)  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        if is_folder and source.path.name in ("", ".."):
            source.path = source.path.resolve()
        with _naming(source.path):
            reader = read_folder if is_folder else next(each.read for each in FORMATS if each.recognises(source))
            found = reader(source)
            self._key = found if isinstance(found, Key) else None
            prep = found.rest if isinstance(found, Key) else found
            if source.pages and not prep.page_count:
                raise Refusal("Only a PDF has pages to choose from.")
            self._prep = replace(prep, tables=source.tables.tables(ready=prep.tables))

    def draft(self, review: Review, into: str = "") -> Draft:
        """`into` names the dungeon of the campaign that the rooms are to join."""
        path, report, prep = self.source.path, deepcopy(self.source.report), self._prep
        sections, doubts = [], []
        with _naming(path):
            if self._key and self.source.wanted != "tables":
                sections = repaired(self._key.sections, review.repairs, report)
                dungeon = keyed(self._key, sections, report)
                prep, doubts = replace(prep, dungeon=dungeon), doubts_about(sections, dungeon.rooms)
            prep = _narrowed(_as_reviewed(prep, review, report), self.source.wanted, report)
            if into and not prep.dungeon:
                raise Refusal(f"It has no rooms to join to {into}.")
        warnings = (*(f"{doubt.sentence}." for doubt in doubts), *report.sentences())
        prep = replace(prep, source=one_line(path.name), origin=str(path.resolve()), warnings=warnings)
        return Draft(replace(prep, review=review, into=into), sections, doubts)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Make a refusal name the file, unless it already does."""
    try:
        yield
    except Refusal as refusal:
        cause = str(refusal)
        if cause.startswith(named(path)):
            raise
        raise Refusal(f"{named(path)} cannot be imported: {cause[0].lower()}{cause[1:]}") from None


def _as_reviewed(prep: Prep, review: Review, report: ImportReport) -> Prep:
    """With the name and the wandering table that the GM chose."""
    if review.pages:
        report.add(f"Of its {prep.page_count} pages, only these were read: {review.pages}")
    if prep.map_pages:
        report.add(f"A map that you can trace is on page {either(map(str, prep.map_pages[:6]), 'and')}")
    if not prep.dungeon:
        return prep
    uses = prep.dungeon.uses
    if review.wanders in ("", *(table.name for table in prep.tables)):
        uses = {use: name for use, name in uses.items() if not use.endswith("encounters")}
        if review.wanders:
            uses["encounters"] = review.wanders
    elif not uses and not prep.exported:  # An export of ours says which table gives them, if any does.
        uses = _wanderers(prep.tables, report)
    return replace(prep, dungeon=replace(prep.dungeon, name=review.name or prep.dungeon.name, uses=uses))


def _wanderers(tables: tuple[Table, ...], report: ImportReport) -> dict[str, str]:
    """The first wandering table gives the encounters. Of several, the first that names a level is that level's."""
    names = [table.name for table in tables if _WANDERERS.search(table.name)]
    if not names:
        return {}
    uses = {"encounters": names[0]}
    report.add("This table gives the dungeon's encounters", names[0])
    if len(names) > 1:
        report.add("Several tables could, so choose another with w in the review, or with T later")
        for name in names:
            if (level := level_number(name)) and uses.setdefault(encounters_on(level), name) == name:
                report.add("These tables give the encounters of their own level", name)
    return uses


def _narrowed(prep: Prep, wanted: Wanted, report: ImportReport) -> Prep:
    """Keep only the kind of thing that was asked for, and refuse a file that has none."""
    kinds = {"rooms": prep.dungeon, "tables": prep.tables, "monsters": prep.monsters, "hexes": prep.hexes}
    if not (kinds[wanted] if wanted else any(kinds.values())):
        raise Refusal(_NONE_FOUND[wanted])
    if wanted == "hexes":
        return Prep(form=prep.form, hexes=prep.hexes)
    if wanted == "tables":
        if prep.dungeon:
            report.add("Skipped the rooms, as only tables were asked for")
        return replace(prep, dungeon=None, hexes=())
    if wanted == "rooms" and prep.dungeon:
        used = set(prep.dungeon.uses.values())
        for table in prep.tables:
            if table.name not in used:
                report.add("Skipped tables, as only rooms were asked for", table.name)
        return replace(prep, hexes=(), tables=tuple(table for table in prep.tables if table.name in used))
    return prep
