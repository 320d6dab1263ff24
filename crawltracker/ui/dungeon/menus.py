"""The short menus of a dungeon: entering and leaving, revealing a secret or an exit, and the less common actions."""

from functools import partial

from crawltracker.rules.dungeon.rooms import Room, Secret
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import plural
from crawltracker.session.dungeon import exits, secrets
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import asking_row, doing_row, is_offered, switch_row
from crawltracker.ui.dialogs.picker import Picker, Row, choose_one, matching, menu, numbered
from crawltracker.ui.dungeon.room_text import exit_line
from crawltracker.ui.dungeon.routes import ON_MARK, way_out_row
from crawltracker.ui.widgets.text import joined, line, muted


def naming(game: GameController, dungeon: str, room: Room) -> dict[str, str]:
    """Return the arguments that point a command at this room."""
    return {"room": room.key, "dungeon": game.state.dungeons[dungeon].name}


def reveal(game: GameController, dungeon: str | None = None, room: Room | None = None) -> None:
    """Reveal a secret in the party's room, or in the one given. It asks which only if there are several."""
    dungeon, room = dungeon or game.state.delve.dungeon, room or game.state.room
    if not (dungeon and room and (hidden := secrets.unfound(game.state, dungeon, room))):
        game.do("reveal")  # Its refusal says what is missing.
        return
    rows = [
        Row(
            secrets.called(thing),
            partial(game.do, "reveal", which=secrets.handle(room, thing), **naming(game, dungeon, room)),
            "" if isinstance(thing, Secret) else f"to {thing.name}",
        )
        for thing in hidden
    ]
    choose_one(game, "What do they find?", numbered(rows))


def confirm(game: GameController, dungeon: str | None = None, room: Room | None = None) -> None:
    """Make a guessed exit a known one, in the party's room unless another is given."""
    dungeon, room = dungeon or game.state.delve.dungeon, room or game.state.room
    if not (dungeon and room and (guesses := exits.guesses(game.state, dungeon, room))):
        raise Refusal("No exit here is a guess.")
    rows = [
        Row(
            exit_line(game.state, dungeon, room, way, full=True, linked=False),
            partial(game.do, "exit", to=room.handle(way), **naming(game, dungeon, room)),
        )
        for way in guesses
    ]
    choose_one(game, "Which exit is right?", numbered(rows))


def _searches(game: GameController) -> None:
    """List every way to search side by side, each with what it finds and what it costs."""
    asking = partial(asking_row, game)
    rows = [
        doing_row(game, "i", "Investigate: everything hidden here", "investigate", **ON_MARK),
        asking("p", "A quick look: what one Perception check finds", "search"),
        asking("t", "Traps in this room", "traps room"),
        asking("h", "Traps in a hallway", "traps hall", feet="60"),
        asking("d", "Traps on a door", "door"),
    ]
    menu(game, "Search for what?", rows)


def more_to_do(game: GameController) -> None:
    delve, asking = game.state.delve, partial(asking_row, game)
    rows = [
        Row(
            "Search…",
            partial(_searches, game),
            "thoroughly, quickly or for traps",
            "x",
            applies=is_offered(game, "traps room"),
        ),
        Row("Reveal a secret", partial(reveal, game), "for a clever find; it takes no time", "f"),
        doing_row(game, "p", "Roll who springs a trap", "trap"),
        asking("k", "Make a check", "check"),
        switch_row(game, "s", "Stealth", "stealth", delve.stealth, "half speed, and harder to surprise"),
        switch_row(game, "d", "Difficult terrain", "difficult", delve.difficult, "half speed"),
        asking("w", "Explore a corridor", "walk", feet="120"),
        asking("e", "Explore a chamber", "explore"),
        asking("c", "Creep down a hallway", "creep", feet="200"),
    ]
    menu(game, "More to do here", rows)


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


def enter_or_leave(game: GameController) -> None:
    if dungeon := game.state.dungeon:
        at_once = Row("Leave at once", partial(game.do, "leave"), "no time passes", "l")
        menu(game, f"Leave {dungeon.name}", [way_out_row(game)._replace(key="e"), at_once])
    else:
        Picker(game, "Enter a dungeon", partial(_entrances, game), typing=True, empty="Type its name.").open()
