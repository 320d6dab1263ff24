"""Turns the Foundry VTT macros in the SRD package's texts, such as `[[/damage average]]`, into plain words."""

import html
import re
from typing import Any

from crawltracker.rules.monsters.books.entries import Json
from crawltracker.rules.monsters.records import ABILITIES

_MACRO = re.compile(r"\[\[(.*?)\]\](?:\{(.*?)\})?")
_REFERENCE = re.compile(r"&[Rr]eference\[(.*?)(?: apply=\w+)?[\]}](?:\{(.*?)\})?")
_ONLY_FOR_FOUNDRY = re.compile(r"@Embed\[.*?\](?:\{.*?\})?|\[\[[^\]]*@item\.level[^\]]*\]\]\{.*?\}")
_DICE = re.compile(r"\d+d\d+(?: ?[+-] ?\d+)?")
# The package does not say which ability an attack uses where Foundry would pick it by the kind of weapon.
_STRENGTH_WEAPONS = ("javelin", "spear", "club", "mace", "handaxe", "trident", "rock", "boulder", "harpoon")


def modifier(creature: Json, ability: str) -> int:
    if ability == "spellcasting":
        ability = creature["spellcasting_ability"] or max(ABILITIES[3:], key=creature["ability_scores"].get)
    return int(creature["ability_scores"].get(ability, 10) - 10) // 2


def _ability_bonus(creature: Json, action: Json, activity: Json) -> int:
    attack = activity["attack"]
    if attack["ability"]:
        return modifier(creature, attack["ability"])
    if action["slug"].endswith(_STRENGTH_WEAPONS):
        return modifier(creature, "str")
    if action["slug"].endswith("bow"):
        return modifier(creature, "dex")
    return max(modifier(creature, "str"), modifier(creature, "dex"))


def _number(creature: Json, formula: str, own_modifier: int = 0) -> int:
    """Add up a formula such as "@mod + @prof + 1". Terms that depend on anything else count as 0."""
    known = {"@mod": own_modifier, "@prof": creature["proficiency_bonus"]}
    known |= {f"@abilities.{ability}.mod": modifier(creature, ability) for ability in ABILITIES}
    terms = (term.strip() for term in formula.split("+"))
    return sum(int(term) if re.fullmatch(r"-?\d+", term) else known.get(term, 0) for term in terms)


def attack_bonus(creature: Json, action: Json, activity: Json) -> int:
    extra = _number(creature, activity["attack"]["bonus"])
    if activity["attack"]["flat"]:
        return extra
    return _ability_bonus(creature, action, activity) + int(creature["proficiency_bonus"]) + extra


def damage_parts(creature: Json, action: Json, activity: Json) -> list[tuple[str, str]]:
    """Each part's dice and its type of damage. The first part of an attack adds the attack's ability modifier."""
    is_attack = activity["kind"] == "attack"
    own = _ability_bonus(creature, action, activity) if is_attack else 0
    listed = [activity["healing"]] if "healing" in activity else activity.get("damage", {}).get("parts", [])
    parts = []
    for index, part in enumerate(listed):
        if part["custom"]["enabled"]:
            formula = part["custom"]["formula"]
            dice = "+".join(re.findall(r"\d+d\d+", formula))
        else:
            formula = part["bonus"]
            dice = f"{part['number'] or 1}d{part['denomination']}" if part["denomination"] else ""
        plus = _number(creature, formula, own)
        if dice and index == 0 and is_attack and activity["damage"]["include_base"] and "@mod" not in formula:
            plus += own
        if dice or plus:
            parts.append((f"{dice}{plus:+}".removeprefix("+") if plus else dice, " or ".join(part["types"])))
    return parts


def _save_dc(creature: Json, dc: Json) -> int:
    if dc["calculation"]:
        return 8 + int(creature["proficiency_bonus"]) + modifier(creature, dc["calculation"])
    return _number(creature, dc["formula"])


def _activity(action: Json, macro: str, *keys: str) -> Json:
    """The activity that a macro names, or else the first that has one of these keys. Empty if there is none."""
    named = (each for each in action["activities"] if f"activity={each['id']}" in macro)
    fitting = (each for each in action["activities"] if any(key in each for key in keys))
    return next(named, None) or next(fitting, {})


