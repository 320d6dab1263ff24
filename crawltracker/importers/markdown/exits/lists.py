"""Exits that a key states: in a list after `Exits:`, in front matter, or in a Mermaid flowchart."""

import re
from collections.abc import Iterator
from itertools import pairwise

from crawltracker.importers.markdown.exits.references import REFERENCE, Directory, as_written, with_references
from crawltracker.importers.markdown.exits.wording import BEARING, PASSAGE, exit_from
from crawltracker.importers.markdown.section import EXITS_LABEL
from crawltracker.importers.report import ImportReport
from crawltracker.importers.text.outline import slug
from crawltracker.rules.dungeon.rooms import Exit, direction_named
from crawltracker.rules.read_aloud.labels import BULLET
from crawltracker.rules.record import replace
from crawltracker.rules.text import one_line

_ITEM = re.compile(r"(?:\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|(?!\. [A-Z](?<!\d\. .))[^,;|])+")
_ONLY_DETAIL = re.compile(
    r"[\W_]*(?:(?:but|and|it|is|which|very|well) )*"
    r"(?:locked|secret|hidden|concealed|stuck|barred|trapped|behind|under|dc)\b",
    re.I,
)
_SIDE_FIRST = re.compile(rf"\W*(?:(?i:to the |\w+ (?:to the )?)?{BEARING}|(?i:(?:stairs )?(?:up|down))\b)")
_LETTERS = re.compile(r"\W*([nsew]{1,2})\b", re.I)
# Such a way may not be in plain view, though nothing calls it secret.
_DOUBTFUL = re.compile(
    r"\b(?:behind|under(?:neath)?|beneath|inside|trap ?door|if|when|once|only|after|unless|until|reveal\w*|search\w*"
    r"|look(?:s|ing)? like|unknown|sliding|revolving|pivoting|sealed|bricked|fireplace|mirror|players?|pcs?"
    r"|found|spot\w*|notice\w*|teleport\w*|underwater|submerged|obscured|covered|buried|dc)\b|~~",
    re.I,
)
_EXPLAINED = re.compile(
    rf"{BEARING}\w*|(?i:\b(?:up|down|left|right|ahead|back|the|an?|to|and|of|on|in|wall|side|end|corner|level|floor"
    r"|room|area|ft|feet|open|closed|ajar|(?:un)?locked|stuck|barred|bolted|trapped|wood(?:en)?|iron|stone|oak"
    r"|narrow|wide|short|long|dark|main|one|two|way|see)\b)"
)
_ARROW = re.compile(r"(<?(?:--|==|-\.) [^|\[\]<>]{1,60}? (?:--|==|\.-)[->]|<?[-=.]{2,9}>? ?(?:\|[^|]{0,80}\|)?)")
_NODE = re.compile(r"(\w+)(?:[\[({]+\"?([^\"\])}]*))?")


def parted(text: str) -> tuple[list[str], str]:
    """The items after each `Exits:` label (on its line, or in the list or table below), and the rest of the text."""
    items: list[str] = []
    others = []
    margin = None
    item_indent = len(text)  # Deeper than any line, until there is an item.
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip())
        bullet = BULLET.match(line)
        if label := EXITS_LABEL.match(line):
            rest = line[label.end() :].strip()
            margin = None if rest else indent if bullet else -1
            items += _in_a_line(rest)
        elif margin is not None and bullet and indent > margin:
            text = line[bullet.end() :]
            is_a_remark = indent > item_indent and not re.search(r"\d|\[", text) and re.search(r"\d|\[", items[-1])
            if items and ((indent > margin + 2 and _ONLY_DETAIL.match(text)) or is_a_remark):
                items[-1] = f"{items[-1]}, {text}"[:400]
            else:
                items.append(text)
                item_indent = indent
        elif margin is not None and line.startswith("|"):
            if re.search(r"\d|\[|(?i:north|south|east|west|up\b|down\b)", line):
                items.append(line.strip("| ").replace(" |", ":", 1))
        else:
            others.append(line)
            margin = None if line.strip() else margin
    return items, "\n".join(others)


def _in_a_line(line: str) -> list[str]:
    """In "north to 2, secret, east to 3", the word between the commas belongs to the first item."""
    found: list[str] = []
    for item in _ITEM.findall(line):
        if found and _ONLY_DETAIL.match(item) and not re.search(r"\bto\b|\[|(?i:room|area)", item):
            found[-1] = f"{found[-1]},{item}"[:400]
        else:
            found.append(item.lstrip(". "))
    return found


