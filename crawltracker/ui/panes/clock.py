"""The two lines at the top: when and where, then the next check and every timer."""

from crawltracker.rules.durations import day_of, roughly, spoken, time_of
from crawltracker.session import check, lights
from crawltracker.session.state import State
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Part, Span, clipped, fit, flowed, hint, joined, line, muted, spread, width_of
from crawltracker.views import status


def brief(state: State) -> Line:
    return joined(
        [Span(time_of(state.clock.now), "flame bold"), f"calamity {state.calamity.value}" * state.rules.calamity.on]
    )


def lines(desk: Desk, width: int) -> list[Line]:
    state, delve = desk.state, desk.state.delve
    below = state.clock.elapsed - delve.entered
    when: list[Part] = [f"Day {day_of(state.clock.now)}", Span(time_of(state.clock.now), "flame bold")]
    modes: list[Part] = [
        Span(" DARK ", "danger bold reverse") if lights.dark(state) else "",
        Span(" REAL TIME ", "cold bold reverse") if desk.real_time else "",
        Span(f" FIGHT round {state.clock.rounds} ", "warning bold reverse") if state.clock.rounds is not None else "",
        *(Span(name, "cold") for name, on in (("stealthy", delve.stealth), ("difficult", delve.difficult)) if on),
        Span("hustling", "warning") if state.wilds.hustle and not (delve.dungeon or state.stage) else "",
    ]
    extras = [f"{roughly(below)} underground", f"turn {below // state.rules.times.turn}"] if delve.dungeon else []
    saved = (
        Span("NOT SAVED", "danger bold")
        if desk.trouble
        else Span("demo" if desk.campaign.throwaway else "saved", "faint")
    )
    place = line(Span(state.dungeon.name if state.dungeon else desk.campaign.name, "bold"))
    room = width - 6 - len(saved.text)
    while extras and width_of(joined([*when, *extras, *modes])) + min(width_of(place), 22) > room:
        extras.pop()
    rest = joined([*when, *map(muted, extras), *modes])
    place = fit(place, min(width_of(place), max(8, room - width_of(rest))))
    return [
        line(" ", spread(joined([place, rest]), saved, width - 2)),
        *(line(" ", row) for row in _ticking(desk, width - 2)),
    ]


def _ticking(desk: Desk, width: int) -> list[Line]:
    state = desk.state
    parts = [_next_check(state)] if state.delve.dungeon else []
    if state.clock.unfinished and not desk.alarms:
        parts.append(line(Span(status.unfinished(state), "warning")))
    for timer in state.timers:
        label = line(Span(f"{timer.label}{' ↻' * bool(timer.repeat)}", "", ("action", "timer")))
        left = Span(f" {spoken(timer.ends - state.clock.elapsed)}", "cold bold", ("action", "timer"))
        parts.append(line(fit(label, min(width_of(label), 24)), left))
    return clipped(flowed(parts, width, " · "), 3, hint(desk.key("timer"), "lists every timer")) or [()]


def _next_check(state: State) -> Line:
    cadence = check.main_cadence(state)
    left = check.until(state, cadence)
    pips = max(1, min(6, cadence // state.rules.times.turn))
    done = (cadence - left) * pips // cadence
    return line(Span("●" * done, "flame"), muted("○" * (pips - done)), muted(" check in "), Span(spoken(left), "bold"))
