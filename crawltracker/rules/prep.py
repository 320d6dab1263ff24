"""What an import brings."""

from dataclasses import field

from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.plans import Plan
from crawltracker.rules.record import Record
from crawltracker.rules.rooms import Room
from crawltracker.rules.ruleset import Going
from crawltracker.rules.tables import Table, Use


class DungeonPrep(Record):
    """A dungeon as a file describes it."""

    name: str
    description: str = ""
    rooms: tuple[Room, ...] = ()
    uses: dict[Use, str] = field(default_factory=dict)
    plan: Plan | None = None


class HexPrep(Record):
    """A hex as a map file describes it."""

    hex: str  # Column and row, as in 0507.
    going: Going = "average"
    note: str = ""  # The file's words for it.
    points: tuple[str, ...] = ()  # Points of interest.


class Prep(Record):
    """All that one import brings. `uses` of the dungeon name tables in `tables`."""

    form: str  # What the file turned out to be, such as "donjon JSON".
    source: str = ""  # The file's or folder's name.
    origin: str = ""  # Its full path, by which the same file is known when it comes again.
    dungeon: DungeonPrep | None = None
    tables: tuple[Table, ...] = ()
    monsters: tuple[Monster, ...] = ()
    hexes: tuple[HexPrep, ...] = ()
    warnings: tuple[str, ...] = ()  # What was odd or skipped, a sentence each.
