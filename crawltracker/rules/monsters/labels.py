"""The labelled values in a text: `AC 7 [12]`, `HD:2+1*`, `4 HP`, `Challenge 1/4`.

    label = name ["."] [":" | "=" | "|"] value        each name has its own rule for the value
          | number name                               4 HP, 12 STR

A name with no value of the right form after it is an ordinary word. Attacks, damage, saves and speed are free text, so
their labels only mark where that text begins.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from crawltracker.rules.monsters.records import ABILITIES
from crawltracker.rules.tokens import TIMES, Cursor, Token, words

_SPELLINGS = {
    "ac": "ac, a . c, aac, dac, armor class, armour class",
    "armor": "armor, armour",
    "hit_dice": "hd, h . d, hit dice, hit die",
    "hp": "hp, hps, h . p, hit points, hit point, hit protection",
    "morale": "ml, morale, moral, mor, M",
    "xp": "xp, xpv, exp, experience, experience points, cl / xp, challenge level / xp",
    "challenge": "cr, challenge, challenge rating",
    "initiative": "init, initiative",
    "level": "lv, lvl",
    "str": "str, S",
    "dex": "dex, D",
    "con": "con, C",
    "int": "int, I",
    "wis": "wis, W",
    "cha": "cha, Ch",
    "wil": "wil",
    "thac0": "thac 0, thaco",
    "attack_bonus": "AB, BAB, attack bonus",
    "attacks": "# at, # att, AT, att, atk, attack, attacks, no . of attacks",
    "damage": "dam, dmg, damage, DG",
    "saves": "sv, save, saves, save as, saving throw, saving throws",
    "speed": "mv, move, movement, speed, spd",
    "treasure": "TT, HC, treasure type, hoard class",
    "other": "AL, NA, SA, SD, alignment, no . appearing",  # Nothing is read from these, but they end the text before.
}
# A spelling with capitals counts only as it is written here.
_NAMES = {tuple(name.split()): key for key, names in _SPELLINGS.items() for name in names.split(", ")}
_FIRST_WORDS = {name[0].lower() for name in _NAMES}
_LONGEST_NAME = max(map(len, _NAMES))
FREE_TEXT = words("attacks damage saves speed treasure other")
BOXES = words("☐ □ ❑ ❏ ▢ ◻")
_BOUNDARIES = words(", ; : . ( [ | —") | {"\n"}
_LETTERS = words("m s d c i w ch")
_NOT_A_STAT = words("/ per damage dmg loss every")
_NO_FREE_TEXT = words(", vs roll dc") | {"\n", ""}
_MOST_LEADING = 40  # Tokens in a list of hit points before its label.

type Numbers = tuple[int, ...]


class Label(NamedTuple):
    key: str
    value: str  # As written.
    numbers: Numbers
    start: int
    end: int
    leading: bool = False  # Its number comes first, as in "4 HP".


def labels(text: str) -> Iterator[Label]:
    cursor = Cursor(text)
    last: Label | None = None
    while cursor:
        start, token = cursor.at, cursor.peek()
        label = None
        if token.text in _FIRST_WORDS:
            label = _name_first(cursor, last)
        elif token.kind == "number" and _is_figure(cursor, 0):
            label = _number_first(cursor, last)
        if label:
            last = label
            yield label
        else:
            cursor.at = start + 1


def before_labels(text: str) -> str:
    first = next(labels(text), None)
    return text[: first.start] if first else text


def _name(cursor: Cursor) -> str:
    """Pass the longest name of a label, and give its key."""
    if cursor.peek().text not in _FIRST_WORDS:
        return ""
    texts = tuple(token.text for token in cursor.tokens[cursor.at : cursor.at + _LONGEST_NAME])
    for size in range(len(texts), 0, -1):
        if key := _NAMES.get(texts[:size]) or (size == 1 and _NAMES.get((cursor.written(),))):
            cursor.at += size
            return key
    return ""


def _name_first(cursor: Cursor, last: Label | None) -> Label | None:
    before, first, at = cursor.peek(-1), cursor.peek(), cursor.at
    key = _name(cursor)
    is_a_level_too = cursor.at - at > 2 and key == "xp"
    cursor.take(".")
    has_a_colon = bool(cursor.take(":", "=", "|"))
    if first.text in _LETTERS:
        key = _letter_key(cursor, key, has_a_colon, last)
    if key in FREE_TEXT:
        follows_a_label = last is not None and (before.end == last.end or before.text in _BOUNDARIES)
        is_a_label = _starts_free_text(cursor, at, has_a_colon, follows_a_label)
        return Label(key, "", (), first.start, cursor.peek(-1).end) if is_a_label else None
    if is_a_level_too and cursor.peek(1).text == "/":
        cursor.at += 2
    value_at = cursor.at
    numbers = _VALUES.get(key, _whole)(cursor) if key else None
    return None if numbers is None else Label(key, cursor.since(value_at), numbers, first.start, cursor.peek(-1).end)


def _letter_key(cursor: Cursor, key: str, has_a_colon: bool, last: Label | None) -> str:
    """One letter is a label only in "M: 8", in Shadowdark's "S +1", and as the damage in "#AT 1; D 1-6"."""
    if key == "dex" and last and last.key == "attacks" and cursor.peek().is_amount:
        return "damage"
    fits = has_a_colon if key == "morale" else cursor.peek().text in ("+", "-")
    return key if fits else ""


