"""Fights: their rounds, attacks, saves, wounds and morale."""

import re
from collections.abc import Iterable
from contextlib import suppress

from crawltracker.language.grammar import Verb
from crawltracker.language.kinds import KINDS, Kind, named, one_of
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.durations import Duration
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import match, one_line
from crawltracker.session.dungeon import flight
from crawltracker.session.encounters import initiative, sites
from crawltracker.session.encounters.combat import conditions, fights, morale
from crawltracker.session.harm import attacks, dying, saves, turning, turns, wounds
from crawltracker.session.records.encounters import Points
from crawltracker.session.state import State

_MOST_WORDS_IN_A_TIME = 4
_HALF_OR_DOUBLE = re.compile(r"(.+?) ?(?:(/ ?2|half|halved)|[x×*] ?2|doubled?)", re.I)
_EXAMPLE_SAVES = {"table": "spells", "dc": "dex dc=13", "under": "dex"}
_SAVES_BY_OTHER_NAMES = {
    "death": ("poison", "death ray"),
    "wands": ("wand",),
    "paralysis": ("petrify", "petrification", "stone", "paralyze"),
    "breath": ("dragon breath", "breath attacks"),
    "spells": ("spell", "rods", "staves", "magic"),
    "str": ("strength",),
    "dex": ("dexterity",),
    "con": ("constitution",),
    "int": ("intelligence",),
    "wis": ("wisdom",),
    "cha": ("charisma",),
    "wil": ("will", "willpower"),
}


def _points(text: str, state: State) -> Points:
    """Such as `9`, `2d6`, `9/2` or `2d6 double`."""
    if scaled := _HALF_OR_DOUBLE.fullmatch(text):
        return Points(parse_roll(scaled[1]), 0.5 if scaled[2] else 2)
    return Points(parse_roll(text))


def _condition(text: str, state: State) -> tuple[str, Duration | None]:
    """Its words, and the time after them: `asleep 2 rounds`. A bare number is part of it, as in `exhaustion 2`."""
    words = one_line(text).split()
    for start in range(max(1, len(words) - _MOST_WORDS_IN_A_TIME), len(words)):
        time = " ".join(words[start:])
        if re.match(r"d?[0-9]", time, re.I) and not time.isdecimal():
            with suppress(Refusal):
                return " ".join(words[:start]).removesuffix(" for"), KINDS["TIME"].read(time, state)
    return " ".join(words), None


def _save(text: str, state: State) -> str:
    word, kinds = re.sub(r"^(?:vs\.?|versus) ", "", text.lower()), state.rules.saves.kinds
    by_another_name = (kind for kind in kinds if word in _SAVES_BY_OTHER_NAMES[kind])
    return next(by_another_name, None) or match("kind of save", word, kinds)


def _fighter(text: str, state: State) -> str:
    """A side, a member or a kind of foe. A foe's number or own name stands for its kind."""
    names, site = initiative.fighters(state), sites.site_at(state)
    if names == ["party", "foes"]:
        return match("side", text, names)
    for foe in sites.standing(state):
        if text.casefold() in (str(foe.number), foe.name.casefold()):
            return site.kinds[foe.kind].name
    if (foes := sites.of_kind(state, text)) and text.casefold() not in map(str.casefold, names):
        return site.kinds[foes[0].kind].name
    return match("fighter", text, names)


def _attack_names(state: State) -> Iterable[str]:
    kinds = sites.site_at(state).kinds
    return dict.fromkeys(attack.name for kind in kinds for attack in attacks.attacks_of(kind, state.rules))


KINDS.update(
    POINTS=Kind(_points, "5, 1d6, 9/2 or 9x2", numeric=True),
    CONDITION=Kind(_condition, "asleep, or asleep 2 rounds"),
    SAVE=Kind(_save, "", lambda state: state.rules.saves.kinds),
    FIGHTER=Kind(_fighter, "", initiative.fighters),
    ATTACK=named("its usual attacks if empty", _attack_names),
    ADVANTAGE=one_of("edge", ("advantage", "disadvantage")),
)

BY_HEADING = {
    "Fights": [
        Verb("fight [ROUNDS]", fights.fight, "Record a whole fight that the party won", "4"),
        Verb("fight start [totals=TOTALS]", turns.start, "Start counting a fight's rounds"),
        Verb("fight round", turns.next_round, "Count one round"),
        Verb("fight next", turns.next_turn, "Go to the next fighter in initiative order"),
        Verb("fight end", fights.end, "End the fight, and round its time up"),
        Verb("flee", flight.flee, "Break off the fight and rush back"),
        Verb(
            "initiative who:FIGHTER [TOTAL]",
            initiative.overrule,
            "Put a side or a fighter first, or give a total",
            "party",
            lambda rules: "Ada 15" if rules.initiative.order == "each" else "party",
        ),
        Verb(
            "attack TARGETS who:MEMBERS [edge:ADVANTAGE] [with=ATTACK]",
            attacks.attack,
            "Roll foes' attacks on a member, and deal the damage",
            "1 Ada",
        ),
        Verb(
            "save TARGETS kind:SAVE [edge:ADVANTAGE] [dc=DC] [damage=POINTS]",
            saves.save,
            "Roll foes' saving throws, with half damage for a success",
            "1-2 spells damage=9",
            lambda rules: f"1-2 {_EXAMPLE_SAVES[rules.saves.test]} damage=9",
        ),
        Verb("turn undead WHO [foes=TARGETS]", turning.turn_undead, "A cleric turns undead", "Ada"),
        Verb("hit TARGETS POINTS [critical]", wounds.hit, "Deal damage to foes or members", "2 5"),
        Verb("heal TARGETS POINTS", wounds.heal, "Heal foes or members", "1 2"),
        Verb("temp WHO POINTS", wounds.give_temporary, "Give temporary hit points", "Ada 5"),
        Verb("death WHO [total=TOTAL]", dying.death_save, "Roll a badly hurt member's save", "Ada total=12"),
        Verb("defeat TARGETS [fled]", wounds.defeat, "Mark foes as surrendered, outwitted or fled", "1-2"),
        Verb("kill TARGETS", wounds.defeat, "Kill foes, whatever their hit points", "1", dead=True),
        Verb(
            "condition TARGETS CONDITION", conditions.give, "Give a condition, perhaps for a time", "1 asleep 2 rounds"
        ),
        Verb("condition end TARGETS [TEXT]", conditions.lift, "End a condition, or all of them", "2 prone"),
        Verb("morale [plus:N]", morale.check, "Check the foes' morale"),
        Verb("morale broken [TARGETS]", morale.overrule, "Rule that foes fail morale", broken=True),
        Verb("morale steady [TARGETS]", morale.overrule, "Rule that foes pass morale", broken=False),
    ],
}
