"""The Previously pane shows what a GM needs to pick up the thread after weeks away."""

from collections.abc import Iterable, Iterator
from itertools import islice

from textual.content import Content
from textual.geometry import Offset

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.durations import to_the_minute
from crawltracker.session.dungeon import routes, secrets
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.events import roster_words
from crawltracker.session.events import Weight
from crawltracker.session.state import State
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.party.groups_pane import glance
from crawltracker.ui.party.order_pane import hit_points, troubles
from crawltracker.ui.widgets.log_styles import worded
from crawltracker.ui.widgets.text import Text, bold, cut, hint, joined, line, muted, wrap
from crawltracker.views import status
from crawltracker.views.encounters import haul_words
from crawltracker.views.log import LogLine, night_title, place_title

_NOTES = 3
_MOST_IN_A_LIST = 8
_MOST_LINES_OF_AN_ENTRY = 3
_LATEST_EVENTS, _LINES_SEARCHED = 3, 60
_MEMORABLE = (Weight.DANGER, Weight.ALERT, Weight.GOOD)


class PreviouslyPane(Pane):
    TITLE = "Previously"
    EDGE = "$cold"

    def clicked(self, at: Offset | None) -> None:
        self.game.app.act(self.game.dismiss)

    def draw(self, width: int) -> PaneContent:
        state, played = self.game.state, self.game.campaign.last_played
        facts: dict[str, Text] = {
            "where": bold(_where(state)),
            "elsewhere": joined((group.in_a_sentence() for group in glance(state) if not group.present), "; "),
            "hurt": joined(_hurt(state), "; "),
            "running": joined(_running(state), ", "),
            "foes left": _some(_foes_left(state), "; "),
            "unexplored": _some(_unexplored(state)),
            "unsearched": _some(room.heading for room in _visited(state) if _is_unsearched(state, room)),
            "unbanked": (haul_words(state), "$good"),
        }
        lines = [row for label, text in facts.items() if line(text) for row in wrap(text, width, _label(label))]
        lines += _entries("notes", self._notes(), width)
        lately = _entries("lately", self._latest_events(), width)
        title = line(self.TITLE, (f" · {night_title(played)}", "$muted not bold") if played and width > 50 else "")
        return PaneContent(lines + lately, hint("enter", "dismisses", "$cold"), title=title, keeps=len(lines))

    def _notes(self) -> Iterable[LogLine]:
        """Return the pinned notes, and the latest few."""
        state, log = self.game.state, self.game.campaign.log
        recent = log.notes(range(max(1, state.notes - 3 * _NOTES), state.notes + 1))
        latest = [note for note in recent if not note.struck][-_NOTES:]
        return {note.number: note for note in (*log.pinned(), *latest) if not note.struck}.values()

    def _latest_events(self) -> list[LogLine]:
        log = self.game.campaign.log
        recent = log.between(log.length - _LINES_SEARCHED, log.length)
        return [logged for logged in recent if logged.entry.event.weight in _MEMORABLE][-_LATEST_EVENTS:]


def _label(text: str) -> Content:
    return muted(f"{text:<11}")


def _entries(label: str, entries: Iterable[LogLine], width: int) -> list[Content]:
    lines: list[Content] = []
    for logged in entries:
        rows = wrap(worded(logged), width, _label("" if lines else label), _MOST_LINES_OF_AN_ENTRY + 1)
        lines += cut(rows, _MOST_LINES_OF_AN_ENTRY, width)
    return lines


def _some(items: Iterable[str], between: str = ", ") -> str:
    found = list(islice(items, _MOST_IN_A_LIST + 1))
    return between.join([*found[:_MOST_IN_A_LIST], "…"] if len(found) > _MOST_IN_A_LIST else found)


def _unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0")


def _where(state: State) -> str:
    """The header has the day and the time."""
    dungeon = state.delve.dungeon
    if state.room:
        return f"{state.room.heading}, in {place_title(state, dungeon, None)}"
    return place_title(state, dungeon, None if dungeon else state.outdoor_place)


def _hurt(state: State) -> Iterator[Content]:
    for member in state.party.everyone:
        is_wounded = member.hp is not None and member.hp < (member.max_hp or 0)
        ailments = joined(
            [hit_points(member) if is_wounded else "", (", ".join(troubles(state, member)), "$secret")], ", "
        )
        if ailments:
            yield line(member.name, " ", ailments)


def _running(state: State) -> Iterator[Text]:
    if state.clock.rounds is not None:
        yield f"a fight, in round {state.clock.rounds + 1}", "$caution bold"
    yield status.unfinished(state), "$caution"
    yield _some(f"{timer.label} {_unbroken(to_the_minute(state.seconds_until(timer.ends)))}" for timer in state.timers)


def _visited(state: State) -> Iterator[Room]:
    """Nearest first, since that is where the party is likely to go on. Before its first move, any order will do."""
    known = routes.nearest_first(state) if state.room else state.index.ordered()
    return (room for room in known if state.visit(state.delve.dungeon, room.key).state != "unvisited")


def _is_unsearched(state: State, room: Room) -> bool:
    return state.visit(state.delve.dungeon, room.key).state != "investigated"


def _foes_left(state: State) -> Iterator[str]:
    for room in _visited(state):
        place = sites.room_key(state.delve.dungeon or "", room.key)
        if standing := sites.standing(state, place):
            yield f"{roster_words(sites.roster(sites.site_at(state, place), standing))} in {room.heading}"


def _unexplored(state: State) -> Iterator[str]:
    dungeon = state.delve.dungeon
    return (
        _unbroken(f"{room.key} → {way.to}" + (f" ({way.direction})" if way.direction else ""))
        for room in _visited(state)
        for way in room.exits
        if way.to and state.visit(dungeon, way.to).state == "unvisited" and secrets.known(state, dungeon, room, way)
    )
