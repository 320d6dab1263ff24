"""The haul: what has been won and not yet banked."""

from crawltracker.rules import limits
from crawltracker.rules.loot import Find, loot_items, read_loot
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session.finds import take_back
from crawltracker.session.play import Play
from crawltracker.session.records.rewards import Loot, Purse, Source
from crawltracker.session.rewards import treasure
from crawltracker.session.rewards.events import HaulChanged, LootCorrected, Looted
from crawltracker.session.state import Change, State

MOST_FINDS = 10_000


def finds(state: State) -> list[Loot]:
    return sorted(state.loot.values(), key=lambda loot: loot.number)


def worth(state: State, with_secrets: bool = True) -> float:
    return round(sum(loot.worth for loot in state.loot.values() if with_secrets or not loot.secret_worth), 4)


def _read(play: Play, text: str) -> list[Find]:
    found = read_loot(text, play.state.rules.coins.rates, lambda sides: play.roll(sides, "Loot"))
    if not found:
        raise Refusal(f"{quoted(text)} names no loot; write it like 300 sp, a comb worth 25 gp.")
    return found


def _kept(number: int, find: Find, source: Source | None) -> Change:
    loot = Loot(number=number, text=find.text, worth=float(find.worth), secret_worth=find.secret_worth, source=source)
    return Change("loot", str(number), loot)


def add(play: Play, text: str) -> None:
    found, last = _read(play, text), play.state.purse.last_number
    limits.at_most(MOST_FINDS, len(play.state.loot) + len(found), "finds in the haul")
    sources = treasure.take(play, loot_items(text))
    play.change([_kept(last + 1 + index, find, sources.get(index)) for index, find in enumerate(found)])
    play.update(Purse, last_number=last + len(found))
    total = float(sum(find.worth for find in found))
    play.log(
        Looted(finds=tuple(find.text for find in found), first=last + 1, worth=total, unit=play.state.rules.coins.unit)
    )


def take_offered(play: Play) -> None:
    offers = treasure.offered(play.state)
    if not offers:
        raise Refusal("No treasure has been found here that is not in the haul.")
    add(play, ", ".join(offers))


def _named(state: State, typed: str) -> Loot:
    """By its number, or by words that only it has."""
    if typed in state.loot:
        return state.loot[typed]
    fitting = [loot for loot in finds(state) if typed.casefold() in loot.text.casefold()]
    fitting = [loot for loot in fitting if loot.text.casefold() == typed.casefold()][:1] or fitting
    if len(fitting) > 1:
        raise Refusal(
            f"{quoted(typed)} fits {len(fitting)} finds; give the number of one, such as {fitting[0].number}."
        )
    if not fitting:
        raise Refusal(f"There is no {quoted(typed)} in the haul.")
    return fitting[0]


def as_a_find(number: int) -> str:
    return f"loot/{number}"


def _withdraw(play: Play, loot: Loot) -> None:
    """It leaves the players' story too, since it may have been typed without its square brackets."""
    play.remove(Loot, str(loot.number))
    take_back(play, as_a_find(loot.number))


def edit(play: Play, find: str, to: str) -> None:
    old, found = _named(play.state, find), _read(play, to)
    whole = Find(
        ", ".join(each.text for each in found),
        sum((each.worth for each in found[1:]), found[0].worth),
        any(each.secret_worth for each in found),
    )
    number = play.state.purse.last_number + 1
    _withdraw(play, old)
    play.change([_kept(number, whole, old.source)])
    play.update(Purse, last_number=number)
    play.log(LootCorrected(finds=(whole.text,), first=number, was=old.text))


def remove(play: Play, find: str) -> None:
    old = _named(play.state, find)
    _withdraw(play, old)
    if old.source:
        treasure.put_back(play, old.source)
    play.log(HaulChanged(how=f"removed {old.text}"))


def set_experience(play: Play, xp: int) -> None:
    if xp < 0:
        raise Refusal("The haul cannot hold less than 0 XP.")
    play.update(Purse, xp=xp)
    play.log(HaulChanged(how=f"{xp:,} XP from foes"))
