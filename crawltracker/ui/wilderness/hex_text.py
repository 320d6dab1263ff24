"""Puts a hex and its points of interest into words."""

from textual.content import Content

from crawltracker.session.records.wilderness import Point
from crawltracker.session.state import State
from crawltracker.ui.widgets.text import bold, joined, line, muted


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
