from crawltracker.rules.durations import spoken
from crawltracker.session.events import Event, Weight
from crawltracker.session.lights.events import UsageRoll


def _countdown(faces: tuple[int, ...], value: int) -> str:
    return f"calamity {' '.join(f'−{face}' for face in faces)}, now {max(value, 0)}"


class Check(Event, kind="check", weight=Weight.BOOKKEEPING):
    lights: tuple[UsageRoll, ...] = ()
    faces: tuple[int, ...] = ()  # Of the calamity die.
    value: int = 0
    encounter: int | None = None

    @property
    def weight(self) -> Weight:
        return self.usual_weight if all(roll.held for roll in self.lights) else Weight.WARNING

    def sentence(self) -> str:
        held = [roll for roll in self.lights if roll.held]
        parts = [_countdown(self.faces, self.value)] if self.faces else []
        parts += [roll.in_words() for roll in self.lights if not roll.held or len(held) == 1]
        if len(held) > 1:
            hold = "other lights hold" if len(held) < len(self.lights) else "lights hold"
            faces = ", ".join(str(roll.face) for roll in held if roll.face)
            parts.append(f"{hold} ({faces})" if faces else hold)
        if self.encounter:
            parts.append(f"encounter die {self.encounter}")
        return f"Check: {'; '.join(parts)}"


class Noise(Event, kind="noise", weight=Weight.ROUTINE):
    faces: tuple[int, ...]
    value: int

    def sentence(self) -> str:
        return f"Noise: {_countdown(self.faces, self.value)}"


class CalamityStruck(Event, kind="calamity", weight=Weight.DANGER, headline="Calamity"):
    text: str = ""

    def sentence(self) -> str:
        return f"Calamity: {self.text}" if self.text else "Calamity"


class CalamitySet(Event, kind="calamity_set", weight=Weight.BOOKKEEPING):
    was: int
    value: int

    def sentence(self) -> str:
        return f"Calamity timer: {self.was} becomes {self.value}"


class Omen(Event, kind="omen", weight=Weight.WARNING):
    def sentence(self) -> str:
        return "An omen: something is near"


class CheckCorrected(Event, kind="check_corrected", weight=Weight.BOOKKEEPING):
    seconds: int

    def sentence(self) -> str:
        return f"Correction: the next check is in {spoken(self.seconds)}"
