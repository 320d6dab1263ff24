"""This menu lists the ways to correct a mistake that is too old to undo."""

from functools import partial

from crawltracker.rules.durations import time_of
from crawltracker.session.dungeon import secrets
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import asking_row
from crawltracker.ui.dialogs.picker import Row, menu
from crawltracker.ui.log import search


def _list_finds(game: GameController) -> None:
    """Those of the party's room come first, and then those of the rooms that it entered last."""
    state, dungeon = game.state, game.state.delve.dungeon
    visits = state.visits.get(dungeon or "", {})
    with_finds = [key for key, visit in visits.items() if (visit.found or visit.doors) and key in state.index.rooms]
    with_finds.sort(key=lambda key: (key != state.delve.room, -visits[key].number))
    rows = []
    for room in (state.index.rooms[key] for key in with_finds):
        for thing in secrets.hidden_in(room):
            if secrets.known(state, dungeon, room, thing):
                take_back = partial(game.do, "unreveal", which=secrets.handle(room, thing), room=room.key)
                rows.append(Row(secrets.called(thing), take_back, room.heading))
    menu(game, "Hide which find again?", rows, empty="Nothing has been found in this dungeon.")


def show(game: GameController) -> None:
    state, asking = game.state, partial(asking_row, game)
    rows = [asking("t", "The time of day", "clock")._replace(detail=time_of(state.clock.now))]
    if state.room:
        rows += [
            asking("p", "Where the party is", "correct place")._replace(detail=state.room.heading),
            asking("r", "How far a room was explored", "correct room"),
            Row("A secret found by mistake", partial(_list_finds, game), key="f"),
        ]
    if game.underground:
        rows += [
            asking("c", "The time to the next check", "correct check"),
            asking("k", state.rules.calamity.name, "calamity"),
            asking("d", "The dice in the pool", "pool"),
        ]
    else:
        rows.append(asking("p", "Where the party is", "hex at")._replace(detail=f"hex {state.wilds.hex}"))
    if state.lights:
        rows.append(asking("l", "What is left of a light", "correct light"))
    if state.supplies:
        rows.append(asking("s", "A supply", "supply"))
    if state.notes:
        rows.append(Row("A note", partial(search.LogSearch.show, game), key="n"))
    menu(game, "What needs correcting?", rows)
