"""What the log says of attacks, saves and dying."""

from crawltracker.rules.record import Record
from crawltracker.rules.text import capitalised
from crawltracker.session.events import Event, Weight

_MOST_LISTED = 24


def _listed(parts: list[str]) -> str:
    return ", ".join(parts[:_MOST_LISTED]) + ("…" if len(parts) > _MOST_LISTED else "")


class Swing(Record):
    """One attack's dice."""

    name: str
    total: int | None = None  # None where nothing is rolled to hit.
    bonus: int = 0  # The part of that total which is not the die.
    hit: bool = True
    damage: int | None = None
    note: str = ""

    def words(self, with_name: bool) -> str:
        total = "" if self.total is None else f"{self.total - self.bonus}{self.bonus:+}"
        damage = "" if self.damage is None else f"for {self.damage}" if total else str(self.damage)
        name = f"{self.name}:" if total else self.name
        return " ".join(filter(None, (name if with_name else "", total, self.note, damage if self.hit else "misses")))


class Attacked(Event, kind="attacked", weight=Weight.BOOKKEEPING):
    by: str
    who: str
    swings: tuple[Swing, ...]
    points: int | None = None  # None if nothing could be dealt: the AC is not known, or the player saves first.
    result: str = ""
    named: tuple[str, ...] = ()  # Damage that depends on something, and was not added.

    def sentence(self) -> str:
        names = {swing.name for swing in self.swings}
        is_repeated = len(names) == 1 and len(self.swings) > 1
        dice = _listed([swing.words(not is_repeated) for swing in self.swings])
        dice = f"{self.swings[0].name}: {dice}" if is_repeated else dice
        if self.points is None:
            rolled = any(swing.total is not None for swing in self.swings)
            outcome = "nothing dealt, with no AC known" if rolled else "nothing dealt yet"
        elif any(swing.hit for swing in self.swings):
            outcome = ", ".join(filter(None, (f"{self.points} damage", self.result)))
        else:
            outcome = "no damage"
        told = " ".join(filter(None, (f"{capitalised(self.by)} against {self.who}:", outcome, f"({dice})")))
        return "; ".join((told, *self.named))


class Afflicted(Event, kind="afflicted", weight=Weight.REMINDER, headline="Effect"):
    who: str
    effect: str

    def sentence(self) -> str:
        return f"{self.who}: {self.effect}"


class SaveResult(Record):
    who: str
    total: int
    saved: bool | None  # None if there is no number to judge it by.
    needed: int | None = None


class SavesRolled(Event, kind="saves", weight=Weight.BOOKKEEPING):
    save: str
    results: tuple[SaveResult, ...]
    outcome: str = ""

    def sentence(self) -> str:
        groups = []
        for saved, words in ((False, "{} failed"), (True, "{} saved"), (None, "no number to judge for {}")):
            if rolls := [each for each in self.results if each.saved is saved]:
                groups.append(words.format(_listed([_roll_words(each) for each in rolls])))
        return f"{self.save}: {'; '.join(filter(None, (*groups, self.outcome)))}"


def _roll_words(result: SaveResult) -> str:
    who = f"#{result.who}" if result.who[0].isdigit() else result.who
    return f"{who} ({result.total}{'' if result.needed is None else f' against {result.needed}'})"


class SaveDue(Event, kind="save_due", weight=Weight.REMINDER, headline="Save"):
    who: str
    save: str

    def sentence(self) -> str:
        return f"{capitalised(self.who)} must {self.save}"


class DeathSaved(Event, kind="death_save", weight=Weight.BOOKKEEPING):
    who: str
    face: int
    outcome: str

    def sentence(self) -> str:
        return f"{self.who} rolls {self.face} against death: {self.outcome}"


class InPeril(Event, kind="in_peril", weight=Weight.REMINDER, headline="Dying"):
    who: str
    how: str

    def sentence(self) -> str:
        return f"{capitalised(self.who)} {self.how}"


class Turned(Event, kind="turned", weight=Weight.BOOKKEEPING):
    who: str
    total: int | None = None
    hit_dice: int | None = None
    outcome: str = ""

    def sentence(self) -> str:
        rolls = (f"rolled {self.total}" if self.total else "", f"{self.hit_dice} hit dice" if self.hit_dice else "")
        dice = f" ({', '.join(filter(None, rolls))})" if any(rolls) else ""
        return f"{self.who} turns undead{dice}: {self.outcome}"
