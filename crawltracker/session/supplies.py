"""Supplies, each a count or a usage die, and untracked until the GM sets it."""

from typing import Literal, NamedTuple

from crawltracker.rules import limits
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, unknown
from crawltracker.rules.text import all_of, capitalised, figure
from crawltracker.session.events import Event, Weight
from crawltracker.session.play import Play
from crawltracker.session.records.supplies import Supply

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
        if self.after == self.die:
            result = "and holds"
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


TORCHES, RATIONS, FOOD, WATER = RULED = ("torches", "rations", "food", "water")


class Amount(NamedTuple):
    how: Literal["count", "shift", "die"]
    number: float


def _keep(play: Play, supply: Supply) -> None:
    others = play.state.supplies
    if play.state.supply(supply.name):
        play.set(supplies=tuple(supply if other.name == supply.name else other for other in others))
    else:
        limits.at_most(limits.SUPPLIES, len(others) + 1, "supplies")
        play.set(supplies=(*others, supply))


def _tracked(play: Play, name: str) -> Supply:
    supply = play.state.supply(name)
    if supply is None:
        raise unknown("tracked supply", name, (supply.name for supply in play.state.supplies))
    return supply


def stock(play: Play, name: str, amount: Amount) -> None:
    """Set a supply to a count or a usage die, or shift its count. This starts tracking it."""
    supply = play.state.supply(name) or Supply(name=name.lower() if name.lower() in RULED else name)
    if amount.how == "die":
        supply = replace(supply, count=0.0, die=play.state.rules.usage.require(int(amount.number)))
    elif amount.how == "shift" and supply.die:
        raise Refusal(f"{supply.name} is a usage die (d{supply.die}); give it another die, or a count.")
    else:
        count = amount.number + (supply.count if amount.how == "shift" else 0)
        if count < 0:
            raise Refusal(f"{supply.name} stands at {figure(supply.count)}, so '{figure(amount.number)}' is too many.")
        limits.at_most(limits.NUMBER, count, "of a supply")
        supply = replace(supply, count=float(count), die=None)
    _keep(play, supply)
    play.log(Stocked(name=supply.name, count=supply.count, die=supply.die))


def add(play: Play, name: str, amount: float) -> None:
    """Add a find to a count. A usage die is left for the GM to judge."""
    supply = play.state.supply(name) or Supply(name=name)
    if not supply.die:
        _keep(play, replace(supply, count=supply.count + amount))


def use(play: Play, name: str, count: float = 1) -> None:
    """Use some of a supply, or roll its usage die."""
    supply = _tracked(play, name)
    if supply.die:
        face = play.roll(supply.die, supply.name.capitalize(), players=True)
        after = play.state.rules.usage.after(supply.die, face)
        _keep(play, replace(supply, die=after))
        play.log(UsageRolled(name=supply.name, die=supply.die, face=face, after=after))
    elif supply.count < count:
        raise Refusal(f"The party has {'only ' + figure(supply.count) if supply.count else 'no'} {supply.name} left.")
    else:
        _keep(play, replace(supply, count=supply.count - count))
        play.log(Used(name=supply.name, used=count, count=supply.count - count))


def consume(play: Play, name: str, needs: dict[str, float], last_resort: bool = True) -> list[str]:
    """Share out a day's needs in party order, and give the names of those who go without.

    Unless this is their `last_resort`, nobody takes a part of a share and no shortage is reported.
    """
    supply = play.state.supply(name)
    if supply is None or not any(needs.values()):
        return list(needs)
    if supply.die:
        use(play, name)
        return []
    left, short = supply.count, []
    for who, need in needs.items():
        if need > left:
            short.append(who)
        if need <= left or last_resort:
            left = max(0.0, left - need)
    _keep(play, replace(supply, count=left))
    if last_resort or left < supply.count:
        play.log(Consumed(name=name, used=supply.count - left, count=left, short=tuple(short) if last_resort else ()))
    return short


def feed(play: Play, pounds: dict[str, float]) -> list[str]:
    """A day's meals. Nobody eats twice: food goes first, and those for whom it does not last take rations.

    Give the names of those who go hungry, which is nobody if neither supply is tracked.
    """
    rations = play.state.rules.hexes.rations if play.state.supply(RATIONS) else 0
    hungry = consume(play, FOOD, pounds, last_resort=not rations)
    if rations:
        return consume(play, RATIONS, dict.fromkeys(hungry, rations))
    return hungry if play.state.supply(FOOD) else []


def rename(play: Play, name: str, to: str) -> None:
    supply = _tracked(play, name)
    if play.state.supply(to) not in (None, supply):
        raise Refusal(f"{to} is tracked already.")
    renamed = replace(supply, name=to.lower() if to.lower() in RULED else to)
    play.set(supplies=tuple(renamed if other is supply else other for other in play.state.supplies))


def forget(play: Play, name: str) -> None:
    supply = _tracked(play, name)
    play.set(supplies=tuple(other for other in play.state.supplies if other is not supply))
    play.log(Untracked(name=supply.name))
