"""The numbers that we run, read from one monster's stat line."""

import re
from fractions import Fraction

from crawltracker.rules.monsters.hit_dice import parse_hit_dice
from crawltracker.rules.monsters.labels import Label, labels, unmarked
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.record import replace

_FRACTIONS = {"½": "1/2", "¼": "1/4", "⅛": "1/8", ".5": "1/2", "0.5": "1/2"}
_DICE = re.compile(r"\d*d\d+(?: ?[+-] ?\d+)?", re.I)


def read_stats(name: str, stats: str, notes: str = "") -> Monster:
    """Never refuses: what cannot be read is left out of the numbers, and stays in the text."""
    monster, each = read_with_hit_points(name, stats)
    return replace(monster, notes=notes, hp=each[0] if each else monster.hp)


def read_with_hit_points(name: str, stats: str) -> tuple[Monster, tuple[int, ...]]:
    """The monster, and the hit points of each one where the line lists several."""
    found = list(labels(unmarked(stats)))
    first = {label.key: label.value for label in reversed(found)}
    hit_dice = _hit_dice(first)
    each = _hit_points([label for label in found if label.key == "hp"])
    armor = _number(first.get("armor"))
    monster = Monster(
        name=name,
        stats=stats,
        ac=first.get("ac") or first.get("armor", ""),
        hit_dice=hit_dice,
        hp=each[0] if len(each) == 1 else None,
        morale=_number(first.get("morale")),
        xp=_number(re.sub(r"\D", "", first.get("xp", ""))),
        challenge=challenge_rating(first.get("challenge", "")),
        initiative=_number(first["initiative"]) if "initiative" in first else _modifier(first.get("dexterity", "")),
        armor=armor,
        strength=_number(first.get("strength")),
        will=_number(first.get("will")),
        wisdom=_modifier(first.get("wisdom", "")),
    )
    return monster, each if len(each) > 1 else ()


def challenge_rating(text: str) -> str:
    """A rating as "1/4" or "5", however it was written; empty if it is none."""
    try:
        return str(Fraction(_FRACTIONS.get(text, text)).limit_denominator(100))
    except ValueError, ZeroDivisionError:
        return ""


def _number(text: str | None) -> int | None:
    return int(text) if text else None


def _modifier(text: str) -> int | None:
    """The signed number of "14 (+2)" or "+2". A bare score means something else in each game."""
    signed = re.search(r"[+-]\d+", text)
    return int(signed[0]) if signed else None


def _hit_dice(first: dict[str, str]) -> str:
    beside_points = _DICE.search(first.get("hp", ""))
    text = first.get("hit_dice") or (beside_points[0] if beside_points else first.get("level", ""))
    text = re.sub(r"hit ?points?", "hp", text.lower()).replace(" ", "")
    text = re.sub(r"(\*+)([+-]\d+)", r"\2\1", text)
    text = re.sub(r"^(?:[½¼⅛]|0?\.5)", lambda part: _FRACTIONS[part[0]], text)
    return text if parse_hit_dice(text) else ""


def _hit_points(found: list[Label]) -> tuple[int, ...]:
    """Those written as "hp 6, 2" win over the average in "HD 1 (4hp)"."""
    chosen = [label for label in found if not label.leading] or found[:1]
    text = " ".join(_DICE.sub("", label.value) for label in chosen)
    if unhurt := re.fullmatch(r"(\d+) ?/ ?\1", text):  # "12/12" is twelve out of twelve.
        return (int(unhurt[1]),)
    listed = re.findall(r"(\d+)(?: ?\(?[xX×] ?(\d+))?", text)
    return tuple(int(points) for points, times in listed for _ in range(int(times or 1)))
