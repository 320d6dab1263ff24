"""The log's lines about hexes and journeys."""

from crawltracker.rules.durations import spoken
from crawltracker.rules.ruleset import Going, Pace
from crawltracker.rules.text import all_of, plural
from crawltracker.rules.wilderness.travel import DAY_HOURS, road_time
from crawltracker.session.events import Event, Weight
from crawltracker.session.party.events import CheckResult


class Camps(Event, kind="camps", weight=Weight.ROUTINE):
    days: int

    def sentence(self) -> str:
        return "Camping until 08:00" if self.days == 1 else f"{self.days} days pass"


class Arrived(Event, kind="arrived", weight=Weight.PLAIN):
    hex: str
    going: Going | None
    discovery: int | None = None
    event: int | None = None

    def sentence(self) -> str:
        faces = {"discovery": self.discovery, "event": self.event}
        dice = ", ".join(f"{name} die {face}" for name, face in faces.items() if face)
        reached = f"Reached hex {self.hex}, {self.going}"
        return f"{reached} ({dice})" if dice else reached


class Placed(Event, kind="placed", weight=Weight.ROUTINE):
    hex: str

    def sentence(self) -> str:
        return f"The party is in hex {self.hex}"


class Discovered(Event, kind="discovered", weight=Weight.GOOD):
    text: str
    hidden: bool = False
    suggested: bool = False
    hex: str = ""  # If it is empty, the entry's place says.
    dungeon: str = ""  # Its number, if that is what was discovered.
    number: int = 0  # Among all finds.

    def sentence(self) -> str:
        return f"Discovered{', hidden' if self.hidden else ''}{' (suggested)' if self.suggested else ''}: {self.text}"


class HexEvent(Event, kind="event", weight=Weight.ALERT, headline="Event"):
    text: str

    def sentence(self) -> str:
        return f"Event: {self.text}"


class HexInvestigated(Event, kind="hex_investigated", weight=Weight.ROUTINE):
    face: int

    def sentence(self) -> str:
        return f"The hex is investigated (hidden die {self.face})"


class Foraged(Event, kind="foraged", weight=Weight.GOOD):
    finds: dict[str, int]

    def sentence(self) -> str:
        return f"Rations foraged: {', '.join(f'{who} {found}' for who, found in self.finds.items()) or 'none'}"


class StageEvent(Event):
    terrain: str
    miles: float = 0
    to: str = ""
    asked: Pace = "normal"
    pace: Pace | None = None
    seconds: int = 0
    held_by: str = ""
    hours: int = DAY_HOURS

    def in_words(self) -> str:
        goal = f" to {self.to}" if self.to else ""
        pace = f"at a {self.pace} pace" if self.pace else "by vehicle"
        stage = f"{plural(self.miles, 'mile')} of {self.terrain}{goal} {pace}, {road_time(self.seconds, self.hours)}"
        if not self.held_by:
            return stage
        cause = self.terrain if self.held_by == self.terrain else f"{self.held_by}, at half speed or worse,"
        return f"{stage}; {cause} allows no {self.asked} pace"


class Planned(StageEvent, kind="planned", weight=Weight.BOOKKEEPING):
    def sentence(self) -> str:
        return f"Planned {self.in_words()}"


class SetOut(StageEvent, kind="set_out", weight=Weight.PLAIN):
    weather: str = ""

    def sentence(self) -> str:
        if not self.miles:
            return f"Setting out on a journey ({self.terrain})"
        setting_out = f"Setting out on {self.in_words()}"
        return f"{setting_out}. Weather: {self.weather}" if self.weather else setting_out


class Navigated(Event, CheckResult, kind="navigated", weight=Weight.ROUTINE):
    detour: int = 0

    def sentence(self) -> str:
        return f"On course. {self.in_words()}"


class Lost(Event, CheckResult, kind="lost", weight=Weight.DANGER, headline="Lost"):
    detour: int
    now_takes: str = ""

    def sentence(self) -> str:
        total = f", {self.now_takes} in all" if self.now_takes else ""
        return f"Lost: the stage is {self.detour}% longer{total}. {self.in_words()}"


class ChallengeMet(Event, kind="challenge", weight=Weight.ALERT, headline="Challenge"):
    challenge: str
    text: str
    dc: int | None

    def sentence(self) -> str:
        met = f"{self.challenge.capitalize()}: {self.text}" if self.text else self.challenge.capitalize()
        return f"{met} (DC {self.dc})" if self.dc else met


class Pushed(Event, kind="pushed", weight=Weight.WARNING):
    hour: int
    dc: int
    saves: tuple[CheckResult, ...]

    def sentence(self) -> str:
        saves = [f"{save.who} {save.total}{'' if save.passed else ' (+1 exhaustion)'}" for save in self.saves]
        return f"Hour {self.hour} on the road, DC {self.dc} Constitution: {', '.join(saves) or 'nobody to roll'}"


class Gathered(Event, CheckResult, kind="gathered", weight=Weight.GOOD):
    food: int = 0
    water: int = 0

    def sentence(self) -> str:
        if not self.passed:
            return self.in_words()
        return f"{self.in_words()}. Found {self.food} lb of food and {plural(self.water, 'gallon')}"


class Tracked(Event, CheckResult, kind="tracked", weight=Weight.PLAIN):
    seconds: int = 0  # To pick the trail up again.

    def sentence(self) -> str:
        if self.passed is not False:
            return self.in_words()
        cost = spoken(self.seconds) if self.seconds else "time"
        return f"{self.in_words()}. The trail is lost until {cost} is spent to pick it up"


class TrackAgain(Event, kind="track_again", weight=Weight.REMINDER):
    after: str

    def sentence(self) -> str:
        return f"After {self.after}, following the tracks may call for a new check"


class GoesWithout(Event, kind="goes_without", weight=Weight.WARNING, headline="Supplies are short"):
    supply: str
    who: tuple[str, ...]

    def sentence(self) -> str:
        return f"The journey stops: there is no {self.supply} for {all_of(self.who)}"


class ObviousTracks(Event, kind="obvious_tracks", weight=Weight.ROUTINE):
    def sentence(self) -> str:
        return "The tracks are obvious, and need no roll"


class Delayed(Event, kind="delayed", weight=Weight.ROUTINE):
    seconds: int
    cause: str = ""

    def sentence(self) -> str:
        held_up = f"Held up for {spoken(self.seconds)}"
        return f"{held_up}: {self.cause}" if self.cause else held_up


class StageDone(Event, kind="stage_done", weight=Weight.GOOD):
    miles: float
    to: str
    dungeon: str = ""  # Its number, if that is where the stage ended.

    def sentence(self) -> str:
        return f"Arrived{f' at {self.to}' if self.to else ''} after {plural(self.miles, 'mile')}"
