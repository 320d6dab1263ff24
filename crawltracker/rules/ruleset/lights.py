"""What lights burn, and the usage die."""

import re
from typing import Annotated, NamedTuple

from msgspec import Meta

from crawltracker.rules import limits
from crawltracker.rules.durations import fixed_seconds
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset.values import Conflict, Die, Faces, Section, listed, lowered, rule


class Fuel(NamedTuple):
    """What a light burns: a usage die, a fixed time, or neither."""

    die: int | None = None
    seconds: int | None = None
    real: bool = False  # The time runs by the wall clock, and by waits and rests, but not by turns.


def parse_fuel(text: str) -> Fuel:
    """Read what a light burns: `d6`, `1h`, `1h real` or `none`."""
    text = text.lower().strip()
    if text in ("none", "never"):
        return Fuel()
    if die := re.fullmatch(r"1?d([0-9]{1,5})", text):
        return Fuel(die=int(die[1]))
    if real := re.fullmatch(r"(.+?) real(?:[ -]time)?", text):
        return Fuel(seconds=fixed_seconds(real[1]), real=True)
    return Fuel(seconds=fixed_seconds(text))


def _fuel(text: str) -> str:
    try:
        parse_fuel(text)
    except Refusal:
        raise ValueError("it is a usage die such as d6, a time such as 1h or 1h real, or none") from None
    return text


FuelText = Annotated[str, lowered, _fuel]


class UsageRules(Section):
    chain: Annotated[tuple[Die, ...], Meta(min_length=1, max_length=20), listed] = rule("The usage dice (ours)")
    fails_on: Faces = rule("Faces that step a usage die down (ours)")
    rolled: bool = rule("Whether a usage die is rolled when it burns, or just steps down")

    def __post_init__(self) -> None:
        if min(self.fails_on, default=limits.SIDES) > min(self.chain):
            raise Conflict("fails_on", f"needs a face of the d{min(self.chain)}, or no light would ever go out")

    def below(self, die: int) -> int | None:
        return max((sides for sides in self.chain if sides < die), default=None)

    def after(self, die: int, face: int) -> int | None:
        """The die once it has shown this face; None when it is gone."""
        return self.below(die) if face in self.fails_on else die

    def failing(self, die: int) -> float:
        """The chance that the die steps down when it burns."""
        return sum(face <= die for face in set(self.fails_on)) / die if self.rolled else 1.0

    def require(self, die: int) -> int:
        if die not in self.chain:
            raise Refusal(f"'d{die}' is not a usage die; they are {', '.join(f'd{sides}' for sides in self.chain)}.")
        return die
