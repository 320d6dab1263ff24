"""A line of foes, as a GM types it or a key gives it.

    foes = band (joint band)*                           3 orcs, 2 wolves and Yip, HD 2
    band = [count] name [trailing count] [stat line]

Commas and "and" also stand inside names and stat lines, so a joint begins a new band only where `_begins_a_band` finds
a sign of one.
"""

import re
from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from crawltracker.rules.monsters.bestiary import Bestiary, completed
from crawltracker.rules.monsters.counts import leading_count, trailing_count
from crawltracker.rules.monsters.labels import BOXES, FREE_TEXT, Label, before_labels, labels
from crawltracker.rules.monsters.names import counted, singular_of
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.monsters.stats import read_with_hit_points
from crawltracker.rules.monsters.vocabulary import AFTER_A_NAME, DESCRIPTIONS, LEADERS, RANK_AND_FILE, is_a_creature
from crawltracker.rules.record import replace
from crawltracker.rules.text import all_of
from crawltracker.rules.tokens import TIMES, Cursor, unmarked, words

NAMELESS = "Foe"
_LONGEST_NAME = 60
_MOST_WORDS = 6  # In the name of a band that follows another.
_NAME_ENDS = words(", : ; ( [ — |") | {"\n", ""}
_TITLES = words("st mr dr mrs")
_ONCE_IN_A_LINE = words("ac hit_dice challenge hp level")
_ADDING = words("and & + plus")
_JOINTS = _ADDING | BOXES | words(", ; . with led") | {"\n"}
_ARTICLES = words("a an the their its his her")
_TOTAL = re.compile(r"; (?:trivial|easy|medium|hard|deadly), [\d,]{1,9} xp", re.I)


class Band(NamedTuple):
    """Some monsters of one kind."""

    monster: Monster
    how_many: str = "1"  # A number, or dice.
    hit_points: tuple[int, ...] = ()  # One each, where the line lists them.
    words: str = ""  # The part of a longer text that they were read from.


class Head(NamedTuple):
    number: str  # How many, as dice notation; empty if it does not say.
    name: str
    end: int  # Where it ends in the text.


def bands_words(bands: list[Band]) -> str:
    """Such as "3 orcs and 1d4 wolves"."""
    return all_of([counted(band.how_many, band.monster.name) for band in bands])


def read_foes(text: str, bestiary: Bestiary) -> list[Band]:
    """Never refuses, and loses none of the text: what cannot be read is a foe with no numbers."""
    return [read_band(part, bestiary, guess=True) for part in split_bands(unmarked(text).strip(), bestiary)]


def read_band(text: str, bestiary: Bestiary, *, guess: bool = False) -> Band:
    """One kind. With `guess`, a bare name may be just the start of a known one."""
    count, name, end = _whole_head(text, bestiary)
    stats = text[end:].lstrip(" ,:;.\n—–|").removeprefix("- ").strip()
    if len(name) > _LONGEST_NAME:
        name, stats = name[:_LONGEST_NAME].rsplit(" ", 1)[0] + "…", text
    article, _, rest = name.partition(" ")
    if article in _ARTICLES and rest and not bestiary.named(name):
        name = rest
    known = bestiary.named(name) or (bestiary.starting(name) if guess and not stats else None)
    # donjon's experience is for the whole encounter, and each one's share follows from its challenge rating.
    monster, hit_points = read_with_hit_points(name or NAMELESS, _TOTAL.sub("", stats))
    monster = replace(monster, stats=stats)
    roll = count or str(len(hit_points) or 1)
    if known:
        return Band(completed(monster, known), roll, hit_points)
    if roll != "1":
        monster = replace(monster, name=singular_of(monster.name))
    kind, _, job = monster.name.rpartition(" ")
    if job.lower() in RANK_AND_FILE and (known := bestiary.named(kind)):
        monster = replace(completed(monster, known), name=monster.name)  # An orc sentry has an orc's numbers.
    return Band(monster, roll, hit_points)


def head_of(text: str) -> Head:
    return _head(Cursor(before_labels(text)), len(text))


def _head(cursor: Cursor, limit: int, ends: frozenset[str] = frozenset()) -> Head:
    """Pass a count and a name, which stops at the text's `limit` or at one of the words in `ends`."""
    count = leading_count(cursor)
    at = cursor.at
    while not _ends_a_name(cursor) and cursor.peek().text not in ends and cursor.peek().start < limit:
        if cursor.at > at and cursor.peek().text in TIMES and cursor.peek(1).is_amount and not count:
            break
        cursor.next()
    name = cursor.since(at)
    return Head(count or trailing_count(cursor), name, cursor.peek(-1).end if cursor.at else 0)


def _ends_a_name(cursor: Cursor) -> bool:
    text = cursor.peek().text
    if text == ".":
        return cursor.peek(-1).text not in _TITLES and not (cursor.touches(1) and cursor.peek(1).kind != "mark")
    return text in _NAME_ENDS or (text == "-" and not cursor.touches() and not cursor.touches(1))


def _whole_head(text: str, bestiary: Bestiary) -> Head:
    """A known name can run past a comma or a bracket: "Rat, Giant", "Dragon (Red)"."""
    head = head_of(text)
    rest = Cursor(text[head.end : head.end + _LONGEST_NAME])
    if rest.peek().text not in (",", "(") or rest.peek(1).kind != "word":
        return head
    while rest.next().kind:
        longer = head.name + rest.text[: rest.peek(-1).end]
        if rest.at > 1 and (_ends_a_name(rest) or rest.peek().text in TIMES) and bestiary.named(longer):
            count = head.number or trailing_count(rest)
            return Head(count, longer, head.end + rest.peek(-1).end)
    return head


