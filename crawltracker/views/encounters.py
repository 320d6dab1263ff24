"""Foes and rewards as the GM sees them, on the screen and in `status`."""

from typing import Any, NamedTuple

from crawltracker.rules import loot
from crawltracker.rules.monsters import experience, fighting
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.ruleset import Ruleset
from crawltracker.session.encounters import first_sight, initiative, sites
from crawltracker.session.encounters.combat import conditions, morale
from crawltracker.session.encounters.events import Fought, surprise_words
from crawltracker.session.harm.attacks import attacks_of
from crawltracker.session.notes import Noted, Told
from crawltracker.session.party.events import PresenceChanged
from crawltracker.session.records.encounters import Foe, Site
from crawltracker.session.records.party import Member
from crawltracker.session.rewards import haul
from crawltracker.session.rewards.events import Looted
from crawltracker.session.state import State
from crawltracker.views.log import LogLine

_MOST_IN_A_SUMMARY = 20
REMEMBERED_KINDS = tuple(event.kind for event in (Noted, Told, Fought, Looted, PresenceChanged))


def is_remembered(line: LogLine) -> bool:
    """Whether a line of one of the `REMEMBERED_KINDS` is shown with its room."""
    event = line.entry.event
    if isinstance(event, Fought):
        return bool(event.foes)
    return event.presence == "dead" if isinstance(event, PresenceChanged) else not line.struck


class Standoff(NamedTuple):
    """The foes before the party, whether or not a fight has begun."""

    site: Site
    foes: list[Foe]
    round: int  # 0 before a fight.
    order: list[str]
    totals: list[int]  # Of a one-by-one order.
    acting: int | None  # A place in a one-by-one order.
    simultaneous: bool
    morale: str
    morale_due: bool
    card: list[str]  # Distance, surprise and reaction, as far as they are known.


def standoff(state: State) -> Standoff | None:
    """Describe the present encounter, or give None if there is none."""
    site, encounter, rounds = sites.site_at(state), state.encounter, state.clock.rounds
    if not sites.in_an_encounter(state):
        return None
    foes = sites.foes_at(state)
    up = [foe for foe in foes if foe.state == "up"]
    turns, acting = initiative.live_order(state), initiative.acting(state)
    surprised = first_sight.who_is_surprised(state)
    surprise = "" if surprised is None or rounds else surprise_words(surprised)
    distance = f"{encounter.distance} away" if encounter.distance.endswith(" ft") else encounter.distance
    return Standoff(
        site=site,
        foes=foes,
        round=0 if rounds is None else rounds + 1,
        order=[initiative.name_of(state, turn) for turn in turns] or list(encounter.sides),
        totals=[turn.total for turn in turns],
        acting=turns.index(acting) if acting else None,
        simultaneous=encounter.simultaneous,
        morale=morale.standing_of(state, up),
        morale_due=morale.is_due(state),
        card=[each for each in (distance, surprise, encounter.reaction) if each],
    )


def health(foe: Foe) -> str:
    """Write a foe's health, as in "3/7", or the damage tallied if it has no hit points."""
    if foe.state != "up":
        return foe.fate
    if foe.hp is None:
        return f"−{foe.damage}" if foe.damage else "?"
    return f"{foe.hp}/{foe.max_hp}"


def member_data(state: State, member: Member) -> dict[str, Any]:
    rounds, saves = conditions.rounds_to_live(state, member), member.dying
    dying = {"rounds": rounds} if rounds else saves and {"successes": saves.successes, "failures": saves.failures}
    numbers = {"ac": member.ac, "strength": member.strength, "level": member.level, "temp_hp": member.temp_hp}
    return numbers | {"dying": dying}


def _attacks_data(kind: Monster, rules: Ruleset) -> list[dict[str, Any]]:
    return [
        {"name": attack.name, "count": attack.count, "bonus": attack.bonus, "damage": attack.damage}
        for attack in attacks_of(kind, rules)
    ]


def _encounter_data(state: State) -> dict[str, Any] | None:
    now = standoff(state)
    if now is None:
        return None
    kinds = now.site.kinds
    awards = [experience.experience(kind) for kind in kinds]
    attacks = [_attacks_data(kind, state.rules) for kind in kinds]
    saves = [fighting.saves_of(kind, state.rules.saves.kinds) for kind in kinds]
    return {
        "round": now.round,
        "initiative": now.order,
        "acting": None if now.acting is None else now.order[now.acting],
        "simultaneous": now.simultaneous,
        "distance": state.encounter.distance or None,
        "reaction": state.encounter.reaction or None,
        "surprised": list(first_sight.who_is_surprised(state) or ()),
        "morale": now.morale,
        "foes": [
            {
                "number": foe.number,
                "name": sites.name_of(now.site, foe),
                "hp": foe.hp,
                "max_hp": foe.max_hp,
                "damage": foe.damage if foe.hp is None else (foe.max_hp or 0) - foe.hp,
                "strength": foe.strength,
                "ac": kinds[foe.kind].ac or None,
                "morale": kinds[foe.kind].morale,
                "xp": awards[foe.kind],
                "state": foe.state,
                "broken": foe.broken,
                "conditions": list(foe.conditions),
                "attacks": attacks[foe.kind],
                "saves": saves[foe.kind],
                "stats": kinds[foe.kind].stats,
            }
            for foe in now.foes
        ],
    }


def whole_if_it_is(number: float) -> float:
    """Give a whole number as an `int`, so that JSON shows 5 and not 5.0."""
    return int(number) if number == int(number) else number


def status_data(state: State) -> dict[str, Any]:
    finds = [
        {"number": each.number, "text": each.text, "gp": None if each.unsure else whole_if_it_is(each.worth)}
        for each in haul.finds(state)
    ]
    return {
        "encounter": _encounter_data(state),
        "haul": {"gp": whole_if_it_is(haul.worth(state)), "xp": state.purse.xp},
        "loot": finds,
        "banked_gp": whole_if_it_is(state.purse.banked),
        "bestiary": len(state.bestiary),
    }


def haul_words(state: State) -> str:
    """Describe the haul as in "190 gp, 20 XP". It is empty if there is no haul."""
    parts = [loot.coins_words(haul.worth(state), state.rules.coins.unit)] if state.loot else []
    if state.purse.xp:
        parts.append(f"{state.purse.xp:,} XP")
    return ", ".join(parts)


def status_lines(state: State) -> dict[str, str]:
    lines = {"Foes": "", "Fight": "", "Haul": haul_words(state)}
    if now := standoff(state):
        listed = [f"{foe.number} {sites.name_of(now.site, foe)} {health(foe)}" for foe in now.foes[:_MOST_IN_A_SUMMARY]]
        more = len(now.foes) - len(listed)
        lines["Foes"] = ", ".join(listed) + (f" and {more} more" if more else "")
        if now.round:
            facts = (
                f"round {now.round}",
                ", ".join(now.order),
                "" if now.morale == "steady" else f"morale {now.morale}",
            )
            lines["Fight"] = "; ".join(filter(None, facts))
    return lines
