"""What is saved about supplies."""

from crawltracker.rules.record import Record


class Supply(Record):
    """Something that the party carries, tracked by a count or else by a usage die."""

    name: str
    count: float = 0
    die: int | None = None
