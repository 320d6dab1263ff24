"""The monsters of B/X, from the `osrlib` package's data, and the same monsters converted for other games."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.resources import files

from crawltracker.rules.monsters.books.entries import Book, Json, attacks_words, data_file, key_of
from crawltracker.rules.monsters.records import SAVES, Attack, Monster, Special
from crawltracker.rules.record import replace

_NOT_ROLLED_TO_HIT = ("breath", "gaze", "song", "magic", "spell", "group spell", "lightning bolt", "swarm", "spores")


@cache
def osrlib_data(name: str) -> Json:
    """One of the package's files, such as "treasure". Its own loaders would import its whole engine."""
    data: Json = json.loads(files("osrlib").joinpath("data", f"{name}.json").read_bytes())
    return data


def _hit_dice(dice: Json) -> str:
    if dice["count"] == 0:
        size = f"{dice['fixed_hp']}hp"
    elif dice["die"] == 4:
        size = "1/2"
    else:
        size = f"{dice['count']}{dice['modifier']:+}" if dice["modifier"] else str(dice["count"])
    return size + "*" * int(dice["asterisks"])


def _attacks(entry: Json) -> Iterator[Attack]:
    for routine, listed in enumerate(entry["attacks"]):
        for attack in listed["attacks"]:
            damage = attack["damage"] or attack["fixed_damage"] or min(attack["fixed_damage_options"], default="")
            yield Attack(
                name=attack["name"],
                count=attack["count"],
                damage=str(damage).replace("×", "x"),
                effect=", ".join(attack["effects"]).replace("_", " "),
                routine=routine,
                automatic=attack["name"] in _NOT_ROLLED_TO_HIT,
            )


def _specials(entry: Json) -> Iterator[Special]:
    """The abilities that have a rule come before those that only describe."""
    for ability in sorted(entry["abilities"], key=lambda ability: not _is_a_rule(ability)):
        text = ability["prose"]
        if ability["params"].get("damage") == "current_hp":
            text += " Three times a day; its damage is the monster's hit points, and half on a save versus breath."
        yield Special(name=ability["name"], text=text)


def _is_a_rule(ability: Json) -> bool:
    words = f"{ability['name']} {ability['prose']}".lower()
    return not ability["manual"] or bool(re.search(r"immun|save|damage|surprise|to-hit|harmed|morale", words))


def _speed(mode: Json) -> str:
    return f"{mode['rate_feet']}' ({mode['encounter_rate_feet']}') {mode['descriptor'] or ''}".strip()


def _treasure(treasure: Json) -> str:
    in_lair = f" ({' + '.join(treasure['parenthetical'])})" if treasure["parenthetical"] else ""
    times = f" × {treasure['multiplier']}" if treasure["multiplier"] > 1 else ""
    gold = f" + {treasure['extra_gp']} gp" if treasure["extra_gp"] else ""
    return (" + ".join(treasure["letters"]) + in_lair + times + gold).strip()


def _stat_line(monster: Monster) -> str:
    """In the style of Old-School Essentials."""
    bonus = monster.attack_bonus or 0
    saves = " ".join(f"{name[0].upper()}{total}" for name, total in monster.saves)
    parts = {
        "AC": monster.ac,
        "HD": monster.hit_dice,
        "Att": attacks_words(monster.attacks),
        "THAC0": f"{19 - bonus} [{bonus:+}]",
        "MV": monster.speed,
        "SV": saves,
        "ML": monster.morale,
        "XP": monster.xp,
        "TT": monster.treasure,
    }
    return ", ".join(f"{label} {value}" for label, value in parts.items() if value)


@cache
def _entries() -> dict[str, Json]:
    return {entry["id"]: entry for entry in osrlib_data("monsters")["monsters"]}


@cache
def _monster(id: str, name: str) -> Monster:
    entry = _entries()[id]
    numbers = Monster(
        name=name,
        notes=data_file("classic")["lines"].get(name, entry["intro"]),
        ac="" if entry["ac"] is None else f"{entry['ac']} [{entry['ac_ascending']}]",
        hit_dice=_hit_dice(entry["hit_dice"]),
        hp=entry["hit_dice"]["fixed_hp"],
        morale=entry["morale"],
        xp=entry["xp"],
        attacks=tuple(_attacks(entry)),
        attack_bonus=entry["attack_bonus"],
        saves=tuple((save, entry["saves"]["values"][save]) for save in SAVES),
        speed=" / ".join(map(_speed, entry["movement"])),
        specials=tuple(_specials(entry)),
        treasure=_treasure(entry["treasure"]),
        undead="undead" in entry["categories"],
    )
    return replace(numbers, stats=_stat_line(numbers))


@cache
def names_by_id() -> dict[str, str]:
    """As a GM would say them: "Wolf" for the package's "Normal Wolf". The first of a family has the plain name."""
    names: dict[str, str] = {}
    taken = set()
    # The weakest of the hydras or elementals is the one that a plain "hydra" means.
    for id, entry in sorted(_entries().items(), key=lambda pair: pair[1]["hit_dice"]["count"]):
        plain = data_file("classic")["names"].get(id, entry["display_name"].capitalize())
        names[id] = entry["name"].capitalize() if plain in taken else plain
        taken.add(plain)
    return names


@cache
def book(convert: Callable[[Monster], Monster] = lambda each: each) -> Book:
    """Every monster, passed through `convert` for a game that has other numbers."""

    def converted(id: str, name: str) -> Monster:
        return convert(_monster(id, name))

    ours = data_file("classic")
    monsters = {key_of(name): partial(converted, id, name) for id, name in names_by_id().items()}
    monsters |= {key_of(name): partial(converted, id, name) for name, id in ours["stand_ins"].items()}
    aliases = {entry["name"]: names_by_id()[id] for id, entry in _entries().items()} | ours["spellings"]
    return Book(monsters, {key_of(other): key_of(name) for other, name in aliases.items()})
