"""The stage is the one container of the play screen's widgets, and puts each where it is told to.

The screen knows every size already. Having Textual measure nested widgets again took a tenth of a key's time.
"""

from typing import Self

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.reactive import Reactive
from textual.widget import Widget

Places = dict[Widget, Region]


class _Placed(Layout):
    name = "placed"

    def __init__(self) -> None:
        self.places: Places = {}

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, widget, order)
            for order, (widget, region) in enumerate(self.places.items())
            if region
        ]


class Stage(Widget):
    BLANK = True
    # It never scrolls, so a change of its children need not lay out the screen a second time.
    virtual_size = Reactive(Size(0, 0), layout=False, repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self._placed = _Placed()

    @property
    def layout(self) -> _Placed:
        return self._placed

    def place(self, places: Places) -> None:
        """Put the children in these places. Each stands over those before it, and one with no place is hidden."""
        if places != self._placed.places:
            self._placed.places = places
            # Only a child's request makes Textual arrange its parent anew.
            next(iter(places)).refresh(repaint=False, layout=True)

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """Its children cover it, so a repaint after mounting or removing one would only send the same frame again."""
        return super().refresh(*regions, repaint=bool(regions), layout=layout, recompose=recompose)
