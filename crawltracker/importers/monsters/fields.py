"""A monster given field by field, as in JSON, YAML or a spreadsheet's row. The fields become a stat line."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from crawltracker.rules import limits
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.monsters.stats import challenge_rating, read_stats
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
    "CR": ("challengerating", "cr", "challenge"),
    "XP": ("xp", "experiencepointsinteger", "experiencepoints", "experience", "exp", "xpvalue"),
}
_SIZES = ("HD", "HP", "LV", "CR")
_WHOLE_LINE = ("statline", "statblock", "stats")
_ABILITIES = ("traits", "abilities", "specialabilities", "actions", "bonusactions", "reactions", "legendaryactions")
_DESCRIPTIONS = ("description", "desc", "intro", "notes", "special")
_MOST_LISTED = 20
_USUAL_HIT_DIE = 8
_SIX_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


def plain_key(key: object) -> str:
    return re.sub(r"[^a-z0-9]", "", str(key).lower())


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
    name = _first(fields, NAME) or name
    if not name:
        return None
    values = {label: _first(fields, names) for label, names in _LABELS.items()}
    values["HD"] = _dice_of(fields) or values["HD"]
    values["XP"] = re.sub(r"(?<=\d)[ '’](?=\d{3}\b)", "", values["XP"])
    values["CR"] = challenge_rating(values["CR"]) or values["CR"]
    if not values["Init"] and (values["CR"] or values["LV"]) and (bonus := _modifier(fields, "dexterity")) is not None:
        values["Init"] = f"{bonus:+}"
    if values["LV"] and (bonus := _modifier(fields, "wisdom")) is not None:
        values["WIS"] = f"{bonus:+}"
    values["Att"] = _listed_attacks(fields.get("attacks")) or values["Att"] or _attacks(fields.get("actions"))
    parts = [fields[key] for key in _WHOLE_LINE if isinstance(fields.get(key), str)]
    parts += [f"{label} {value}" for label, value in values.items() if value]
    described = [_first(fields, _DESCRIPTIONS), *(line for key in _ABILITIES for line in _abilities(fields.get(key)))]
    return monster_of(name, ", ".join(filter(None, parts)), "\n\n".join(filter(None, [*described, notes])))


def _plain_fields(given: Mapping[Any, Any]) -> dict[str, Any]:
    """Open5e's first data files keep a list as JSON text, under a name such as `actions_json`."""
    fields = {plain_key(key): value for key, value in given.items()}
    for key, value in list(fields.items()):
        if key.endswith("json") and isinstance(value, str):
            with suppress(ValueError, RecursionError):
                fields.setdefault(key.removesuffix("json"), json.loads(value))
    return fields


def _dice_of(fields: Mapping[str, Any]) -> str:
    """Hit dice that are given in parts, as `{"count": 2, "die": 8, "modifier": 1}`."""
    given: dict[str, Any] = next((fields[name] for name in _LABELS["HD"] if isinstance(fields.get(name), dict)), {})
    parts = {plain_key(key): value for key, value in given.items() if isinstance(value, int) and value}
    count, sides = parts.get("count") or parts.get("number"), parts.get("die") or parts.get("sides")
    bonus = parts.get("modifier") or parts.get("bonus")
    asterisks = "*" * min(parts.get("asterisks", 0), _MOST_LISTED)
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


def _first(fields: Mapping[str, Any], names: tuple[str, ...]) -> str:
    return next((text for name in names if (text := _worded(fields.get(name)))), "")


def _worded(value: Any, depth: int = 0) -> str:
    """5e-database's armour class is a list of objects, and its speed an object."""
    if value is None or isinstance(value, bool) or depth > 2:
        return ""
    if isinstance(value, dict):
        for key in ("value", "ac", "average", "cr"):
            if key in value:
                formula = f" ({value['formula']})" if isinstance(value.get("formula"), str) else ""
                return _worded(value[key], depth + 1) + formula
        if "name" in value:
            return _worded(value["name"], depth + 1)
        return " ".join(
            f"{str(key).replace('_', ' ')} {text}" for key, each in value.items() if (text := _worded(each, depth + 1))
        )
    if isinstance(value, list):
        items = [text for each in value[:_MOST_LISTED] if (text := _worded(each, depth + 1))]
        return (" or " if any(isinstance(each, dict) for each in value) else " ").join(items)
    text = re.sub(r"^([+-]?\d+)\.0{1,2}$", r"\1", " ".join(str(value).split()))  # A spreadsheet's "2.0" is 2.
    return "" if text in ("-", "—", "–", "null", "~") else text


def _modifier(fields: Mapping[str, Any], ability: str) -> int | None:
    text = _first(fields, (ability, f"abilityscore{ability}", ability[:3]))
    scores = fields.get("stats") or fields.get("abilityscores")
    if isinstance(scores, list) and len(scores) == len(_SIX_SCORES):
        text = text or _worded(scores[_SIX_SCORES.index(ability)])
    elif isinstance(scores, dict):
        text = text or _first({plain_key(key): each for key, each in scores.items()}, (ability, ability[:3]))
    if re.fullmatch(r"[+-]\d{1,2}|0", text):
        return int(text)
    return (int(text) - 10) // 2 if re.fullmatch(r"\d{1,2}", text) else None


def _named_parts(value: Any) -> list[tuple[str, str]]:
    parts = [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
    return [(_worded(each.get("name")), _first(each, ("desc", "description", "prose"))) for each in parts]


def _abilities(value: Any) -> list[str]:
    return [f"**{name}.** {text}" for name, text in _named_parts(value) if name]


def _listed_attacks(value: Any, depth: int = 0) -> str:
    """Attacks that are given in parts: "2 × claw (1d4), bite (1d8)". A list within the list is one choice of them."""
    attacks = [each for each in value[:_MOST_LISTED] if isinstance(each, dict)] if isinstance(value, list) else []
    if depth == 0 and any("attacks" in each for each in attacks):
        return " or ".join(filter(None, (_listed_attacks(each.get("attacks"), 1) for each in attacks)))
    words = []
    for each in attacks:
        name, count, damage = (_worded(each.get(key)) for key in ("name", "count", "damage"))
        if name:
            name = name if count in ("", "1") else f"{count} × {name}"
            words.append(f"{name} ({damage})" if damage else name)
    return ", ".join(words)


def _attacks(actions: Any) -> str:
    """What the GM rolls, out of 5e's sentences: "Bite +4 (2d4 + 2)"."""
    attacks = []
    for name, text in _named_parts(actions):
        bonus = re.search(r"Attack(?: Roll)?:\W{0,3}?([+-]\d{1,2})", text)
        damage = re.search(r"Hit:\W{0,3}\d{1,3} (\([^()]{1,20}\))", text)
        if bonus:
            attacks.append(f"{name} {bonus[1]} {damage[1]}" if damage else f"{name} {bonus[1]}")
    return " or ".join(attacks)
