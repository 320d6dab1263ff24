"""The lines at the top: where and when, then the next check and every timer."""

from collections.abc import Sequence

from textual.content import Content

from crawltracker.rules.durations import roughly, spoken, time_of
from crawltracker.session.state import State
from crawltracker.session.time.moments import name_day
from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Subject
from crawltracker.ui.widgets.line_view import LineView
from crawltracker.ui.widgets.text import BLANK, Text, bold, flowed, hint, joined, line, link, muted, spread, wrap
from crawltracker.views import danger, status

_MOST_TIMER_LINES = 3
_MOST_TIMERS = 60  # More than the widest terminal has room for.


class ClockHeader(LineView):
    def __init__(self, game: GameController, subjects: Sequence[Subject]) -> None:
        super().__init__()
        self._game = game
        self._marks = [subject.marks for subject in subjects if subject.marks]
        self._view: object = None

    def show_clock(self, width: int) -> None:
        game = self._game
        marks = joined(mark for marks_of in self._marks for mark in marks_of(game))
        view = (game.state, game.campaign, game.trouble, bool(game.alarms), marks, width)
        if view != self._view:
            self._view = view
            self.show([line(" ", row) for row in (self._top_line(marks, width - 2), *self._countdowns(width - 2))])

    def show_too_small(self, width: int) -> None:
        state, self._view = self._game.state, None
        calamity = f"calamity {state.calamity.value}" if state.rules.calamity.on else ""
        advice = wrap(muted("Too small; 80×24 shows it all. Keys still work."), width)
        self.show([joined([(time_of(state.clock.now), "$flame bold"), calamity]), *advice])

    def _top_line(self, marks: Content, width: int) -> Content:
        game, state = self._game, self._game.state
        when: list[Text] = [name_day(state.dating, state.clock.now), (time_of(state.clock.now), "$flame bold")]
        below = state.clock.elapsed - state.delve.entered
        extras = [f"{roughly(below)} underground", f"{state.rules.times.turn_name} {below // state.rules.times.turn}"]
        if not game.underground:
            extras = []
        saved = line(("demo" if game.campaign.throwaway else "saved", "$faint"))
        if game.trouble:
            saved = line(("NOT SAVED", "$danger bold"))
        place = bold(state.dungeon.name if state.dungeon else game.campaign.name)
        room = width - 4 - saved.cell_length
        rest = joined([*when, *map(muted, extras), marks])
        while extras and rest.cell_length + min(place.cell_length, 22) > room:
            extras.pop()
            rest = joined([*when, *map(muted, extras), marks])
        return spread(joined([place.truncate(max(8, room - rest.cell_length), ellipsis=True), rest]), saved, width)

    def _countdowns(self, width: int) -> list[Content]:
        game, state = self._game, self._game.state
        parts = [_next_check(state, *check)] if game.underground and (check := danger.next_check(state)) else []
        if state.clock.unfinished and not game.alarms:
            parts.append(line((status.unfinished(state), "$caution")))
        for timer in state.timers[:_MOST_TIMERS]:
            label = Content(f"{timer.label} ↻" if timer.repeat else timer.label).truncate(24, ellipsis=True)
            left = (f" {spoken(timer.ends - state.clock.elapsed)}", "$cold bold")
            parts.append(link(line(label, left), "action", "timer"))
        lines = flowed(parts, width, " · ")
        if len(lines) > _MOST_TIMER_LINES:
            lines[_MOST_TIMER_LINES - 1 :] = [line(muted("… "), hint(game.key("timer"), "lists every timer"))]
        return lines or [BLANK]


def _next_check(state: State, left: int, cadence: int) -> Content:
    pips = max(1, min(6, cadence // state.rules.times.turn))
    done = (cadence - left) * pips // cadence
    return line(("●" * done, "$flame"), muted("○" * (pips - done)), muted(" check in "), bold(spoken(left)))
