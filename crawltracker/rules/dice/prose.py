"""Dice in a table's result. How many and how much are rolled; a stat line and damage are left for the table."""

import re
from collections.abc import Callable, Iterator

from crawltracker.rules.dice.notation import AMOUNT, parse_roll
from crawltracker.rules.refusal import Refusal

# Patterns are kept as text and compiled on first use, since most launches roll nothing.
_IN_PROSE = rf"(?i)(?<![\w/.])(?:{AMOUNT}|[0-9]{{1,2}}-in-[0-9]{{1,3}})(?:(?!\w)|(?=(?:[pgesc]p|ft)\b))"
_STATS = r"ac|aac|hd|hp|thac0|sv|ml|mv|att|atk|#at|dam|dmg|armou?r class|hit dice|hit points"
_STAT_LINE = (
    rf"(?i:(?<!\w)(?:{_STATS})\b[*_:. ]{{1,6}}(?:[0-9½¼+−–-]|d[0-9])|\b(?:melee|ranged) (?:\w+ )?attack\b)"
    r"|(?<![\w+-])[0-9]+ ?(?i:hp)[,;]|\bD[0-9]+,? W[0-9]+"
)
_HARMS = (
    "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder|falling|"
    "blast|str|dex|wil|con"
)
_ATTACKS = (
    "attack|weapon|bite|claw|talon|sting|horn|gore|tail|beak|slam|fist|touch|breath|tentacle|tusk|hoof|hooves|fang|"
    "sword|axe|spear|dagger|knife|knives|club|cudgel|mace|flail|hammer|staff|bow|sling|javelin|halberd|scimitar|"
    "dart|arrow|blade|pike|lance|whip"
)
_STAT_BEFORE = rf"(?i)(?<!\w)(?:{_STATS}|saves?|damage|deals?|dealing|inflicts?|inflicting)[*_: ]*\(?$"
_ATTACK_BEFORE = rf"(?i)(?:(?:\b|long|short|great|cross|battle|war|hand)(?:{_ATTACKS})(?:s ?\(| ?\(?| for )|[0-9] ?\()$"
_DAMAGE_AFTER = (
    r"(?i)\)? ?(?:/|(?:extra |(?:points?|hp) of )?(?:(?!and |or )[a-z]+ )?(?:damage|dmg)\b"
    r"|(?:hp|hd|hit (?:points|dice))\b"
    rf"|(?:{_HARMS})(?: ?[,.;)]| and | or | per |$))"
)
_COINS_AFTER = r"(?i) ?(?:[pgesc]p|gold|silver|copper|coins|pips)\b"
_MORE_CREATURES_BEFORE = r"(?i)\b(?:and|with|by|carrying|guarding|riding) $"
_ROOM_BEFORE = r"(?i)\b(?:room|area|level|hex|see) $"
_NEARBY = 40


def roll_within(text: str, die: Callable[[int], int]) -> str:
    """Roll the dice in a sentence: "2d4 goblins (HD 1d8)" becomes "5 (2d4) goblins (HD 1d8)"."""
    in_stat_line = bytearray(len(text))
    for start, end in _stat_lines(text):
        in_stat_line[start:end] = b"\1" * (end - start)

    def rolled(found: re.Match[str]) -> str:
        before = text[max(0, found.start() - _NEARBY) : found.start()]
        after = text[found.end() : found.end() + _NEARBY]
        if not _is_amount(found[0], before, after, bool(in_stat_line[found.start()])):
            return found[0]
        try:
            roll = parse_roll(found[0])
        except Refusal:
            return found[0]
        return f"{roll.answer(roll.throw(die)[0])} ({found[0]})"

    # An exclamation mark that ends "They number 2d6!" is punctuation.
    ending = "!" if re.search(r"[a-z] \w+!$", text[-_NEARBY:]) else ""
    return re.sub(_IN_PROSE, rolled, text.removesuffix(ending)) + ending


def _is_amount(dice: str, before: str, after: str, in_stat_line: bool) -> bool:
    if re.match(_COINS_AFTER, after):
        return True
    if re.match(_DAMAGE_AFTER, after) or re.search(_STAT_BEFORE, before):
        return False
    counts_something = re.match(r" (?!or |and |per |each|plus )[A-Za-z]", after)
    if re.search(_ATTACK_BEFORE, before) and (before.endswith("(") or not counts_something):
        return False
    if dice.startswith("D") and re.search(_ROOM_BEFORE, before):
        return False
    return not in_stat_line or bool(counts_something and re.search(_MORE_CREATURES_BEFORE, before))


def _stat_lines(text: str) -> Iterator[tuple[int, int]]:
    """Each runs from its first statistic to the end of the brackets around it, or else of its sentence."""
    marks = re.compile(r"[(\[]|[)\]]|\n|(?<=[.!?]) ")
    end = 0
    for statistic in re.finditer(_STAT_LINE, text):
        if statistic.start() < end:
            continue
        depth, end = 0, len(text)
        for mark in marks.finditer(text, statistic.end()):
            if mark[0] in "([":
                depth += 1
            elif depth == 0:
                end = mark.start()
                break
            elif mark[0] in ")]":
                depth -= 1
        yield statistic.start(), end