def _starts_free_text(cursor: Cursor, name_at: int, has_a_colon: bool, follows_a_label: bool) -> bool:
    """ "Move" and "attack" are everyday words too, so something must show that this one is a label."""
    before, written = cursor.peek(name_at - cursor.at - 1), cursor.written(name_at - cursor.at)
    if before.text in ("weapon", "spell", "melee", "ranged") or cursor.peek().text in _NO_FREE_TEXT:
        return False  # As in 5e's "Melee Weapon Attack: +4".
    is_short = len(written) < 4
    has_a_value = cursor.peek().is_amount or cursor.peek().text in ("+", "-") or cursor.written().isupper()
    if before.kind == "word" and not has_a_colon and written.islower():
        return is_short and has_a_value
    is_in_capitals = cursor.at - name_at > 1 and cursor.since(name_at).istitle()  # "Saving Throws"
    return has_a_colon or is_in_capitals or (follows_a_label and (is_short or written.istitle())) or has_a_value


def _number_first(cursor: Cursor, last: Label | None) -> Label | None:
    before, first, at = cursor.peek(-1), cursor.peek(), cursor.at
    if cursor.touches() and (before.kind != "mark" or before.text in ("+", "/", "-")):
        return None
    while cursor.at - at < _MOST_LEADING and cursor.peek(1).text in (",", "/", "+", "-") and _is_figure(cursor, 2):
        cursor.at += 2
    figures = cursor.tokens[at : cursor.at + 1]
    cursor.next()
    cursor.skip({"*"})
    value, key = cursor.since(at), _name(cursor)
    if not _can_lead(key, [token.text for token in figures[1::2]]) or not _owns_its_number(cursor, before, last):
        return None
    numbers = tuple(int(token.value) for token in figures[::2])
    return Label(key, value, numbers, first.start, cursor.peek(-1).end, leading=True)


def _can_lead(key: str, marks: list[str]) -> bool:
    if key == "hp":
        return set(marks) <= {",", "/"}
    if key == "hit_dice":
        return "," not in marks
    return key in ("xp", "armor", "str", "dex", "wil") and not marks


def _owns_its_number(cursor: Cursor, before: Token, last: Label | None) -> bool:
    """Whether the name just passed takes the number before it. It does not in "regains 3 hp" or "2 hp a round"."""
    after, second = cursor.peek().text, cursor.peek(1).text
    if after in _NOT_A_STAT or (after in ("a", "each", "of") and second in ("round", "damage")):
        return False
    if after in (":", "=") and _is_figure(cursor, 1):
        return False
    goes_on = last is not None and before.end == last.end and (last.leading or not _is_figure(cursor, 0))
    return last is None or before.text in _BOUNDARIES or goes_on


# The rules for values. Each passes its tokens and gives its numbers, or gives None.


def _is_figure(cursor: Cursor, ahead: int) -> bool:
    token = cursor.peek(ahead)
    return token.kind == "number" and not token.text[-1].isalpha()


def _whole(cursor: Cursor) -> Numbers | None:
    if not _is_figure(cursor, 0) or (value := cursor.peek().value).denominator != 1 or value >= 10_000_000:
        return None
    cursor.next()
    return (int(value),)


def _signed(cursor: Cursor) -> Numbers | None:
    at, sign = cursor.at, cursor.take("+", "-")
    number = _whole(cursor)
    if number is None or number[0] > 999:
        cursor.at = at
        return None
    return (-number[0],) if sign and sign.text == "-" else number


def _bracketed(cursor: Cursor) -> Numbers:
    """The 12 of "[12]" or the 2 of "(+2)", if there is one."""
    at = cursor.at
    if cursor.take("(", "[") and (number := _signed(cursor)) and cursor.take(")", "]"):
        return number
    cursor.at = at
    return ()


def _armour_class(cursor: Cursor) -> Numbers | None:
    if number := _signed(cursor):
        cursor.take_all("/", "<number>")
        return number + _bracketed(cursor)
    cursor.take("as")
    return () if cursor.take("leather", "chain", "plate") else None


def _with_bracketed(cursor: Cursor) -> Numbers | None:
    number = _signed(cursor)
    return number and number + _bracketed(cursor)


