"""Asks which dungeon to enter, or how to leave this one."""

from functools import partial

from crawltracker.rules.text import plural
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.picker import Picker, Row, matching, menu
from crawltracker.ui.dungeon.routes import way_out_row
from crawltracker.ui.widgets.text import joined, line, muted


def _entrances(game: GameController, text: str) -> list[Row]:
    """Those in this hex come first, then those that are in none yet. A journey's end is offered as a new one."""
    state, here = game.state, game.state.wilds.hex
    named = []
    for number, each in sorted(state.dungeons.items(), key=lambda pair: (pair[1].hex != here, bool(pair[1].hex))):
        elsewhere = f"in hex {each.hex}" if each.hex else ""
        detail = joined([plural(len(state.index_of(number).rooms), "room"), "here" if each.hex == here else elsewhere])
        named.append((each.name, Row(each.name, partial(game.do, "enter", name=each.name), detail)))
    rows = matching(text, named)
    new = text or next((stage.to for stage in reversed(state.stages) if stage.done), "")
    if new and not state.find_dungeon(new):
        rows.append(Row(line(muted("new dungeon "), new), partial(game.do, "enter", name=new)))
    return rows


def show(game: GameController) -> None:
    if dungeon := game.state.dungeon:
        at_once = Row("Leave at once", partial(game.do, "leave"), "no time passes", "l")
        menu(game, f"Leave {dungeon.name}", [way_out_row(game)._replace(key="e"), at_once])
    else:
        Picker(game, "Enter a dungeon", partial(_entrances, game), typing=True, empty="Type its name.").open()
