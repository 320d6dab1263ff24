"""These lists roll and edit random tables, and say what each is for."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from crawltracker.language import features
from crawltracker.rules.suggestions import SUGGESTIONS
from crawltracker.rules.tables import Table
from crawltracker.rules.text import plural
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.picker import EditableList, Row
from crawltracker.ui.widgets.text import glimpse, joined, line, muted


class TableList(EditableList):
    title = "Random tables"
    verb = "roll"
    empty = "No tables yet; a makes one, and an import brings in an adventure's."

    def listing(self, text: str) -> Sequence[Row]:
        game = self.game
        own = sorted(game.state.tables.values(), key=lambda table: table.order)
        uses = (use for use in SUGGESTIONS if features.offers(game.state, "choices", f"USE:{use}"))
        built_in = (Row(use.capitalize(), partial(game.do, "table", name=use), "built in") for use in uses)
        return [*map(self._row, own), *built_in]

    def _row(self, table: Table) -> Row:
        game, state, name = self.game, self.game.state, table.name
        uses: list[str] = [use for use, used in state.uses.items() if used == name]
        for dungeon in state.dungeons.values():
            uses += [f"{use} of {dungeon.name}" for use, used in dungeon.uses.items() if used == name]
        keys: Keys = {
            "e": ("rows", partial(_edit_rows, game, name)),
            "f": ("use for", partial(ask, game, "tables use", name=name)),
        }
        if uses:
            keys["s"] = ("stop using", partial(game.do, "tables release", name=name))
        keys["r"] = ("rename", partial(ask, game, "tables rename", name=name))
        keys |= removing("remove", partial(game.do, "tables remove", name=name))
        detail = joined([table.die, plural(len(table.rows), "row"), *((use, "$cold") for use in uses)])
        return Row(name, partial(game.do, "table", name=name), detail, keys=keys)


def _row_label(faces: str, text: str) -> Content:
    return line(muted(f"{faces:>7}  "), glimpse(text))


def _edit_rows(game: GameController, name: str) -> None:
    def listing(text: str) -> list[Row]:
        table, rows = game.state.tables.get(name.casefold()), []
        for number, row in enumerate(table.rows if table else (), 1):
            which = {"name": name, "row": str(number)}
            faces = f"{row.low}-{row.high}" if row.high > row.low else str(row.low)
            edit = partial(ask, game, "tables edit", {"text": row.text, "faces": faces}, **which)
            remove = removing("remove", partial(game.do, "tables cut", **which))
            rows.append(Row(_row_label(faces, row.text), edit, keys=remove, stay=True))
        return rows

    keys: Keys = {
        "a": ("add a row", partial(ask, game, "tables row", name=name)),
        "d": ("die", partial(ask, game, "tables die", name=name)),
    }
    EditableList(game, name, listing, keys=keys, empty="No rows yet; a adds one.").open()


def show(game: GameController) -> None:
    TableList(game, keys={"a": ("new table", partial(ask, game, "tables add"))}).open()
