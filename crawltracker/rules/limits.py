"""The sizes past which input is refused at once."""

from crawltracker.rules.refusal import Definite, Refusal

FILE_BYTES = 20_000_000
ROOMS = 10_000
TABLE_ROWS = 10_000
PARTY = 100
TIMERS = 1_000
LIGHTS = 500
SUPPLIES = 500
EXITS = 10_000
LISTED = 1_000  # Features or secrets in a room, points in a hex, stages, and a stage's challenges.
CALAMITY = 1_000
DICE = 1_000
SIDES = 10_000
ACTION_SECONDS = 365 * 24 * 3600
TEXT = 20_000
DESCRIPTION = 200_000  # A dungeon's, which holds all the chapters of an adventure.
NUMBER = 1_000_000


class PastLimit(Refusal):
    """The input is too large as a whole, so an importer must stop and cannot just skip the part at fault."""


def at_most(limit: int, amount: float, what: str) -> None:
    """Refuse an amount past its limit; `what` is the unit, as in "rooms in a dungeon"."""
    if amount > limit:
        raise PastLimit(f"The limit is {limit:,} {what}.")


def within_a_year(seconds: float) -> None:
    """Refuse an action that would take more than a year of game time."""
    if seconds > ACTION_SECONDS:
        raise Definite("The limit for one action is a year (365 days).")
