"""Puts hexes, their points of interest, and a journey's stages and totals into words."""

from textual.content import Content

from crawltracker.rules.text import figure, plural
from crawltracker.session.records.wilderness import Challenge, Point, Stage
from crawltracker.session.state import State
from crawltracker.session.supplies import FOOD, WATER
from crawltracker.session.time.moments import name_moment
from crawltracker.ui.widgets.text import bold, joined, line, listed, muted
from crawltracker.views import journey

_UNITS = {FOOD: " lb", WATER: " gal"}


def point_mark(point: Point) -> Content:
    return line(("◆ " if point.found else "◇ ", "$secret"))


def point_words(point: Point) -> Content:
    notes = ", ".join(name for name, so in (("hidden", point.hidden), ("unfound", not point.found)) if so)
    return line(point.text, muted(f" ({notes})" if notes else ""))


def point_line(point: Point) -> Content:
    return line(point_mark(point), point_words(point))


def dungeon_line(name: str) -> Content:
    return line(("∩ ", "$danger bold"), name)


def hex_standing(state: State, name: str) -> str:
    hex = state.hex(name)
    if hex.investigated:
        return "investigated"
    return "visited" if hex.visits or name == state.wilds.hex else ""


def hex_title(state: State, name: str) -> Content:
    hex, seen = state.hex(name), hex_standing(state, name) or "unknown"
    return joined([bold(f"{name} {hex.name}".strip()), muted(hex.going or ""), muted(seen)])


def stage_title(place: int, stage: Stage) -> Content:
    ends = " → ".join(filter(None, (stage.start, stage.to))) or f"{stage.terrain.capitalize()} stage"
    return line(muted(f"{place} "), (ends, "$muted" if stage.done else "bold"))


def stage_ground(stage: Stage) -> str:
    return f"{stage.terrain} road" if stage.road else stage.terrain


def challenge_line(challenge: Challenge) -> Content:
    return line(muted(f"{'✓' if challenge.met else '·'} {challenge.kind} "), challenge.text)


def totals_lines(state: State, width: int) -> list[Content]:
    totals = journey.totals(state)
    if not totals.days:
        return []
    arrival = line("arrives ", (name_moment(state.dating, totals.arrival), "$flame bold"))
    facts = line(f"{plural(round(totals.miles, 1), 'mile')} to go"), line(plural(totals.days, "day")), arrival
    lines = listed(facts, width, " · ", "")
    for name, needed, carried in totals.needs:
        parts = [line(f"needs {figure(needed)}{_UNITS.get(name, '')}")]
        if carried is None:
            parts.append(muted("not tracked"))
        elif carried < needed:
            parts += [line(f"{figure(carried)} carried"), line((f"{figure(needed - carried)} short", "$danger bold"))]
        else:
            parts.append(line((f"{figure(carried)} carried", "$good")))
        lines += listed(parts, width, " · ", muted(f"{name:<8}"))
    return lines
