"""Initiative and saves, from the six ability scores and whatever a file adds to them."""

import re
from fractions import Fraction

from crawltracker.importers.monsters.values import Fields, first_of, objects_in, with_plain_keys, worded

_SIX = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_HIGHEST_MODIFIER = 6


def modifiers(fields: Fields) -> dict[str, int]:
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


def saves(fields: Fields) -> dict[str, int]:
    """Each ability's modifier, unless the file gives a better save for it."""
    own: dict[str, object] = {}
    for name in _SIX:
        own[name] = first_of(fields, (f"savingthrow{name}", f"{name}save"))
    for given in (fields.get("save"), fields.get("saves"), fields.get("savingthrows")):
        for each in [with_plain_keys(given)] if isinstance(given, dict) else objects_in(given):
            own |= {worded(each["name"]): each.get("modifier")} if "name" in each else each
    for each in objects_in(fields.get("proficiencies")):
        own[worded(each.get("proficiency")).removeprefix("Saving Throw: ")] = each.get("value")
    names = {name: name[:3] for name in _SIX} | {name[:3]: name[:3] for name in _SIX}
    better = {
        names[key.lower()]: _number(value) for key, value in own.items() if key.lower() in names and worded(value)
    }
    return modifiers(fields) | {name: bonus for name, bonus in better.items() if bonus is not None}


def initiative(fields: Fields, challenge: str) -> int | None:
    """5etools says how many times the proficiency bonus is added, and Improved Initiative what is added."""
    given, dexterity = fields.get("initiative"), modifiers(fields).get("dex")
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
