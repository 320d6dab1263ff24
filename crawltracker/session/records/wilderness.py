"""What is saved about hexes and journeys."""

from crawltracker.rules.prep import HexPrep
from crawltracker.rules.record import Record
from crawltracker.rules.ruleset import Going, Pace
from crawltracker.rules.wilderness.travel import DAY_HOURS


class Point(Record):
    """A point of interest in a hex."""

    text: str
    hidden: bool = False
    found: bool = False
    suggested: bool = False
    found_as: str = ""  # Its text when it was found, if that has been changed since.


class Hex(Record):
    """What is keyed in a hex, and what the party has done there."""

    going: Going | None = None
    name: str = ""
    note: str = ""
    points: tuple[Point, ...] = ()
    visits: int = 0
    investigated: bool = False
    empty: bool = False  # The GM says that nothing is to be found here.
    filed: HexPrep | None = None  # As it was last imported.
    mapped: bool = False  # Its terrain was keyed or imported, and not just met in play.

    @property
    def stocked(self) -> bool:
        """Whether the GM has said what is here, so that nothing is to be suggested."""
        own_note = self.note != (self.filed.note if self.filed else "")  # An imported note only names the terrain.
        return bool(self.empty or self.name or own_note) or any(not point.suggested for point in self.points)

    @property
    def keyed(self) -> bool:
        return self.mapped or self.stocked


class Wilds(Record):
    """Where the party is outdoors, and how it has spent the day so far."""

    hex: str = "1010"
    trail: tuple[str, ...] = ()
    hustle: bool = False
    # Seconds since the day was last settled: on the road, in a vehicle for some of that, and in camp.
    travelled: int = 0
    ridden: int = 0
    camped: int = 0
    hustled: bool = False
    hustle_days: int = 0
    eaten: bool = False  # The day's food went on a long rest.
    beyond: str = ""  # Where a journey ended, if that is no hex. `hex` is then the last one that the party was in.
    in_town: bool = False  # From a stay in town until the party sets out again.
    days_recovering: int = 0  # Of this stay in town, towards the week that restores STR.
    lacking: tuple[str, ...] = ()  # Of food and water, what has already stopped the journey by running short.
    tracking: bool = False  # The party is following tracks, and has not stopped since its check.

    @property
    def walked(self) -> int:
        return self.travelled - self.ridden


class Challenge(Record):
    """Something that the GM has planned to happen on a stage."""

    kind: str
    text: str = ""
    mile: float | None = None
    staging: str = ""
    met: bool = False


class Run(Record):
    """A stage that has been started."""

    pace: Pace | None
    seconds: int
    travelled: int = 0
    detour: int = 0  # Per cent longer, for being lost.
    done: bool = False


class Stage(Record):
    number: int  # Stays the same when stages are reordered.
    miles: float
    terrain: str
    start: str = ""
    to: str = ""
    road: bool = False
    pace: Pace = "normal"
    hours: int = DAY_HOURS
    speed: int | None = None
    vehicle: float | None = None
    skis: bool = False
    flying: bool = False
    off_path: bool = False
    navigator: int | None = None  # These three hold members' ids.
    helper: int | None = None
    foragers: tuple[int, ...] = ()
    weather: str = ""
    challenges: tuple[Challenge, ...] = ()
    run: Run | None = None

    @property
    def done(self) -> bool:
        return self.run is not None and self.run.done
