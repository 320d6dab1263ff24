"""The whole log as plain tuples, for exports. A long one has 100,000 lines, and few of their events differ.

Equal events are read from the file as one object, so what is worked out from an event is kept by its `id`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Final, TypeVar

from crawltracker.rules.durations import DAY, MINUTE, time_of
from crawltracker.session.events import Entry, Event
from crawltracker.session.state import State
from crawltracker.views.log import LogLine
from crawltracker.views.players import shared_log

Where = tuple[str | None, str | None, str]  # The dungeon, the place and the group.
Row = tuple[int, int, int, Where, Event, tuple[str, ...]]
# Where each part stands in a row. The marks are "pinned", "struck", both or neither.
NIGHT: Final = 0
ELAPSED: Final = 2
WHERE: Final = 3
EVENT: Final = 4
MARKS: Final = 5
_Made = TypeVar("_Made")


def for_each_event(rows: list[Row], make: Callable[[Event], _Made]) -> dict[int, _Made]:
    events = {id(row[EVENT]): row[EVENT] for row in rows}
    return {key: make(event) for key, event in events.items()}


@cache
def times_of_day() -> list[str]:
    """By the minute of the day."""
    return [time_of(moment) for moment in range(0, DAY, MINUTE)]


def for_players(state: State, rows: Iterable[Row]) -> list[Row]:
    """`shared_log` decides, and is asked once for each event in each place."""
    asked: dict[tuple[int, Where], tuple[Event, Where, Event | None]] = {}
    theirs: list[Row] = []
    for night, at, elapsed, where, event, marks in rows:
        answer = asked.get((id(event), where))
        if answer is None:
            entry = Entry(event=event, at=at, elapsed=elapsed, dungeon=where[0], place=where[1], group=where[2])
            answer = event, where, None  # Holding the event keeps its `id` from being used again.
            for line in shared_log(state, [LogLine(0, night, entry)]):
                answer = event, (*line.where, line.entry.group), line.entry.event
            asked[id(event), where] = answer
        if answer[2] and "struck" not in marks:
            theirs.append((night, at, elapsed, answer[1], answer[2], ()))
    return theirs
