"""The Previously pane: what a GM needs to pick up the thread after weeks away."""

from datetime import datetime
from itertools import islice

from crawltracker.rules.durations import spoken
from crawltracker.session import routes, secrets
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, hint, muted, wrap
from crawltracker.ui.panes.log import worded
from crawltracker.ui.panes.pane import Pane
from crawltracker.views import status
from crawltracker.views.log import night_title

_NOTES = 3
_EXITS = 8


def _unexplored(desk: Desk) -> list[str]:
    """Nearest first, since that is where the party is likely to go on. Before its first move, any will do."""
    state, dungeon = desk.state, desk.state.delve.dungeon
    known = routes.nearest_first(state) if state.room else state.plan.ordered()
    rooms = (room for room in known if state.visit(dungeon, room.key).state != "unvisited")
    ways = (
        f"{room.key} → {way.to}" + (f" ({way.direction})" if way.direction else "")
        for room in rooms
        for way in room.exits
        if way.to and state.visit(dungeon, way.to).state == "unvisited" and secrets.known(state, dungeon, room, way)
    )
    return list(islice(ways, _EXITS + 1))


def pane(desk: Desk, width: int) -> Pane:
    state, log, played = desk.state, desk.campaign.log, desk.campaign.last_played
    when = f"{night_title(played)}, {datetime.fromtimestamp(played):%H:%M}" if played else ""
    latest = [note for note in log.notes(range(max(1, state.notes - 3 * _NOTES), state.notes + 1)) if not note.struck]
    notes = {note.number: note for note in (*log.pinned(), *latest[-_NOTES:]) if not note.struck}
    ways = _unexplored(desk)
    rows: list[Line] = wrap(status.whereabouts(state), width)
    for label, text in (
        ("unfinished", status.unfinished(state)),
        ("timers", ", ".join(f"{timer.label} {spoken(timer.ends - state.clock.elapsed)}" for timer in state.timers)),
        ("unexplored", ", ".join(way if index < _EXITS else "…" for index, way in enumerate(ways))),
    ):
        rows += wrap(text, width, muted(f"{label:<11}")) if text else []
    rows += [row for note in notes.values() for row in wrap(worded(note), width)[:3]]
    return Pane(
        Span("Previously", "cold"),
        [*rows, hint("enter", f"dismisses · {when}", "cold")],
        tone="cold",
        click=("action", "dismiss"),
    )
