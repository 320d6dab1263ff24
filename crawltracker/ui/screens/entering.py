"""Choosing a dungeon to enter, or how to leave this one."""

from functools import partial

from crawltracker.rules.text import plural
from crawltracker.session.dungeons import find_dungeon
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import joined, line, muted
from crawltracker.ui.screens.moving import way_out
from crawltracker.ui.screens.picker import Picker, Row, matching


def _leave(desk: Desk, name: str) -> None:
    rows = [way_out(desk)._replace(key="e"), Row("Leave at once", partial(desk.do, "leave"), "no time passes", "l")]
    Picker(desk, f"Leave {name}", lambda text: rows).open()


def _entrances(desk: Desk, text: str) -> list[Row]:
    """Those in this hex come first, then those that are in none yet. A journey's end is offered as a new one."""
    state, here = desk.state, desk.state.wilds.hex
    named = []
    for number, each in sorted(state.dungeons.items(), key=lambda pair: (pair[1].hex != here, bool(pair[1].hex))):
        where = "here" if each.hex == here else f"in hex {each.hex}" * bool(each.hex)
        detail = joined([plural(len(state.plan_of(number).rooms), "room"), where])
        named.append((each.name, Row(each.name, partial(desk.do, "enter", name=each.name), detail)))
    rows = matching(text, named)
    new = text or next((stage.to for stage in reversed(state.stages) if stage.done), "")
    if new and not find_dungeon(state, new):
        rows.append(Row(line(muted("new dungeon "), new), partial(desk.do, "enter", name=new)))
    return rows


def show(desk: Desk) -> None:
    if dungeon := desk.state.dungeon:
        _leave(desk, dungeon.name)
    else:
        Picker(desk, "Enter a dungeon", partial(_entrances, desk), typing=True, empty="Type its name.").open()
