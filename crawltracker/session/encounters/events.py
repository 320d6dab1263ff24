"""The log's lines about encounters and fights."""

from crawltracker.rules.durations import spoken
from crawltracker.rules.monsters.names import counted
from crawltracker.rules.text import all_of, capitalised, plural
from crawltracker.session.events import Event, Weight
from crawltracker.session.records.encounters import Side

Roster = tuple[tuple[str, int], ...]  # How many there are of each name.
_LONGEST_BEFORE_THE_CARD = 60  # A longer result would push distance, surprise and mood off the banner.


def roster_words(roster: Roster) -> str:
    return all_of([_one_or_several(count, name) for name, count in roster])


def _one_or_several(count: int, name: str) -> str:
    """One who is written with capitals, such as King Orm, is not counted."""
    words = counted(count, name)
    return words.removeprefix("1 ") if count == 1 and words[2:3].isupper() else words


def surprise_words(sides: tuple[Side, ...]) -> str:
    if len(sides) == 1:
        return "the party is surprised" if sides == ("party",) else "the foes are surprised"
    return "both sides are surprised" if sides else "nobody is surprised"


class Met(Event, kind="encounter", weight=Weight.DANGER, headline="Encounter"):
    text: str = ""
    surprise: float | None = None  # The party's chance of being surprised, in 6.
    feet: int | None = None
    staging: str = ""
    foes: Roster = ()
    distance: str = ""  # In games that give it in words.
    surprised: tuple[Side, ...] | None = None
    reaction: str = ""

    def details(self) -> list[str]:
        details = [self.staging, self.distance if self.feet is None else f"{self.feet} ft away"]
        if self.surprised is not None:
            details.append(surprise_words(self.surprised))
        elif self.surprise:
            details.append(f"surprise {self.surprise:g} in 6")
        return [detail for detail in (*details, self.reaction) if detail]

    def sentence(self) -> str:
        if self.foes and len(self.text) > _LONGEST_BEFORE_THE_CARD:
            return f"Encounter: {roster_words(self.foes)} ({', '.join(self.details())}). {self.text}"
        met = f"Encounter: {self.text}" if self.text else "Encounter"
        return f"{met} ({', '.join(self.details())})" if self.details() else met


class FoesHere(Event, kind="foes_here", weight=Weight.DANGER, headline="Foes"):
    foes: Roster
    details: tuple[str, ...] = ()  # Distance, surprise and reaction.

    def sentence(self) -> str:
        here = f"Here: {roster_words(self.foes)}"
        return f"{here} ({', '.join(self.details)})" if self.details else here


class FoesAdded(Event, kind="foes_added", weight=Weight.BOOKKEEPING):
    foes: Roster

    def sentence(self) -> str:
        return f"Foes: {roster_words(self.foes)}"


class FoesChanged(Event, kind="foes_changed", weight=Weight.BOOKKEEPING):
    who: str
    how: str

    def sentence(self) -> str:
        return f"{capitalised(self.who)}: {self.how}"


class Heard(Event, kind="heard", weight=Weight.PLAIN):
    noise: str
    feet: int

    def sentence(self) -> str:
        return f"At {self.noise} noise, groups hear each other at {self.feet} ft"


class Reacted(Event, kind="reaction", weight=Weight.PLAIN):
    reaction: str
    total: int | None = None

    def sentence(self) -> str:
        return f"Reaction: {self.reaction}" if self.total is None else f"Reaction {self.total}: {self.reaction}"


class Surprised(Event, kind="surprise", weight=Weight.PLAIN):
    sides: tuple[Side, ...]

    def sentence(self) -> str:
        return surprise_words(self.sides).capitalize()


class Sighted(Event, kind="distance", weight=Weight.PLAIN):
    distance: str

    def sentence(self) -> str:
        return f"Distance: {self.distance}"


