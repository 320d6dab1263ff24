"""The Torches pane: every light in this dungeon, and the chance of darkness."""

from crawltracker.rules.durations import HOUR, roughly
from crawltracker.rules.ruleset import parse_fuel
from crawltracker.session import lights
from crawltracker.session.records import Light
from crawltracker.session.state import State
from crawltracker.session.supplies import TORCHES
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, bar, fit, flowed, hint, joined, line, muted, spread, toned, width_of
from crawltracker.ui.panes.pane import Pane
from crawltracker.views import danger, status


def _prospect(state: State, light: Light, roomy: bool) -> tuple[Line, Line]:
    """A gauge, and what to expect."""
    usage, left = state.rules.usage, light.left(state.clock.elapsed)
    fresh = parse_fuel(state.rules.lights.get(light.kind, "none"))
    if light.die:
        steps = sum(sides <= light.die for sides in usage.chain)
        spent = sum(light.die < sides <= (fresh.die or 0) for sides in usage.chain)
        tone = "flame" if steps > 1 else "warning"
        gauge = line(Span(f"d{light.die} ", f"{tone} bold"), Span("●" * steps, tone), muted("○" * spent))
        if steps > 1:
            return gauge, line(muted(f"~{roughly(round(danger.expected_life(state, light), -1))}"))
        return gauge, line(Span(f"{danger.percent(usage.failing(light.die))} {'to go ' * roomy}out", tone))
    if left is None:
        return line(Span("∞", "cold bold")), ()
    tone = "warning" if left <= state.rules.times.turn else "flame"
    return bar(left / max(fresh.seconds or 0, light.seconds or 1), 5, tone), line(Span(roughly(left), tone))


def _holder(light: Light) -> Line:
    return line(Span(light.holder, "bold") if light.holder else muted(f"in {light.room or 'the way'}"))


def pane(desk: Desk, width: int) -> Pane:
    state = desk.state
    here = [light for light in state.lights if light.holder or light.dungeon == state.delve.dungeon]
    names = min(max((width_of(_holder(light)) for light in here), default=0), width - 23)
    kinds = min(max((len(light.kind) for light in here), default=0), 7)
    rows = [line(Span(" DARK ", "danger bold reverse"))] if lights.dark(state) else []
    for light in sorted(here, key=lambda light: (not light.lit, light.holder is None)):
        gauge, outlook = _prospect(state, light, roomy=width - names - kinds > 22)
        row = line(fit(_holder(light), names), " ", fit(line(light.kind), kinds), " ", gauge)
        outlook = outlook if light.lit else line(f"{status.fuel(light, 0) * (not light.die)} doused".strip())
        row = spread(row, outlook, width) if width_of(row) + width_of(outlook) < width else row
        rows.append(row if light.lit else toned(row, "muted"))
    if not lights.shining(state):
        rows[:1] = (
            [joined([*rows[:1], hint(desk.key("lights"), "lights a torch")], " ")]
            if lights.dark(state)
            else [hint(desk.key("lights"), "lights a torch"), *rows[:1]]
        )
    elif chance := danger.dark_within(state, HOUR):
        rows.append(
            line(muted("dark within 1 h: "), Span(danger.percent(chance), "danger bold" if chance >= 0.25 else ""))
        )
    others = (
        line(muted(f"{supply.name} "), status.stock(supply)) for supply in state.supplies if supply.name != TORCHES
    )
    rows += [toned(row, "", ("action", "supplies")) for row in flowed(others, width, " · ")]
    spare = state.supply(TORCHES)
    tag = muted(f"{status.stock(spare)} spare") if spare else ""
    return Pane(
        "Torches", rows, tag, "danger" if lights.dark(state) else "faint", ("action", "lights"), desk.key("lights")
    )
