"""A kind of monster."""

from typing import Literal

from crawltracker.rules.record import Record

MOST_FOES = 500  # In one place.
MOST_MONSTERS = 10_000  # In a campaign's bestiary.

SAVES = ("death", "wands", "paralysis", "breath", "spells")
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
# The books of built-in monsters. "ascending" is the classic book with ascending AC, and "names" has only its names.
BookName = Literal["classic", "ascending", "names", "srd", "cairn", "mausritter"]


class Attack(Record):
    """One way in which a monster strikes. The attacks that share a `routine` are all made in one turn."""

    name: str
    count: int = 1
    bonus: int | None = None  # Added to a d20 against ascending AC. Where it is missing, the monster's own is used.
    damage: str = ""  # Dice such as "2d6+3" or "1d8+1d6", or a number. Empty for a touch that only has an effect.
    effect: str = ""  # What else a hit does, or damage that depends on something: "paralysis".
    routine: int = 0  # 0 is what the monster usually does, and each higher number is something it may do instead.
    automatic: bool = False  # Nothing is rolled to hit, as with a breath or a gaze.


class Special(Record):
    """A special ability, such as "Regeneration", and its rule."""

    name: str
    text: str = ""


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
    attacks: tuple[Attack, ...] = ()
    attack_bonus: int | None = None  # For attacks that have none of their own. THAC0 17 is +2.
    # By name. "death", "wands", "paralysis", "breath" and "spells" are totals to reach; "str", "dex", "con", "int",
    # "wis" and "cha" are modifiers; beside a "wil", "str" and "dex" are scores to roll under.
    saves: tuple[tuple[str, int], ...] = ()
    saves_as: int | None = None  # The level of "Save F3", where the line gives no totals. 0 is a normal human.
    speed: str = ""  # As written: "120' (40')" or "30 ft., fly 60 ft.".
    specials: tuple[Special, ...] = ()
    treasure: str = ""  # Its treasure type, as written: "C" or "R (C)".
    undead: bool = False
