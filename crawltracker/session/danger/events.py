"""The log's lines about checks for danger and what they bring."""

from crawltracker.rules.durations import spoken
from crawltracker.rules.record import Record
from crawltracker.rules.text import capitalised
from crawltracker.session.events import Event, Weight
from crawltracker.session.lights.events import UsageRoll


class PoolRoll(Record):
    name: str
    dice: int  # In the pool afterwards.
    size: int
    faces: tuple[int, ...] = ()  # Empty if a die was only added.

    def in_words(self) -> str:
        if self.faces:
            return f"{self.name} rolls {', '.join(map(str, self.faces))}"
        return f"{self.name} {self.dice} of {self.size}"


class Rolls(Event):
    """All that was rolled for danger at one moment."""

    lights: tuple[UsageRoll, ...] = ()
    countdown: str = "calamity"
    faces: tuple[int, ...] = ()  # Of the countdown's die.
    value: int = 0
    below_zero: bool = False  # Only where exactly 0 is safe, so that running out must not read as 0.
    encounter: int | None = None  # The check die's face.
    die: str = "encounter die"
    pool: PoolRoll | None = None

    @property
    def weight(self) -> Weight:
        return self.usual_weight if all(roll.held for roll in self.lights) else Weight.WARNING

    def in_words(self) -> str:
        parts = []
        if self.faces:
            now = "below 0" if self.below_zero else max(self.value, 0)
            parts.append(f"{self.countdown} {' '.join(f'−{face}' for face in self.faces)}, now {now}")
        parts += self._lights_in_words()
        if self.encounter:
            parts.append(f"{self.die} {self.encounter}")
        if self.pool:
            parts.append(self.pool.in_words())
        return "; ".join(parts)

    def _lights_in_words(self) -> list[str]:
        held = [roll for roll in self.lights if roll.held]
        parts = [roll.in_words() for roll in self.lights if not roll.held or len(held) == 1]
        if len(held) > 1:
            hold = "other lights hold" if len(held) < len(self.lights) else "lights hold"
            faces = ", ".join(str(roll.face) for roll in held if roll.face)
            parts.append(f"{hold} ({faces})" if faces else hold)
        return parts


class Check(Rolls, kind="check", weight=Weight.BOOKKEEPING):
    def sentence(self) -> str:
        return f"Check: {self.in_words()}"


class Noise(Rolls, kind="noise", weight=Weight.ROUTINE):
    def sentence(self) -> str:
        return f"Noise: {self.in_words()}"


class CalamityStruck(Event, kind="calamity", weight=Weight.DANGER, headline="Calamity"):
    text: str = ""

    def sentence(self) -> str:
        return f"Calamity: {self.text}" if self.text else "Calamity"


class Omen(Event, kind="omen", weight=Weight.WARNING):
    def sentence(self) -> str:
        return "An omen: something is near"


class Reminded(Event, kind="danger_reminder", weight=Weight.WARNING):
    """An outcome that the ruleset gives in words."""

    text: str

    def sentence(self) -> str:
        return capitalised(self.text)


class CalamitySet(Event, kind="calamity_set", weight=Weight.BOOKKEEPING):
    was: int
    value: int
    name: str = "Calamity timer"

    def sentence(self) -> str:
        return f"{self.name}: {self.was} becomes {self.value}"


class PoolSet(Event, kind="pool_set", weight=Weight.BOOKKEEPING):
    was: int
    dice: int
    name: str

    def sentence(self) -> str:
        return f"{self.name}: {self.was} becomes {self.dice}"


class LevelSet(Event, kind="danger_level", weight=Weight.BOOKKEEPING):
    level: str
    seconds: int

    def sentence(self) -> str:
        return f"This place is {self.level}: a check every {spoken(self.seconds)}"


class CheckCorrected(Event, kind="check_corrected", weight=Weight.BOOKKEEPING):
    seconds: int

    def sentence(self) -> str:
        return f"Correction: the next check is in {spoken(self.seconds)}"
