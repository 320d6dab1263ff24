"""What is saved about loot and experience."""

from crawltracker.rules.record import Record


class Source(Record):
    """An item of a room's treasure, as it was offered."""

    site: str
    item: str


class Loot(Record):
    number: int
    text: str  # As typed; players do not see what is in square brackets.
    worth: float = 0
    secret_worth: bool = False  # Words in square brackets change its worth.
    apparent_worth: float = 0  # What the players then take it to be worth.
    unsure: bool = False  # Its price can be read in two ways, so it waits for the GM to give one.
    source: Source | None = None


class Purse(Record):
    """The party's banked money, and the experience that it has won but not yet banked."""

    xp: int = 0  # Of foes, won and not yet banked.
    banked: float = 0
    kept: tuple[Loot, ...] = ()  # Banked finds that had no price, such as magic items.
    last_number: int = 0  # Of a find. None is used twice.
