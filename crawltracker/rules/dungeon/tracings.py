"""A level that was traced from a map picture: what the GM marked on it, and the floors and passages that resulted.

Every point here is in pixels of the picture as a viewer shows it, from the top left, before it is turned or cropped.
The picture itself is not part of the state. It is in the campaign's file, under its digest.
"""

from typing import Literal

from msgspec import field

from crawltracker.rules.dungeon.rooms import ExitKind
from crawltracker.rules.record import Record

Point = tuple[float, float]
Path = tuple[Point, ...]
Rings = tuple[Path, ...]  # An area, by the even-odd rule.


class Grid(Record):
    size: float  # The side of a square.
    corner: Point = (0, 0)  # Of any one square.


class Stroke(Record):
    """A correction of the floor. It is a brush stroke of this width along the points, or with no width a polygon."""

    points: Path
    width: float = 0
    room: str = ""  # Whose floor it becomes; empty for corridor.
    cuts: bool = False  # It becomes rock instead.


class Line(Record):
    """A passage between two rooms. Its path runs from the first to the second."""

    rooms: tuple[str, str]
    kind: ExitKind = "open"
    path: Path = ()
    door: Point | None = None  # Where its door is, if one was found.
    guessed: bool = False


class Mark(Record):
    """The way in, or stairs."""

    kind: Literal["way_in", "up", "down"]
    at: Point


class Sketch(Record):
    """All that the GM has marked on the picture. Tracing again starts from this."""

    turn: float = 0  # Degrees clockwise that put north at the top.
    crop: Path = ()  # The corners of the part that is traced; none for the whole picture.
    grid: Grid | None = None  # None if the picture shows none and the GM has given none.
    feet: int = 10  # The side of a square.
    pins: dict[str, Point] = field(default_factory=dict)  # By room.
    by_hand: tuple[str, ...] = ()  # Rooms whose floor is only what the GM drew.
    strokes: tuple[Stroke, ...] = ()
    lines: tuple[Line, ...] = ()  # Drawn by the GM. One with no path gives the kind of the line that is found.
    walls: tuple[tuple[str, str], ...] = ()  # Pairs of rooms whose found line the GM removed.
    marks: tuple[Mark, ...] = ()
    fit_for_players: bool = False


class Barriers(Record):
    """The walls and doors that a Universal VTT file gives with its picture."""

    walls: tuple[Path, ...] = ()
    doors: tuple[Path, ...] = ()


class Tracing(Record):
    size: tuple[int, int]  # Of the picture. The stored copy may be smaller, with the same proportions.
    picture: str = ""  # Its digest; empty for graph paper.
    players_version: str = ""  # The digest of a picture that covers the same ground, at any size.
    barriers: Barriers | None = None
    sketch: Sketch = Sketch()
    outlines: dict[str, Rings] = field(default_factory=dict)  # Each room's floor.
    corridors: Rings = ()
    lines: tuple[Line, ...] = ()
    # The level's squares on the picture: the top left corner of square (0, 0), and one step east and one south.
    origin: Point = (0, 0)
    east: Point = (1, 0)
    south: Point = (0, 1)

    @property
    def players_picture(self) -> str:
        """The digest of the picture that players may see parts of. It is empty if they may see none."""
        return self.players_version or (self.picture if self.sketch.fit_for_players else "")

    def pixel(self, x: float, y: float) -> Point:
        """Where a place on the floor plan is on the picture. Square (2, 3) has its middle at (2.5, 3.5)."""
        return (
            self.origin[0] + x * self.east[0] + y * self.south[0],
            self.origin[1] + x * self.east[1] + y * self.south[1],
        )


def tracing_key(dungeon: str, level: int) -> str:
    return f"{dungeon}/{level}"
