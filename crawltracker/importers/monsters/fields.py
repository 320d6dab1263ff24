"""A monster given field by field, as in JSON, YAML or a spreadsheet's row. The fields become a stat line."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from crawltracker.importers.monsters.values import (
    MOST_LISTED,
    Fields,
    first_of,
    objects_in,
    plain_key,
    with_plain_keys,
    worded,
)
from crawltracker.rules import limits
from crawltracker.rules.monsters.actions import attacks_in
from crawltracker.rules.monsters.books.entries import attacks_words
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.monsters.stats import challenge_rating, read_stats
from crawltracker.rules.record import replace
from crawltracker.rules.text import clean, one_line

NAME = ("name", "monster", "monstername", "creature", "creaturename", "title")
# Each label of the stat line, and what files call it, in small letters and without spaces.
_LABELS = {
    "AC": ("ac", "armorclass", "armourclass", "aac"),
    "Armor": ("armor", "armour"),
    "HD": ("hitpointsroll", "hitdice", "hd", "hitdie", "hpdice"),
    "HP": ("hp", "hitpoints", "hitprotection", "avghp", "averagehp"),
    "LV": ("lv", "level", "lvl"),
    "Init": ("initiativebonus", "initiative", "init"),
    "Att": ("attack", "attacks", "att", "atk", "noofattacks"),
    "Dam": ("damage", "dam", "dmg"),
    "THAC0": ("thac0", "thaco"),
    "MV": ("speed", "move", "movement", "mv"),
    "STR": ("str",),
    "DEX": ("dex",),
    "WIL": ("wil",),
    "SV": ("saveas", "saves", "sv", "jds"),
    "ML": ("morale", "moral", "ml"),
    "TT": ("treasuretype", "hoardclass", "tt"),
    "CR": ("challengerating", "cr", "challenge"),
    "XP": ("xp", "experiencepointsinteger", "experiencepoints", "experience", "exp", "xpvalue"),
}
_SIZES = ("HD", "HP", "LV", "CR")
_WHOLE_LINE = ("statline", "statblock", "stats")
_ABILITIES = (
    "traits", "trait", "abilities", "specialabilities", "actions", "action", "bonusactions", "bonus", "reactions",
    "reaction", "legendaryactions", "legendary",
)  # fmt: skip
_TEXTS = ("desc", "description", "prose", "content", "entries")
_DESCRIPTIONS = ("description", "desc", "intro", "notes", "special")
_USUAL_HIT_DIE = 8
_WAYS_OF_MOVING = ("walk", "fly", "swim", "climb", "burrow")
_BASES = ("extends", "monster", "creature", "copy")
VARIETIES = "Its varieties: "
# How a stat line begins until the monster that it is based on has been found. "and" means that it adds abilities.
BASED_ON = re.compile(r"Like ([^;]+);( and)?")
_SIX = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_HIGHEST_MODIFIER = 6


def stat_labels(keys: list[str]) -> set[str]:
    """The labels of a stat line that these names of fields stand for."""
    plain = set(map(plain_key, keys))
    found = {label for label, names in _LABELS.items() if plain.intersection(names)}
    return found | {"HP", "AC"} if plain.intersection(_WHOLE_LINE) else found


def describes_monsters(keys: list[str]) -> bool:
    found = stat_labels(keys)
    return len(found) >= 2 and not found.isdisjoint(_SIZES) and found != {"LV", "Dam"}


def from_fields(given: Mapping[Any, Any], name: str = "", notes: str = "") -> Monster | None:
    """None if it has no name. `name` stands in for one that the fields lack."""
    fields = _plain_fields(given)
    name = first_of(fields, NAME) or name
    if not name:
        return None
    paragraphs = _abilities(fields)
    values = _values(fields, "\n\n".join(paragraphs))
    parts = [fields[key] for key in _WHOLE_LINE if isinstance(fields.get(key), str)]
    parts += [f"{label} {_first_variety(value)}" for label, value in values.items() if value]
    varieties = [f"{label} {value}" for label, value in values.items() if value != _first_variety(value)]
    remark = f"{VARIETIES}{'; '.join(varieties)}" if varieties else ""
    described = "\n\n".join(filter(None, [remark, first_of(fields, _DESCRIPTIONS), *paragraphs, notes]))
    adds = "and " if any(str(key).endswith("+") for key in given) else ""  # As in Fantasy Statblocks' `actions+`.
    like = f"Like {base}; {adds}" if (base := base_of(given)) else ""
    monster = monster_of(name, like + ", ".join(filter(None, parts)), described)
    return replace(monster, undead=True) if "undead" in worded(fields.get("type")).lower() else monster


def base_of(given: Mapping[Any, Any]) -> str:
    """The monster that this one changes, in Fantasy Statblocks and 5etools. With no other name, it is that monster."""
    fields = with_plain_keys(given)
    base = next((fields[key] for key in _BASES if fields.get(key)), None)
    is_only_a_name = "name" not in fields and "extends" not in fields and describes_monsters(list(given))
    while isinstance(base, list) and base:
        base = base[0]
    return "" if is_only_a_name else worded(base).strip("[]").replace(";", ",")


def _values(fields: Fields, actions: str) -> dict[str, str]:
    """The stat line's value for each label."""
    values = {label: first_of(fields, names) for label, names in _LABELS.items()}
    values["HD"] = _dice_of(fields) or values["HD"]
    values["XP"] = re.sub(r"(?<=\d)[ '’](?=\d{3}\b)", "", values["XP"])
    values["CR"] = challenge_rating(values["CR"]) or values["CR"]
    values["MV"] = _speed(fields)
    values["Att"] = _listed_attacks(fields.get("attacks")) or values["Att"]
    if not values["Att"] and (attacks := attacks_in(actions)):
        values["Att"] = attacks_words(attacks)
    if not values["WIL"] and (values["CR"] or values["LV"] or "initiativemodifier" in fields):
        values |= _from_six_scores(fields, values)
    return values


