"""The Previously pane shows what a GM needs to pick up the thread after weeks away."""

from datetime import datetime
from itertools import islice

from textual.geometry import Offset

from crawltracker.rules.durations import spoken
from crawltracker.session.dungeon import routes, secrets
from crawltracker.session.state import State
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.party.glance import glance
from crawltracker.ui.widgets.log_styles import worded
from crawltracker.ui.widgets.text import Text, hint, joined, muted, wrap
from crawltracker.views import status
from crawltracker.views.log import night_title

_NOTES = 3
_EXITS = 8


class PreviouslyPane(Pane):
    TITLE = "Previously"
    EDGE = "$cold"

    def clicked(self, at: Offset | None) -> None:
        self.game.app.act(self.game.dismiss)

    def draw(self, width: int) -> PaneContent:
        state, log, played = self.game.state, self.game.campaign.log, self.game.campaign.last_played
        timers = (f"{timer.label} {spoken(state.seconds_until(timer.ends))}" for timer in state.timers)
        facts: dict[str, Text] = {
            "unfinished": status.unfinished(state),
            "elsewhere": joined((group.in_a_sentence() for group in glance(state) if not group.present), "; "),
            "timers": ", ".join(timers),
            "unexplored": _unexplored(state),
        }
        lines = wrap(status.whereabouts(state), width)
        for label, text in facts.items():
            if text:
                lines += wrap(text, width, muted(f"{label:<11}"))
        recent = log.notes(range(max(1, state.notes - 3 * _NOTES), state.notes + 1))
        latest = [note for note in recent if not note.struck][-_NOTES:]
        for note in {note.number: note for note in (*log.pinned(), *latest) if not note.struck}.values():
            lines += wrap(worded(note), width)[:3]
        when = f"{night_title(played)}, {datetime.fromtimestamp(played):%H:%M}" if played else ""
        return PaneContent([*lines, hint("enter", f"dismisses · {when}", "$cold")])


def _unexplored(state: State) -> str:
    """Nearest first, since that is where the party is likely to go on. Before its first move, any will do."""
    dungeon = state.delve.dungeon
    known = routes.nearest_first(state) if state.room else state.index.ordered()
    rooms = (room for room in known if state.visit(dungeon, room.key).state != "unvisited")
    ways = (
        f"{room.key} → {way.to}" + (f" ({way.direction})" if way.direction else "")
        for room in rooms
        for way in room.exits
        if way.to and state.visit(dungeon, way.to).state == "unvisited" and secrets.known(state, dungeon, room, way)
    )
    found = list(islice(ways, _EXITS + 1))
    return ", ".join([*found[:_EXITS], "…"] if len(found) > _EXITS else found)
