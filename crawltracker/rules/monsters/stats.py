"""A monster from its stat line. What cannot be read is left out of the numbers, and stays in the text."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from crawltracker.rules.monsters import actions
from crawltracker.rules.monsters.attacks import UNNAMED, read_attacks
from crawltracker.rules.monsters.hit_dice import parse_hit_dice
from crawltracker.rules.monsters.labels import FREE_TEXT, Label, labels
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.monsters.records import Attack, Monster
from crawltracker.rules.monsters.saves import ability_modifier, ability_saves, save_level, save_totals
from crawltracker.rules.monsters.vocabulary import ATTACKS
from crawltracker.rules.record import replace
from crawltracker.rules.tokens import unmarked

_FRACTIONS = {"½": "1/2", "¼": "1/4", "⅛": "1/8", ".5": "1/2", "0.5": "1/2"}
_DICE = re.compile(r"\d*d\d+(?: ?[+-] ?\d+)?", re.I)
# Free text ends with its line unless that ends in a comma, and with its sentence.
_END_OF_TEXT = re.compile(r"[;|]|(?<![,\s]) *\n(?![a-z\d])|(?<!\bft)\.(?:\s|$)|(?<=ft\.)\s+(?=[A-Z])")
_UNDEAD = re.compile(
    r"(?:^|[,;(] ?|(?:Tiny|Small|Medium|Large|Huge|Gargantuan) |\*\*)[Uu]ndead(?:$|[,;.)*\n]| \()", re.M
)
_DEFENCE = re.compile(r"\b(?:to hit|immune|harm\w*|hit only|only hit)\b")  # A note on the monster, and not on its blow.
_LONGEST_TEXT = 400
_THAC0_WITH_NO_BONUS = 19


def read_stats(name: str, stats: str, notes: str = "") -> Monster:
    monster, each = read_with_hit_points(name, stats, notes)
    return replace(monster, hp=each[0]) if each else monster


def read_with_hit_points(name: str, stats: str, notes: str = "") -> tuple[Monster, tuple[int, ...]]:
    """The monster, and the hit points of each one where the line lists several. `notes` may hold 5e's actions."""
    line = unmarked(stats)
    found = list(labels(line))
    first = {label.key: label for label in reversed(found)}
    after = list(_texts_after(line, found))
    texts = {label.key: text for label, text in reversed(after) if label.key in FREE_TEXT}
    each = _hit_points([label for label in found if label.key == "hp"])
    attacks = actions.attacks_in(f"{line}\n\n{notes}") or _attacks(texts, after, "wil" in first)

    def number(key: str) -> int | None:
        return first[key].numbers[0] if key in first and first[key].value[0] not in "+-" else None

    def modifier(key: str) -> int | None:
        return ability_modifier(first[key], "challenge" in first) if key in first else None

    monster = Monster(
        name=name,
        stats=stats,
        notes=notes,
        ac=next((first[key].value for key in ("ac", "armor") if key in first), ""),
        hit_dice=_hit_dice(first),
        hp=each[0] if len(each) == 1 else None,
        morale=number("morale"),
        xp=number("xp"),
        challenge=challenge_rating(first["challenge"].value) if "challenge" in first else "",
        initiative=first["initiative"].numbers[0] if "initiative" in first else modifier("dex"),
        armor=number("armor"),
        strength=number("str"),
        will=number("wil"),
        wisdom=modifier("wis"),
        attacks=attacks,
        attack_bonus=_attack_bonus(first),
        saves=save_totals(texts.get("saves", "")) or ability_saves(found, first),
        saves_as=save_level(texts.get("saves", "")),
        speed=texts.get("speed", ""),
        specials=actions.specials_in(notes, attacks),
        treasure="" if texts.get("treasure", "").lower() in ("none", "nil") else texts.get("treasure", ""),
        undead=bool(_UNDEAD.search(f"{line}\n{notes}")),
    )
    return monster, each if len(each) > 1 else ()


def challenge_rating(text: str) -> str:
    """A rating as "1/4" or "5", however it was written; empty if it is none."""
    try:
        return str(Fraction(_FRACTIONS.get(text, text)).limit_denominator(100))
    except ValueError, ZeroDivisionError:
        return ""


