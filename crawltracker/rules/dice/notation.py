"""Reading dice notation: `2d6+1`, `4d6kh3`, `d6!`, `d66`, `d%`, `4dF`, `2d6x10`, `2-in-6` and `d20+5 >= 15`."""

import re

from crawltracker.rules import limits
from crawltracker.rules.dice.rolls import Roll, Target, Term
from crawltracker.rules.refusal import Refusal, quoted

_DICE = r"[0-9]*d(?:[0-9]+|%|f|\([0-9]+\))!?(?:(?:k[hl]?|d[hl])[0-9]*)?"
_FIGURE = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
_SUM = rf"(?:{_DICE}|[0-9]+)(?:[+-](?:{_DICE}|[0-9]+))*"
# A pattern with no groups that finds a rolled amount inside lower-case text, such as the `2d6x10` of `2d6x10m`.
AMOUNT = rf"{_DICE}(?:(?:[+−–-]| [+−-] )(?:{_DICE}|[0-9]+))*(?: ?[x×*] ?{_FIGURE}(?:[+−–-][0-9]+(?![0-9d]))?)?"

_ROLL = (
    rf"(?:(?P<sum>[+-]?{_SUM})|\((?P<bracketed>{_SUM})\))"
    rf"(?:[x×*](?P<times>{_FIGURE})(?P<after>[+-][0-9]+)?)?"
    r"(?: ?(?P<compare>>=|<=|[<>=≥≤]|dc|vs\.?(?: dc| ac)?) ?(?P<target>-?[0-9]+))?"
)
_TERM = r"([+-]?)([0-9]*)(?:d([0-9]+|%|f|\([0-9]+\))(!?)(?:(k[hl]?|d[hl])([0-9]*))?)?"
_CHANCE = r"([0-9]+)[ -]?in[ -]?([0-9]+)"
_DIGIT_DICE = ("66", "666")
_LONGEST = 200


def plain_die(sides: int) -> str:
    """The notation for one die with so many sides. `d66` means tens and units, so that one is `d(66)`."""
    return f"d({sides})" if str(sides) in _DIGIT_DICE else f"d{sides}"


def parse_roll(text: str) -> Roll:
    """Read dice notation and nothing else. A plain number is a roll of no dice."""
    limits.at_most(_LONGEST, len(text), "characters in a roll")
    roll = _read(text)
    if roll is None:
        raise _no_roll(text)
    return roll


def parse_labelled(text: str) -> Roll:
    """Read dice notation and whatever label follows it: `2d20kl1+5 Ada sneaks`."""
    text = " ".join(text.split())
    breaks = [found.start() for found in re.finditer(r"[,:;]? |#|$", text[: _LONGEST + 1])]
    for end in reversed(breaks):
        roll = _read(text[:end]) if end <= _LONGEST else None
        if roll is None:
            continue
        label = text[end:].lstrip(",:;# ")
        # More arithmetic is a slip in the roll. Taking it for a label would give a wrong total without a word.
        more_dice = re.match(
            rf"[+*×/<>=!]|[−–-] ?(?:[0-9]|{_DICE}(?![a-z]))|(?:{_DICE}|x ?[0-9]|k[hl][0-9]*)(?![a-z])", label.lower()
        )
        if label and (more_dice or not roll.dice):
            break
        return roll._replace(label=label.lstrip("-–— "))
    raise _no_roll(text)


def _no_roll(text: str) -> Refusal:
    return Refusal(f"{quoted(text)} is not a roll; write it like d20, 2d6+1, 4d6kh3 or 2-in-6.")


def _read(text: str) -> Roll | None:
    tidy = re.sub("[−–‑‐]", "-", " ".join(text.lower().split()))
    tidy = re.sub(r" ?([+\-x×*]) ?", r"\1", tidy)
    # Character sheets write a negative bonus as `1d6 + -1` or `1d6 + (-1)`.
    tidy = re.sub(r"(?<=[+-])\(([+-][0-9]+)\)", r"\1", tidy)
    tidy = re.sub(r"(?<=[^+-])(?:\+-|-\+)(?=[0-9d])", "-", tidy)
    tidy = re.sub(r"(?<=[^+-])(?:--|\+\+)(?=[0-9d])", "+", tidy)
    if chance := re.fullmatch(_CHANCE, tidy):
        return _chance(int(chance[1]), int(chance[2]), text)
    whole = re.fullmatch(_ROLL, tidy)
    if not whole:
        return None
    dice: list[Term] = []
    bonus = 0
    for sign, number, size, explodes, keeping, kept in re.findall(_TERM, whole["sum"] or whole["bracketed"]):
        if size:
            count = sum(term.number for term in dice) + int(number or 1)
            limits.at_most(limits.DICE, count, f"dice in a roll, and {quoted(text)} has more")
            term = _term(int(number or 1), size, bool(explodes), text)
            keep = _keep(term.number, keeping, int(kept or 1), text)
            dice.append(term._replace(sign=-1 if sign == "-" else 1, keep=keep))
        elif number:
            bonus += int(sign + number)
    times, after = int((whole["times"] or "1").replace(",", "")), int(whole["after"] or 0)
    limits.at_most(limits.NUMBER, max(abs(bonus), times, abs(after)), "for a number in a roll")
    target = _target(whole["compare"], int(whole["target"])) if whole["compare"] else None
    return Roll(tidy.replace("df", "dF"), tuple(dice), bonus, times, after, target)


def _term(number: int, size: str, explodes: bool, text: str) -> Term:
    if size == "f":
        term = Term(number, 3, fudge=True)
    elif size in _DIGIT_DICE:
        term = Term(number, 6, digits=len(size))
    else:
        term = Term(number, 100 if size in ("%", "00") else int(size.strip("()")))
    limits.at_most(limits.SIDES, term.sides, f"sides on a die, and {quoted(text)} has more")
    if not number or not term.sides:
        raise Refusal(f"{quoted(text)} has nothing to roll.")
    if explodes and term.sides == 1:
        raise Refusal(f"{quoted(text)} would explode for ever.")
    if explodes and (term.fudge or term.digits > 1):
        raise Refusal(f"{quoted(text)} cannot explode; only a plain die can, as in d6!.")
    return term._replace(explodes=explodes)


def _keep(number: int, keeping: str, count: int, text: str) -> int:
    """`Term.keep` for `kh`, `kl`, `dh` or `dl`. Dropping the lowest is keeping the other, highest, dice."""
    if not keeping:
        return 0
    kept = number - count if keeping.startswith("d") else count
    if kept > number:
        raise Refusal(f"{quoted(text)} keeps {kept} dice, and rolls only {number}.")
    if kept < 1:
        raise Refusal(f"{quoted(text)} keeps no dice.")
    return -kept if keeping in ("kl", "dh") else kept


def _chance(chances: int, sides: int, text: str) -> Roll:
    limits.at_most(limits.SIDES, sides, f"sides on a die, and {quoted(text)} has more")
    if not sides or chances > sides:
        raise Refusal(f"{quoted(text)} is no chance; the first number cannot be above the second, as in 2-in-6.")
    return Roll(f"{chances}-in-{sides}", (Term(1, sides),), target=Target(most=chances), yes_or_no=True)


def _target(compare: str, number: int) -> Target:
    targets = {
        "<": Target(most=number - 1),
        "<=": Target(most=number),
        "≤": Target(most=number),
        "=": Target(number, number),
        ">": Target(least=number + 1),
    }
    return targets.get(compare, Target(least=number))
