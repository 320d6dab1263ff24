"""Random tables: rolling, editing, and saying what each is for."""

from functools import partial

from crawltracker.rules.suggestions import SUGGESTIONS
from crawltracker.rules.tables import Table
from crawltracker.rules.text import plural
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Span, glimpse, joined, line, muted
from crawltracker.ui.screens.form import ask
from crawltracker.ui.screens.picker import Row
from crawltracker.ui.screens.rosters import Roster
from crawltracker.ui.screens.screen import Keys


def _rows(desk: Desk, name: str) -> None:
    def listing(text: str) -> list[Row]:
        table, rows = desk.state.tables.get(name.casefold()), []
        for number, row in enumerate(table.rows if table else (), 1):
            which, faces = (
                {"name": name, "row": str(number)},
                f"{row.low}-{row.high}" if row.high > row.low else str(row.low),
            )
            edit = partial(ask, desk, "tables edit", {"text": row.text, "faces": faces}, **which)
            keys: Keys = {"x": ("remove", partial(desk.do, "tables cut", **which))}
            rows.append(Row(line(muted(f"{faces:>7}  "), glimpse(row.text)), edit, keys=keys, stay=True))
        return rows

    keys: Keys = {
        "a": ("add a row", partial(ask, desk, "tables row", name=name)),
        "d": ("die", partial(ask, desk, "tables die", name=name)),
    }
    Roster(desk, name, listing, keys=keys, empty="No rows yet; a adds one.").open()


def show(desk: Desk) -> None:
    def row(table: Table) -> Row:
        state, name = desk.state, table.name
        uses: list[str] = [use for use, used in state.uses.items() if used == name]
        uses += [
            f"{use} of {each.name}"
            for each in state.dungeons.values()
            for use, used in each.uses.items()
            if used == name
        ]
        keys: Keys = {
            "e": ("rows", partial(_rows, desk, name)),
            "f": ("use for", partial(ask, desk, "tables use", name=name)),
            **({"s": ("stop using", partial(desk.do, "tables release", name=name))} if uses else {}),
            "r": ("rename", partial(ask, desk, "tables rename", name=name)),
            "x": ("remove", partial(desk.do, "tables remove", name=name)),
        }
        detail = joined([table.die, plural(len(table.rows), "row"), *(Span(use, "cold") for use in uses)])
        return Row(name, partial(desk.do, "table", name=name), detail, keys=keys)

    def listing(text: str) -> list[Row]:
        own = sorted(desk.state.tables.values(), key=lambda table: table.order)
        return [
            *map(row, own),
            *(Row(use.capitalize(), partial(desk.do, "table", name=use), "built in") for use in SUGGESTIONS),
        ]

    roster = Roster(desk, "Random tables", listing, keys={"a": ("new table", partial(ask, desk, "tables add"))})
    roster.verb = "roll"
    roster.open()
