from crawltracker.rules.record import Record


class Light(Record):
    """With no holder it lies in `room` of `dungeon`."""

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

    def left(self, elapsed: int) -> int | None:
        if self.seconds is None or not self.lit:
            return self.seconds
        return self.seconds - (elapsed - self.lit_at)
