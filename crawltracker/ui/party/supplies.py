"""Shows the party's supplies as a list to edit, and outside a dungeon as a pane that says how long they last."""

from functools import partial

from crawltracker.rules.text import plural
from crawltracker.session.records.supplies import Supply
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.picker import EditableList, Row
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import Text, bold, hint, line, spread
from crawltracker.views import journey, status


def show(game: GameController) -> None:
    def row(supply: Supply) -> Row:
        name = supply.name
        keys: Keys = {
            "space": ("use", partial(game.do, "use", name=name)),
            "-": ("", partial(game.do, "use", name=name)),
            "+": ("one more", partial(game.do, "supply", name=name, amount="+1")),
            "r": ("rename", partial(ask, game, "supply rename", name=name)),
            **removing("stop tracking", partial(game.do, "supply remove", name=name)),
        }
        stock = status.stock(supply), "$foreground bold"
        return Row(name, partial(ask, game, "supply", name=name), stock, keys=keys, stay=True)

    keys: Keys = {"a": ("add", partial(ask, game, "supply"))}
    empty = "Nothing is tracked; a adds torches, rations, food, water or anything else."
    EditableList(game, "Supplies", lambda text: list(map(row, game.state.supplies)), keys=keys, empty=empty).open()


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