class InitiativeRolled(Event, kind="initiative", weight=Weight.BOOKKEEPING):
    round: int
    totals: tuple[tuple[str, int], ...]  # From first to last.

    def sentence(self) -> str:
        # A no-break space keeps a total on the same line as its name.
        totals = ", ".join(f"{who}\u00a0{total}" for who, total in self.totals)
        sides = dict(self.totals)
        if sides.keys() == {"party", "foes"} and sides["party"] == sides["foes"]:
            totals += ", simultaneous"
        return f"Initiative: {totals}" if self.round == 1 else f"Round {self.round}: {totals}"


class Hit(Event, kind="hit", weight=Weight.BOOKKEEPING):
    who: str
    points: int  # Negative for healing.
    result: str = ""

    def sentence(self) -> str:
        hit = f"{self.points} damage to {self.who}" if self.points >= 0 else f"Healed {self.who} by {-self.points}"
        return f"{hit}: {self.result}" if self.result else hit


class Downed(Event, kind="downed", weight=Weight.ALERT):
    who: str

    def sentence(self) -> str:
        return f"{self.who} is down"


class ConditionEnded(Event, kind="condition_ended", weight=Weight.REMINDER):
    who: str
    text: str

    def sentence(self) -> str:
        return f"{capitalised(self.who)}: no longer {self.text}"


class MoraleChecked(Event, kind="morale", weight=Weight.REMINDER):
    total: int | None = None
    broke: Roster = ()
    held: Roster = ()
    unknown: Roster = ()

    def sentence(self) -> str:
        outcomes = (("{} broke", self.broke), ("{} held", self.held), ("no score, so you decide for {}", self.unknown))
        told = "; ".join(words.format(roster_words(roster)) for words, roster in outcomes if roster)
        rolled = "Morale" if self.total is None else f"Morale {self.total}"
        return f"{rolled}: {told}" if told else rolled


class Fought(Event, kind="fought", weight=Weight.PLAIN):
    rounds: int
    seconds: int
    foes: Roster = ()
    dead: int = 0
    fled: int = 0
    defeated: int = 0
    flight: bool = False  # The party ran.
    named: Roster = ()  # Those whose names were shared.

    def sentence(self) -> str:
        if not self.foes:
            fight = f"A fight of {plural(self.rounds, 'round') if self.rounds else spoken(self.seconds)}"
            return f"{fight}, and the party fled" if self.flight else fight
        foes = roster_words(self.foes)
        fought = f"Fought {foes}, {plural(self.rounds, 'round')}" if self.rounds else f"Fought {foes}"
        counts = ((self.dead, "dead"), (self.fled, "fled"), (self.defeated, "defeated"))
        ends = [f"{count} {word}" for count, word in counts if count]
        if self.flight:
            ends.append("the party fled")
        return f"{fought}: {', '.join(ends)}" if ends else fought


class Fled(Event, kind="fled", weight=Weight.PLAIN):
    """The party ran before any fight began. A flight from a fight is told by `Fought`."""

    foes: Roster

    def sentence(self) -> str:
        return f"The party flees from {roster_words(self.foes)}"


class Overcame(Event, kind="overcame", weight=Weight.GOOD):
    """The encounter is over, and the experience of those who fell joins the haul."""

    foes: Roster
    xp: int

    def sentence(self) -> str:
        return f"{self.xp:,} XP for {roster_words(self.foes)}"


class Chased(Event, kind="chased", weight=Weight.REMINDER, headline="Pursuit"):
    """Whether foes can keep up with a party that flees. `bait` is the d6 for anything that it drops."""

    speed: int
    faster: Roster = ()
    unknown: Roster = ()
    bait: int | None = None
    distracted: bool = False

    def sentence(self) -> str:
        if not self.faster and not self.unknown:
            return f"At {self.speed} ft a round, the party outruns the foes"
        parts = [f"{roster_words(self.faster)} can keep up with the party's {self.speed} ft"] if self.faster else []
        if self.unknown:
            parts.append(f"no speed is known for {roster_words(self.unknown)}")
        would = "would" if self.distracted else "would not"
        return f"{'; '.join(parts)}. Dropped food, or treasure for the clever, {would} stop them (rolled {self.bait})"
