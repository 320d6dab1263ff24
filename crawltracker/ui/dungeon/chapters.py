"""Splits a dungeon's description into pages that are quick to lay out, and finds words in it."""

import re
from typing import NamedTuple

from crawltracker.ui.widgets.text import glimpse

_HEADING = re.compile(r"^#{1,6} +(.*)", re.M)
_SHORTEST = 2000  # Characters. A shorter chapter shares its page with the next.
_BEFORE, _AFTER = 25, 90


class Chapter(NamedTuple):
    title: str
    text: str


def chapters_of(description: str) -> list[Chapter]:
    """There is always one, which may be empty."""
    starts, titles = [0], ["Introduction"]
    for heading in _HEADING.finditer(description):
        if heading.start() - starts[-1] >= _SHORTEST:
            starts.append(heading.start())
            titles.append(glimpse(heading[1].strip("*_"), 60))
    ends = [*starts[1:], len(description)]
    return [Chapter(title, description[start:end]) for title, start, end in zip(titles, starts, ends, strict=True)]


def words_around(sought: str, text: str) -> str:
    """The first place where the text has what is sought, on one line, or nothing."""
    at = text.lower().find(sought.lower())
    if at < 0:
        return ""
    before = text[max(at - _BEFORE, 0) : at]
    before = f"…{before.partition(' ')[2]}" if at > _BEFORE else before
    return glimpse(re.sub(r"[*#>|]", "", before + text[at : at + _AFTER]))
