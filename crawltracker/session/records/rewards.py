from crawltracker.rules.record import Record


class Source(Record):
    """An item of a room's treasure, as it was offered."""

    site: str
    item: str


class Loot(Record):
    """One find in the haul."""

    number: int
    text: str  # As typed; players do not see what is in square brackets.
    worth: float = 0
    secret_worth: bool = False
    source: Source | None = None


class Purse(Record):
    xp: int = 0  # Of foes, won and not yet banked.
    banked: float = 0
    last_number: int = 0  # Of a find. None is used twice.
