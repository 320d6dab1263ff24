"""The Room log pane reads and draws only the entries that are in view."""

from functools import lru_cache
from itertools import chain, pairwise

from textual.cache import LRUCache
from textual.content import Content

from crawltracker.rules.durations import MINUTE, day_of, time_of
from crawltracker.rules.record import replace
from crawltracker.session.dungeon.events import Moved
from crawltracker.session.state import State
from crawltracker.session.time.moments import day_names, name_day
from crawltracker.ui.controller import GameController
from crawltracker.ui.pane import FillingPane, PaneContent
from crawltracker.ui.widgets.log_styles import is_routine, worded
from crawltracker.ui.widgets.text import BLANK, Text, bold, centred, cut, hint, line, link, spread, wrap
from crawltracker.views.log import LogLine, night_title, place_title

_NARROWEST_WITH_TIMES = 34


class LogPane(FillingPane):
    TITLE = "Room log"

    def __init__(self, game: GameController) -> None:
        super().__init__(game)
        self._wrapped: LRUCache[object, tuple[LogLine, list[Content]]] = LRUCache(256)

    def scrolled(self, east: int, south: int) -> None:
        self.game.app.act(lambda: self.game.scroll_log(south))

    def fill(self, width: int, height: int) -> PaneContent:
        game, state = self.game, self.game.state
        advice_lines: list[Content] = []
        if game.log_end is None and state.room is None and not game.in_the_wilds:
            action, advice = (
                ("move", "moves into the first room") if game.underground else ("enter", "enters a dungeon")
            )
            advice_lines = [BLANK, hint(game.key(action), advice)]
        lines = self._newest_lines(width, max(1, height - len(advice_lines))) + advice_lines
        tag = hint("end", "returns") if game.log_end else BLANK
        return PaneContent(lines[-height:], tag, title="Log" if game.in_the_wilds else "")

    def _newest_lines(self, width: int, height: int) -> list[Content]:
        state, log = self.game.state, self.game.campaign.log
        upward: list[Content] = []
        most = self.app.size.height  # No more of an entry can be in view.
        for logged, earlier in pairwise(chain(log.backwards(self.game.log_end or log.length, height + 1), [None])):
            assert logged
            # The topmost entry may not fit, and its start says more than its end.
            upward += reversed(cut(self._entry_lines(logged, earlier, width, most), height - len(upward), width))
            if len(upward) >= height:
                break
            new_night = earlier is not None and earlier.night != logged.night
            new_place = earlier is None or new_night or _scene(earlier) != _scene(logged)
            if new_place and (state.hexes or (logged.entry.dungeon and state.dungeons)):
                upward.append(self._heading(logged, width))
            if earlier and day_of(earlier.entry.at) != day_of(logged.entry.at):
                upward.append(centred((f"── {_day(state, logged.entry.at, width - 6)} ──", "$faint"), width))
            if new_night:
                upward.append(centred((f"══ Game night, {night_title(logged.night)} ══", "$cold"), width))
        return upward[::-1]

    def _entry_lines(self, logged: LogLine, earlier: LogLine | None, width: int, most: int) -> list[Content]:
        is_stamped = not (
            earlier and earlier.entry.at // MINUTE == logged.entry.at // MINUTE and _scene(earlier) == _scene(logged)
        )
        key = logged.number, is_stamped, width, most
        kept = self._wrapped.get(key)
        if kept is None or kept[0] != logged:  # It may have been reworded, or undone and replaced.
            kept = self._wrapped[key] = logged, _lines_of(logged, is_stamped, width, most)
        return kept[1]

    def _heading(self, logged: LogLine, width: int) -> Content:
        state, (dungeon, place) = self.game.state, logged.where
        room = place if place in state.index_of(dungeon).rooms else None
        tag: Text = ""
        if logged.entry.group:
            tag = logged.entry.group, "$cold bold"
        elif room:
            tag = state.visit(dungeon, room).standing, "$muted"
        return _heading_line(
            place_title(state, dungeon, place), tag, room if dungeon == state.delve.dungeon else None, width
        )


def _lines_of(logged: LogLine, is_stamped: bool, width: int, most: int) -> list[Content]:
    """A routine entry gets one line, and any other as many as it needs."""
    event, time = logged.entry.event, f"{time_of(logged.entry.at)} "
    stamp: Text = time if is_stamped else " " * len(time), "$faint"
    if width < _NARROWEST_WITH_TIMES:
        stamp = "· ", "$faint"
    # The heading above a move names the room.
    words = worded(logged, replace(event, room="").sentence() if isinstance(event, Moved) else None)
    if is_routine(event):
        return [line(stamp, words.split("\n")[0])]
    return wrap(link(words, "note", logged.note) if logged.note else words, width, stamp, most)


@lru_cache(maxsize=64)
def _heading_line(title: str, tag: Text, linked_room: str | None, width: int) -> Content:
    heading = spread(bold(title), line(tag).truncate(width // 2, ellipsis=True), width)
    return link(heading, "room", linked_room) if linked_room else heading


def _scene(logged: LogLine) -> tuple[object, ...]:
    """Entries of one scene stand under one heading."""
    return *logged.where, logged.entry.group


def _day(state: State, moment: int, width: int) -> str:
    """In as many words as fit."""
    names = name_day(state.dating, moment, in_full=True), *day_names(state.dating, moment)
    return next((name for name in names if len(name) <= width), names[-1])
