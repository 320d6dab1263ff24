"""A line of foes, as a GM types it or a key gives it: counts, names and stat lines, for one kind or several."""

import re
from itertools import pairwise
from typing import NamedTuple

from crawltracker.rules.monsters.bestiary import Bestiary, completed
from crawltracker.rules.monsters.counts import COUNT, LEADING_COUNT, TRAILING_COUNT, as_roll
from crawltracker.rules.monsters.labels import labels, unmarked
from crawltracker.rules.monsters.names import counted, singular_of
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.monsters.stats import read_with_hit_points
from crawltracker.rules.record import replace
from crawltracker.rules.text import all_of

NAMELESS = "Foe"
_LONGEST_NAME = 60
_NAME_END = re.compile(r"[,:;(\[\n—|]|(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bMrs)\.(?!\w)| [-–] ")
_ONCE_IN_A_LINE = ("ac", "hit_dice", "challenge", "hp", "level")
# What stands between one stat line and the next: a joint, perhaps a count, and a name.
_NEXT_HEAD = re.compile(
    rf"(?:[.;\n]|\),|,(?= \d)|,? (?:and|plus|with|led by|&)(?= ))\s{{0,9}}(?:and |[-*] )?"
    rf"(?P<head>(?:{COUNT}|an? |(?-i:(?=[A-Z])))[^\W\d][\w' -]{{1,50}}(?:\([\w ]{{1,20}}\))?)[\s:,.(—–-]{{1,9}}$",
    re.I,
)
_COMPANY = re.compile(rf"(?P<joint>,? (?:and|&|\+)|,? (?:plus|with|led by)|,) (?=(?:{COUNT}|an? )?[^\W\d])", re.I)
_IN_BRACKETS = re.compile(r"\([^()]{0,400}\)")
_TOTAL = re.compile(r"; (?:trivial|easy|medium|hard|deadly), [\d,]{1,9} xp", re.I)


class Band(NamedTuple):
    """Some monsters of one kind."""

    monster: Monster
    how_many: str = "1"  # A number, or dice.
    hit_points: tuple[int, ...] = ()  # One each, where the line lists them.


def bands_words(bands: list[Band]) -> str:
    """Such as "3 orcs and 1d4 wolves"."""
    return all_of([counted(band.how_many, band.monster.name) for band in bands])


def read_foes(text: str, bestiary: Bestiary) -> list[Band]:
    """Never refuses, and loses none of the text: what cannot be read is a foe with no numbers."""
    parts = [part for block in stat_blocks(unmarked(text).strip()) for part in _company(block, bestiary)]
    return [read_band(part, bestiary, guess=True) for part in parts]


def stat_blocks(text: str) -> list[str]:
    """The text, parted wherever a name begins a second stat line."""
    blocks: list[str] = []
    seen: set[str] = set()
    start = last_end = 0
    for label in labels(text):
        head = None
        if label.key in seen and label.key in _ONCE_IN_A_LINE:
            head = _NEXT_HEAD.search(text, max(last_end, label.start - 120), label.start)
        if head:
            closing = 1 if head[0].startswith(")") else 0
            blocks.append(text[start : head.start() + closing])
            start, seen = head.start("head"), set()
        seen.add(label.key)
        last_end = label.end
    return [*blocks, text[start:]]


def _company(block: str, bestiary: Bestiary) -> list[str]:
    """Part "3 orcs and an ogre", but not the "1 bite and 2 claws" of a stat line."""
    outside = _IN_BRACKETS.sub(lambda found: found[0] if _is_count(found[0]) else "_" * len(found[0]), block)
    first = next(labels(outside), None)
    cuts = [(0, 0)]
    for joint in _COMPANY.finditer(outside, 0, first.start if first else len(outside)):
        name = split_head(block[joint.end() : joint.end() + 200])[1]
        name = _COMPANY.split(name)[0]
        counted = joint["count"] and joint["joint"].endswith(("and", "&", "+"))
        if counted or ((joint["count"] or joint["joint"] != ",") and bestiary.named(name)):
            cuts.append(joint.span())
    return [block[start:end] for (_, start), (end, _) in pairwise([*cuts, (len(block), 0)])]


def _is_count(brackets: str) -> bool:
    return bool(TRAILING_COUNT.fullmatch(brackets))


def split_head(text: str) -> tuple[str, str, str]:
    """The count (or nothing), the name, and the rest."""
    first = next(labels(text), None)
    count = LEADING_COUNT.match(text) if not first or first.start else None
    start = count.end() if count else 0
    limit = max(start, first.start) if first else len(text)
    stop = _NAME_END.search(text, start, limit)
    end = stop.start() if stop else limit
    trailing = None if count else TRAILING_COUNT.search(text, 0, limit)
    if trailing and trailing.start() <= end:
        return trailing["inside"] or trailing["after"], text[: trailing.start()].strip(), text[trailing.end() :]
    name = text[start:end].rstrip()
    return count["count"] if count else "", name, text[start + len(name) :]


def _whole_name(name: str, rest: str, bestiary: Bestiary) -> tuple[str, str]:
    """A known name can run past a comma or a bracket: "Rat, Giant", "Dragon (Red)"."""
    ends = [stop.start() for stop in _NAME_END.finditer(rest[:_LONGEST_NAME] + "\n") if stop.start() > 1]
    for end in reversed(ends):
        if bestiary.named(name + rest[:end]):
            return name + rest[:end], rest[end:]
    return name, rest


def read_band(text: str, bestiary: Bestiary, *, guess: bool = False) -> Band:
    """One kind. With `guess`, a bare name may be just the start of a known one."""
    count, name, rest = split_head(text)
    name, rest = _whole_name(name, rest, bestiary)
    stats = rest.lstrip(" ,:;.\n—–|").removeprefix("- ").strip()
    if len(name) > _LONGEST_NAME:
        name, stats = name[:_LONGEST_NAME].rsplit(" ", 1)[0] + "…", text
    known = bestiary.named(name) or (bestiary.starting(name) if guess and not stats else None)
    # donjon's experience is for the whole encounter, and each one's share follows from its challenge rating.
    monster, hit_points = read_with_hit_points(name or NAMELESS, _TOTAL.sub("", stats))
    monster = replace(monster, stats=stats)
    roll = as_roll(count) if count else str(len(hit_points) or 1)
    if known:
        monster = completed(monster, known)
    elif roll != "1":
        monster = replace(monster, name=singular_of(monster.name))
    return Band(monster, roll, hit_points)
