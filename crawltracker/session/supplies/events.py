from crawltracker.rules.text import all_of, capitalised, figure
from crawltracker.session.events import Event, Weight

_RISKS = {"food": ", at risk of malnutrition", "water": ", at risk of dehydration"}


class Stocked(Event, kind="stocked", weight=Weight.BOOKKEEPING):
    name: str
    count: float
    die: int | None

    def sentence(self) -> str:
        return f"{capitalised(self.name)}: {f'd{self.die}' if self.die else figure(self.count)}"


class Used(Event, kind="used", weight=Weight.ROUTINE):
    name: str
    used: float
    count: float

    def sentence(self) -> str:
        return f"{capitalised(self.name)}: {figure(self.used)} used, {figure(self.count)} left"


class UsageRolled(Event, kind="usage", weight=Weight.ROUTINE):
    name: str
    die: int
    face: int
    after: int | None

    def sentence(self) -> str:
        result = f"now d{self.after}" if self.after else "all gone"
        return f"{capitalised(self.name)}: d{self.die} rolls {self.face}, {result}"


class Consumed(Event, kind="consumed", weight=Weight.ROUTINE):
    name: str
    used: float
    count: float
    short: tuple[str, ...] = ()

    @property
    def weight(self) -> Weight:
        return Weight.WARNING if self.short else self.usual_weight

    def sentence(self) -> str:
        used = f"The day's {self.name}: {figure(self.used)} used, {figure(self.count)} left"
        return f"{used}. Short today: {all_of(self.short)}{_RISKS.get(self.name, '')}" if self.short else used


class Untracked(Event, kind="untracked", weight=Weight.BOOKKEEPING):
    name: str

    def sentence(self) -> str:
        return f"No longer tracking {self.name}"
