"""This table decides what a campaign is offered: only what its game has, and what its table has begun to use.

Keys, commands, fields of forms, choices and house rules that are not offered still work. They are only left out of
the help, the palette, menus, forms, completion and settings. Whatever no row names is always offered.
"""

from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import cache
from typing import Literal, NamedTuple

from crawltracker.rules.ruleset import parse_fuel
from crawltracker.session.danger import check_die, schedule
from crawltracker.session.harm import turning
from crawltracker.session.state import State

type Sort = Literal["keys", "commands", "fields", "choices", "rules", "topics"]


class Feature(NamedTuple):
    """A part of some games, and the names that belong to it. Commas separate names, and `*` stands for any text.

    A name that is in several features is offered only if all of them are used.
    """

    is_used: Callable[[State], object]
    keys: str = ""  # The names of actions, as in the config file.
    commands: str = ""
    fields: str = ""  # As command:argument.
    choices: str = ""  # As KIND:word.
    rules: str = ""
    topics: str = ""  # The headings of the rules in force.


def _has_countdown(state: State) -> bool:
    """A countdown that the GM has switched off for a while is still part of their game."""
    return state.rules.calamity.on or state.calamity.switched_off


def has_calamities(state: State) -> bool:
    rules = state.rules
    outcomes = ((_has_countdown(state), rules.calamity.outcome), (rules.pool.on, rules.pool.outcome))
    return (True, "calamity") in outcomes or (rules.check_die.on and bool(rules.check_die.calamity_on))


def _has_usage_dice(state: State) -> bool:
    in_rules = any(parse_fuel(fuel).die for fuel in state.rules.lights.values())
    return in_rules or any(light.die for light in state.lights) or any(supply.die for supply in state.supplies)


def _has_real_time_lights(state: State) -> bool:
    return any(light.real for light in state.lights) or any("real" in fuel for fuel in state.rules.lights.values())


def _has_timed_checks(state: State) -> bool:
    return bool(schedule.set_off_by(state, "time")) or any(light.die for light in state.lights)


def _has_dcs(state: State) -> bool:
    return state.rules.offer.distances or state.rules.members.modifiers


def _travels(state: State) -> bool:
    return bool(state.hexes or state.stages)


_DANGER = (
    Feature(lambda state: schedule.in_play(state) or _has_countdown(state), keys="calamity"),
    Feature(_has_countdown, rules="calamity.*"),
    Feature(lambda state: state.rules.calamity.on, commands="calamity, calamity roll, calamity off"),
    Feature(lambda state: not state.rules.calamity.on and state.calamity.switched_off, commands="calamity on"),
    Feature(lambda state: state.rules.pool.on, commands="pool", rules="pool.*"),
    Feature(lambda state: state.rules.calamity.on or state.rules.pool.on, commands="*share calamity"),
    Feature(has_calamities, choices="*:calamities", rules="*.outcome, encounters.calamity_on"),
    Feature(lambda state: state.rules.check_die.on, rules="encounters.*"),
    Feature(check_die.has_levels, keys="danger-level", commands="danger", rules="encounters.dark_level"),
    Feature(schedule.hears_noise, keys="noise", commands="noise"),
    Feature(_has_timed_checks, commands="correct check"),
    Feature(lambda state: _has_countdown(state) or _has_usage_dice(state), rules="check.*"),
    Feature(_has_usage_dice, rules="usage.*, encounters.lights_on, calamity.repeat_rolls_lights"),
    Feature(_has_real_time_lights, keys="pause", fields="light:shares"),
)

_MEMBERS = (
    Feature(
        lambda state: state.rules.offer.stats,
        fields="party *:brawn, party *:agility, party *:mind, party *:grit",
        choices="SCORE:brawn, SCORE:agility, SCORE:mind, SCORE:grit",
        rules="offer.stats",
    ),
    Feature(
        lambda state: state.rules.members.modifiers,
        fields="party *:dexterity, party *:intelligence, party *:charisma, party *:darkvision",
        rules="members.forage_dc, members.modifiers",
    ),
    Feature(lambda state: state.rules.members.modifiers or state.stages, fields="party *:constitution, party *:wisdom"),
    Feature(
        lambda state: state.rules.members.modifiers or state.rules.wounds.at_zero == "strength",
        fields="party *:strength",
    ),
    Feature(lambda state: state.rules.offer.stats or state.rules.members.modifiers or state.stages, commands="check"),
    Feature(_has_dcs, fields="party *:perception, secret*:dc, secret*:mechanism_dc, exit:dc", rules="doors.dc"),
    Feature(lambda state: state.rules.search.finds, fields="party *:search"),
    Feature(
        lambda state: state.rules.members.loyalty_after_delve,
        keys="loyalty",
        commands="loyalty",
        fields="party *:loyalty",
        rules="members.loyalty*",
    ),
    Feature(lambda state: state.rules.rest.heals == "ask", fields="rest:regained"),
    Feature(lambda state: state.rules.rest.exhaustion_penalty, rules="rest.*exhaustion*"),
    Feature(lambda state: state.rules.rest.exhaustion_penalty or _travels(state), commands="exhaustion"),
)