def _looked_up(creature: Json, action: Json, macro: str) -> str:
    path = macro.split()[1].removeprefix("@").split(".")
    match path:
        case ["name"]:
            return str(creature["name"].lower())
        case ["attributes", "spell", "dc"]:
            return str(_save_dc(creature, {"calculation": "spellcasting"}))
        case ["abilities", ability, "dc"]:
            return str(_save_dc(creature, {"calculation": ability}))
        case ["skills", "ath", "passive"]:
            return str(10 + (creature["skills"]["athletics"] or modifier(creature, "str")))
        case ["labels", "description", "affects"]:
            return "Each creature"
        case ["labels", "description", "template"]:
            return "{size}-foot {type}".format_map(_activity(action, macro, "target")["target"]["template"])
        case ["target", "affects", "labels", _]:
            return "each creature" if _activity(action, macro, "target")["target"]["template"]["size"] else "a creature"
    return _in_the_activity(creature, action, macro, path)


def _in_the_activity(creature: Json, action: Json, macro: str, path: list[str]) -> str:
    value: Any = _activity(action, macro, path[0])
    if path[1:2] == ["dc"] and path[0] in value:
        return str(_save_dc(creature, value[path[0]]["dc"]))
    if path[0] == "healing" and value:
        return "+".join(dice for dice, _ in damage_parts(creature, action, value))
    for key in path:
        value = value.get(key.replace("onSave", "on_save")) if isinstance(value, dict) else None
    return str(value or "")


def _damage(creature: Json, action: Json, macro: str) -> str:
    if dice := _DICE.search(macro.partition("activity=")[0]):
        kinds = (word for word in re.findall(r"[a-z]{4,}", macro) if word not in ("damage", "average", "type"))
        return " ".join((dice[0], *kinds))
    activities = [each for each in action["activities"] if damage_parts(creature, action, each)]
    if "extended" not in macro and "activity=" not in macro:
        # The short form is the damage of a save or a rider, where there is one beside the attack.
        activities.sort(key=lambda each: each["kind"] == "attack")
    activity = _activity({"activities": activities}, macro, "damage", "healing")
    parts = damage_parts(creature, action, activity) if activity else []
    words = " plus ".join(dice if macro.startswith("/healing") else f"{dice} {kind}" for dice, kind in parts)
    return f"Hit: {words} damage" if "extended" in macro else words


def _test(creature: Json, action: Json, macro: str, kind: str) -> str:
    """The words for a `/save` or a `/check`."""
    test = _activity(action, macro, kind).get(kind)
    named = re.search(r"ability=(\w+)", macro)
    ability = named[1] if named else "".join(test["ability"] if test else "str")
    if not creature:  # A spell's DC is its caster's.
        return ability.upper()
    given = re.search(r"dc=(\d+)", macro)
    dc = given[1] if given else _save_dc(creature, test["dc"] if test else {"calculation": "str"})
    return f"DC {dc} {ability.upper()} {kind}".replace("  ", " ")


def _expanded(creature: Json, action: Json, macro: str, label: str | None) -> str:
    command, _, rest = macro.partition(" ")
    match command:
        case "lookup":
            return _looked_up(creature, action, macro)
        case "/attack" if activity := _activity(action, macro, "attack"):
            return f"{attack_bonus(creature, action, activity):+} to hit"
        case "/damage" | "/healing":
            return _damage(creature, action, macro)
        case "/save" | "/check":
            return _test(creature, action, macro, command[1:])
        case "/item" if not label:
            # An item is named in words, or by an id such as "mmSlam0000000000".
            return "a spell" if "Activity" in rest else re.sub(r"^\.?mm|0+$", "", rest)
    return label or rest.partition("#")[0]


def plain_text(creature: Json, action: Json) -> str:
    """An action's or a trait's description as one line with its numbers filled in."""
    text = _ONLY_FOR_FOUNDRY.sub("", action["description"])
    text = _MACRO.sub(lambda found: _expanded(creature, action, found[1], found[2]), text)
    # Some references are escaped twice.
    text = _REFERENCE.sub(lambda found: found[2] or found[1], html.unescape(html.unescape(text)))
    text = re.sub(r"phbspl(\w+?)0*\b", lambda spell: re.sub(r"\B(?=[A-Z])", " ", spell[1]), text)
    text = re.sub(r"(?<=difficult)(?=terrain)|(?<=ly)(?=obscured)", " ", text, flags=re.I)
    return " ".join(re.sub(r"(?<=[a-z])\n\n", ". ", text).split())
