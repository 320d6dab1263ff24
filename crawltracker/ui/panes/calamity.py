"""The Calamity pane. With no calamity timer it shows the next encounter check."""

from crawltracker.rules import odds
from crawltracker.rules.durations import roughly
from crawltracker.rules.movement import surprise
from crawltracker.rules.text import figure
from crawltracker.session import check
from crawltracker.session.state import State
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, bar, beside, fit, hint, large, line, muted, width_of
from crawltracker.ui.panes.pane import Pane
from crawltracker.views import danger

_CLICK = ("action", "calamity")


def _tone(chance: float) -> str:
    return "danger" if chance >= 0.4 else "warning" if chance >= 0.1 else "flame"


def _within(state: State, cadence: int, chances: list[float], width: int) -> list[Line]:
    rows = []
    for nth, chance in enumerate(chances, 1):
        when = roughly(danger.time_to_check(state, nth, cadence) if state.delve.dungeon else nth * cadence)
        label = muted(f"{'within' if nth == 1 else '':<6} {when:>6} ")
        rows.append(
            line(label, bar(chance, width - len(label.text) - 5, _tone(chance)), f"{danger.percent(chance):>5}")
        )
    return rows


def _headline(number: int, tone: str, width: int, rows: list[Line]) -> list[Line]:
    digits = [fit(row, max(7, width_of(row) + 1)) for row in large(str(number), f"{tone} bold")]
    return beside(digits, rows)


def pane(desk: Desk, width: int, ahead: int) -> Pane:
    """`ahead` is the number of checks to give the odds for."""
    state, rules = desk.state, desk.state.rules
    if rules.calamity.on:
        timer, chances = state.calamity, danger.calamity_odds(state)
        tone, start = _tone(chances[0]), rules.calamity.start
        rows = [
            line(Span(str(timer.value), f"{tone} bold"), muted(f" of {start}")),
            bar(timer.value / max(start, timer.value), width - max(7, 3 * len(str(timer.value)) + 1), tone),
            line(muted(f"last roll {' + '.join(map(str, timer.last))}" if timer.last else "")),
        ]
        lines = [*_headline(timer.value, tone, width, rows), *_within(state, rules.check.every, chances[:ahead], width)]
        if rules.encounters.on:
            lines.append(line(muted("encounter check in "), roughly(check.until(state, rules.encounters.every))))
        tag = muted("shared" if timer.shared else f"{timer.fired} so far" if timer.fired else "")
        return Pane("Calamity", lines, tag, "danger" if tone == "danger" else "faint", _CLICK, keeps=5)
    if not rules.encounters.on:
        return Pane("Calamity", [line(muted("Off. "), hint(desk.key("calamity"), "switches it on"))], click=_CLICK)
    encounters = rules.encounters
    chances = [odds.encounter_chance(encounters, nth) for nth in range(1, ahead + 1)]
    omen = f", {', '.join(map(str, encounters.omen_on))} omen" if encounters.omen_on else ""
    minutes = -(-check.until(state, encounters.every) // 60)
    rows = [
        line(Span(f"{minutes} m", "flame bold"), " to the check"),
        line(muted(f"d{encounters.die}: {', '.join(map(str, encounters.encounter_on))} encounter{omen}")),
        line(muted(f"surprise {figure(surprise(encounters.surprise, state.delve.stealth))} in 6")),
    ]
    lines = [*_headline(minutes, "flame", width, rows), *_within(state, encounters.every, chances, width)]
    return Pane("Calamity", lines, muted("encounters"), click=_CLICK, keeps=5)
