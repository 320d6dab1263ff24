"""What an import brings."""

from typing import Literal
from zlib import crc32

from msgspec import field, to_builtins

from crawltracker.rules.dungeon.plans import Plan
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.numbers import numbers_in
from crawltracker.rules.record import Record, replace
from crawltracker.rules.ruleset import Going
from crawltracker.rules.tables import Table


class DungeonPrep(Record):
    """A dungeon as a file describes it."""

    name: str
    description: str = ""
    rooms: tuple[Room, ...] = ()
    uses: dict[str, str] = field(default_factory=dict)
    plan: Plan | None = None


class HexPrep(Record):
    """A hex as a map file describes it."""

    hex: str  # Column and row, as in 0507.
    going: Going = "average"
    note: str = ""  # The file's words for it.
    points: tuple[str, ...] = ()  # Points of interest.


class Repair(Record):
    """One thing that the GM mended in the review of an import."""

    action: Literal["join", "split", "drop", "rename"]
    room: str  # Its heading in the file, so that the repair still fits when other rooms change.
    line: str = ""  # For a split, the words with which the new room begins.
    key: str = ""  # For a rename.
    name: str = ""


class Review(Record):
    """What the GM chose in the review of an import. The dungeon keeps it, for the next import of the same file."""

    pages: str = ""  # Of a PDF, as typed: "4-11, 14". Empty for all.
    name: str = ""  # The dungeon's, in place of the file's title.
    wanders: str | None = None  # The table that gives its encounters: "" for none, and None to leave it to the file.
    repairs: tuple[Repair, ...] = ()

    def shares_pages_with(self, other: Review) -> bool:
        """One book can hold several dungeons, which are told apart by their pages."""
        if not (self.pages and other.pages):
            return True
        return not set(numbers_in(self.pages, "pages")).isdisjoint(numbers_in(other.pages, "pages"))


class Prep(Record):
    """All that one import brings. `uses` of the dungeon name tables in `tables`."""

    form: str  # What the file turned out to be, such as "donjon JSON".
    source: str = ""  # The file's or folder's name.
    origin: str = ""  # Its full path, by which the same file is known when it comes again.
    dungeon: DungeonPrep | None = None
    tables: tuple[Table, ...] = ()
    monsters: tuple[Monster, ...] = ()
    hexes: tuple[HexPrep, ...] = ()
    page_count: int = 0  # Of a PDF.
    map_pages: tuple[int, ...] = ()  # The pages of a PDF that carry a map.
    review: Review = Review()
    into: str = ""  # A dungeon of the campaign, whose rooms these join by their keys.
    exported: tuple[str, ...] = ()  # In a file that we wrote, the fingerprints of what it was written from.
    warnings: tuple[str, ...] = ()  # What was odd or skipped, a sentence each.


def fingerprint(thing: Room | Table | str) -> str:
    """Tells whether a room, a table or a description has changed in the app since it was exported."""
    if not isinstance(thing, str):
        # Plain data leaves out what is at its default, so a field that a later version adds changes no print.
        thing = ascii(to_builtins(replace(thing, filed=None, order=0)))
    return f"{crc32(ascii(thing).encode()):08x}"
