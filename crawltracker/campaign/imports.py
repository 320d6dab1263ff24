"""Reading a GM's prep from a file, and the command that brings it into a campaign."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from crawltracker.rules.numbers import numbers_in
from crawltracker.rules.prep import Prep, Review
from crawltracker.rules.record import replace
from crawltracker.session import machine
from crawltracker.session.command import Command
from crawltracker.session.dice import Dice
from crawltracker.session.prep.importing import Imported, take_in
from crawltracker.session.state import State
from crawltracker.settings import paths

if TYPE_CHECKING:
    from crawltracker.importers.reading import Reading
    from crawltracker.importers.source import Wanted

type Progress = Callable[[int, int], None]


class Request(NamedTuple):
    """What to import, and how."""

    path: Path
    wanted: Wanted = None
    review: Review = Review()
    into: str = ""  # The name of the dungeon that its rooms join.

    def with_pages(self, pages: str) -> Request:
        if pages.casefold() == "all":
            pages = ""
        else:
            numbers_in(pages, "pages")
        return self._replace(review=replace(self.review, pages=pages))

    def read(self, progress: Progress = lambda _done, _total: None) -> Reading:
        # The importers and their parsers are too heavy to load at launch.
        from crawltracker.importers.reading import Reading
        from crawltracker.importers.source import Source

        return Reading(Source(self.path, self.wanted, self.review.pages, progress))

    def prep(self, progress: Progress = lambda _done, _total: None) -> Prep:
        return self.read(progress).draft(self.review, self.into).prep


def requested(state: State, values: Mapping[str, Any]) -> Request:
    """The request in the values of an `import` command. A file that was imported before keeps its review."""
    path, pages = paths.typed_path(values["path"]), values.get("pages")
    into = state.dungeons[state.dungeon_named(name)].name if (name := values.get("dungeon")) else ""
    request = Request(path, values.get("as"), into=into)
    request = request.with_pages(pages) if pages else request
    review = _earlier_review(state, path, request.review) or request.review
    return request._replace(review=replace(review, pages=request.review.pages) if pages else review)


def _earlier_review(state: State, path: Path, asked: Review) -> Review | None:
    """Of the same pages of this file, or of a file by this name that has since been moved."""
    for dungeon in reversed(list(state.dungeons.values())):
        origin = Path(dungeon.origin)
        is_its_file = origin == path.resolve() or (origin.name == path.name and not origin.exists())
        if dungeon.origin and is_its_file and dungeon.review.shares_pages_with(asked):
            return dungeon.review
    return None


def importing(prepared: Prep) -> Command:
    """Make the command that brings what was read into a campaign."""
    return Command(f"import {prepared.source}", take_in, {"prep": prepared})


def summary(state: State, prepared: Prep) -> Imported:
    """What importing it would say. Nothing changes."""
    entries = machine.run(state, importing(prepared), Dice()).entries
    return next(entry.event for entry in reversed(entries) if isinstance(entry.event, Imported))
