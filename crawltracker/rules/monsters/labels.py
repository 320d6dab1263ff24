"""The labelled numbers in a text: `AC 7 [12]`, `HD:2+1*`, `4 HP`, `Challenge 1/4`.

Every pattern is bounded, so that a scan takes time in proportion to the text.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NAMES = {
    "ac": r"AC|A\.C|AAC|DAC|Armou?r Class",
    "armor": r"Armou?r",
    "hit_dice": r"HD|H\.D|Hit Dice|Hit Die",
    "hp": r"HPs?|H\.P|Hit Points?|Hit Protection",
    "morale": r"ML|Morale?|Mor|(?-i:M)(?=: ?\d{1,2}(?![\w'’\"”]))",
    "xp": r"(?:CL|Challenge Level) ?/ ?XP:? {0,9}\w{1,2} ?/|XPV?|EXP|Experience(?: Points)?",
    "challenge": r"CR|Challenge(?: Rating)?",
    "initiative": r"Init(?:iative)?",
    "level": r"LVL?",
    "strength": r"STR",
    "dexterity": r"DEX|(?-i:D)(?= [+-]\d)",
    "will": r"WIL",
    "wisdom": r"WIS|(?-i:W)(?= [+-]\d)",
    # Nothing is read from these, but their numbers belong to no other label.
    "other": r"THAC0|THACO|MV|Move|Speed|Spd|#ATT?|Atk|Att|Dam|Dmg|SV|Save|CON|INT|CHA|(?-i:AL|NA|TT|AB)",
}
_LABEL = re.compile(
    r"(?<![^\W\d])(?=[#ACDEHILMNSTWX])(?:"
    + "|".join(f"(?P<{key}>{names})" for key, names in _NAMES.items())
    + r")(?![^\W\d])",
    re.I,
)
_GAP = re.compile(r"\.?[ \t]{0,9}[:=|]?[ \t]{0,9}")
_WHOLE = r"\d{1,6}(?!\d)"
_SIGNED = r"[+-]?\d{1,3}(?!\d)"
_DICE = r"\d{0,3}d[1-9]\d{0,2}(?: ?[+-] ?\d{1,4})?"
_HIT_DICE = (
    r"(?:(?:1/[1-9]\d?|[½¼⅛]|0?\.5|\d{1,3})(?: ?d[1-9]\d{0,2})?|d[1-9]\d?)(?!\d)"
    r"(?:\*{0,9} ?[+-] ?\d{1,4}(?![\dd]))?"
    r"(?: ?(?:hp|hit points?)\b(?![ :=]{0,3}\d))?\*{0,9}"
)
_THOUSANDS = r"(?:\d{1,3}(?:[,.'’\u202f]\d{3}){1,2}|\d{1,7})(?!\d)"
_SPACED_THOUSANDS = r"\d{1,2} \d{3}(?= ?(?:[,;.)\n]|$))"
_BOXES = "☐□❑❏▢◻"
# One more in a list of hit points is a number that counts nothing else, as the 2 of "2 claws" does.
_REPEATED = r" ?\(?[x×] ?\d{1,2}\b\)?"  # "4 (x2)" is two with 4 points.
_ONE_MORE = (
    rf"(?:{_REPEATED}|(?: ?[,/] ?(?:and )?| and | )\d{{1,4}}"
    rf"(?={_REPEATED}| ?(?:[,;/)\]\n{_BOXES}]|\.(?!\d)|$|each\b|and \d|\d{{1,4}}\b(?!d)"
    rf"|(?:ML|XP|AC|HD|MV|SV|AL)\b:? ?\w))|[ {_BOXES}\n]{{0,200}}[{_BOXES}](?:\s{{1,20}}\d{{1,4}}(?= ?[{_BOXES}]))?)"
)
_AFTER = {
    "ac": r"[+-]?\d{1,3}(?!\d)(?: ?\[[+-]?\d{1,3}\]| ?\([+-]?\d{1,3}\)|/\d{1,3})?|(?:as )?(?:leather|chain|plate)\b",
    "hit_dice": _HIT_DICE,
    "hp": rf"{_DICE}|{_WHOLE}(?: ?\({_DICE}\)|{_ONE_MORE}{{0,1000}})",
    "xp": rf"{_SPACED_THOUSANDS}|{_THOUSANDS}",
    "morale": r"\d{1,6}(?!\d|d\d)",
    "challenge": r"1/[1-9]\d?|[½¼⅛]|0?\.\d{1,3}|\d{1,2}(?!\d)",
    "initiative": _SIGNED,
    "dexterity": rf"{_SIGNED}(?: ?\([+-]\d{{1,2}}\))?",
    "wisdom": rf"{_SIGNED}(?: ?\([+-]\d{{1,2}}\))?",
    "other": r"[+-]?\d{1,4}|(?<=:)[A-Z]|(?<=: )[A-Z]|(?-i:[A-Z]\d{0,2}\b)",
}
_VALUE_AFTER = {key: re.compile(_AFTER.get(key, _WHOLE), re.I) for key in _NAMES}
_BEFORE = {
    "hp": r"\d{1,4}(?:[,/] ?\d{1,4}){0,20}",
    "hit_dice": r"(?:1/2|½|\d{1,3}(?:[+-]\d{1,2})?)\*{0,9}",
    "xp": _THOUSANDS,
} | dict.fromkeys(("armor", "strength", "dexterity", "will"), r"\d{1,2}")
_VALUE_BEFORE = {key: re.compile(rf"(?<![\w+/-])({form}) ?$") for key, form in _BEFORE.items()}
_NOT_ITS_OWN = re.compile(r" ?(?:/|per\b|a round|each round|every\b|(?:of )?damage|dmg|loss)", re.I)
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\W_]|#)([^*_\n]{1,120})\1")
_TYPESET = str.maketrans("–−‑‒⁄\u00a0", "----/ ")


class Label(NamedTuple):
    key: str
    value: str
    start: int
    end: int
    leading: bool  # Its number comes first, as in "4 HP".


def unmarked(text: str) -> str:
    """Without Markdown's emphasis, but with the asterisks of `HD 2**`."""
    for _ in range(2):  # Emphasis can stand inside emphasis.
        text = _EMPHASIS.sub(r"\2", text)
    return text.replace("\\*", "*").replace("\\[", "[").replace("\\]", "]")