def _from_six_scores(fields: Fields, values: dict[str, str]) -> dict[str, str]:
    saves = " ".join(f"{name.upper()} {bonus:+}" for name, bonus in _saves(fields).items())
    bonus = _initiative(fields, challenge_rating(values["CR"]))
    is_given = values["Init"] and not isinstance(fields.get("initiative"), dict)
    initiative = values["Init"] if is_given else "" if bonus is None else f"{bonus:+}"
    return {"STR": "", "DEX": "", "Init": initiative, "SV": saves or values["SV"]}


def _plain_fields(given: Mapping[Any, Any]) -> dict[str, Any]:
    """Open5e's first data files keep a list as JSON text, under a name such as `actions_json`."""
    fields = with_plain_keys(given)
    if isinstance(fields.get("statblock"), dict):
        fields |= with_plain_keys(fields["statblock"])
    for key, value in list(fields.items()):
        if key.endswith("json") and isinstance(value, str):
            with suppress(ValueError, RecursionError):
                fields.setdefault(key.removesuffix("json"), json.loads(value))
    return fields


def _dice_of(fields: Fields) -> str:
    """Hit dice that are given in parts, as `{"count": 2, "die": 8, "modifier": 1}`."""
    given: dict[str, Any] = next((fields[name] for name in _LABELS["HD"] if isinstance(fields.get(name), dict)), {})
    parts = {plain_key(key): value for key, value in given.items() if isinstance(value, int) and value}
    count, sides = parts.get("count") or parts.get("number"), parts.get("die") or parts.get("sides")
    bonus = parts.get("modifier") or parts.get("bonus")
    asterisks = "*" * min(parts.get("asterisks", 0), MOST_LISTED)
    if "fixedhp" in parts:
        return f"{count}{asterisks} ({parts['fixedhp']}hp)" if count else f"{parts['fixedhp']}hp{asterisks}"
    if not count:
        return ""
    dice = f"{count}d{sides}" if sides not in (None, _USUAL_HIT_DIE) else str(count)
    return f"{dice}{bonus:+}{asterisks}" if bonus else f"{dice}{asterisks}"


def monster_of(name: str, stats: str, notes: str) -> Monster:
    if len(notes) > limits.TEXT:
        notes = notes[: limits.TEXT - 1] + "…"
    return read_stats(one_line(name), clean(stats), clean(notes))


def _first_variety(value: str) -> str:
    """Basic Fantasy gives a column for each variety: "13 | 15 | 17"."""
    return value.partition(" |")[0]


