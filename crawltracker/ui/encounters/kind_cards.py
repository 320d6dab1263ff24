"""Draws one kind of foe for the Foes pane: the numbers that a fight needs, and more where there is room."""

import re
from functools import lru_cache

from textual.content import Content

from crawltracker.rules.monsters import fighting
from crawltracker.rules.monsters.labels import BOXES
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.text import capitalised
from crawltracker.ui.widgets.text import bold, cut, fit, glimpse, line, listed, muted, wrap

_MOST_LINES_OF_ATTACKS = 2
_MOST_LINES_OF_A_RULE = 3
_MOST_LINES_OF_DETAILS = 16


def _speed(kind: Monster) -> str:
    """In feet a round: "20'" for "60' (20')"."""
    speed = kind.speed or f"{fighting.feet_a_round(kind) or ''}"
    return re.sub(r"\d+['’]? ?\((\d+)['’]?\)", r"\1'", speed).replace(" ft.", "'")


def _facts(kind: Monster, armour: str, thac0: str, with_morale: bool) -> list[Content]:
    facts = (
        (armour, "$flame bold") if armour else "",
        thac0,
        _speed(kind),
        f"ML {kind.morale}" if with_morale and kind.morale else "",
        f"WIL {kind.will}" if with_morale and kind.will is not None else "",
    )
    return [line(fact) for fact in facts if fact]


@lru_cache(maxsize=32)
def card(
    kind: Monster, armour: str, thac0: str, routines: tuple[str, ...], with_morale: bool, width: int
) -> list[Content]:
    """Its defences and speed, its attacks, and the names of its special abilities."""
    head = [bold(capitalised(kind.name)).truncate(width, ellipsis=True), *_facts(kind, armour, thac0, with_morale)]
    if len(head) == 1 and not routines:
        head.append(muted(glimpse(kind.stats, 2 * width) or "no numbers"))
    gap = "  " if sum(each.cell_length + 2 for each in head) - 2 <= width else " "
    lines = cut(listed(head, width, gap, ""), 2, width)
    if routines:
        attacks = [line((routines[0], "$caution")), *(line(muted("or "), each) for each in routines[1:])]
        lines += cut(listed(attacks, width, "  ", "  "), _MOST_LINES_OF_ATTACKS, width)
    if names := " · ".join(special.name for special in kind.specials if special.name != "Senses"):
        lines.append(fit(("  " + names, "$secret"), width))
    return lines


@lru_cache(maxsize=8)
def details(kind: Monster, width: int) -> list[Content]:
    """Rules before flavour: its special abilities, its stat line and its notes."""
    rows = _MOST_LINES_OF_DETAILS
    texts = [line((f"{each.name}: ", "$secret"), each.text) for each in kind.specials[:rows] if each.text]
    blocks = [cut(wrap(text, width, most=_MOST_LINES_OF_A_RULE + 1), _MOST_LINES_OF_A_RULE, width) for text in texts]
    if kind.stats and (kind.ac or kind.attacks or len(kind.stats) > width):  # Otherwise the card has shown it whole.
        stats = " · ".join(row for row in kind.stats.split("\n") if BOXES.isdisjoint(row))  # The pane has hit points.
        blocks.append(wrap(muted(stats), width, most=rows + 1))
    blocks.append(wrap((kind.notes, "$muted italic"), width, most=rows + 1) if kind.notes else [])
    return cut([row for block in blocks for row in block], rows, width)