def labels(text: str) -> Iterator[Label]:
    text = text.translate(_TYPESET)
    last: Label | None = None
    for found in _LABEL.finditer(text):
        if last and found.start() < last.end:
            continue
        if label := _with_value(text, found, last):
            last = label
            yield label


def _with_value(text: str, name: re.Match[str], last: Label | None) -> Label | None:
    key = name.lastgroup or ""
    gap = _GAP.match(text, name.end())
    after = _VALUE_AFTER[key].match(text, gap.end()) if gap else None
    if key in _VALUE_BEFORE and not _NOT_ITS_OWN.match(text, name.end()):
        free = last.end if last else 0
        before = _VALUE_BEFORE[key].search(text, max(free, name.start() - 80), name.start())
        if before and _stands_alone(text[max(free, before.start() - 20) : before.start()], last, bool(after)):
            spoken_for = after and gap and gap[0].strip() in (":", "=")
            if not spoken_for:
                return Label(key, before[1], before.start(), name.end(), leading=True)
    return Label(key, after[0], name.start(), after.end(), leading=False) if after else None


def _stands_alone(words_before: str, last: Label | None, has_number_after: bool) -> bool:
    """Whether the number before a label is its value. That of "regains 3 hp", later in a line, is not."""
    words_before = words_before.rstrip(" ")
    if last is None or words_before[-1:] in tuple(",;:.([|\n—"):
        return True
    return not words_before and (last.leading or not has_number_after)