def listed_exits(item: str, level: int, directory: Directory, report: ImportReport) -> list[Exit]:
    marked = with_references(item[:400].strip(), level, directory)
    text = one_line(as_written(marked))
    references = list(REFERENCE.finditer(marked))
    if len({reference[1] for reference in references}) > 1:
        return _several(marked, references, text)
    key, words = (references[0][1], REFERENCE.sub("", marked)) if references else _room_named(text, level, directory)
    way = _exit(key, words, text if len(re.findall(r"\w+", words)) > 1 else "")
    if key and way.kind == "open" and _is_unexplained(words, directory.names.get(key, "")):
        way = replace(way, guessed=True)
    if not key and slug(text) not in ("", "none", "na"):
        report.add("Exits that name no room of the key lead nowhere", text)
    return [way] if key or (way.direction and (_SIDE_FIRST.match(words) or _LETTERS.match(words))) else []


def _room_named(text: str, level: int, directory: Directory) -> tuple[str, str]:
    """Give the key of the room that an item names without a reference, if any, and the item's other words."""
    if len(text.split()) <= 2 and "(" not in text and (key := directory.titled(text, level)):
        return key, "" if directory.exact(text, level) else text.partition(" ")[2]
    key, words = directory.within(text, level)
    if not key and (named := re.search(r"(?:\bto|:|→) ([^(:]+)", text)) and (key := directory.shortened(named[1])):
        words = text.replace(named[1], "")
    return key, words


def _is_unexplained(words: str, name: str) -> bool:
    """True if an aside says something of the way and names nothing that one could see: "(through the fireplace)"."""
    aside = re.search(r"(?:\(|\b(?:through|via|by|using)\b| [–—-] )(.*)", words, re.I)
    if not aside or re.search(rf"(?i)\b{PASSAGE}\b", words):
        return False
    if aside[1].strip(" )") == "S" and re.search(BEARING, words[: aside.start()]):
        return True  # As a map marks a secret door.
    rest = set(re.findall(r"[^\W\d_]{2,}", _EXPLAINED.sub("", aside[1]).casefold()))
    return bool(rest.difference(re.findall(r"\w+", name.casefold())))


def _several(marked: str, references: list[re.Match[str]], note: str) -> list[Exit]:
    """One item names several rooms. Which words go with which is a guess, and so is any room after the first."""
    starts = [0, *(reference.end() for reference in references)]
    ways = [
        _exit(reference[1], marked[start : reference.start()], note)
        for start, reference in zip(starts, references, strict=False)
    ]
    is_plain = exit_from("", REFERENCE.sub("", marked), "", guessed=False).kind != "secret"
    is_a_series = is_plain and len(re.findall(r"\w+", REFERENCE.sub("", marked))) <= 4 * len(ways)
    return ways if is_a_series else [replace(way, guessed=True) for way in ways]


def _exit(key: str, words: str, note: str) -> Exit:
    way = exit_from(key, words, note, guessed=False)
    letters = _LETTERS.match(words)
    direction = way.direction or (direction_named(letters[1]) if letters else "")
    return replace(way, direction=direction, guessed=way.kind != "secret" and bool(_DOUBTFUL.search(words)))


def charted_exits(chart: str, directory: Directory, report: ImportReport) -> Iterator[tuple[str, Exit]]:
    """Give each arrow as an exit, with the room that it starts from. A dotted one is usually something hidden."""
    for start, arrow, end in _arrows(chart):
        here, there = directory.titled(start, None), directory.titled(end, None)
        if here and there and here != there:
            words = one_line(arrow.strip('<>-=.|" '))
            way = _exit(there, words, words)
            yield here, replace(way, guessed=True) if "-." in arrow and way.kind != "secret" else way
        elif bool(here) != bool(there):
            report.add("The flowchart leads to places that are not rooms", end if here else start)


def _arrows(chart: str) -> Iterator[tuple[str, str, str]]:
    """Give each arrow of a Mermaid flowchart between the labels of its two nodes."""
    lines = [_ARROW.split(line[:1000]) for line in chart.split("\n") if not line.lstrip().startswith("%%")]
    nodes = [[_NODE.match(part.strip()) for part in line[::2]] for line in lines]
    labels = {node[1]: node[2] for line in nodes for node in line if node and node[2]}
    for line, stops in zip(lines, nodes, strict=True):
        for arrow, (start, end) in zip(line[1::2], pairwise(stops), strict=True):
            if start and end:
                yield labels.get(start[1], start[1]), arrow, labels.get(end[1], end[1])
