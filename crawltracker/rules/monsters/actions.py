"""Attacks and special abilities that are written as named paragraphs, as in 5e.

action = name "." ("Melee" | "Ranged") words "Attack" ["Roll"] ":" bonus words damage ("plus" damage)* effect
damage = number ["(" dice ")"] words "damage"
"""

import re
from collections.abc import Iterator

from crawltracker.rules.monsters.attacks import MOST_ATTACKS
from crawltracker.rules.monsters.records import Attack, Special
from crawltracker.rules.record import replace
from crawltracker.rules.tokens import Cursor, unmarked

_NAMED = re.compile(r"^[-*> ]*?[*_]{2,3}([^*_\n]{2,60}?)[.:]?[*_]{2,3}[.:]? (.+)", re.M)
_TITLE = r"[A-Z][\w'’-]{1,20}(?: (?:[A-Z][\w'’-]{1,20}|of|the)){0,3}"
_ACTION = re.compile(
    rf"({_TITLE})(?: \([^()\n]{{1,40}}\))?[.:] (?:Melee|Ranged)[\w ]{{0,20}} Attack(?: Roll)?: ?([+−-]\d{{1,2}})"
)
_MULTIATTACK = re.compile(r"Multiattack[^.:\n]{0,40}[.:] ([^\n]{1,400})")
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "2": 2}
_CONDITIONAL = ("if", "while", "when")


def specials_in(notes: str, attacks: tuple[Attack, ...]) -> tuple[Special, ...]:
    """The paragraphs that begin with a name in bold, other than those of its attacks."""
    told = {"multiattack", *(attack.name.lower() for attack in attacks)}
    named = (found for found in _NAMED.finditer(notes) if found[1].partition(" (")[0].lower() not in told)
    return tuple(Special(name=each[1], text=unmarked(each[2])) for each in named)


def attacks_in(text: str) -> tuple[Attack, ...]:
    if "Attack" not in text:
        return ()
    text = unmarked(text)
    multiattack = _MULTIATTACK.search(text)
    return in_routines(list(_single_attacks(text))[:MOST_ATTACKS], multiattack[1] if multiattack else "")


def _single_attacks(text: str) -> Iterator[Attack]:
    actions = list(_ACTION.finditer(text))
    for action, end in zip(actions, [*(each.start() for each in actions[1:]), len(text)], strict=False):
        paragraph = re.sub(r"(?<![.:])\n(?!\n)|\n(?=Hit:)", " ", text[action.end() : end]).partition("\n")[0]
        cursor = Cursor(paragraph)
        parts = _damage_parts(cursor)
        effect = paragraph[cursor.peek().start :] if parts else paragraph.partition("Hit:")[2]
        effect = effect.strip(" .,").removeprefix("and ")
        name = action[1].removeprefix("Actions ")
        yield Attack(name=name, bonus=int(action[2].replace("−", "-")), damage=added(parts), effect=effect)


def _damage_parts(cursor: Cursor) -> list[str]:
    """The damage of every hit. The cursor is left at what depends on something, or does something else."""
    first = ""
    while cursor and not (first := _damage(cursor)):
        if cursor.next().text in ("saving", "save"):
            return []
    parts = [first] if first else []
    while parts:
        at = cursor.at
        cursor.take(",")
        if not (cursor.take("plus") and (more := _damage(cursor))) or cursor.peek().text in _CONDITIONAL:
            cursor.at = at
            break
        parts.append(more)
    return parts


def _damage(cursor: Cursor) -> str:
    at = cursor.at
    if amount := cursor.take_kind("number", "dice"):
        if cursor.take_all("(", "<dice>", ")"):
            amount = cursor.peek(-2)
        for _ in range(6):
            if cursor.take("damage"):
                return amount.text
            cursor.take_kind("word")
    cursor.at = at
    return ""


def added(parts: list[str]) -> str:
    """Such as "2d6+1d8+4" for "2d6+4" and "1d8"."""
    terms = re.findall(r"-?\d*d\d+|-?\d+", "+".join(parts).replace(" ", ""))
    plus = sum(int(term) for term in terms if "d" not in term)
    dice = "+".join(term for term in terms if "d" in term)
    return f"{dice}{plus:+}".removeprefix("+") if plus else dice


def in_routines(singles: list[Attack], multiattack: str) -> tuple[Attack, ...]:
    """The usual routine is the Multiattack's, or else the first attack. Each other attack is a routine of its own."""
    usual = _multiattack(multiattack, singles) or singles[:1]
    others = [attack for attack in singles if attack.name not in {each.name for each in usual}]
    # "Two attacks, using Scimitar or Shortbow in any combination" gives the bow two attacks as well.
    count = usual[-1].count if usual and "any combination" in multiattack else 1
    choices = multiattack.partition(".")[0]
    return (
        *usual,
        *(replace(each, routine=at, count=count if each.name in choices else 1) for at, each in enumerate(others, 1)),
    )


def _multiattack(text: str, attacks: list[Attack]) -> list[Attack]:
    """Read "makes one Bite attack and two Claw attacks". Of a choice, such as "Sword or Bow", it takes the first."""
    first_choice = re.split(r"\.|,? or (?:it makes|uses|(?=two|three))", text[text.find(" makes ") + 1 :])[0].lower()
    pieces = re.split(rf"\b({'|'.join(_COUNTS)})\b", first_choice)
    routine = []
    for count, words in zip(pieces[1::2], pieces[2::2], strict=True):
        places = {words.find(attack.name.lower().removesuffix("s")): attack for attack in attacks}
        if named := [place for place in places if place >= 0]:
            routine.append(replace(places[min(named)], count=_COUNTS[count]))
    if not routine and attacks and len(pieces) == 3:  # "It makes two melee attacks."
        return [replace(attacks[0], count=_COUNTS[pieces[1]])]
    return routine
