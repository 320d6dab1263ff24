"""A stat line's saves: B/X's five totals or the level that it saves as, 5e's six modifiers, or Cairn's scores."""

from crawltracker.rules.monsters.labels import Label
from crawltracker.rules.monsters.records import ABILITIES, SAVES
from crawltracker.rules.tokens import Cursor


def save_totals(text: str) -> tuple[tuple[str, int], ...]:
    """Read "D12 W13 P14 B15 S16 (1)", five bare numbers, or one that stands for all five."""
    tokens = Cursor(text.partition("(")[0]).tokens
    numbers = [int(token.text.lstrip("d")) for token in tokens if token.text.removeprefix("d").isdecimal()]
    if len(tokens) == len(numbers) == 1 and tokens[0].kind == "number":
        numbers *= len(SAVES)
    is_plain = all(token.text not in ("+", "-") for token in tokens) and all(2 <= each <= 20 for each in numbers)
    return tuple(zip(SAVES, numbers, strict=True)) if is_plain and len(numbers) == len(SAVES) else ()


def save_level(text: str) -> int | None:
    """Read "F3", "Fighter: 3" or "Normal Man". Other classes have other tables, so they give no level."""
    cursor = Cursor(text)
    if cursor.take("nm", "nh", "normal"):
        return 0
    if cursor.take("f", "fighter", "ftr"):
        cursor.take(":")
        if cursor.peek().text.isdecimal():
            return int(cursor.peek().text)
    return None


def ability_modifier(label: Label, scores_are_modern: bool) -> int | None:
    """The +2 of "DEX +2" or "DEX 14 (+2)". A bare score has one only in a game with challenge ratings."""
    if label.value[0] in "+-":
        return label.numbers[0]
    if len(label.numbers) > 1:
        return label.numbers[1]
    return (label.numbers[0] - 10) // 2 if scores_are_modern else None


def ability_saves(found: list[Label], first: dict[str, Label]) -> tuple[tuple[str, int], ...]:
    """An ability that is given again, as after "Saving Throws", or that has a third number, has a save of its own."""
    if "wil" in first:
        return tuple((key, first[key].numbers[0]) for key in ("str", "dex", "wil") if key in first)
    saves = {}
    for label in (label for label in found if label.key in ABILITIES):
        bonus = label.numbers[2] if len(label.numbers) > 2 else ability_modifier(label, "challenge" in first)
        if bonus is not None and (label.key not in saves or label.value[0] in "+-"):
            saves[label.key] = bonus
    return tuple((key, saves[key]) for key in ABILITIES if key in saves)