def _texts_after(line: str, found: list[Label]) -> Iterator[tuple[Label, str]]:
    """Each label with the text after it, up to the next label that is not in that text's own brackets."""
    for index, label in enumerate(found):
        text = line[label.end : label.end + _LONGEST_TEXT]
        for following in found[index + 1 : index + 10]:
            between = text[: following.start - label.end]
            if between.count("(") <= between.count(")") or label.key not in FREE_TEXT:
                text = between
                break
        text = _END_OF_TEXT.split(text, 1)[0]
        text = text[: _closing_bracket(text)]  # The whole stat line may be in brackets.
        yield label, " ".join(text.split()).rstrip(" ,(–-").lstrip(" ,–-")


def _closing_bracket(text: str) -> int | None:
    """Where a bracket that was opened before the text is closed."""
    depths = accumulate((character == "(") - (character == ")") for character in text)
    return next((index for index, depth in enumerate(depths) if depth < 0), None)


def _attacks(texts: dict[str, str], after: list[tuple[Label, str]], by_scores: bool) -> tuple[Attack, ...]:
    attacks = read_attacks(texts.get("attacks", ""), texts.get("damage", ""))
    attacks = attacks or _unlabelled_attacks([text for label, text in after if label.key not in FREE_TEXT])
    if not by_scores:
        return attacks
    harmful_first = sorted(attacks, key=lambda attack: not attack.damage)
    return tuple(_one_at_a_time(attack, routine) for routine, attack in enumerate(harmful_first))


def _unlabelled_attacks(texts: list[str]) -> tuple[Attack, ...]:
    """With no label, as in Cairn, an attack is known by a short name with its damage: "bite (d8)"."""
    listed = (attack for text in texts if "(" in text for attack in read_attacks(text))
    named = tuple(each for each in listed if "d" in each.damage and each.name != UNNAMED and each.name.count(" ") < 3)
    return named or next(filter(None, map(_bare_attack, texts)), ())


def _bare_attack(text: str) -> tuple[Attack, ...]:
    """Damage with no label or brackets, as in "HD1 AC6 1d8" or "AC 6, bite 1d8". "2d6 gp" is none."""
    attacks = read_attacks(text)
    names = (singular_of(attack.name).lower().split()[-1] for attack in attacks)
    has_a_note = bool(_DICE.match(text)) and "(" in text  # As "1d10 (only silver harms it)" has.
    is_plain = all("d" in each.damage and (has_a_note or not each.effect or each.name != UNNAMED) for each in attacks)
    if not is_plain or not ATTACKS.issuperset(names):
        return ()
    return tuple(replace(each, effect="") if _DEFENCE.search(each.effect) else each for each in attacks)


def _one_at_a_time(attack: Attack, routine: int) -> Attack:
    """In games with a WIL score a creature makes one attack a turn, and "d6+d6" means the higher of two dice."""
    return replace(attack, routine=routine, damage=re.sub(r"^1?(d\d+)\+1?\1$", r"2\1kh1", attack.damage))


def _attack_bonus(first: dict[str, Label]) -> int | None:
    if "thac0" in first:
        thac0, *bonus = first["thac0"].numbers
        return bonus[0] if bonus else _THAC0_WITH_NO_BONUS - thac0
    given = (first[key] for key in ("attack_bonus", "hit_dice") if key in first and not first[key].leading)
    return next((label.numbers[0] for label in given if label.numbers), None)


def _hit_dice(first: dict[str, Label]) -> str:
    values = {key: label.value for key, label in first.items()}
    beside_points = _DICE.search(values.get("hp", ""))
    text = values.get("hit_dice") or (beside_points[0] if beside_points else values.get("level", ""))
    text = re.sub(r"hit ?points?", "hp", text.lower().partition("(")[0]).replace(" ", "")
    text = re.sub(r"(\*+)([+-]\d+)", r"\2\1", text)
    text = re.sub(r"^(?:[½¼⅛]|0?\.5)", lambda part: _FRACTIONS[part[0]], text)
    return text if parse_hit_dice(text) else ""


def _hit_points(found: list[Label]) -> tuple[int, ...]:
    """Those written as "hp 6, 2" win over the average in "HD 1 (4hp)"."""
    chosen = [label for label in found if not label.leading] or found[:1]
    if len(chosen) == 1 and re.fullmatch(r"(\d+) ?/ ?\1", chosen[0].value):  # "12/12" is twelve out of twelve.
        return chosen[0].numbers[:1]
    return tuple(points for label in chosen for points in label.numbers)