class _Reading:
    """What is known of the band that is being read."""

    def __init__(self, cursor: Cursor, found: list[Label], bestiary: Bestiary, in_prose: bool) -> None:
        self.cursor, self.labels, self.bestiary, self.in_prose = cursor, found, bestiary, in_prose
        self.starts = [label.start for label in found]
        self.begin()

    def begin(self) -> None:
        at = self.cursor.at
        self.head = self.next_head()
        self.cursor.at = at
        self.keys: set[str] = set()  # Its labels so far.
        self.in_free_text = False

    def labels_ahead(self) -> list[Label]:
        index = bisect_left(self.starts, self.cursor.peek().start)
        return self.labels[index : index + 3]

    def next_head(self) -> Head:
        ahead = self.labels_ahead()
        limit = min(ahead[0].start if ahead else len(self.cursor.text), self.cursor.peek(3 * _MOST_WORDS).start)
        return _head(self.cursor, limit, _ADDING | {"with", "led"})


def split_bands(text: str, bestiary: Bestiary, *, only_at_stat_lines: bool = False) -> list[str]:
    """The text of each band. In prose, only a second stat line is sign enough of one."""
    cursor = Cursor(text)
    band = _Reading(cursor, list(labels(text)), bestiary, only_at_stat_lines)
    by_start = {label.start: label for label in band.labels}
    cuts, depth, label_end = [(0, 0)], 0, -1
    while cursor:
        at, token = cursor.at, cursor.peek()
        if label := by_start.get(token.start):
            band.keys.add(label.key)
            band.in_free_text, label_end = label.key in FREE_TEXT, label.end
        elif token.start >= label_end and (token.text in _JOINTS or cursor.peek(-1).end == label_end):
            joint = _joint(cursor)
            name_at = cursor.at
            if at and _begins_a_band(band, joint, depth, cursor.peek(at - name_at - 1).end):
                cuts.append((token.start, cursor.tokens[name_at].start))
                cursor.at = name_at
                band.begin()
                continue
            at = max(at, name_at - 1)
        depth = max(0, depth + (token.text == "(") - (token.text == ")"))
        cursor.at = at + 1
    return [text[start:end].rstrip() for (_, start), (end, _) in pairwise([*cuts, (len(text), 0)])]


def _joint(cursor: Cursor) -> set[str]:
    joint: set[str] = set()
    while cursor.peek().text in _JOINTS or (joint and cursor.peek().text in ("-", "*", "by")):
        joint.add(cursor.next().text)
    return joint


def _begins_a_band(band: _Reading, joint: set[str], depth: int, joint_at: int) -> bool:
    first, is_capital = band.cursor.peek(), band.cursor.written()[:1].isupper()
    head = band.next_head()
    if not head.name or not (head.number or head.name[0].isalpha()):
        return False
    if _starts_a_second_stat_line(band, head):
        looks_like_a_name = joint != {","} and (is_capital or first.text in _ARTICLES)
        is_named = bool(head.number) or _is_a_leader(head.name) or looks_like_a_name
        return is_named and not (depth and "with" in joint)
    is_a_list = joint and joint.isdisjoint(BOXES | {".", "\n"}) and first.text not in AFTER_A_NAME
    return bool(is_a_list) and not (band.in_prose or depth) and _is_company(band, head, joint, joint_at)


def _is_a_leader(name: str) -> bool:
    return singular_of(name).lower().split()[-1] in LEADERS


def _is_company(band: _Reading, head: Head, joint: set[str], joint_at: int) -> bool:
    """Whether a name is another band, as in "3 orcs and Yip", or more about this one: "Orc with 2 axes"."""
    if "by" in joint:
        return True
    if band.bestiary.named(head.name):
        # "Orc, wolf" is two foes. "Grok, ogre" and "Zombie, Ogre" are each one.
        is_listed = band.bestiary.named(band.head.name) and not band.bestiary.named(f"{band.head.name}, {head.name}")
        return bool(head.number) or (not band.keys and bool(is_listed or joint - {",", ";"}))
    if band.in_free_text or not is_a_creature(head.name):
        return False
    text = band.cursor.text
    is_next = text[joint_at - 1] == ")" or (not band.keys and joint_at <= band.head.end)
    if head.number and joint & _ADDING:
        return is_next or not band.keys
    return is_next and _follows_a_whole_band(band, head, joint)


def _follows_a_whole_band(band: _Reading, head: Head, joint: set[str]) -> bool:
    """The "and" of "3 black and white cats" follows no whole name."""
    is_known = bool(band.bestiary.named(band.head.name))
    if not band.head.number or not (is_known or singular_of(band.head.name) != band.head.name):
        return False
    if _is_a_leader(head.name) or joint & _ADDING:
        return True
    own_name = head.name.partition(" the ")[0]  # "Snik the goblin"
    is_a_proper_name = is_known and own_name.istitle() and own_name.lower().split()[0] not in DESCRIPTIONS
    return "with" not in joint and (bool(head.number) or (is_a_proper_name and bool(band.labels_ahead())))


def _starts_a_second_stat_line(band: _Reading, head: Head) -> bool:
    """Whether a label that this band already has comes straight after the head."""
    ahead = band.labels_ahead()
    if not ahead or band.keys.isdisjoint(_ONCE_IN_A_LINE):
        return False
    between = band.cursor.text[head.end : ahead[0].start]
    repeated = [label.key in band.keys & _ONCE_IN_A_LINE for label in ahead]
    if len(between) < 40 and not re.sub(r"\([\w ]*\)", "", between).strip(" \n:,.(—-"):
        return repeated[0] and (len(head.name.split()) <= _MOST_WORDS or sum(repeated) > 1)
    return False
