"""Lists the keys for moving, investigating, reading, entering and the full map, and the Room pane."""

from collections.abc import Callable

from crawltracker.rules.durations import roughly
from crawltracker.rules.refusal import Refusal
from crawltracker.session.dungeon import doors, exits, stocking
from crawltracker.session.time.turns import ending_on_a_mark
from crawltracker.session.wilderness import journeys
from crawltracker.ui.controller import GameController
from crawltracker.ui.dungeon import door_list, menus, moving, reader, room_pane
from crawltracker.ui.dungeon.full_dungeon_map import FullDungeonMap
from crawltracker.ui.dungeon.routes import ON_MARK, go_back
from crawltracker.ui.subject import Action, Hint, PaneSpec, Run, Subject, Topic, hinted, not_fighting
from crawltracker.ui.widgets.text import Text
from crawltracker.ui.wilderness import full_hex_map
from crawltracker.ui.wilderness import menu as wilderness_menu
from crawltracker.ui.wilderness.full_hex_map import FullHexMap
from crawltracker.ui.wilderness.travelling import HexPicker


def _investigate(game: GameController) -> None:
    game.do_after_preview(game.key("investigate"), "investigate", **ON_MARK)


def _walking(game: GameController) -> bool:
    return game.underground and not_fighting(game)


def _on_the_road(game: GameController) -> bool:
    return not game.underground and journeys.next_leg(game.state) is not None


def _off_the_road(label: str, underground: int, outside: int) -> Callable[[GameController], Hint | None]:
    """In the middle of a stage, the keys for hexes would crowd those for the journey out of the footer."""
    return lambda game: None if _on_the_road(game) else Hint(underground if game.underground else outside, label)


def _more_hint(game: GameController) -> Hint:
    if game.underground:
        return Hint(44, "more")
    if any(alarm.event.kind == "challenge" for alarm in game.alarms):
        return Hint(1, "meet the challenge")
    return Hint(34, "more")


def _investigate_hint(game: GameController) -> Hint | None:
    if _on_the_road(game):
        return None
    if game.underground:
        seconds = ending_on_a_mark(game.state, game.state.rules.times.investigate)
        return Hint(20, "investigate", roughly(seconds)) if game.state.room else None
    if not game.state.hexes:
        return None
    # A day's search runs through the night, and begins tomorrow if the party has travelled today.
    return Hint(30, "investigate", game.cost("investigate").partition(" · ")[0])


def _enter_hint(game: GameController) -> Hint | None:
    if _on_the_road(game):
        return None
    return Hint(140, "leave") if game.underground else Hint(20, "enter")


def _has_guesses(game: GameController) -> bool:
    room = game.state.room
    return bool(room and exits.guesses(game.state, game.state.delve.dungeon, room))


def _doors_hint(game: GameController) -> Hint | None:
    state, room = game.state, game.state.room
    if not room:
        return None
    is_barred = any(doors.bars_the_way(state, room, way) for way in room.exits)
    return Hint(23 if is_barred else 32, "doors")


def _stocking(game: GameController) -> tuple[str, dict[str, str]] | None:
    """What the stocking key would do now: its words for the footer, and the values for the command."""
    state, room = game.state, game.state.room
    if game.underground and state.delve.previous is None and stocking.cleared_rooms(state):
        return "restock", {"room": "cleared"}
    if room and stocking.is_empty(state, room):
        return "stock it", {}
    if room and stocking.can_be_rolled_again(state, room):
        return "roll it again", {"again": "yes"}
    return None


def _stock(game: GameController) -> None:
    if offer := _stocking(game):
        game.do("stock", **offer[1])


def _stock_hint(game: GameController) -> Hint | None:
    offer = _stocking(game)
    return Hint(29, offer[0]) if offer else None


def _by_place(underground: Run, outside: Run) -> Run:
    return lambda game: underground(game) if game.underground else outside(game)


def _open_map(game: GameController, chosen: str | None = None) -> None:
    state = game.state
    if not state.delve.dungeon:
        FullHexMap(game, chosen or state.wilds.hex).open()
    elif room := state.index.rooms.get(chosen or "") or state.room or next(iter(state.index.ordered()), None):
        FullDungeonMap(game, state.delve.dungeon, room).open()
    else:
        raise Refusal(f"There is no room to map yet; {game.key('move')} moves into the first.")


def _marks(game: GameController) -> list[Text]:
    modes = {"stealthy": game.state.delve.stealth, "difficult": game.state.delve.difficult}
    return [(name, "$cold") for name, on in modes.items() if on]


SUBJECT = Subject(
    Topic.EXPLORING,
    actions={
        "investigate": Action(
            "i", "Investigate: search here for all that is hidden", _investigate, _investigate_hint, timely=not_fighting
        ),
        "move": Action(
            "m",
            "Move: carefully, to a room or a hex",
            _by_place(moving.RoomPicker.show, HexPicker.show),
            _off_the_road("move", 10, 10),
        ),
        "rush": Action(
            "r",
            "Rush: move fast, without looking around",
            _by_place(lambda game: moving.RoomPicker(game, rush=True).open(), HexPicker.show),
            hinted("rush", underground=90),
            timely=_walking,
        ),
        "back": Action("b", "Go back: to the room just left", go_back, timely=_walking),
        "read": Action(
            "v",
            "Read or edit: any room or hex, in no time",
            _by_place(reader.show, full_hex_map.HexKey.show),
            hinted("read", 48, 100),
        ),
        "guess": Action(
            "g",
            "Confirm an exit: one guessed from this room's text",
            menus.confirm,
            hinted("confirm exit", underground=28),
            applies=_has_guesses,
        ),
        "stock": Action(
            "G",
            "Stock: roll what an empty or cleared room holds",
            _stock,
            _stock_hint,
            applies=_stocking,
        ),
        "explore": Action(
            "x",
            "More to do here",
            _by_place(menus.more_to_do, wilderness_menu.show),
            _more_hint,
        ),
        "enter": Action("e", "Enter or leave: a dungeon", menus.enter_or_leave, _enter_hint, timely=not_fighting),
        "map": Action("M", "The map: full screen", _open_map, hinted("map", 70, 110)),
        "doors": Action(
            "D",
            "Doors: note them, force, pick or listen",
            door_list.DoorList.show,
            _doors_hint,
            timely=lambda game: game.state.room,
        ),
    },
    links={"room": _open_map},
    panes=(PaneSpec(room_pane.RoomPane, "main", 20, room_pane.room_pane_shown),),
    marks=_marks,
)
