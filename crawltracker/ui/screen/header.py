"""The header says where and when the party is, and counts down to checks and timers. The banner stands below it."""

from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.geometry import Offset

from crawltracker.rules.durations import roughly, time_of, to_the_minute
from crawltracker.session.events import Weight
from crawltracker.session.state import State
from crawltracker.session.time.moments import day_names
from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Subject
from crawltracker.ui.widgets.line_view import LineView
from crawltracker.ui.widgets.text import Text, bold, fit, flowed, hint, joined, line, link, muted, spread, wrap
from crawltracker.views import danger, status

_PLACE_WIDTH, _LEAST_PLACE_WIDTH = 22, 8
_MOST_TIMER_LINES = 3
_MOST_TIMERS = 60  # More than the widest terminal has room for.
_MOST_ALARMS = 3


class ClockHeader(LineView):
    def __init__(self, game: GameController, subjects: Sequence[Subject]) -> None:
        super().__init__()
        self._game = game
        self._marks = [subject.marks for subject in subjects if subject.marks]

    def show_clock(self, width: int) -> None:
        game = self._game
        marks = joined(mark for marks_of in self._marks for mark in marks_of(game))
        self.show([line(" ", row) for row in (self._top_line(marks, width - 2), *self._countdowns(width - 2))])

    def show_too_small(self, width: int) -> None:
        state = self._game.state
        countdown = state.rules.calamity
        standing = f"{countdown.name.lower()} {state.calamity.value}" if countdown.on else ""
        advice = wrap(muted("Too small; 80×24 shows it all. Keys still work."), width)
        self.show([joined([(time_of(state.clock.now), "$flame bold"), standing]), *advice])

    def _top_line(self, marks: Content, width: int) -> Content:
        game, state = self._game, self._game.state
        saved = line(("demo" if game.campaign.throwaway else "saved", "$faint"))
        if game.trouble:
            saved = line(("NOT SAVED", "$danger bold"))
        place = bold(state.dungeon.name if state.dungeon else game.campaign.name)
        room = width - 4 - saved.cell_length
        for when in _ways_to_say_when(state):
            rest = joined([*when, marks])
            if rest.cell_length + min(place.cell_length, _PLACE_WIDTH) <= room:
                break
        place = place.truncate(max(_LEAST_PLACE_WIDTH, room - rest.cell_length), ellipsis=True)
        if (excess := place.cell_length + rest.cell_length - room) > 0:  # The time and the marks matter more.
            day = line(when[0])
            rest = joined(
                [day.truncate(max(_LEAST_PLACE_WIDTH, day.cell_length - excess), ellipsis=True), *when[1:], marks]
            )
        return spread(joined([place, rest]), saved, width)

    def _countdowns(self, width: int) -> list[Content]:
        game, state = self._game, self._game.state
        parts = [_next_check(state, *check)] if game.underground and (check := danger.next_check(state)) else []
        if state.groups:
            parts.insert(0, _present_group(state))
        if state.clock.unfinished and not game.alarms:
            parts.append(line((status.unfinished(state), "$caution")))
        for timer in state.timers[:_MOST_TIMERS]:
            label = Content(f"{timer.label} ↻" if timer.repeat else timer.label).truncate(24, ellipsis=True)
            left = (f" {to_the_minute(state.seconds_until(timer.ends))}", "$cold bold")
            parts.append(link(line(label, left), "action", "timer"))
        lines = flowed(parts, width, " · ")
        if len(lines) > _MOST_TIMER_LINES:
            lines[_MOST_TIMER_LINES - 1 :] = [line(muted("… "), hint(game.key("timer"), "lists every timer"))]
        return lines


def _ways_to_say_when(state: State) -> Iterator[list[Text]]:
    """Yield wordings from longest to shortest. The time underground goes first, then weekday and year."""
    names = day_names(state.dating, state.clock.now)
    days: list[Text] = [link(name, "action", "calendar") if state.dating.calendar else name for name in names]
    time = time_of(state.clock.now), "$flame bold"
    if state.delve.dungeon:
        below, times = state.clock.elapsed - state.delve.entered, state.rules.times
        underground = muted(f"{roughly(below)} underground")
        yield [days[0], time, underground, muted(f"{times.turn_name} {below // times.turn}")]
        yield [days[0], time, underground]
    for day in days:
        yield [day, time]


def _present_group(state: State) -> Content:
    name = line(state.party.label(state.party.group)).truncate(_PLACE_WIDTH, ellipsis=True)
    in_hand = f" {roughly(state.clock.behind)} in hand" if state.clock.behind else ""
    return link(line((f" {name.plain} ", "$cold bold reverse"), (in_hand, "$cold bold")), "action", "next-group")


def _next_check(state: State, left: int, cadence: int) -> Content:
    pips = max(1, min(6, cadence // state.rules.times.turn))
    done = (cadence - left) * pips // cadence
    return line(("●" * done, "$flame"), muted("○" * (pips - done)), muted(" check in "), bold(to_the_minute(left)))


class Banner(LineView):
    """The banner says what stopped the clock, or what could not be saved. It blocks no key."""

    def __init__(self, game: GameController) -> None:
        super().__init__()
        self._game = game

    def show_alarms(self, width: int, most: int) -> None:
        game = self._game
        if not (game.trouble or game.warning or game.alarms):
            self.show(())
            return
        grave = game.trouble or any(entry.event.weight is Weight.DANGER for entry in game.alarms)
        style = "$danger reverse" if grave else "$flame reverse"
        self.show([fit(line("  ", row), width).stylize(style) for row in self._message(width - 4)[:most]])

    def _message(self, width: int) -> list[Content]:
        game, alarms = self._game, self._game.alarms[-_MOST_ALARMS:]
        lines = [row for text in (game.trouble, game.warning) if text for row in wrap(text, width, bold("▲ "))]
        for entry in alarms:
            headline = entry.event.headline
            text = entry.event.sentence().removeprefix(headline).removeprefix(":").strip()
            if text.startswith("(") and text.endswith(")"):
                text = text[1:-1]  # The details of an encounter with nobody named.
            lead = bold(f"▲ {headline.upper()} {time_of(entry.at)}  ")
            lines += wrap(text, width, lead)[: _MOST_ALARMS + 1 - len(alarms)]
        onward = status.unfinished(game.state)
        if onward and not game.state.fighting:
            onward = f"{onward}: {game.key('turn')} goes on"
        elif not onward and len(game.alarms) > _MOST_ALARMS:
            onward = f"{len(game.alarms) - _MOST_ALARMS} more in the log"
        return [*lines, spread(bold(f"  {onward}"), "" if game.dialog else "enter dismisses", width)]

    def clicked(self, at: Offset | None) -> None:
        self._game.app.act(self._game.dismiss)
