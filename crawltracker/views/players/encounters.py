"""What players may see of foes, fights and rewards: never a number from a stat line, and names only once shared."""

from collections import Counter
from typing import Any, Literal, NamedTuple

from crawltracker.rules.loot import without_secrets
from crawltracker.session.encounters import initiative, sites
from crawltracker.session.encounters.events import roster_words
from crawltracker.session.records.encounters import Foe
from crawltracker.session.rewards import haul
from crawltracker.session.state import State
from crawltracker.views.encounters import whole_if_it_is

UNNAMED = "Foe"
Health = Literal["unhurt", "hurt", "badly hurt", "down", "fled", "defeated"]
OUT: tuple[Health, ...] = ("down", "fled", "defeated")


class SeenFoe(NamedTuple):
    number: int  # The GM's own, so that "number 3" is one foe to everybody.
    name: str  # Empty until the names are shared.
    health: Health


class SeenFight(NamedTuple):
    round: int  # 0 once the fight has been broken off, with foes still standing.
    foes: tuple[SeenFoe, ...]
    order: tuple[str, ...]  # "party" and "foes", or names one by one.
    acting: int | None  # A place in a one-by-one order.
    simultaneous: bool  # The two sides tied, and act at once.


class SeenRewards(NamedTuple):
    unit: str
    coins: float  # What the haul is worth, as far as they know.
    xp: int
    loot: tuple[str, ...]
    banked: float


def _health(foe: Foe) -> Health:
    if foe.fate != "up":
        return "down" if foe.fate == "dead" else foe.fate
    if foe.hp is None or foe.max_hp is None:
        return "hurt" if foe.damage else "unhurt"
    if foe.hp == foe.max_hp:
        return "unhurt"
    return "badly hurt" if 2 * foe.hp <= foe.max_hp else "hurt"


def seen_fight(state: State) -> SeenFight | None:
    """Describe the fight as the players see it, or give None until one with foes has started."""
    site, rounds = sites.site_at(state), state.clock.rounds
    foes = [foe for foe in sites.foes_at(state) if foe.seen]
    if not foes:
        return None
    turns, acting = initiative.live_order(state), initiative.acting(state)
    # A kind goes by a name that was shared, which for a renamed foe is not the kind's own.
    shared = {foe.kind: sites.name_of(site, foe) for foe in foes if foe.named}
    order = [initiative.name_of(state, turn) if turn.kind is None else shared.get(turn.kind, "Foes") for turn in turns]
    return SeenFight(
        round=0 if rounds is None else rounds + 1,
        foes=tuple(SeenFoe(foe.number, sites.name_of(site, foe) if foe.named else "", _health(foe)) for foe in foes),
        order=tuple(order or state.encounter.sides),
        acting=turns.index(acting) if acting else None,
        simultaneous=state.encounter.simultaneous,
    )


def fight_words(fight: SeenFight) -> str:
    """Describe the foes as in "4 goblins: 1 hurt, 2 down"."""
    foes = roster_words(tuple(Counter(foe.name or UNNAMED for foe in fight.foes).items()))
    health = Counter(foe.health for foe in fight.foes)
    wounds = ", ".join(f"{health[each]} {each}" for each in ("hurt", "badly hurt", *OUT) if health[each])
    return f"{foes}: {wounds}" if wounds else foes


def seen_rewards(state: State) -> SeenRewards:
    loot = tuple(filter(None, (without_secrets(each.text) for each in haul.finds(state))))
    coins = whole_if_it_is(haul.worth(state, with_secrets=False))
    return SeenRewards(state.rules.coins.unit, coins, state.purse.xp, loot, whole_if_it_is(state.purse.banked))


def fight_data(fight: SeenFight | None) -> dict[str, Any] | None:
    if fight is None:
        return None
    foes = [{"number": foe.number, "name": foe.name or None, "health": foe.health} for foe in fight.foes]
    order = {"initiative": list(fight.order), "acting": fight.acting, "simultaneous": fight.simultaneous}
    return {"round": fight.round, **order, "foes": foes}


def rewards_data(seen: SeenRewards) -> dict[str, Any]:
    return {"haul": {"gp": seen.coins, "xp": seen.xp}, "loot": list(seen.loot), "banked_gp": seen.banked}
