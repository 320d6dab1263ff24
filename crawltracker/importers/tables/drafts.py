"""From rows and a die as a file states them to a table that can be rolled."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct, field

from crawltracker.importers.report import ImportReport
from crawltracker.rules import limits
from crawltracker.rules.dice import Roll, parse_roll, plain_die
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.tables import Row, Table
from crawltracker.rules.text import one_line

COMMON_DICE = (4, 6, 8, 10, 12, 20, 30, 100)
DIE = re.compile(
    r"(?<![\w+-])(\d{0,2}d(?:\d{1,5}|%|F)(?:(?:k[hl]?|d[hl])\d{0,2})?(?: ?[+-] ?\d{0,2}d\d{1,3})?(?: ?[+-] ?\d{1,3})?"
    r"(?:[x×]\d{1,3}(?! ?[a-z]|,\d))?)(?!\w)",
    re.I,
)
D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
_D66_SPELLED_OUT = re.compile(r"\(?(?:1?d6 ?[*x×] ?10|10 ?[*x×] ?1?d6)\)? ?\+ ?1?d6|\b1?d6 ?[,/&] ?1?d6\b", re.I)
SPAN = (
    r"(?:[<≤>≥]=? ?)?(?P<low>[-−–+]?\d{1,6})(?:\.0+)?"
    r"(?: ?(?:[-‐‑‒–—−]{1,2}|to|\.\.|,|/) ?(?P<high>[-−+]?\d{1,6}))?%?(?: ?\+|-(?!.)| or (?:less|lower|more|higher))?"
)
_SPAN = re.compile(rf"{SPAN}[.):]?", re.I)
_MODIFIED = re.compile(r"d[\d%]+ ?[+±−-] ?(?![ \d]|d\d)", re.I)
_BLANK = "(blank)"


class Span(NamedTuple):
    """The faces of the die that a row covers, from the lowest to the highest."""

    low: int
    high: int


class Draft(Struct):
    """A table as its file states it. A row without a span is a group's label, unless no row has one."""

    name: str
    rows: list[tuple[Span | None, str]]
    die: str = ""  # As written, perhaps with a modifier: "d8 + Level".
    trust_ranges: bool = False
    is_sure: bool = True  # False for a grid of which nothing says that it is rolled.
    aliases: list[str] = field(default_factory=list)  # What links may call it, apart from its name.
    headings: list[str] = field(default_factory=list)  # Those that it stands under, nearest first.


def span(cell: str) -> Span | None:
    """Read a cell such as `3`, `1-4` or `86-00`, or give None if it is no face or range."""
    found = _SPAN.fullmatch(cell)
    if not found:
        return None
    low, high = (int(re.sub("[−–]", "-", end)) for end in (found["low"], found["high"] or found["low"]))
    if high == 0 and low > 0:  # 86-00, 9-0
        high = 10 ** max(len(found["high"]), len(str(low)))
    if cell[0] in "<>" and "=" not in cell:
        low = high = low + (1 if cell[0] == ">" else -1)
    return Span(min(low, high), max(low, high))


def weighted(weights: list[int]) -> list[Span | None]:
    """Turn weights into ranges that follow each other from 1."""
    tops = accumulate(max(weight, 1) for weight in weights)
    return [Span(top - max(weight, 1) + 1, top) for weight, top in zip(weights, tops, strict=True)]


def die_in(text: str) -> Roll | None:
    """Find the die that a heading or caption names, if any."""
    found = DIE.search(_D66_SPELLED_OUT.sub("d66", text[:300]))
    try:
        return parse_roll(re.sub(r"d00$", "d100", found[1], flags=re.I)) if found else None
    except Refusal:
        return None


def faces_of(die: Roll) -> Sequence[int]:
    """Every total that it can give."""
    return D66 if die.text.removeprefix("1") == "d66" else range(die.lowest, die.highest + 1, die.times or 1)


def finished(draft: Draft, report: ImportReport) -> Table:
    """Make a table of a draft. The stated die is used if it fits the rows, and otherwise the rows decide."""
    name, stated = one_line(draft.name), die_in(draft.die)
    limits.at_most(limits.TABLE_ROWS, sum(bool(faces) for faces, _ in draft.rows) or len(draft.rows), "rows in a table")
    rows = _rows(draft, stated, report)
    if in_order := _from_digit_dice(rows, stated):
        report.add("Dice that are read as tens and units are rolled as one die, with the same chances", name)
        rows, stated = in_order, None
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    die = _die_for(low, high)
    if _is_d66(rows, stated):
        die = "d66"
    elif stated and high > stated.highest and _explodes(stated, draft.die):
        die = f"{stated.text}!"
    elif stated and _MODIFIED.search(draft.die):
        die = stated.text
        report.add("The die is rolled without its modifier, so some rows may be out of reach", draft.die)
    elif stated and _fits(stated, low, high, exactly=draft.trust_ranges):
        die = stated.text
    elif stated:
        report.add("The stated die does not fit the rows, so the rows decide", f"{die}, not {stated.text}: {name}")
    table = Table(name=name, die=die, rows=tuple(rows))
    report_coverage(table, report)
    return table


