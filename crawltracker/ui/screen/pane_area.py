"""Decides which panes are shown, where, and how tall.

The side column says how things stand: danger, light and the party. The main column has what the GM reads: the foes and
the room. The log and the map share what those leave, which includes the corner below the side column. Textual's own
layouts cannot move a pane to where there is room for it, nor shrink the longest pane first.
"""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from crawltracker.ui.controller import GameController
from crawltracker.ui.maps.panes import MapPane
from crawltracker.ui.pane import FillingPane, Pane
from crawltracker.ui.subject import PaneSpec
from crawltracker.ui.widgets.line_view import FRAME

_NARROWEST_SIDE, _WIDEST_SIDE, _SIDE_SHARE = 34, 60, 39  # Columns, and a percentage of the screen's width.
_WIDE_MAIN_COLUMN = 70  # From this width, the log and the map can stand side by side.
_MAP_SHARE = 46  # Percent of the width that it shares.
_ROOMY = 9  # Rows, with the border, in which a log or a map is of real use.

type Regions = dict[Pane, Region]


class _Column(NamedTuple):
    """A column is a part of the screen, and the panes that stand in it from top to bottom."""

    panes: list[Pane]
    region: Region

    @property
    def spare_rows(self) -> int:
        return self.region.height - sum(pane.heights(self.region.width).wanted for pane in self.panes)

    @property
    def rows_it_can_give(self) -> int:
        """The spare rows, and those of the panes that would rather be brief than let text be cut off."""
        giving = (pane.heights(self.region.width) for pane in self.panes if pane.GIVES_WAY)
        return self.spare_rows + sum(each.wanted - each.brief for each in giving)

    def with_pane(self, pane: Pane) -> _Column:
        return _Column([*self.panes, pane], self.region)


class PaneArea:
    def __init__(self, game: GameController, specs: Sequence[PaneSpec]) -> None:
        self._game = game
        self.panes = {spec.make(game): spec for spec in sorted(specs, key=lambda spec: spec.rank)}

    def draw(self, size: Size) -> Regions:
        """Draw every pane that is to be shown, and return their places."""
        shown = [pane for pane, spec in self.panes.items() if spec.shown(self._game)]
        for pane in shown:
            pane.begin_frame()
        texts = [pane for pane in shown if not isinstance(pane, FillingPane)]
        side_width = min(_WIDEST_SIDE, max(_NARROWEST_SIDE, size.width * _SIDE_SHARE // 100))
        left, right = size.region.split_vertical(side_width)
        side = _Column([pane for pane in texts if self.panes[pane].column == "side"], left)
        main = _Column([pane for pane in texts if self.panes[pane].column == "main"], right)
        map_pane = next((pane for pane in shown if isinstance(pane, MapPane)), None)
        log = next(pane for pane in shown if isinstance(pane, FillingPane) and pane is not map_pane)
        regions = _with_the_map(side, main, log, map_pane) if map_pane else _with_the_log(side, main, log)
        for pane, region in regions.items():
            pane.show_at(region.size)
        return regions


def _with_the_log(side: _Column, main: _Column, log: FillingPane) -> Regions:
    """The log goes under the main column's text, or in the corner if there is more room there."""
    under, corner = main.spare_rows, side.spare_rows
    if under < log.LEAST <= side.rows_it_can_give or (corner >= _ROOMY and corner > under):
        return _stacked(side.with_pane(log)) | _stacked(main)
    return _stacked(side) | _stacked(main.with_pane(log))


def _with_the_map(side: _Column, main: _Column, log: FillingPane, map_pane: MapPane) -> Regions:
    """Place the log and the map. The map is left out where it would cut off any text."""
    under, corner = main.spare_rows, side.spare_rows
    if under >= _ROOMY and corner >= _ROOMY:
        smaller, larger = (log, map_pane) if map_pane.is_to_scale() else (map_pane, log)
        return _stacked(side.with_pane(smaller)) | _stacked(main.with_pane(larger))
    if under >= _ROOMY and main.region.width >= _WIDE_MAIN_COLUMN:
        regions = _stacked(side) | _stacked(main.with_pane(log))
        both = regions[log]
        regions[log], regions[map_pane] = both.split_vertical(both.width - both.width * _MAP_SHARE // 100)
        return regions
    if corner >= 2 * _ROOMY:
        return _stacked(side.with_pane(map_pane).with_pane(log)) | _stacked(main)
    if under >= _ROOMY + log.LEAST:
        return _stacked(side) | _stacked(main.with_pane(map_pane).with_pane(log))
    return _with_the_log(side, main, log)


def _shrunk_to_fit(column: _Column) -> dict[Pane, int]:
    """Return each pane's height. If they do not fit, those that give way turn brief, and then the longest is cut."""
    panes, (width, rows) = column.panes, column.region.size
    asked = {pane: pane.heights(width) for pane in panes}
    heights = {pane: min(asked[pane].wanted, rows) for pane in panes}
    for pane in panes:
        if pane.GIVES_WAY and sum(heights.values()) > rows:
            heights[pane] = min(asked[pane].brief, rows)
    for _ in range(sum(heights.values()) - rows):
        giving = [pane for pane in panes if heights[pane] > max(asked[pane].kept, pane.FEWEST_LINES + FRAME.height)]
        over = {pane: max(0, heights[pane] - asked[pane].kept) for pane in reversed(giving or panes)}
        heights[max(over, key=lambda pane: (over[pane], heights[pane]))] -= 1
    # A pane that has turned brief may have rows left over, which another can use.
    heights |= {pane: asked[pane].brief for pane in panes if asked[pane].brief < heights[pane] < asked[pane].whole}
    for pane in panes:
        most = heights[pane] + rows - sum(heights.values())
        heights[pane] = min(most, asked[pane].wanted if asked[pane].whole <= most else asked[pane].brief)
    return heights


def _stacked(column: _Column) -> Regions:
    """Give each pane the height it wants, and share the rest among those that fill, or else give it to the last."""
    panes, region = column
    if not panes:
        return {}
    heights = _shrunk_to_fit(column)
    squeezed = [pane for pane in panes if heights[pane] - FRAME.height < pane.FEWEST_LINES]
    if squeezed and len(panes) > 1:
        return _stacked(_Column([pane for pane in panes if pane is not squeezed[-1]], region))
    filling = [pane for pane in panes if isinstance(pane, FillingPane)]
    for pane in panes:
        asked = pane.heights(region.width)
        spare = region.height - sum(heights.values()) - sum(_ROOMY - each.LEAST for each in filling)
        if heights[pane] == asked.wanted:
            heights[pane] = min(asked.with_extra, asked.wanted + max(spare, 0))
    stretching = filling or panes[-1:]
    for row in range(region.height - sum(heights.values())):
        heights[stretching[row % len(stretching)]] += 1
    regions, y = {}, region.y
    for pane, height in heights.items():
        regions[pane] = Region(region.x, y, region.width, height)
        y += height
    return regions
