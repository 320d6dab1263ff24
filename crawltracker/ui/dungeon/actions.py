from collections.abc import Callable

from crawltracker.rules.durations import roughly
from crawltracker.session.state import State
from crawltracker.session.time.turns import ending_on_a_mark
from crawltracker.session.wilderness import journeys
from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Action, Hint, PaneSpec, Subject, hinted, lazy
from crawltracker.ui.widgets.text import Text

# The keys absorb the odd minutes left by a fight or a rush, and end on a turn's mark. Typed commands do not.
ON_MARK = {"on_mark": "yes"}


def room_has_more_than_the_log(state: State) -> bool:
    room, dungeon = state.room, state.delve.dungeon
    if room is None:
        return False
    telling = (way.kind != "open" or state.visit(dungeon, way.to).state == "unvisited" for way in room.exits)
    return bool(room.description or room.features or room.secrets or any(telling))


def room_pane_shown(game: GameController) -> bool:
    return room_has_more_than_the_log(game.state) or bool(game.state.room and game.notes_here())


def _investigate(game: GameController) -> None:
    game.do_after_preview(game.key("investigate"), "investigate", **ON_MARK)


def _on_the_road(game: GameController) -> bool:
    return not game.underground and journeys.next_leg(game.state) is not None


def _off_the_road(label: str, underground: int, outside: int) -> Callable[[GameController], Hint | None]:
    """In the middle of a stage, the keys for hexes would crowd those for the journey out of the footer."""
    return lambda game: None if _on_the_road(game) else Hint(underground if game.underground else outside, label)


def _more_hint(game: GameController) -> Hint:
    if game.underground:
        return Hint(80, "more")
    if any(alarm.event.kind == "challenge" for alarm in game.alarms):
        return Hint(1, "meet the challenge")
    return Hint(60, "more")


def _investigate_hint(game: GameController) -> Hint | None:
    if _on_the_road(game):
        return None
    if game.underground:
        return Hint(20, f"investigate {roughly(ending_on_a_mark(game.state, game.state.rules.times.investigate))}")
    # A day's search runs through the night, and begins tomorrow if the party has travelled today.
    return Hint(30, f"investigate {game.cost('investigate').partition(' · ')[0]}".strip())


def _enter_hint(game: GameController) -> Hint | None:
    if _on_the_road(game):
        return None
    return Hint(140, "leave") if game.underground else Hint(20, "enter")


def _guess_hint(game: GameController) -> Hint | None:
    room = game.state.room
    return Hint(35, "confirm exit") if room and any(way.guessed for way in room.exits) else None


def _by_place(underground: str, outside: str) -> Callable[[GameController], object]:
    return lambda game: lazy(underground if game.underground else outside)(game)


def _marks(game: GameController) -> list[Text]:
    modes = {"stealthy": game.state.delve.stealth, "difficult": game.state.delve.difficult}
    return [(name, "$cold") for name, on in modes.items() if on]


SUBJECT = Subject(
    actions={
        "investigate": Action("i", "Investigate this room or hex", _investigate, _investigate_hint),
        "move": Action(
            "m",
            "Move to a room or hex",
            _by_place("maps.moving.move", "wilderness.travelling.show"),
            _off_the_road("move", 10, 10),
        ),
        "rush": Action(
            "r",
            "Rush to a room",
            _by_place("maps.moving.rush", "wilderness.travelling.show"),
            hinted("rush", underground=90),
        ),
        "back": Action(
            "b", "Back to the room just left", lambda game: game.do_after_preview(game.key("back"), "back", **ON_MARK)
        ),
        "read": Action(
            "v",
            "Read, mark and edit any room or hex",
            _by_place("dungeon.reader.show", "wilderness.hex_key.show_here"),
            hinted("read", 100, 100),
        ),
        "guess": Action(
            "g",
            "Confirm an exit that was guessed from this room's text",
            lazy("dungeon.revealing.confirm"),
            _guess_hint,
        ),
        "explore": Action(
            "x",
            "More to do here: search, stealth, rest, forage, hustle",
            _by_place("dungeon.menu.show", "wilderness.menu.show"),
            _more_hint,
        ),
        "enter": Action("e", "Enter or leave a dungeon", lazy("dungeon.entering.show"), _enter_hint),
    },
    panes=(PaneSpec(lazy("dungeon.room_pane.RoomPane"), "right", 20, room_pane_shown),),
    marks=_marks,
)