def _speed(fields: Fields) -> str:
    """Open5e has a field for each way of moving, and others an object of them."""
    given = next((fields[name] for name in _LABELS["MV"] if fields.get(name)), fields)
    if isinstance(given, list):
        return ", ".join(map(worded, given[:MOST_LISTED]))
    if not isinstance(given, dict):
        return worded(given)
    speeds = {way: worded(given.get(way)) for way in _WAYS_OF_MOVING}
    feet = {way: f"{text} ft." if text.isdecimal() else text for way, text in speeds.items() if text not in ("", "0")}
    return ", ".join(f"{way} {text}".removeprefix("walk ") for way, text in feet.items())


def _abilities(fields: Fields) -> list[str]:
    """Its traits and actions as named paragraphs, which is how `read_stats` takes them."""
    parts = (each for key in _ABILITIES for each in objects_in(fields.get(key)))
    return [f"**{name}.** {first_of(each, _TEXTS)}" for each in parts if (name := worded(each.get("name")))]


def _listed_attacks(value: Any, depth: int = 0) -> str:
    """Attacks that are given in parts: "2 × claw (1d4), bite (1d8)". A list within the list is one choice of them."""
    attacks = objects_in(value)[:MOST_LISTED]
    if depth == 0 and any("attacks" in each for each in attacks):
        return " or ".join(filter(None, (_listed_attacks(each.get("attacks"), 1) for each in attacks)))
    words = []
    for each in attacks:
        name, count, damage = (worded(each.get(key)) for key in ("name", "count", "damage"))
        if name:
            name = name if count in ("", "1") else f"{count} × {name}"
            words.append(f"{name} ({damage})" if damage else name)
    return ", ".join(words)


def _modifiers(fields: Fields) -> dict[str, int]:
    """By short name. Numbers that have signs, or are all small, are modifiers already."""
    listed = next((fields[key] for key in ("stats", "abilityscores", "abilities") if fields.get(key)), None)
    if isinstance(listed, list) and len(listed) == len(_SIX):
        listed = dict(zip(_SIX, listed, strict=True))
    given = (with_plain_keys(listed) if isinstance(listed, dict) else {}) | dict(fields)
    texts = {name[:3]: first_of(given, (name, f"abilityscore{name}", name[:3])) for name in _SIX}
    numbers = {name: text for name, text in texts.items() if re.fullmatch(r"[+-]?\d{1,2}", text)}
    are_modifiers = len(numbers) > 1 and all(int(text) <= _HIGHEST_MODIFIER for text in numbers.values())
    return {
        name: int(text) if are_modifiers or text[0] in "+-0" else (int(text) - 10) // 2
        for name, text in numbers.items()
    }


def _saves(fields: Fields) -> dict[str, int]:
    """Each ability's modifier, unless the file gives a better save for it."""
    own: dict[str, object] = {name: first_of(fields, (f"savingthrow{name}", f"{name}save")) for name in _SIX}
    for given in (fields.get("save"), fields.get("saves"), fields.get("savingthrows")):
        for each in [with_plain_keys(given)] if isinstance(given, dict) else objects_in(given):
            own |= {worded(each["name"]): each.get("modifier")} if "name" in each else each
    for each in objects_in(fields.get("proficiencies")):
        own[worded(each.get("proficiency")).removeprefix("Saving Throw: ")] = each.get("value")
    names = {*_SIX, *(name[:3] for name in _SIX)}
    better = {key.lower()[:3]: _number(value) for key, value in own.items() if key.lower() in names and worded(value)}
    return _modifiers(fields) | {name: bonus for name, bonus in better.items() if bonus is not None}


def _initiative(fields: Fields, challenge: str) -> int | None:
    """5etools says how many times the proficiency bonus is added, and Improved Initiative what is added."""
    given, dexterity = fields.get("initiative"), _modifiers(fields).get("dex")
    parts = with_plain_keys(given) if isinstance(given, dict) else {}
    if (total := _number(parts.get("initiative"))) is not None:
        return total
    if dexterity is None:
        return None
    rating = int(Fraction(challenge)) if challenge else 0
    proficiency = 2 + max(0, rating - 1) // 4
    added = _number(fields.get("initiativemodifier")) or 0
    return dexterity + added + proficiency * (_number(parts.get("proficiency")) or 0)


def _number(value: object) -> int | None:
    text = worded(value)
    return int(text) if re.fullmatch(r"[+-]?\d{1,2}", text) else None
