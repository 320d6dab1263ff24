"""What is saved about dungeons, and about the party's progress through them."""

from typing import Literal

from msgspec import field

from crawltracker.rules.dungeon.rooms import Exit, Room
from crawltracker.rules.prep import Review
from crawltracker.rules.record import Record

RoomState = Literal["unvisited", "rushed", "observed", "investigated"]


class Delve(Record):
    """Where the group whose turn it is stands underground. `dungeon` is None outside, and times are elapsed seconds."""

    dungeon: str | None = None
    room: str | None = None
    previous: str | None = None
    entered: int = 0
    beat: int = 0  # Checks and turns count from here.
    rested: int = 0
    stealth: bool = False
    difficult: bool = False


UNNAMED = "The dungeon"  # Until the GM or an imported file names it.


class Dungeon(Record):
    name: str
    hex: str | None = None
    description: str = ""
    uses: dict[str, str] = field(default_factory=dict)  # Tables' names, by a `Use` or by `encounters_on` a level.
    imported_as: str = ""  # The title in its file, which a later import goes by.
    origin: str = ""  # That file's path.
    filed_description: str = ""  # As it was last imported.
    removed: tuple[Room, ...] = ()  # Imported rooms that were removed in the app, which an import must not bring back.
    review: Review = Review()  # What the GM mended when it was imported, which the next import mends again.
    name_shared: bool = True
    discovered: bool = False  # As a point of interest of its hex.
    entered: int = 0  # 1 for the first dungeon that the party ever entered, and so on.


class Visit(Record):
    """What has happened in a room. Exits are known by their names."""

    state: RoomState = "unvisited"
    number: int = 0  # The players' number for it: 1 for the first room that they entered, and so on.
    found: tuple[int, ...] = ()
    doors: tuple[str, ...] = ()  # Secret exits that the party knows.
    walked: tuple[str, ...] = ()
    opened: tuple[str, ...] = ()  # Locked or stuck exits that are so no longer.
    marks: tuple[str, ...] = ()
    way_in: bool = False
    name_shared: str = ""  # As they were when shared.
    text_shared: str = ""
    name_hidden: bool = False  # The GM has taken the name back.

    def known_name(self, room: Room) -> str:
        """The name that the players have for the room. An imported one may be a spoiler, so it must be shared."""
        return self.name_shared if room.imported or self.name_hidden else room.name

    @property
    def standing(self) -> str:
        return ", ".join((*self.marks, self.state))

    def is_a_guess(self, way: Exit) -> bool:
        """An exit that was guessed is certain once the party has walked it."""
        return way.guessed and way.name not in self.walked
