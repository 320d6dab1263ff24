"""What is saved about danger."""

from crawltracker.rules.record import Record


class Calamity(Record):
    """The countdown."""

    value: int = 20
    fired: int = 0  # Calamities so far, whichever mechanism brought them.
    last: tuple[int, ...] = ()
    shared: bool = False
    switched_off: bool = False  # By the GM, in a game that has it.


class Danger(Record):
    """The check die and the pool."""

    face: int | None = None  # What the check die last showed.
    level: str = ""  # Empty until the GM names one.
    counted_from: int = 0  # Elapsed seconds at the die's last timed check, where levels of danger set its cadence.
    pool: int = 0
    pool_faces: tuple[int, ...] = ()  # As it was last rolled.
