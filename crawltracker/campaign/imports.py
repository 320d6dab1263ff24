"""Reading a GM's prep from a file, and the command that brings it into a campaign."""

from crawltracker.importers.reading import read
from crawltracker.importers.source import Wanted
from crawltracker.rules.prep import Prep
from crawltracker.session.command import Command
from crawltracker.session.prep.importing import take_in
from crawltracker.settings import paths


def read_prep(path: str, wanted: Wanted) -> Prep:
    return read(paths.typed_path(path), wanted)


def importing(prepared: Prep) -> Command:
    return Command(f"import {prepared.source}", take_in, {"prep": prepared})
