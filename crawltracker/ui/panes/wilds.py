"""The panes outside a dungeon: the day's travel, supplies, and the journey's stages."""

from crawltracker.rules import travel as paces
from crawltracker.rules.durations import HOUR, day_of, roughly, time_of
from crawltracker.rules.text import figure, plural
from crawltracker.session import days, stages
from crawltracker.session.records import Point, Stage
from crawltracker.session.state import State
from crawltracker.session.supplies import FOOD, WATER
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, bar, hint, joined, line, listed, muted, spread, wrap
from crawltracker.ui.panes.pane import Pane
from crawltracker.views import journey as plan
from crawltracker.views import status


def point_line(point: Point) -> Line:
    notes = ", ".join(name for name, so in (("hidden", point.hidden), ("unfound", not point.found)) if so)
    return line(Span("◆ " if point.found else "◇ ", "secret"), point.text, muted(f" ({notes})" if notes else ""))


def hex_standing(state: State, name: str) -> str:
    hex = state.hex(name)
    return "investigated" if hex.investigated else "visited" if hex.visits or name == state.wilds.hex else ""


def hex_title(state: State, name: str) -> Line:
    hex, seen = state.hex(name), hex_standing(state, name) or "unknown"
    return joined([Span(f"{name} {hex.name}".strip(), "bold"), muted(hex.going or ""), muted(seen)])


def _edges(edges: dict[str, int]) -> str:
    return ", ".join(f"{name.capitalize()} {'adv' if edge > 0 else 'disadv'}." for name, edge in edges.items())


def _stage_rows(state: State, stage: Stage, width: int) -> list[Line]:
    row, pace = stages.terrain_of(state, stage), stages.reckon(state, stage).pace
    dcs = (("forage", row.forage), ("navigate", row.navigate), ("search", row.search))
    return [
        joined([Span(stage.terrain + " road" * stage.road, "bold"), f"{pace} pace" if pace else "by vehicle"]),
        *wrap(joined((line(muted(f"{name}\u00a0"), str(dc)) for name, dc in dcs), ", "), width, muted("DC ")),
        *(wrap(muted(_edges(paces.PACES[pace].edges)), width) if pace else []),
        *(wrap(Span(stage.weather, "cold"), width) if stage.weather else []),
    ]


def travel(desk: Desk, width: int) -> Pane:
    state, wilds = desk.state, desk.state.wilds
    hours = state.stage.hours if state.stage else paces.DAY_HOURS
    spent = f" {figure(round(wilds.travelled / HOUR, 1))} of {hours} h"
    rows = [
        line(muted("today "), bar(min(1, wilds.travelled / (hours * HOUR)), width - 6 - len(spent), "flame"), spent)
    ]
    if wilds.hustled or (wilds.hustle and not state.stage):
        cost = f"tonight: +{days.tonight(state)} exhaustion{'' if wilds.hustled else ' if moving'}"
        rows += wrap(Span(cost, "warning bold"), width)
    if state.stage:
        rows += _stage_rows(state, state.stage, width)
    else:
        hex = state.hex(wilds.hex)
        rows.append(hex_title(state, wilds.hex))
        rows += [
            line(Span("∩ ", "danger bold"), each.name) for each in state.dungeons.values() if each.hex == wilds.hex
        ]
        rows += [row for point in hex.points for row in wrap(point_line(point)[1:], width, point_line(point)[0])]
    return Pane(
        "Travel", rows, click=("action", "explore"), key=desk.key("journey" if state.stage else "read"), keeps=3
    )


def supplies(desk: Desk, width: int) -> Pane:
    state, a_day = desk.state, plan.daily_use(desk.state)
    rows = []
    for supply in state.supplies:
        lasts = int(supply.count // need) if (need := a_day.get(supply.name)) and not supply.die else None
        outlook = "" if lasts is None else Span(plural(lasts, "day"), "danger bold" if lasts < 2 else "muted")
        rows.append(spread(line(f"{supply.name} ", Span(status.stock(supply), "bold")), outlook, width))
    key = desk.key("supplies")
    return Pane("Supplies", rows or [hint(key, "tracks rations and more")], click=("action", "supplies"), key=key)


def stage_title(place: int, stage: Stage) -> Line:
    ends = " → ".join(filter(None, (stage.start, stage.to))) or f"{stage.terrain.capitalize()} stage"
    return line(muted(f"{place} "), Span(ends, "muted" if stage.done else "bold"))


def stage_length(state: State, stage: Stage) -> str:
    whole, rest = divmod(stages.reckon(state, stage).seconds, stage.hours * HOUR)
    return " ".join(filter(None, (plural(whole, "day") if whole else "", roughly(rest) if rest else "")))


def totals_lines(state: State, width: int) -> list[Line]:
    totals = plan.totals(state)
    if not totals.days:
        return []
    arrival = Span(f"day {day_of(totals.arrival)} at {time_of(totals.arrival)}", "flame bold")
    rows = wrap(
        joined(
            [f"{plural(round(totals.miles, 1), 'mile')} to go", plural(totals.days, "day"), line("arrives ", arrival)]
        ),
        width,
    )
    for name, needed, carried in totals.needs:
        short = carried is not None and carried < needed
        have = muted("not tracked") if carried is None else Span(f"{figure(carried)} carried", "" if short else "good")
        lack = Span(f"{figure(needed - (carried or 0))} short", "danger bold") if short else ""
        unit = {FOOD: " lb", WATER: " gal"}.get(name, "")
        rows += listed(
            filter(None, map(line, (f"needs {figure(needed)}{unit}", have, lack))), width, " · ", muted(f"{name:<8}")
        )
    return rows


def journey(desk: Desk, width: int) -> Pane:
    state, rows = desk.state, []
    behind = sum(stage.done for stage in state.stages)
    for place, stage in enumerate(state.stages, 1):
        if stage.done and place < behind - 1:
            continue
        rows.append(
            spread(
                stage_title(place, stage),
                Span("✓ done", "good") if stage.done else muted(stage_length(state, stage)),
                width,
            )
        )
        if stage is state.stage:
            left = plan.miles_left(stage)
            miles = f" {figure(round(stage.miles - left, 1))} of {figure(stage.miles)} mi"
            lost = Span(f" lost +{stage.run.detour}%", "warning") if stage.run and stage.run.detour else Span("")
            rows.append(
                line("  ", bar(1 - left / stage.miles, width - 2 - len(miles + lost.text), "flame"), miles, lost)
            )
            rows += [line(muted(f"  {'✓' if each.met else '·'} {each.kind} "), each.text) for each in stage.challenges]
    key = desk.key("journey")
    return Pane(
        "Journey",
        [*rows, (), *(totals_lines(state, width) or [hint(key, "plans the next")])],
        click=("action", "journey"),
        key=key,
    )
