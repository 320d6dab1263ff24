"""A kind of monster."""

from crawltracker.rules.record import Record

MOST_FOES = 500  # In one place.
MOST_MONSTERS = 10_000  # In a campaign's bestiary.


class Monster(Record):
    """A name and a stat line as written, with the numbers that were read from it. Any of them may be missing."""

    name: str
    stats: str = ""
    notes: str = ""  # What its bestiary says besides the stat line.
    ac: str = ""  # Never converted: "7 [12]".
    hit_dice: str = ""  # "2+1*", "1/2" or "3d8+6".
    hp: int | None = None
    morale: int | None = None
    xp: int | None = None
    challenge: str = ""  # "1/4" or "5".
    initiative: int | None = None
    armor: int | None = None  # In games where it comes off damage.
    strength: int | None = None  # In games where damage goes on to it.
    will: int | None = None  # A WIL score, to roll under.
    wisdom: int | None = None  # A modifier, to add to a d20.