def _morale(cursor: Cursor) -> Numbers | None:
    number = _whole(cursor)
    return None if cursor.touches() and cursor.peek().text in ("'", "’", '"', "”") else number


def _experience(cursor: Cursor) -> Numbers | None:
    number, group = _whole(cursor), cursor.peek().text
    if number and number[0] < 100 and len(group) == 3 and group.isdecimal() and cursor.peek(1).kind != "word":
        return (number[0] * 1000 + int(cursor.next().text),)  # "1 250"
    return number


def _challenge(cursor: Cursor) -> Numbers | None:
    if cursor.take_all("1", "/", "<number>"):
        return ()
    return () if _is_figure(cursor, 0) and cursor.next().value < 100 else None


def _ability(cursor: Cursor) -> Numbers | None:
    """A score, a modifier, "14 (+2)", or a score with its modifier and its save: "14 +2 +4"."""
    numbers = _with_bracketed(cursor)
    if numbers is None:
        return None
    while len(numbers) < 3 and cursor.peek().text in ("+", "-") and cursor.touches(1) and (more := _signed(cursor)):
        numbers += more
    return numbers


def _hit_dice(cursor: Cursor) -> Numbers | None:
    """The numbers are a bonus to hit, which Basic Fantasy gives as in "11 (+9)". `hit_dice.py` reads the rest."""
    if cursor.looks_at("1", "/") and cursor.peek(2).is_amount:
        cursor.at += 2
    if not (cursor.peek().kind == "dice" or _is_figure(cursor, 0)):
        return None
    if cursor.next().kind == "number" and cursor.peek().kind == "dice" and cursor.peek().text[0] == "d":
        cursor.next()
    cursor.skip({"*"})
    if cursor.peek().text in ("+", "-") and _is_figure(cursor, 1):
        cursor.at += 2
    at = cursor.at
    if _name(cursor) != "hp" or _is_figure(cursor, 0) or cursor.peek().text in (":", "="):
        cursor.at = at
    cursor.skip({"*"})
    return _bracketed(cursor) if cursor.looks_at("(", "+") else ()


def _hit_points(cursor: Cursor) -> Numbers | None:
    """points = dice | number "(" dice ")" | number (joint number | "(x2)" | boxes)*"""
    if cursor.take_kind("dice"):
        return ()
    points = _listed_points(cursor)
    if not points or cursor.take_all("(", "<dice>", ")"):
        return tuple(points) or None
    while more := _more_points(cursor, points[-1]):
        points += more
    cursor.skip(BOXES)
    return tuple(points)


def _listed_points(cursor: Cursor) -> list[int]:
    """ "1,350" is one number, but "98,104" is two."""
    if _is_figure(cursor, 0) and "," in cursor.peek().text and cursor.peek().value >= 10_000:
        return [int(each) for each in cursor.next().text.split(",") if each.isdecimal()]
    return list(_whole(cursor) or ())


def _more_points(cursor: Cursor, last: int) -> list[int]:
    """The next in a list of hit points. It must count nothing else, as the 2 of "2 claws" does."""
    at = cursor.at
    bracket = cursor.take("(")
    if cursor.take(*TIMES) and (times := _whole(cursor)) and 1 < times[0] < 100 and (not bracket or cursor.take(")")):
        return [last] * (times[0] - 1)
    cursor.at = at
    has_boxes = cursor.peek().text in BOXES
    if has_boxes:
        cursor.skip(BOXES | {"\n"})
    else:
        cursor.take(",", "/")
        cursor.take("and")
    points = _listed_points(cursor)
    if points and (cursor.peek().text in BOXES if has_boxes else _ends_a_number(cursor)):
        return points
    cursor.at = at
    return []


def _ends_a_number(cursor: Cursor) -> bool:
    after = cursor.peek()
    is_repeated = cursor.peek(after.text == "(").text in TIMES and _is_figure(cursor, 1 + (after.text == "("))
    is_a_label = after.text in ("ml", "xp", "ac", "hd", "mv", "sv", "al") and cursor.peek(1).text not in ("", ",", ")")
    is_a_joint = after.text in ("", ",", ";", "/", ")", "]", ".", "\n", "each", "ea", *BOXES)
    return is_repeated or is_a_label or is_a_joint or _is_figure(cursor, after.text == "and")


_VALUES: dict[str, Callable[[Cursor], Numbers | None]] = {
    "ac": _armour_class,
    "hit_dice": _hit_dice,
    "hp": _hit_points,
    "morale": _morale,
    "xp": _experience,
    "challenge": _challenge,
    "initiative": _signed,
    "thac0": _with_bracketed,
    "attack_bonus": _signed,
} | dict.fromkeys(ABILITIES, _ability)
