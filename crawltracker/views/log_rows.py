"""The whole log as plain tuples, for exports. A long one has 100,000 lines, and few of their events differ.

Equal events are read from the file as one object, so what is worked out from an event is kept by its `id`.
"""

from collections.abc import Callable
from functools import cache
from typing import Final

from crawltracker.rules.durations import DAY, MINUTE, time_of
from crawltracker.session.events import Event

Where = tuple[str | None, str | None, str]  # The dungeon, the place and the group.
Row = tuple[int, int, int, Where, Event, tuple[str, ...]]
# Where each part stands in a row. The marks are "pinned", "struck", both or neither.
NIGHT: Final = 0
ELAPSED: Final = 2
WHERE: Final = 3
EVENT: Final = 4
MARKS: Final = 5


def for_each_event[Made](rows: list[Row], make: Callable[[Event], Made]) -> dict[int, Made]:
    events = {id(row[EVENT]): row[EVENT] for row in rows}
    return {key: make(event) for key, event in events.items()}


@cache
def times_of_day() -> list[str]:
    """By the minute of the day."""
    return [time_of(moment) for moment in range(0, DAY, MINUTE)]
