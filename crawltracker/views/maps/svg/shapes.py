"""The marks of a printed map. All lengths are in squares."""

from html import escape

from crawltracker.rules.dungeon.plans import Feature
from crawltracker.rules.text import harmless

INK, PAPER, ROCK, GRID, WATER = "#221d18", "#fff", "#e4ded3", "#c9c2b6", "#cfe0ea"

_LEAF = '<rect x="-.14" y="-.36" width=".28" height=".72" fill="{}"/>'
_POSTS = '<path d="M0-.5v.15M0 .5v-.15" stroke-width=".2"/>'
# Each is drawn about the middle of a square, for a passage that runs east and west.
_TURNING = {
    Feature.ARCH: _POSTS,
    Feature.DOOR: _POSTS + _LEAF.format(PAPER),
    Feature.LOCKED: _POSTS + _LEAF.format(INK),
    Feature.STUCK: _POSTS + _LEAF.format(PAPER) + '<path d="M-.14-.36l.28.72M.14-.36l-.28.72"/>',
    Feature.PORTCULLIS: '<path d="M0-.36v.73" stroke-width=".14" stroke-linecap="round" stroke-dasharray="0 .24"/>',
    Feature.BARRED: _POSTS + _LEAF.format(PAPER) + '<path d="M-.26-.44v.88" stroke-width=".1"/>',
    Feature.STEPS: '<path d="M-.3-.5v1M0-.5v1M.3-.5v1"/>',
}
_UPRIGHT = {
    Feature.UP: f'<path d="M0-.36l.34.64h-.68z" fill="{PAPER}"/>',
    Feature.DOWN: f'<path d="M0 .36l.34-.64h-.68z" fill="{INK}"/>',
    Feature.WAY_IN: f'<path d="M0-.38l.32.3v.42h-.64v-.42z" fill="{PAPER}"/>',
    Feature.COLUMN: f'<circle cx=".5" r=".17" fill="{INK}"/>',
    Feature.COLUMN_IN_WATER: f'<circle cx=".5" r=".17" fill="{INK}"/>',
}
_NUMBERS = {feature: number for number, feature in enumerate(Feature)}


def text(x: float, y: float, words: str, size: float, style: str = 'text-anchor="middle"') -> str:
    """Write a user's words as an SVG element, escaped. `y` is the middle of their line."""
    # XML has no way to write the last two code points of the basic plane.
    safe = escape(harmless(words).replace("\ufffe", "").replace("\uffff", ""))
    return f'<text x="{x:g}" y="{y + size * 0.35:g}" font-size="{size:g}" fill="{INK}" {style}>{safe}</text>'


def mark(feature: Feature, x: float, y: float, runs_north: bool = False) -> str:
    """Draw a feature at this point, or give nothing for one that has no mark."""
    if feature is Feature.SECRET:
        return text(x, y, "S", 0.85, 'text-anchor="middle" font-weight="bold"')
    if feature is Feature.UNEXPLORED:
        return text(x, y, "?", 0.6)
    if runs_north and feature in _TURNING:
        return f'<use href="#m{_NUMBERS[feature]}" transform="translate({x:g} {y:g}) rotate(90)"/>'
    return (
        f'<use href="#m{_NUMBERS[feature]}" x="{x:g}" y="{y:g}"/>' if feature in _TURNING or feature in _UPRIGHT else ""
    )


def definitions() -> str:
    """The grid and the marks, for the head of a page."""
    marks = (
        f'<g id="m{_NUMBERS[feature]}" stroke="{INK}" stroke-width=".06">{shape}</g>'
        for feature, shape in (_TURNING | _UPRIGHT).items()
    )
    square = f'<rect width="1" height="1" fill="none" stroke="{GRID}" stroke-width=".05"/>'
    grid = f'<pattern id="grid" width="1" height="1" patternUnits="userSpaceOnUse">{square}</pattern>'
    return f"<defs>{grid}{''.join(marks)}</defs>"


def room_key(x: float, y: float, key: str, is_here: bool, size: float = 0.9) -> str:
    ring = f'<circle cx="{x:g}" cy="{y:g}" r="{size * 0.9:g}" fill="none" stroke="{INK}" stroke-width=".08"/>'
    return (ring if is_here else "") + text(x, y, key, size, 'text-anchor="middle" font-weight="bold"')
