"""The Supplies pane, outside a dungeon: what is carried, and how long it lasts."""

from crawltracker.rules.text import plural
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import Text, bold, hint, line, spread
from crawltracker.views import journey, status


class SuppliesPane(Pane):
    TITLE = "Supplies"
    ACTION = "supplies"

    def draw(self, width: int) -> PaneContent:
        state, lines = self.game.state, []
        a_day = journey.daily_use(state)
        for supply in state.supplies:
            lasts: Text = ""
            if (need := a_day.get(supply.name)) and not supply.die:
                days = int(supply.count // need)
                lasts = plural(days, "day"), "$danger bold" if days < 2 else "$muted"
            lines.append(spread(line(f"{supply.name} ", bold(status.stock(supply))), lasts, width))
        return PaneContent(lines or [hint(self.game.key("supplies"), "tracks rations and more")])
