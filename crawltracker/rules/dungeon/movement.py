"""Measured exploration: how long a corridor, a chamber or a search takes."""

from fractions import Fraction
from math import ceil, prod
from typing import NamedTuple

from crawltracker.rules.durations import MINUTE

USUAL_SPEED = 30
TYPICAL_ROOM = 20
STEALTH_PENALTY = 5
NO_CONTACT_PENALTY = 10
CREEP_FEET_A_MINUTE = 200
DOOR_CHECK = MINUTE
QUICK_SEARCH = 10 * MINUTE
HEARING = {"quiet": "2d6x5", "normal": "2d6x10", "loud": "2d6x50"}
UNDER_WATER = {"clear water": 60, "dim water": 30, "murky water": 10, "dark water": 10}  # Feet that one can see.
LOST_TRAIL = {"open": 60 * MINUTE, "caves": 10 * MINUTE}
CHAMBER_MINUTES = {20: 2, 60: 5, 120: 15, 200: 30, 300: 60}


class Conditions(NamedTuple):
    """What slows the party down: its slowest speed, difficult terrain and stealth."""

    speed: int = USUAL_SPEED
    difficult: bool = False
    stealth: bool = False

    def hindrances(self) -> dict[str, Fraction]:
        return {name: Fraction(2) for name, on in (("difficult", self.difficult), ("stealth", self.stealth)) if on}

    def slowdown(self) -> dict[str, Fraction]:
        slow = {f"speed {self.speed}": Fraction(USUAL_SPEED, self.speed)} if self.speed < USUAL_SPEED else {}
        return self.hindrances() | slow


class Working(NamedTuple):
    """A length of time with the way it was worked out: so many minutes, and the named factors that multiply them."""

    minutes: Fraction
    factors: dict[str, Fraction]

    @property
    def seconds(self) -> int:
        return ceil(self.minutes * prod(self.factors.values()) * MINUTE)


def _chamber(across: int) -> Fraction:
    return next((Fraction(time) for widest, time in CHAMBER_MINUTES.items() if across <= widest), Fraction(across, 5))


def _care(meticulous: bool) -> dict[str, Fraction]:
    return {"meticulous": Fraction(12)} if meticulous else {}


def walk(feet: int, conditions: Conditions) -> Working:
    """Work out the time to explore a corridor, at twice the party's speed a minute."""
    return Working(Fraction(feet, 2 * conditions.speed), conditions.hindrances())


def creep(feet: int) -> Working:
    return Working(Fraction(feet, CREEP_FEET_A_MINUTE), {})


def explore(across: int, conditions: Conditions) -> Working:
    return Working(_chamber(across), conditions.slowdown())


def search_hall(feet: int, meticulous: bool, conditions: Conditions) -> Working:
    """Work out the time to search a corridor for traps, at 5 minutes for 60 feet."""
    return Working(Fraction(5 * feet, 60), _care(meticulous) | conditions.slowdown())


def search_room(across: int, meticulous: bool, conditions: Conditions) -> Working:
    """Work out the time to search a chamber for traps, which is five times that to explore it."""
    return Working(5 * _chamber(across), _care(meticulous) | conditions.slowdown())


def perception_penalty(stealth: bool, no_contact: bool) -> int:
    return (STEALTH_PENALTY if stealth else 0) + (NO_CONTACT_PENALTY if no_contact else 0)


def trap_total(bonus: int, meticulous: bool, stealth: bool, no_contact: bool) -> int | None:
    """Give what a search for traps totals, or None if it cannot fail."""
    if meticulous and not no_contact:
        return None
    return (20 if meticulous else 10) + bonus - perception_penalty(stealth, no_contact)


def surprise(in_six: int, stealth: bool) -> float:
    """Give the party's chance in 6 of being surprised, which stealth halves."""
    return in_six / 2 if stealth else in_six
