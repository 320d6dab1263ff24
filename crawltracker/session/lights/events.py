"""The log's lines about lights."""

from crawltracker.rules.durations import to_the_minute
from crawltracker.rules.record import Record
from crawltracker.rules.text import all_of, capitalised, with_article
from crawltracker.session.events import Event, Weight


def light_called(kind: str) -> str:
    """The kind as a noun: "torch", but "magical light"."""
    return f"{kind} light" if kind.endswith("ical") or kind in ("magic", "continual", "permanent") else kind


def _whose(holder: str | None, kind: str) -> str:
    return f"{holder}'s {light_called(kind)}" if holder else f"the dropped {light_called(kind)}"


class UsageRoll(Record):
    holder: str | None
    light: str
    die: int
    face: int | None  # None if the table said only that it held.
    after: int | None

    @property
    def held(self) -> bool:
        return self.after == self.die

    def in_words(self) -> str:
        if self.held:
            result = "holds"
        else:
            result = f"burns down to d{self.after}" if self.after else "goes out"
        face = f" ({self.face})" if self.face else ""
        return f"{_whose(self.holder, self.light)} {result}{face}"


class BurntDown(Event, kind="burnt_down", weight=Weight.WARNING):
    """A mechanism of danger has burnt the usage dice."""

    lights: tuple[UsageRoll, ...]

    def sentence(self) -> str:
        return capitalised("; ".join(roll.in_words() for roll in self.lights))


class LightEvent(Event):
    """Something done with a light, and what was left of it then."""

    holder: str | None
    light: str
    die: int | None = None
    seconds: int | None = None
    real: bool = False

    @property
    def noun(self) -> str:
        return light_called(self.light)

    @property
    def fuel(self) -> str:
        if self.die:
            return f"d{self.die}"
        if self.seconds is None:
            return "no set time"
        return f"{to_the_minute(self.seconds)} of real time" if self.real else to_the_minute(self.seconds)


class Lit(LightEvent, kind="lit", weight=Weight.ROUTINE):
    again: bool = False

    def sentence(self) -> str:
        deed = f"relights the {self.noun}" if self.again else f"lights {with_article(self.noun)}"
        return f"{self.holder} {deed} ({self.fuel})"


class Doused(LightEvent, kind="doused", weight=Weight.ROUTINE):
    def sentence(self) -> str:
        return f"{self.holder} douses the {self.noun} ({self.fuel})"


class Passed(LightEvent, kind="passed", weight=Weight.ROUTINE):
    to: str = ""

    def sentence(self) -> str:
        return f"{self.holder} passes the {self.noun} to {self.to}"


class SetDown(LightEvent, kind="set_down", weight=Weight.ROUTINE):
    def sentence(self) -> str:
        return f"{self.holder}'s {self.noun} is left here"


class Taken(LightEvent, kind="taken", weight=Weight.ROUTINE):
    def sentence(self) -> str:
        return f"{self.holder} picks up the {self.noun} ({self.fuel})"


class Discarded(LightEvent, kind="discarded", weight=Weight.ROUTINE):
    def sentence(self) -> str:
        return f"{self.holder} throws away the {self.noun}"


class BurntOut(LightEvent, kind="burnt_out", weight=Weight.WARNING):
    def sentence(self) -> str:
        return capitalised(f"{_whose(self.holder, self.light)} goes out")


class LightCorrected(LightEvent, kind="light_corrected", weight=Weight.BOOKKEEPING):
    def sentence(self) -> str:
        return f"Correction: {_whose(self.holder, self.light)} is {self.fuel}"


class Dark(Event, kind="dark", weight=Weight.DANGER, headline="Darkness"):
    who: str = ""  # The group, while the party is split.
    blind: tuple[str, ...] | None = None  # Those without darkvision, if anyone has it.

    def sentence(self) -> str:
        dark = f"In the dark: {self.who}" if self.who else "The party is in the dark"
        if self.blind is None:
            return dark
        return f"{dark}, and {all_of(self.blind)} cannot see" if self.blind else f"{dark}, with darkvision to see by"
