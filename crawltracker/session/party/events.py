"""The log's lines about the party and its members."""

from crawltracker.rules.record import Record
from crawltracker.rules.text import all_of, plural
from crawltracker.session.events import Event, Weight
from crawltracker.session.records.party import NamedRanks, Presence, Role


class Joined(Event, kind="joined", weight=Weight.ROUTINE):
    who: str
    role: Role

    def sentence(self) -> str:
        return f"{self.who} joins" if self.role == "character" else f"{self.who} joins as a {self.role}"


class MemberSet(Event, kind="member_set", weight=Weight.BOOKKEEPING):
    who: str
    values: dict[str, bool | int | str | None]

    def sentence(self) -> str:
        values = (
            f"{name.replace('_', ' ')} {'none' if value is None else value}" for name, value in self.values.items()
        )
        return f"{self.who}: {', '.join(values)}"


class Renamed(Event, kind="renamed", weight=Weight.ROUTINE):
    was: str
    who: str

    def sentence(self) -> str:
        return f"{self.was} is now {self.who}"


class PresenceChanged(Event, kind="presence", weight=Weight.WARNING):
    who: str
    presence: Presence

    @property
    def weight(self) -> Weight:
        return Weight.DANGER if self.presence == "dead" else self.usual_weight

    def sentence(self) -> str:
        return f"{self.who} is {'back' if self.presence == 'here' else self.presence}"


class Removed(Event, kind="removed", weight=Weight.ROUTINE):
    who: str

    def sentence(self) -> str:
        return f"{self.who} leaves the party"


class Exhausted(Event, kind="exhaustion", weight=Weight.WARNING):
    who: tuple[str, ...]
    levels: int
    hustle: bool = False

    def sentence(self) -> str:
        change = f"{'+' if self.levels >= 0 else '−'}{plural(abs(self.levels), 'level')}"
        return f"Exhaustion{' from hustling' if self.hustle else ''}: {change} for {all_of(self.who)}"


class DeadlyExhaustion(Event, kind="deadly_exhaustion", weight=Weight.DANGER, headline="Exhaustion"):
    who: tuple[str, ...]
    levels: int

    def sentence(self) -> str:
        return f"Exhaustion: {self.levels} levels are death, for {all_of(self.who)}"


class Acted(Event, kind="acted", weight=Weight.BOOKKEEPING):
    who: str
    deed: str

    def sentence(self) -> str:
        return f"{self.who} takes a turn: {self.deed}"


class Ordered(Event, kind="order", weight=Weight.ROUTINE):
    ranks: NamedRanks

    def sentence(self) -> str:
        return f"Order: {', '.join(' + '.join(rank) for rank in self.ranks)}"


class OrderSaved(Event, kind="order_saved", weight=Weight.BOOKKEEPING):
    def sentence(self) -> str:
        return "This order is the default"


class TrapSprung(Event, kind="trap", weight=Weight.ALERT):
    who: str
    rank: int
    effect: str = ""

    def sentence(self) -> str:
        return f"{self.who} springs the trap (rank {self.rank})" + (f": {self.effect}" if self.effect else "")


class TrapUnsprung(Event, kind="trap_unsprung", weight=Weight.ASIDE):
    def sentence(self) -> str:
        return "Nobody springs the trap"


class Split(Event, kind="split", weight=Weight.PLAIN):
    who: tuple[str, ...]

    def sentence(self) -> str:
        return f"{all_of(self.who)} {'splits' if len(self.who) == 1 else 'split'} off"


class Rejoined(Event, kind="rejoined", weight=Weight.PLAIN):
    who: tuple[str, ...] = ()  # Empty once the whole party is together.

    def sentence(self) -> str:
        return f"{all_of(self.who)} are together" if self.who else "The party is together again"


class WaitsToLeave(Event, kind="waits_to_leave", weight=Weight.PLAIN):
    who: tuple[str, ...]

    def sentence(self) -> str:
        return f"{all_of(self.who)} {'waits' if len(self.who) == 1 else 'wait'} at the way out for the others"


class CheckResult(Record):
    who: str
    score: str
    total: int
    dc: int | None
    passed: bool | None
    edge: int  # 1 is advantage, and -1 disadvantage.

    def in_words(self) -> str:
        edge = {1: ", with advantage", -1: ", with disadvantage"}.get(self.edge, "")
        rolled = f"{self.who}'s {self.score.capitalize()}{edge}: {self.total}"
        if self.dc is None:
            return rolled
        return f"{rolled} against {self.dc}, {'a success' if self.passed else 'a failure'}"


class Tested(Event, CheckResult, kind="tested", weight=Weight.PLAIN):
    def sentence(self) -> str:
        return self.in_words()
