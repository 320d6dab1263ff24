from crawltracker.rules.durations import spoken
from crawltracker.rules.text import figure, plural
from crawltracker.session.events import Event, Weight


class Met(Event, kind="encounter", weight=Weight.DANGER, headline="Encounter"):
    text: str = ""
    surprise: float | None = None  # The party's chance of being surprised, in 6.
    feet: int | None = None
    staging: str = ""

    def sentence(self) -> str:
        details = [self.staging] if self.staging else []
        if self.feet is not None:
            details.append(f"{self.feet} ft away")
        if self.surprise:
            details.append(f"surprise {figure(self.surprise)} in 6")
        met = f"Encounter: {self.text}" if self.text else "Encounter"
        return f"{met} ({', '.join(details)})" if details else met


class Heard(Event, kind="heard", weight=Weight.PLAIN):
    noise: str
    feet: int

    def sentence(self) -> str:
        return f"At {self.noise} noise, groups hear each other at {self.feet} ft"


class Fought(Event, kind="fought", weight=Weight.PLAIN):
    rounds: int
    seconds: int

    def sentence(self) -> str:
        return f"A fight of {plural(self.rounds, 'round') if self.rounds else spoken(self.seconds)}"
