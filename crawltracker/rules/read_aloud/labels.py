"""The labels in a room's text (`**Trap.**`, `Secret door:`, a heading, a callout), and what each covers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

HEADING = re.compile(r"[ >]*(#{1,6}) +(.*)")
BULLET = re.compile(r"[ >]*(?:[-*+•]|\d{1,3}[.)]) +")
_MARGIN = rf"(?:{BULLET.pattern}|[ >]*)"
CALLOUT = re.compile(rf"{_MARGIN}\[!([^\]\n]{{1,40}})\][+-]?(.*)")
# "A **pit trap** lies here", or in a text that has no styles, "A PIT TRAP lies here".
STRESSED_SECRET = re.compile(
    r"(?i:(?<=\w )(\*\*|__)(?P<bold>(?:[\w-]+ ){0,2}trap|(?:secret|hidden|concealed) [\w -]{2,30})\1)"
    r"|\b(?P<capitals>(?:[A-Z][A-Z-]+ ){0,2}TRAP(?! ?DOOR)|(?:SECRET|HIDDEN|CONCEALED) [A-Z]{3,})\b"
)
TREASURE = re.compile(r"\b(?:treasures?|loot|stash|cache|hoard)\b", re.I)
OUT_OF_SIGHT = re.compile(
    r"\b(?:hidden|concealed|secret|buried|false bottom|loose (?:brick|stone|flagstone|tile|floorboard|board))\b", re.I
)
_LINE_START = re.compile(rf"{_MARGIN}(?:[^\w*\s]{{1,3}} ?)?")  # An emoji or a bracket may come before a label.
_SENTENCE_START = re.compile(r"[.!?;|][\"”)*_]{0,3} +\(?")
_ASIDE = r"(?: ?\([^()\n]{0,60}\))?"
_EMPHASISED = re.compile(rf"(\*{{1,3}}|_{{1,3}})([^*_\n]{{1,80}})\1({_ASIDE})(?:[.:]| [–—-] )?")
_PLAIN = re.compile(rf"([^\s:.!?|][^:.!?|\n]{{0,40}}?)({_ASIDE})(:|[.!](?= |$)| [–—-] | ?\|)")
_BRACKETED = re.compile(r"[(\[=]=?([A-Za-z ]{2,24}):?(?:[)\]]|==)(?![(\[\]]):?")  # (Trap), [Secret], ==Secret:==
_WORDS_BEFORE_A_COLON, _WORDS_BEFORE_A_STOP = 5, 2
_DETAIL = re.compile(
    r"trigger|effect|detect|disarm|disabl|dc\b|damage|sav[ei]|hint|clue|mechanism|counter|reset|open|find|spot|to \w",
    re.I,
)


class Label(NamedTuple):
    words: str  # Empty if there is no label.
    rest: str  # What follows it on its line.


class Passage(NamedTuple):
    """A label and all that it covers: from a column of line `start` up to line `end`."""

    label: Label
    start: int
    column: int
    end: int


def label_of(line: str) -> Label:
    """The label that begins a line."""
    if callout := CALLOUT.match(line):
        return Label(f"{callout[1]}: {callout[2]}".strip(" :"), callout[2].strip())
    if heading := HEADING.match(line):
        return Label(heading[2].strip("*_ "), heading[2].partition(":")[2].strip("*_ "))
    start = _LINE_START.match(line)
    return _label_at(line, start.end() if start else 0)


def _label_at(line: str, start: int) -> Label:
    if found := _EMPHASISED.match(line, start):
        return Label(found[2].strip(" .:") + found[3], line[found.end() :].strip())
    if found := _BRACKETED.match(line, max(start - 1, 0)) or _BRACKETED.match(line, start):
        return Label(found[1], line[found.end() :].strip())
    if found := _PLAIN.match(line, start):
        most_words = _WORDS_BEFORE_A_STOP if found[3] in ".!" else _WORDS_BEFORE_A_COLON
        if len(found[1].split()) <= most_words:
            return Label(found[1] + found[2], line[found.end() :].strip())
    return Label("", line[start:])


def passages(lines: list[str], wanted: re.Pattern[str]) -> Iterator[Passage]:
    """Each passage whose label holds `wanted`. A label may also begin a later sentence of a line."""
    end = 0
    for number, line in enumerate(lines):
        if number < end or not wanted.search(line):
            continue
        for column in (0, *(start.end() for start in _SENTENCE_START.finditer(line))):
            label = _label_at(line, column) if column else label_of(line)
            if wanted.search(label.words):
                end = _end(lines, number, label)
                yield Passage(label, number, column, end)
                break


def _end(lines: list[str], start: int, label: Label) -> int:
    first, later = lines[start], range(start + 1, len(lines))
    if first.lstrip().startswith(">") or CALLOUT.match(first):
        return next((number for number in later if not lines[number].strip() or lines[number][0] == "#"), len(lines))
    if first.startswith("|") and label.rest.strip("| "):
        return start + 1
    if depth := _depth(first):
        return next((number for number in later if 0 < _depth(lines[number]) <= depth), len(lines))
    is_item = bool(BULLET.match(first))
    awaits_text = not label.rest.strip(" .:") and not is_item
    after_a_gap = False
    for number in later:
        line = lines[number]
        if not line.strip():
            after_a_gap = True
            continue
        bulleted = bool(BULLET.match(line))
        nested = _indent(line) > _indent(first) or (bulleted and not is_item)
        if not nested and (_depth(line) or (not awaits_text and _moves_on(line, after_a_gap, bulleted))):
            return number
        after_a_gap = awaits_text = False
    return len(lines)


def _moves_on(line: str, after_a_gap: bool, bulleted: bool) -> bool:
    """A new paragraph, item or label leaves the passage above, unless it is one of a trap's own details."""
    words = label_of(line).words
    if _DETAIL.match(words):
        return False
    return after_a_gap or bulleted or begins_a_topic(line)


def begins_a_topic(line: str) -> bool:
    """True of a line that begins `Treasure:` or `**Treasure.**`, and not of wrapped prose."""
    topic = r"[^\w*]{0,4}(?:[*_]{0,3}[A-Z][^:.\n]{0,40}:|(\*{2,3})[^*\n]{1,60}(?:\.\1|\1\.)"
    topic += r"|[A-Z][A-Z ]{2,30} [–—-] )"
    return bool(re.match(topic, line))


def _depth(line: str) -> int:
    heading = HEADING.match(line)
    return len(heading[1]) if heading else 0


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def sentences(line: str) -> list[str]:
    """With the spaces after each, so that together they are the line."""
    return re.split(r"(?<=[.!?] )(?=[*_]{0,3}[A-Z])", line)