_FIGHTS = (
    Feature(lambda state: state.rules.morale.test != "none", keys="morale", commands="morale*", rules="morale.*"),
    Feature(lambda state: state.rules.morale.test == "wisdom", rules="morale.dc"),
    Feature(turning.can_be_tried, keys="turn-undead", commands="turn undead"),
    Feature(lambda state: turning.can_be_tried(state) and state.rules.foes.lairs, fields="party *:level"),
    Feature(lambda state: state.rules.foes.lairs, keys="stock", commands="stock"),
    Feature(lambda state: state.rules.foes.lairs and state.rules.foes.book == "classic", commands="loot type"),
    Feature(
        lambda state: state.rules.initiative.order == "each",
        commands="fight next",
        fields="party *:initiative, fight start:totals",
        rules="initiative.surprise_hinders",
    ),
    Feature(lambda state: state.rules.saves.test == "dc", fields="save:dc"),
    Feature(lambda state: state.rules.saves.test != "table", fields="attack:edge, save:edge"),
    Feature(lambda state: state.rules.saves.test == "under", rules="saves.naturals"),
    Feature(lambda state: state.rules.wounds.at_zero != "down", commands="death"),
    Feature(lambda state: state.rules.wounds.at_zero == "timer", rules="wounds.timer"),
    Feature(
        lambda state: state.rules.wounds.at_zero == "saves",
        commands="temp",
        fields="hit:critical",
        rules="wounds.concentration",
    ),
    Feature(
        lambda state: state.rules.wounds.at_zero == "strength",
        rules="wounds.untended, *critical*, rest.strength_days, foes.damage_to_strength, foes.armor_soaks",
    ),
    Feature(lambda state: state.rules.flight.chase, rules="flight.distracted"),
)

_EXPLORING = (
    Feature(
        lambda state: state.rules.offer.distances,
        commands="walk, explore, creep, difficult, traps *, door, hear, turns, acted",
        fields="room set:across",
        rules="offer.distances",
        topics="Exploring, Searching for traps, Noticing",
    ),
    Feature(lambda state: state.rules.offer.distances or state.rules.check_die.surprise, commands="stealth"),
    Feature(lambda state: state.rules.offer.distances or state.stages, commands="search"),
    Feature(lambda state: state.rules.offer.hustle, commands="hustle", rules="offer.hustle", topics="Hustling"),
)

# Until one of these is used, it has a single line: `hex at`, or the key for journeys, the calendar or splitting.
_UNTIL_USED = (
    Feature(
        lambda state: state.hexes,
        commands="hex, hex key, hustle, forage, point*",
        fields="dungeon *:hex",
        choices="*:events, *:discoveries, *:hidden",
        rules="hexes.*, offer.hustle, members.forage_dc",
        topics="Hexes, Hustling",
    ),
    Feature(
        lambda state: state.stages,
        commands="stage*, challenge*, travel, pace, gather, navigate, track, trail, delay",
        fields="party *:survival, party *:investigation, party *:stealth, party *:size, party *:usual, continue:totals",
        rules="terrain.*, weather.*",
        topics="Journeys",
    ),
    Feature(_travels, commands="skip, wander", fields="encounter:*"),
    Feature(lambda state: state.dating.calendar, commands="calendar*, date, weekday, moon"),
    Feature(lambda state: state.groups, commands="split, group, regroup, encounter give"),
)

FEATURES = (*_DANGER, *_MEMBERS, *_FIGHTS, *_EXPLORING, *_UNTIL_USED)


def patterns(feature: Feature, sort: Sort) -> list[str]:
    names: str = getattr(feature, sort)
    return names.split(", ") if names else []


@cache
def _features_of(sort: Sort, name: str) -> list[Feature]:
    return [each for each in FEATURES if any(fnmatchcase(name, pattern) for pattern in patterns(each, sort))]


def offers(state: State, sort: Sort, name: str) -> bool:
    """Tell whether the campaign is offered the key, command, field, choice, rule or topic with this name."""
    return state.rules.offer.everything or all(each.is_used(state) for each in _features_of(sort, name))


def is_of_this_game(state: State, command: str) -> bool:
    """Tell whether a command is offered, or will be once its part of the game is first used."""
    needed = (each for each in _features_of("commands", command) if each not in _UNTIL_USED)
    return state.rules.offer.everything or all(each.is_used(state) for each in needed)


def choices(state: State, kind: str, words: Iterable[str]) -> Iterable[str]:
    """Leave out those values of a kind that are not offered."""
    if kind == "RULE":
        return (word for word in words if offers(state, "rules", word))
    if kind in ("SCORE", "USE", "ANYTABLE"):
        return (word for word in words if offers(state, "choices", f"{kind}:{word}"))
    return words
