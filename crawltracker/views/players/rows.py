"""The players' side of a whole log, for exports."""

from collections.abc import Iterable

from crawltracker.session.events import Entry, Event
from crawltracker.session.state import State
from crawltracker.views.log import LogLine
from crawltracker.views.log_rows import Row, Where
from crawltracker.views.players.log import shared_log


def shared_rows(state: State, rows: Iterable[Row]) -> list[Row]:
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