def _explodes(die: Roll, written: str) -> bool:
    """Whether the die is marked as exploding. Ask only if rows go past its top: "Roll a d6!" is punctuation."""
    is_plain = re.fullmatch(r"\d*d\d+", die.text) and die.dice[0].sides > 1 and die.dice[0].digits == 1
    return bool(is_plain) and f"{die.text}!" in written.lower()


def report_coverage(table: Table, report: ImportReport) -> None:
    """Report the rolls that fall in no row, and those that fall in two."""
    die = parse_roll(table.die)
    spans = sorted((row.low, row.high) for row in table.rows)
    skipped = set(range(11, 67)).difference(D66) if faces_of(die) is D66 else set()
    reached = min(die.lowest, spans[0][0]) - 1
    for low, high in [*spans, (max(die.highest, *(high for _, high in spans)) + 1, 0)]:
        step = die.times or 1
        gap = range(reached + 1 + (die.lowest - reached - 1) % step, low, step)
        if not skipped.issuperset(gap[:8]):
            report.add("A roll that falls in a gap takes the nearest row", f"{gap[0]} in {table.name}")
        elif low <= reached:
            report.add("A roll that is in two rows takes the first", f"{low} in {table.name}")
        reached = max(reached, high)


def _rows(draft: Draft, stated: Roll | None, report: ImportReport) -> list[Row]:
    entries = draft.rows
    if not any(faces for faces, _ in entries):
        fits = stated and len(faces_of(stated)) == len(entries)
        numbers = faces_of(stated) if stated and fits else range(1, len(entries) + 1)
        entries = [(Span(face, face), text) for face, (_, text) in zip(numbers, entries, strict=True)]
    rows: list[Row] = []
    group = ""
    for faces, text in entries:
        text = one_line(text).replace(" ### ", ": ")  # As Foundry's table importer parts a name from its description.
        if faces is None:
            group = text
            report.add("Rows without a number are not results", text or draft.name)
            continue
        if faces == (0, 0) and rows and rows[-1].high >= 5:
            faces = Span(*[10 ** len(str(rows[-1].high))] * 2)  # The die's last face shows 0 or 00.
        if group and text.startswith(("...", "…")):
            text = one_line(f"{group}: {text.lstrip('.… ')}")
        if not text:
            report.add("Rows without text are kept as blanks", f"{faces.low} in {draft.name}")
        rows.append(Row(low=faces.low, high=faces.high, text=text or _BLANK))
    return rows


def _fits(die: Roll, low: int, high: int, exactly: bool) -> bool:
    if (low, high) == (die.lowest, die.highest):
        return True
    if exactly or faces_of(die) is D66:
        return False
    if low == 0:  # 0-20 begins a d100 table; 0 to 99 does not.
        return die.lowest == 1 and high == die.highest
    return die.lowest <= low and high <= die.highest and high - low >= 0.75 * (die.highest - die.lowest)


def _die_for(low: int, high: int) -> str:
    if low in (2, 3, 4) and high % low == 0 and high // low in COMMON_DICE[:-2]:
        return f"{low}d{high // low}"
    if low == 1 or (low == 0 and high in COMMON_DICE):
        return plain_die(high)
    return f"{plain_die(high - low + 1)}{low - 1:+}"


def _from_digit_dice(rows: list[Row], stated: Roll | None) -> list[Row]:
    """The rows of a d44, a d68 or the like, numbered from 1. None for any other table, and for a d66."""
    digits = re.fullmatch(r"1?d([3468])([3468])", stated.text) if stated else None
    if not digits or digits[1] == digits[2] == "6":
        return []
    faces = [10 * tens + units for tens in range(1, int(digits[1]) + 1) for units in range(1, int(digits[2]) + 1)]
    places = {face: place for place, face in enumerate(faces, 1)}
    if not all(row.low in places and row.high in places for row in rows):
        return []
    return [Row(low=places[row.low], high=places[row.high], text=row.text) for row in rows]


def _is_d66(rows: list[Row], stated: Roll | None) -> bool:
    ends = {end for row in rows for end in (row.low, row.high)}
    on_two_dice = all(1 <= end // 10 <= 6 and 1 <= end % 10 <= 6 for end in ends)
    return on_two_dice and (faces_of(stated) is D66 if stated and stated.highest == 66 else {11, 66} <= ends)
