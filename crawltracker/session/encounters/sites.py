"""Where foes are kept. A site is a room, a hex or the road, and `state.sites` holds each under a key.

A function that takes an optional `key` works on the present group's site when it is given none.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from crawltracker.rules.monsters import bestiary as bestiaries
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.encounters.events import Roster
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Foe, Site, Targets
from crawltracker.session.state import Change, State

ROAD = "road"
_MOST_RUNS = 10
_EMPTY = Site()


def room_key(dungeon: str, room: str | None) -> str:
    return f"{dungeon}/{room or ''}"


def key_here(state: State) -> str:
    """Give the key of the site where the present group is."""
    if state.delve.dungeon:
        return room_key(state.delve.dungeon, state.delve.room)
    stage = state.stage
    return ROAD if stage and stage.run and stage.run.travelled else f"hex/{state.wilds.beyond or state.wilds.hex}"


def keeps_foes(state: State) -> bool:
    """Tell whether foes stay here when the party leaves. They do not on the road, or before a dungeon's first room."""
    return key_here(state) != ROAD and (state.delve.dungeon is None or state.delve.room is not None)


def is_a_lair(state: State) -> bool:
    """Tell whether the foes here remember the party. A room that the GM has had stocked is a lair under any rules."""
    return (state.rules.foes.lairs or site_at(state).rolled is not None) and keeps_foes(state)


def group_fighting_here(state: State) -> int | None:
    """The number of a group in this room whose fight is being counted, the present one before any other."""
    if state.fighting:
        return state.party.group
    fighting = (group for group in state.groups if group.rounds is not None and group.room == state.delve.room)
    return next((group.number for group in fighting), None)


def site_at(state: State, key: str | None = None) -> Site:
    """Give the site with this key. One that has never had foes or loot is empty."""
    return state.sites.get(key or key_here(state), _EMPTY)


def foe_key(site: str, number: int) -> str:
    return f"{site}#{number}"


def foes_at(state: State, key: str | None = None) -> list[Foe]:
    """Give all of a site's foes, whether they are up or down."""
    key = key or key_here(state)
    return [state.foes[foe_key(key, number)] for number in site_at(state, key).numbers]


def standing(state: State, key: str | None = None) -> list[Foe]:
    return [foe for foe in foes_at(state, key) if foe.state == "up"]


def anyone_up(state: State) -> bool:
    key = key_here(state)
    return any(state.foes[foe_key(key, number)].state == "up" for number in site_at(state, key).numbers)


def in_an_encounter(state: State) -> bool:
    """Tell whether a foe is up here, or a fight with foes is going on."""
    return anyone_up(state) if not state.fighting else bool(site_at(state).numbers)


def numbered(state: State, numbers: Iterable[int]) -> list[Foe]:
    """Give the foes here that have these numbers, or refuse."""
    key = key_here(state)
    for number in numbers:
        if foe_key(key, number) not in state.foes:
            raise Refusal(f"There is no foe '{number}' here.")
    return [state.foes[foe_key(key, number)] for number in numbers]


def foes_among(state: State, targets: Targets) -> list[Foe]:
    """Give the targeted foes, and refuse if any target is a member."""
    if targets.members:
        raise Refusal(f"{targets.members[0]} is no foe; give a foe's number.")
    return numbered(state, targets.foes)


def of_kind(state: State, name: str) -> list[Foe]:
    """Those who are up here, of the kind that goes by this name, in the singular or the plural."""
    site, known = site_at(state), bestiary(state).named(name)
    names = {each.casefold() for each in (name, singular_of(name), known.name if known else name)}
    return [foe for foe in standing(state) if site.kinds[foe.kind].name.casefold() in names]


def kind_of(state: State, foe: Foe) -> Monster:
    return site_at(state).kinds[foe.kind]


def name_of(site: Site, foe: Foe) -> str:
    return foe.name or site.kinds[foe.kind].name


def roster(site: Site, foes: Iterable[Foe]) -> Roster:
    """Count these foes by name."""
    return tuple(Counter(name_of(site, foe) for foe in foes).items())


def runs(numbers: list[int], most: int | None = _MOST_RUNS) -> str:
    """Write numbers as in "1, 3–5". After a few runs, it says only that there are more."""
    spans = []
    for _, run in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        spans.append(f"{first}–{rest[-1]}" if rest else str(first))
    return ", ".join(spans[:most]) + ("…" if most and len(spans) > most else "")


def called(site: Site, foes: list[Foe]) -> str:
    """Name foes for the log, as in "Goblin 2" or "foes 1, 3–5"."""
    if len(foes) == 1:
        return foes[0].name or f"{name_of(site, foes[0])} {foes[0].number}"
    return f"foes {runs([foe.number for foe in foes])}"


def bestiary(state: State, wary: bool = False) -> bestiaries.Bestiary:
    """Give the monsters that this campaign knows: its own, and then those of its ruleset's book."""
    return bestiaries.Bestiary(state.bestiary, state.rules.foes.book, wary=wary)


def put_site(play: Play, site: Site, key: str | None = None) -> None:
    """Store a site. An empty one is removed from the state."""
    key = key or key_here(play.state)
    if site != site_at(play.state, key):
        play.change([Change("sites", key, None if site == _EMPTY else site)])


def put_foes(play: Play, foes: Iterable[Foe], key: str | None = None) -> None:
    key = key or key_here(play.state)
    play.change([Change("foes", foe_key(key, foe.number), foe) for foe in foes])


def add_foes(play: Play, newcomers: list[tuple[Monster, Foe]]) -> list[Foe]:
    """Give each its number here and the index of its kind. Those who walk in on a fight are seen, and stay."""
    site, fighting = site_at(play.state), group_fighting_here(play.state) is not None
    kinds = {kind: index for index, kind in enumerate(site.kinds)}
    new_kinds = tuple(kind for kind in dict.fromkeys(kind for kind, _ in newcomers) if kind not in kinds)
    kinds |= {kind: index for index, kind in enumerate(new_kinds, len(site.kinds))}
    foes = [
        replace(foe, number=number, kind=kinds[kind], stays=foe.stays or fighting, seen=fighting)
        for number, (kind, foe) in enumerate(newcomers, site.last_number + 1)
    ]
    numbers, last = (*site.numbers, *(foe.number for foe in foes)), site.last_number + len(foes)
    put_site(play, replace(site, kinds=(*site.kinds, *new_kinds), numbers=numbers, last_number=last))
    put_foes(play, foes)
    return foes


def remove_foes(play: Play, foes: list[Foe], key: str | None = None) -> None:
    """Remove foes. Once the last is gone, the next foes here are numbered from 1 again."""
    if not foes:
        return
    key = key or key_here(play.state)
    site, gone = site_at(play.state, key), {foe.number for foe in foes}
    play.remove(Foe, *(foe_key(key, number) for number in gone))
    site = replace(site, numbers=tuple(number for number in site.numbers if number not in gone))
    if not site.numbers:
        site = replace(site, kinds=(), last_number=0)
        if any(each.site == key for each in play.state.timed_conditions):
            timed = (replace(each, foes=()) if each.site == key else each for each in play.state.timed_conditions)
            play.set(timed_conditions=tuple(timed))
    put_site(play, site, key)
