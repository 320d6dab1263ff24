from crawltracker.rules.record import Record


class Supply(Record):
    name: str
    count: float = 0
    die: int | None = None
