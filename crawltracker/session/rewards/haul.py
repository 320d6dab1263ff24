"""The haul: what has been won and not yet banked."""

import re
from fractions import Fraction

from crawltracker.rules import limits
from crawltracker.rules.loot import Find, coins_words, loot_items, read_loot, without_secrets
from crawltracker.rules.monsters.records import MOST_FOES
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.stocking.treasure import LAIR_TYPES, Hoard
from crawltracker.session.encounters import sites
from crawltracker.session.finds import next_number, take_back
from crawltracker.session.play import Play
from crawltracker.session.records.rewards import Loot, Purse, Source
from crawltracker.session.rewards import treasure
from crawltracker.session.rewards.events import HaulChanged, LootCorrected, Looted
from crawltracker.session.state import Change, State

MOST_FINDS = 10_000


def finds(state: State) -> list[Loot]:
    """Give the haul's finds in the order in which they were added."""
    return sorted(state.loot.values(), key=lambda loot: loot.number)


def worth(state: State, with_secrets: bool = True) -> float:
    """Give the haul's worth or, without secrets, what the players take it to be worth."""
    return round(sum(loot.worth if with_secrets else _seen_worth(loot) for loot in state.loot.values()), 4)


def _seen_worth(loot: Loot) -> float:
    return loot.apparent_worth if loot.secret_worth else loot.worth


def unsure(state: State) -> list[Loot]:
    """The finds that wait for the GM to give a value."""
    return [loot for loot in finds(state) if loot.unsure]


def _read(play: Play, text: str) -> list[Find]:
    found = read_loot(text, play.state.rules.coins.rates, lambda sides: play.roll(sides, "Loot"))
    if not found:
        raise Refusal(f"{quoted(text)} names no loot; write it like 300 sp, a comb worth 25 gp.")
    return found


def _kept(number: int, find: Find, source: Source | None) -> Change:
    is_secret = find.seen_worth != find.worth
    loot = Loot(
        number=number,
        text=find.text,
        worth=float(find.worth),
        secret_worth=is_secret,
        apparent_worth=float(find.seen_worth) if is_secret else 0,
        unsure=not find.sure,
        source=source,
    )
    return Change("loot", str(number), loot)


def add(play: Play, text: str) -> None:
    """Read typed loot, roll its dice, and add each find to the haul."""
    found, last = _read(play, text), play.state.purse.last_number
    limits.at_most(MOST_FINDS, len(play.state.loot) + len(found), "finds in the haul")
    sources = treasure.take(play, loot_items(text))
    play.change([_kept(last + 1 + index, find, sources.get(index)) for index, find in enumerate(found)])
    play.update(Purse, last_number=last + len(found))
    play.log(
        Looted(
            finds=tuple(find.text for find in found),
            first=last + 1,
            worth=float(sum(find.worth for find in found)),
            unit=play.state.rules.coins.unit,
            unsure=tuple(number for number, find in enumerate(found, last + 1) if not find.sure),
        )
    )


def take_offered(play: Play) -> None:
    """Add the treasure that has been found in this room to the haul."""
    offers = treasure.offered(play.state)
    if not offers:
        raise Refusal("No treasure has been found here that is not in the haul.")
    add(play, ", ".join(offers))


def roll_type(play: Play, letter: str, times: int = 0) -> None:
    """Roll a B/X treasure type into the haul. One that is on offer here is rolled once for each who carried it."""
    site = sites.site_at(play.state)
    times = times or dict(site.spoils).get(letter, 1)
    limits.at_most(MOST_FOES, times, "rolls of a treasure type")
    gold = site.lair_gold if letter in dict(site.spoils) and letter in LAIR_TYPES else 0
    spoils = tuple(each for each in site.spoils if each[0] != letter)
    sites.put_site(play, replace(site, spoils=spoils, lair_gold=site.lair_gold - gold))
    hoard = Hoard(play.state.rules, lambda sides: play.roll(sides, f"Treasure type {letter}"), play.draw)
    if found := hoard.of_type(letter, times, gold):
        add(play, ", ".join(found))
    else:
        play.log(HaulChanged(how=f"treasure type {letter} gives nothing"))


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
    """Name a piece of loot for `session/finds.py`."""
    return f"loot/{number}"


def edit(play: Play, find: str, to: str) -> None:
    _correct(play, _named(play.state, find), _as_one(_read(play, to)))


def set_value(play: Play, find: str, value: str) -> None:
    """Say what a find is worth, and keep its words. If the players were told another price, they keep that one."""
    old, given = _named(play.state, find), _as_one(_read(play, value))
    if not given.sure or not (given.worth or re.fullmatch(r"0 ?\w*", value)):
        raise Refusal(f"{quoted(value)} is not a value; write it like 50 or 300 sp.")
    text = re.sub(r", value\?(?=\]$)| \[?=[^=]*$", "", old.text)
    amount = coins_words(float(given.worth), play.state.rules.coins.unit)
    if old.apparent_worth or given.seen_worth != given.worth:
        _correct(play, old, Find(f"{text} [= {amount}]", given.worth, Fraction(_seen_worth(old))))
    else:
        _correct(play, old, given._replace(text=f"{text} {'=' if without_secrets(text) else '[=]'} {amount}"))


def _as_one(found: list[Find]) -> Find:
    return Find(
        text=", ".join(each.text for each in found),
        worth=sum((each.worth for each in found), Fraction()),
        seen_worth=sum((each.seen_worth for each in found), Fraction()),
        sure=all(each.sure for each in found),
    )


def _correct(play: Play, old: Loot, new: Find) -> None:
    """The find keeps its number, and its new words take the place of the old ones in the players' story."""
    take_back(play, as_a_find(old.number))
    play.change([_kept(old.number, new, old.source)])
    asking = () if new.sure else (old.number,)
    play.log(LootCorrected(finds=(new.text,), first=old.number, was=old.text, unsure=asking, find=next_number(play)))


def remove(play: Play, find: str) -> None:
    """Take a find out of the haul and out of the players' log, in case it was typed without its square brackets."""
    kept = play.state.purse.kept  # From earlier hauls.
    if gone := next((loot for loot in kept if str(loot.number) == find), None):
        play.update(Purse, kept=tuple(loot for loot in kept if loot is not gone))
        play.log(HaulChanged(how=f"the party no longer has {gone.text}"))
        return
    old = _named(play.state, find)
    play.remove(Loot, str(old.number))
    take_back(play, as_a_find(old.number))
    if old.source:
        treasure.put_back(play, old.source)
    play.log(HaulChanged(how=f"removed {old.text}"))


def set_experience(play: Play, xp: int) -> None:
    if xp < 0:
        raise Refusal("The haul cannot hold less than 0 XP.")
    play.update(Purse, xp=xp)
    play.log(HaulChanged(how=f"{xp:,} XP from foes"))
