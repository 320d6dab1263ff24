"""The three mechanisms of danger: a countdown (`calamity`), a check die (`encounters`) and a pool (`pool`).

Each says what sets it off (its triggers) and what it brings (its outcomes). Any of them may be on at once.
"""

from abc import abstractmethod
from typing import Annotated, Any, Literal

from msgspec import Meta

from crawltracker.rules import limits
from crawltracker.rules.ruleset.values import (
    Conflict,
    Die,
    Faces,
    InSix,
    Length,
    Name,
    Section,
    Small,
    Words,
    listed,
    lowered,
    require_faces,
    rule,
    table_of_rules,
)

# "time" is the cadence, "level" a move to another level, and "linger" each turn in a room after the move into it.
Trigger = Literal["time", "noise", "move", "rush", "level", "linger", "investigate", "rest", "fight"]
Outcome = Literal["encounter", "calamity", "omen", "lights", "reminder"]
# The outcomes that stop the clock, and whose odds the GM is shown.
TROUBLE: tuple[Outcome, ...] = ("encounter", "calamity")
MOST_POOL_DICE = 20

_Triggers = Annotated[tuple[Trigger, ...], listed]
_Count = Annotated[int, Meta(ge=0, le=limits.CALAMITY)]


def _none_is_blank(value: Any) -> Any:
    return "" if lowered(value) == "none" else value


class CheckRules(Section):
    every: Length = rule("From one regular check to the next")


class MechanismRules(Section):
    on: bool = rule("Whether this is in play")
    name: Name = rule("What your game calls it")
    triggers: _Triggers = rule("What sets it off: time, noise, move, rush, level, linger, investigate, rest or fight")

    @property
    @abstractmethod
    def burns_lights(self) -> bool: ...

    @property
    @abstractmethod
    def brings_trouble(self) -> bool: ...

    def __post_init__(self) -> None:
        if not self.triggers:
            raise Conflict("triggers", "names nothing that sets it off, such as time or noise")


class OneOutcomeRules(MechanismRules):
    outcome: Outcome = rule("What it brings: encounter, calamity, omen, lights or reminder")
    reminder: Annotated[Words, _none_is_blank] = rule("A reminder to log with the outcome")

    @property
    def burns_lights(self) -> bool:
        return self.outcome == "lights"

    @property
    def brings_trouble(self) -> bool:
        return self.outcome in TROUBLE

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.outcome == "reminder" and not self.reminder:
            raise Conflict("outcome", "is a reminder, so reminder must give its words")


class CalamityRules(OneOutcomeRules):
    """A countdown, from which a die is taken at each check."""

    start: Annotated[int, Meta(ge=1, le=limits.CALAMITY)] = rule("Where the countdown starts")
    die: Die = rule("The die taken off at each check")
    repeat_on: Faces = rule("Faces that are rolled again")
    omen_at: Annotated[tuple[_Count, ...], listed] = rule("Numbers that bring an omen when a check ends on them")
    zero_goes_to: _Count = rule("Where exactly 0 goes back to, or 0 if reaching 0 ends the countdown")
    carry_over: bool = rule("Whether going below 0 shortens the next countdown (ours)")
    restart_on_enter: bool = rule("Whether entering restarts the countdown (ours)")
    repeat_rolls_lights: bool = rule("Whether a repeat rolls the lights too (ours)")

    def __post_init__(self) -> None:
        super().__post_init__()
        require_faces("repeat_on", self.repeat_on, self.die)
        if len(set(self.repeat_on)) == self.die:
            raise Conflict(
                "repeat_on", "holds every face, so the die would never stop rolling; the limit is all faces but one"
            )
        if self.zero_goes_to > self.start:
            raise Conflict("zero_goes_to", f"cannot be above the start, {self.start}")

    def spent(self, value: int) -> bool:
        """Whether the countdown has run out at this value."""
        return value < 0 if self.zero_goes_to else value <= 0

    def settled(self, value: int) -> int:
        """Where the countdown stands after a check that ended on `value`."""
        if self.spent(value):
            return max(1, self.start + value) if self.carry_over else self.start
        return value or self.zero_goes_to


class CheckDieRules(MechanismRules):
    """A check die, whose faces mean outcomes."""

    die: Die = rule("The check die")
    every: Length = rule("From one check to the next")
    encounter_on: Faces = rule("Faces that mean an encounter")
    omen_on: Faces = rule("Faces that mean an omen")
    calamity_on: Faces = rule("Faces that mean a calamity")
    lights_on: Faces = rule("Faces that burn the lights down")
    reminders: dict[Annotated[int, Meta(ge=1)], Words] = table_of_rules("Words to show on this face, or none")
    wait_on: Faces = rule("If any, a wait or a rest has one check, and these faces mean an encounter")
    long_rest_slower: Small = rule("In a long rest, checks come this many times less often; with 0 it is as any rest")
    levels: dict[Name, Length] = table_of_rules("From one check to the next at this level of danger")
    dark_level: Annotated[Words, lowered, _none_is_blank] = rule("The level of danger in the dark, or none")
    surprise: InSix = rule("Surprise, in 6, which stealth halves; 0 for no surprise die (ours)")

    def __post_init__(self) -> None:
        super().__post_init__()
        for key in ("encounter_on", "omen_on", "calamity_on", "lights_on", "wait_on"):
            require_faces(key, getattr(self, key), self.die)
        for face in self.reminders:
            if face > self.die:
                raise Conflict(f"reminders.{face}", f'is no face of the d{self.die}; set it to "none"')
        if not (self.encounter_on or self.calamity_on or self.lights_on or self.reminders):
            raise Conflict(
                "encounter_on",
                "needs a face, since the die names no other outcome; to have no checks, set encounters.on to false",
            )
        if self.dark_level and self.dark_level not in self.levels:
            raise Conflict("dark_level", "must be one of encounters.levels")

    @property
    def burns_lights(self) -> bool:
        return bool(self.lights_on)

    @property
    def brings_trouble(self) -> bool:
        return bool(self.encounter_on or self.calamity_on)

    def outcomes(self, face: int, waiting: bool = False) -> list[Outcome]:
        """All that a face means. `waiting` is for the one check at the end of a wait or a rest."""
        encounter = face in (self.wait_on if waiting else self.encounter_on)
        meanings: dict[Outcome, bool] = {
            "lights": face in self.lights_on,
            "reminder": face in self.reminders,
            "omen": face in self.omen_on and not encounter,
            "calamity": face in self.calamity_on,
            "encounter": encounter,
        }
        return [outcome for outcome, meant in meanings.items() if meant]


class PoolRules(OneOutcomeRules):
    """A pool, which gains a die at each check and is rolled when it is full."""

    die: Die = rule("The dice in the pool")
    every: Length = rule("From one added die to the next")
    size: Annotated[int, Meta(ge=1, le=MOST_POOL_DICE)] = rule("How many dice fill the pool")
    strikes_on: Faces = rule("Faces that bring the outcome, once however many show")

    def __post_init__(self) -> None:
        super().__post_init__()
        require_faces("strikes_on", self.strikes_on, self.die)
        if not self.strikes_on:
            raise Conflict("strikes_on", "needs a face, or the pool would never bring its outcome")
