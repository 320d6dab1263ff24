"""Decides which panes are shown, in which column and how tall.

Textual's own layouts cannot move a pane to the column that has room for it, nor shrink the longest pane first.
"""

from collections.abc import Sequence

from textual.geometry import Region, Size

from crawltracker.ui.controller import GameController
from crawltracker.ui.pane import FillingPane, Pane
from crawltracker.ui.subject import PaneSpec
from crawltracker.ui.widgets.line_view import FRAME

_THREE_COLUMNS = 110
# Percentages of what the left column leaves: the right column's usual share, its share with a map that is drawn to
# scale, and its share when its text needs more.
_RIGHT_SHARE, _RIGHT_SHARE_TO_SCALE, _RIGHT_SHARE_AT_MOST = 45, 50, 62


class PaneArea:
    def __init__(self, game: GameController, specs: Sequence[PaneSpec]) -> None:
        self._game = game
        self.panes = {spec.make(game): spec for spec in sorted(specs, key=lambda spec: spec.rank)}

    def draw(self, size: Size) -> dict[Pane, Region]:
        """Draw every pane that is to be shown, and return their places."""
        columns: dict[str, list[Pane]] = {"left": [], "middle": [], "right": []}
        for pane, spec in self.panes.items():
            if spec.shown(self._game):
                pane.begin_frame()
                columns[spec.column].append(pane)
        state = self._game.state
        to_scale = self._game.in_the_wilds or state.delve.dungeon in state.plans
        share = _RIGHT_SHARE_TO_SCALE if to_scale else _RIGHT_SHARE
        regions = _regions(columns["left"], columns["middle"], columns["right"], size, share)
        for pane, region in regions.items():
            pane.show_at(region.size)
        return regions


def _regions(left: list[Pane], middle: list[Pane], right: list[Pane], size: Size, share: int) -> dict[Pane, Region]:
    width, height = size
    left_width = 34 if width < 100 else min(44, max(38, width // 5))
    rest = width - left_width
    if width < _THREE_COLUMNS:
        middle, right = [*middle[:-1], *right, *middle[-1:]], []
    right_width = rest * share // 100 if right else 0
    if _wanted([pane for pane in right if not isinstance(pane, FillingPane)], right_width) > height:
        right_width = rest * _RIGHT_SHARE_AT_MOST // 100

    # A map or the log gives way to text that would be cut off, and goes to the left column if that has room.
    for column, column_width in ((right, right_width), (middle, rest - right_width)):
        for pane in [pane for pane in column if isinstance(pane, FillingPane)]:
            if _wanted(column, column_width) <= height or len(column) == 1:
                break
            if _wanted([*left, pane], left_width) <= height:
                left.append(pane)
                column.remove(pane)
            elif pane.OPTIONAL:
                column.remove(pane)

    return {
        **_stacked(left, Region(0, 0, left_width, height)),
        **_stacked(middle, Region(left_width, 0, rest - right_width, height)),
        **_stacked(right, Region(width - right_width, 0, right_width, height)),
    }


def _wanted(column: list[Pane], width: int) -> int:
    return sum(pane.wanted_height(width) for pane in column)


def _shrunk_to_fit(column: list[Pane], region: Region) -> dict[Pane, int]:
    """Return the height that each pane wants, with rows taken from the longest until they all fit."""
    heights = {pane: min(pane.wanted_height(region.width), region.height) for pane in column}
    for _ in range(sum(heights.values()) - region.height):
        longer = [pane for pane in column if heights[pane] - FRAME.height > pane.FEWEST_LINES]
        giving = [pane for pane in longer if heights[pane] > pane.KEEPS] or column
        heights[max(reversed(giving), key=lambda pane: heights[pane] - pane.KEEPS)] -= 1
    return heights


def _stacked(column: list[Pane], region: Region) -> dict[Pane, Region]:
    """Give each pane the height it wants, and share the rest among those that fill. The longest shrink first."""
    if not column:
        return {}
    heights = _shrunk_to_fit(column, region)
    squeezed = [pane for pane in column if heights[pane] - FRAME.height < pane.FEWEST_LINES]
    if squeezed and len(column) > 1:
        return _stacked([pane for pane in column if pane is not squeezed[-1]], region)
    filling = [pane for pane in column if isinstance(pane, FillingPane)] or column[-1:]
    for row in range(region.height - sum(heights.values())):
        heights[filling[row % len(filling)]] += 1
    regions, y = {}, region.y
    for pane, height in heights.items():
        regions[pane] = Region(region.x, y, region.width, height)
        y += height
    return regions
