"""Reading the players' log a page at a time, from the newest line back."""

from crawltracker.campaign.log import Log
from crawltracker.session.state import State
from crawltracker.views.log import LogLine
from crawltracker.views.players import shared_log
from crawltracker.views.players.story import Bookmark, Page

_LINES = 40
_MOST_READ = 160  # A page ends early after this many, since a long wait is all lines such as "the torch holds".


def story_page(log: Log, state: State, bookmark: Bookmark | None = None) -> Page:
    """Give the page of the players' log that ends at `bookmark`, or else the newest page."""
    last, to_skip = log.length, 0
    if bookmark:
        last, to_skip = log.last_by(bookmark[0]), bookmark[1]
    lines: list[LogLine] = []
    instant, of_instant, read = -1, 0, 0
    for line in shared_log(state, log.backwards(last, page=_LINES + 10, only="players")):
        if len(lines) == _LINES or read == _MOST_READ:
            return Page(lines[::-1], (instant, of_instant))
        if line.entry.elapsed != instant:
            instant, of_instant = line.entry.elapsed, 0
        of_instant += 1
        if bookmark and instant == bookmark[0] and of_instant <= to_skip:
            continue
        read += 1
        if line.entry.event.weight.in_recap:
            lines.append(line)
    return Page(lines[::-1], None)
