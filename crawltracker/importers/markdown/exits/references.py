"""Marking where a text refers to another room: by a link, by its number or by its name."""

import re

from crawltracker.importers.markdown.exits.directory import Directory
from crawltracker.importers.markdown.exits.wording import BEARING
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import LINK, WIKI_LINK

# Control characters cannot be in a GM's text, so they can mark a reference.
REFERENCE = re.compile("\x01([^\x02]*)\x02([^\x03]*)\x03")
_MAY_REFER = re.compile(r"[\d\[→>]|to |toward|: ", re.I)
_NUMBER = rf"{titles.NUMBER}\b(?!['’]s)"
_BY_NUMBER = re.compile(
    rf"\b(?:level (?P<level>\d{{1,3}}),? )?{titles.ROOM_WORD}(?P<several>s)? ?#?(?P<number>{_NUMBER})"
    rf"(?(several)(?P<others>(?:(?:,| and| or| &|, and) {_NUMBER}){{0,9}}))(?: (?:on|of) level (?P<later>\d{{1,3}}))?",
    re.I,
)
_BOLD_NUMBER = re.compile(rf"(?<=[ (])(?:\*\*|__)#?({titles.NUMBER})(?:\*\*|__)(?! ?(?:ft|feet|foot)\b)", re.I)
_AFTER_A_BEARING = re.compile(rf"({BEARING} \()#?({titles.NUMBER})(?=\))")  # A door to the west (2).
_AFTER_TO = re.compile(r"(?:(?<!\d )\b(?:to|into|onto|towards?) |(?:→|->) ?)(?:the )?|(?<=[a-z]: )", re.I)
_BARE_NUMBER = re.compile(
    rf"[#(]?({titles.NUMBER})\)?(?= ?(?:$|[.,;)](?!\d)|\(|and |or |via |through |(?:in|on) the ))", re.I
)


def with_references(text: str, level: int, directory: Directory) -> str:
    """The text without emphasis, and with each reference to a room as `REFERENCE`: its key, and the words used."""

    def linked(target: str, label: str) -> str:
        key = directory.linked(target, level) or directory.exact(label, level)
        return _mark(key, label or target.lstrip("#"))

    def by_number(found: re.Match[str]) -> str:
        on_level = int(found["level"] or found["later"] or level)
        others = re.findall(titles.NUMBER, found["others"] or "", re.I)
        keys = [directory.exact(titles.tidy_number(number), on_level) for number in (found["number"], *others)]
        return _mark(keys[0], found[0]) + "".join(_mark(key, "") for key in keys[1:])

    if not _MAY_REFER.search(text):
        return text.replace("*", "")
    text = WIKI_LINK.sub(lambda link: linked(link[1], link[2] or ""), text)
    text = LINK.sub(lambda link: linked(link[2], link[1]), text)
    text = _BOLD_NUMBER.sub(lambda bold: _mark(directory.exact(bold[1], level), bold[1]), text)
    text = _AFTER_A_BEARING.sub(lambda side: side[1] + _mark(directory.exact(side[2], level), side[2]), text)
    parts = re.split("(\x01[^\x03]*\x03)", re.sub(r"[*`]+|\b_+|_+\b", "", text))
    parts[::2] = [_BY_NUMBER.sub(by_number, part) for part in parts[::2]]
    parts = re.split("(\x01[^\x03]*\x03)", "".join(parts))
    parts[::2] = [_destinations(part, level, directory) for part in parts[::2]]
    return "".join(parts)


def as_written(marked: str) -> str:
    """Turn the marked references back into the words that the GM wrote."""
    return REFERENCE.sub(lambda reference: reference[2].replace("\x04", "."), marked)


def _mark(key: str, words: str) -> str:
    """Mark words as a reference. Their full stops are set aside, so that "5. Crypt" does not end a sentence."""
    words = as_written(words)
    return f"\x01{key}\x02{words.replace('.', chr(4))}\x03" if key else words


def _destinations(text: str, level: int, directory: Directory) -> str:
    """Mark the rooms that follow "to", where a name or a bare number is enough."""
    pieces, done = [], 0
    for to in _AFTER_TO.finditer(text):
        if to.end() < done:
            continue
        key, length = directory.named_at_start(text[to.end() : to.end() + 100])
        if not key and to[0] and (number := _BARE_NUMBER.match(text, to.end())):
            key, length = directory.exact(titles.tidy_number(number[1]), level), len(number[0])
        if key:
            pieces += [text[done : to.end()], _mark(key, text[to.end() : to.end() + length])]
            done = to.end() + length
    return "".join(pieces) + text[done:]
