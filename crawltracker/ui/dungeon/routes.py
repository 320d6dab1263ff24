"""Finds rooms from typed text, and the way to a room or out of the dungeon with what it costs.

Lists show the route only to the nearest rooms, so that a long dungeon cannot slow them. The route to any other is
found when it is chosen, and its cost is shown then.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, pairwise

from crawltracker.rules.dungeon.rooms import Exit, Room
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import plural
from crawltracker.session.dungeon import doors, exits, routes
from crawltracker.session.records.room_index import RoomIndex
from crawltracker.session.state import State
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.picker import Row
from crawltracker.ui.dungeon.door_offer import DoorOffer, gives_pause

# The keys absorb the odd minutes left by a fight or a rush, and end on a turn's mark. Typed commands do not.
ON_MARK = {"on_mark": "yes"}

_NEAREST = 40


def nearest_rooms(state: State) -> list[Room]:
    """Return the nearest rooms that the party knows a way to, its own room first."""
    return list(islice(routes.nearest_first(state), _NEAREST))


def is_far(state: State, room: Room) -> bool:
    nearest = nearest_rooms(state)
    return len(nearest) == _NEAREST and all(each.key != room.key for each in nearest)


def step(rush: bool) -> tuple[str, dict[str, str]]:
    """The verb and values for a move through one exit."""
    return ("rush", {}) if rush else ("move", ON_MARK)


def _plan(state: State, room: Room, rush: bool) -> tuple[str, dict[str, str], str]:
    """The verb and values that lead to a room, by the known route if there is one, and the way in words."""
    route = routes.route_to(state, room.key) or []
    if len(route) > 1:
        way = plural(len(route), "room") if state.room else f"{len(route)} rooms, in by {route[0]}"
        return "go", {"room": room.key, **({"rush": "yes"} if rush else ON_MARK)}, way
    verb, values = step(rush)
    if state.room is None:
        way = "a way in" if room.entrance or route else ""
    elif room is state.room:
        way = "here"
    else:
        way = "" if state.room.exit_to(room.key) else "by a new exit"
        way = "against a one-way exit" if way and exits.one_way_into(state.room, room) else way
    return verb, {"room": room.key, **values}, way


def step_through(game: GameController, way: Exit, rush: bool = False, **more: str) -> None:
    """Take one of this room's exits. At a door that is shut or trapped, the GM is asked first."""
    (verb, values), here = step(rush), game.state.room
    assert here
    room = way.to if more else here.handle(way)
    go_through = partial(game.do, verb, room=room, **values, **more)
    if gives_pause(game.state, here, way):
        DoorOffer(game, way, go_through).open()
    else:
        go_through()


def step_to(game: GameController, room: str, rush: bool = False, **more: str) -> None:
    """Go straight to a room, by the easiest exit if there is any."""
    (verb, values), here = step(rush), game.state.room
    if here and "new" not in more and (ways := doors.easiest_first(game.state, here, here.exits_to(room))):
        step_through(game, ways[0], rush, **more)
    else:
        game.do(verb, room=room, **values, **more)


def go_back(game: GameController) -> None:
    """If a door has been shut behind the party, the GM is asked about that door."""
    state = game.state
    way = (
        routes.exit_on_a_route(state, state.room, state.delve.previous) if state.room and state.delve.previous else None
    )
    if state.room and way and doors.obstacle(state, state.room, way):
        step_through(game, way)
    else:
        game.do_after_preview(game.key("back"), "back", **ON_MARK)


def _first_pause(state: State, route: list[str]) -> tuple[Room, Room] | None:
    """The rooms on each side of the first door along a route that is shut or trapped."""
    rooms = [*filter(None, [state.room]), *(state.index.rooms[key] for key in route)]
    for room, beyond in pairwise(rooms):
        if (way := routes.exit_on_a_route(state, room, beyond.key)) and gives_pause(state, room, way):
            return room, beyond
    return None


def go_to(game: GameController, room: Room, rush: bool = False) -> None:
    """A route ends before a door that is shut or trapped, and the GM is asked about that door."""
    state = game.state
    route = routes.route_to(state, room.key) or []
    before, beyond = _first_pause(state, route) or (room, None)
    if beyond and before is state.room:
        step_to(game, beyond.key, rush)
        return

    def at_the_door() -> None:
        if beyond and game.state.delve.room == before.key and not (game.alarms or game.state.clock.unfinished):
            step_to(game, beyond.key, rush)

    verb, values, _ = _plan(state, before, rush)
    if is_far(state, before):
        game.do_after_preview("enter", verb, **values)
    elif verb == "go" or beyond:
        game.play(game.command(verb, **values), at_the_door)
    else:
        step_to(game, room.key, rush)


def way_to(game: GameController, room: Room, rush: bool = False) -> str:
    if is_far(game.state, room):
        return "far off"
    verb, values, way = _plan(game.state, room, rush)
    if verb == "go" and (shut := routes.first_barrier(game.state, routes.route_to(game.state, room.key) or [])):
        return f"{way} · {shut}"
    return " · ".join(filter(None, (way, game.cost(verb, **values))))


def way_out_row(game: GameController, rush: bool = False) -> Row:
    state, label = game.state, ("The way out", "$cold")
    flags = {"rush": "yes"} if rush else ON_MARK
    nearest = nearest_rooms(state)
    if len(nearest) == _NEAREST and not any(routes.leads_out(state, room) for room in nearest):
        return Row(label, partial(game.do_after_preview, "e", "out", **flags), "far off")

    def detail() -> str:
        route = routes.way_out(state) if state.room else []
        if not route:
            return "no known route" if route is None else "from right here"
        return f"{plural(len(route), 'room')} · {routes.first_barrier(state, route) or game.cost('out', **flags)}"

    def go_out() -> None:
        """A route that a door bars is followed as far as that door."""
        route = routes.way_out(game.state) if game.state.room else None
        if route and routes.first_barrier(game.state, route):
            go_to(game, game.state.index.rooms[route[-1]], rush)
        else:
            game.do("out", **flags)

    return Row(label, go_out, detail)


def rooms_like(index: RoomIndex, text: str) -> Iterator[Room]:
    """Yield rooms whose key or name begins with the text, then those whose name holds it. One may come twice."""
    wanted = text.casefold()
    within = (index.rooms[key] for name, keys in index.names.items() if wanted in name for key in keys)
    return chain(index.starting(text), within)


def room_called(index: RoomIndex, text: str, first: Iterable[Room] = ()) -> Room | None:
    """Return the room with this key or name. Of several with one name, a room in `first` is preferred."""
    try:
        return index.find(text)
    except Refusal:
        keys = index.names[text.casefold()]
        return next((room for room in first if room.key in keys), index.rooms[keys[0]])


def alike_among(rooms: Iterable[Room], text: str) -> Iterator[Room]:
    wanted = text.casefold()
    return (room for room in rooms if room.key.casefold().startswith(wanted) or wanted in room.name.casefold())
