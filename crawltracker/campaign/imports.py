"""Reading a GM's prep from a file, and the command that brings it into a campaign."""

from typing import TYPE_CHECKING

from crawltracker.rules.prep import Prep
from crawltracker.session.command import Command
from crawltracker.session.prep.importing import take_in
from crawltracker.settings import paths

if TYPE_CHECKING:
    from crawltracker.importers.single_file import Wanted


def read_prep(path: str, wanted: Wanted) -> Prep:
    from crawltracker.importers.reading import read

    return read(paths.typed_path(path), wanted)


def importing(prepared: Prep) -> Command:
    return Command(f"import {prepared.source}", take_in, {"prep": prepared})
