"""What is saved about lights."""

from crawltracker.rules.record import Record


class Light(Record):
    """A torch or other light. If it has no holder, it lies in `room` of `dungeon`."""

    number: int
    kind: str
    holder: int | None  # A member's id.
    die: int | None = None
    seconds: int | None = None  # Left when it was last lit or doused.
    lit: bool = True
    lit_at: int = 0
    lit_order: int = 0
    dungeon: str | None = None
    room: str | None = None
    real: bool = False  # It burns by the wall clock, and `seconds` is what it had left at `wall_at`.
    wall_at: int = 0

    @property
    def ends(self) -> int | None:
        """The elapsed seconds at which it goes out, if it is burning by the game's clock."""
        if self.seconds is None or self.real or not self.lit:
            return None
        return self.lit_at + self.seconds

    def left(self, elapsed: int) -> int | None:
        """Give the seconds that it has left at this time, or None if it does not burn by time."""
        return self.seconds if self.ends is None else max(0, self.ends - elapsed)


class WallClock(Record):
    """Real seconds in which a real-time light has burned. It is saved outside the history, so undo leaves it alone."""

    seconds: int = 0
    paused: bool = False
