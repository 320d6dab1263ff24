"""A dungeon's map as an SVG page, in black on white for print."""

from collections import defaultdict

from crawltracker.rules.dungeon.plans import Feature
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.text import capitalised
from crawltracker.views.maps.dungeon_map import DungeonMap
from crawltracker.views.maps.signs import NAMES
from crawltracker.views.maps.svg.levels import Figure, overview_figure, plan_figure
from crawltracker.views.maps.svg.shapes import PAPER, definitions, mark, text

_PRINTED_WIDTH = 190  # Millimetres, which fits A4 and US Letter.
_PRINTED_HEIGHT = 259
_NARROWEST = 32  # Squares.
_COLUMNS = 3
_LONGEST_NAME = 32
_LEFT = 'text-anchor="start"'


def page(shown: DungeonMap, title: str) -> str:
    """Draw a whole dungeon as one SVG page, with its levels, a legend and the names of its rooms."""
    figures = _figures(shown)
    width = max([_NARROWEST, *(figure.width + 2 for _, figure in figures)])
    em = width / 48  # Lettering is the same size on paper, however large the dungeon.
    body, y = [text(width / 2, 3 * em, capitalised(title), 1.8 * em)], 5 * em
    for caption, figure in figures:
        if len(figures) > 1:
            body.append(text(width / 2, y + em, caption, 1.1 * em))
            y += 2 * em
        shift = f"{(width - figure.width) / 2 - figure.left:g} {y - figure.top:g}"
        body += [f'<g transform="translate({shift})">', *figure.body, "</g>"]
        y += figure.height
    used = {feature for _, figure in figures for feature in figure.features}
    signs = [(feature, name) for feature, name in NAMES.items() if feature in used and feature is not Feature.WATER]
    notes = [(None, f"One square is {shown.plan.feet} ft")] if shown.plan else []
    names = [(None, _shortened(room.title)) for room in shown.index.ordered() if room.name]
    for entries in ([*signs, *notes], names):
        y += em
        body += _in_columns(list(entries), width, y, em)
        y += 1.4 * em * -(-len(entries) // _COLUMNS)
    height = y + 2 * em
    scale = min(_PRINTED_WIDTH / width, _PRINTED_HEIGHT / height)
    size = f'width="{width * scale:.1f}mm" height="{height * scale:.1f}mm" viewBox="0 0 {width:g} {height:g}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Georgia, \'DejaVu Serif\', serif">',
            definitions(),
            f'<rect width="{width:g}" height="{height:g}" fill="{PAPER}"/>',
            *body,
            "</svg>\n",
        ]
    )


def _figures(shown: DungeonMap) -> list[tuple[str, Figure]]:
    """Each level's plan, and then the overview of any rooms that no plan shows."""
    levels = shown.plan.levels if shown.plan else ()
    figures = [(f"Level {level.number}", plan_figure(shown, level)) for level in levels]
    unplanned: dict[int, list[Room]] = defaultdict(list)
    for room in shown.index.ordered():
        if not shown.level_of(room.key):
            unplanned[room.level].append(room)
    for number, rooms in sorted(unplanned.items()):
        caption = f"Level {number}, rooms that are not on the plan" if levels else f"Level {number}"
        figures.append((caption, overview_figure(shown, rooms)))
    return figures


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _in_columns(entries: list[tuple[Feature | None, str]], width: float, top: float, em: float) -> list[str]:
    rows = -(-len(entries) // _COLUMNS)
    body = []
    for place, (feature, words) in enumerate(entries):
        x, y = 2 * em + place // rows * (width - 3 * em) / _COLUMNS, top + (place % rows + 0.5) * 1.4 * em
        if feature:
            body.append(f'<g transform="translate({x + em / 2:g} {y:g}) scale({em:g})">{mark(feature, 0, 0)}</g>')
            x += 1.5 * em
        body.append(text(x, y, words, 0.8 * em, _LEFT))
    return body
