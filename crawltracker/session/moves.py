"""Going from room to room, and investigating. A room's state never goes down by play."""

from typing import get_args

from crawltracker.rules.durations import Duration
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.rooms import Room
from crawltracker.session import dungeons, exits, hexes, rooms, routes, secrets
from crawltracker.session.play import Play
from crawltracker.session.records import RoomState, Step

_STATES = get_args(RoomState)


def raise_state(play: Play, key: str, state: RoomState) -> bool:
    dungeon = play.underground()
    higher = _STATES.index(state) > _STATES.index(play.state.visit(dungeon, key).state)
    if higher:
        play.update_visit(dungeon, key, state=state)
    return higher


def _destination(play: Play, name: str, new: bool) -> Room:
    """In an imported dungeon a typo must make no room, so one is made there only on request."""
    dungeon, state = play.underground(), play.state
    prepared = bool(state.dungeons[dungeon].imported_as) and not new
    if prepared and name:
        return state.plan.require(name, state.delve.room)
    if prepared and state.room is None and state.plan.rooms:
        return min(state.plan.rooms.values(), key=lambda room: (not room.entrance, room.order))
    if prepared:
        raise Refusal("Say which room; in an imported dungeon a room is made only with new=yes.")
    known = state.plan.find(name, state.delve.room) if name and not new else None
    return known or rooms.make(play, dungeon, name, beside=state.room)


def _steps(play: Play, keys: list[str], rush: bool, time: Duration | None = None) -> list[Step]:
    times = play.state.rules.times
    seconds = play.seconds(time, times.rush if rush else times.move)
    return [Step(kind="rush" if rush else "move", seconds=seconds, facts={"room": key}) for key in keys]


def move(
    play: Play, room: str = "", rush: bool = False, new: bool = False, direction: str = "", time: Duration | None = None
) -> None:
    there, here = _destination(play, room, new), play.state.room
    if direction and here and here.key != there.key:
        exits.link(play, play.underground(), here, there, direction=direction)
    play.undertake("rush" if rush else "move", *_steps(play, [there.key], rush, time))


def back(play: Play, rush: bool = False) -> None:
    play.underground()
    if play.state.delve.previous is None:
        raise Refusal("There is no room to go back to yet.")
    move(play, play.state.delve.previous, rush)


def go(play: Play, room: str, rush: bool = False) -> None:
    _, here = play.here()
    goal = play.state.plan.require(room, here.key)
    keys = routes.route_to(play.state, goal.key)
    if not keys:
        raise Refusal(f"The party {'is already in' if goal is here else 'knows no route to'} {goal.title}.")
    play.undertake("route", *_steps(play, keys, rush))


def go_out(play: Play, rush: bool = False) -> None:
    play.underground()
    keys = routes.way_out(play.state) if play.state.room else []
    if keys is None:
        raise Refusal("The party knows no way out from here; leave takes them out at once.")
    if not keys:
        dungeons.leave(play)
        return
    play.undertake("way out", *_steps(play, keys, rush), Step(kind="leave", seconds=0))


def _arrive(play: Play, step: Step) -> Step:
    dungeon, left = play.underground(), play.state.room
    room = play.state.plan.rooms[step.facts["room"]]
    way = left and left.exit_to(room.key)
    if left is None:
        play.update_visit(dungeon, room.key, way_in=True)
    elif way and not secrets.known(play.state, dungeon, left, way):
        secrets.discover(play, dungeon, left, way)
    elif not way and left.key != room.key:
        exits.link(play, dungeon, left, room)
    if left is None or left.key != room.key:
        play.update("delve", room=room.key, previous=left and left.key)
    raise_state(play, room.key, "rushed")
    front = next(iter(play.state.party.marching()), ())
    play.log("moved", room=room.title, front=list(front), rush=step.kind == "rush")
    secrets.tell_the_gm(play, dungeon, room)
    if step.kind == "rush":
        _warn_of_the_missed(play, dungeon, room)
    return step


def _warn_of_the_missed(play: Play, dungeon: str, room: Room) -> None:
    hidden = secrets.unfound(play.state, dungeon, room)
    features = room.features if play.state.visit(dungeon, room.key).state == "rushed" else ()
    missed = [*features, *(secrets.called(thing) for thing in hidden if not secrets.is_trap(thing))]
    traps = [secrets.called(thing) for thing in hidden if secrets.is_trap(thing)]
    if missed or traps:
        play.log("missed", missed=missed, traps=traps)


def observe(play: Play, step: Step) -> None:
    room = play.state.plan.rooms.get(step.facts["room"])
    if room and raise_state(play, room.key, "observed") and room.features:
        play.log("observed", features=list(room.features))


def investigate(play: Play, time: Duration | None = None) -> None:
    if play.state.delve.dungeon is None:
        hexes.investigate(play, time)
        return
    seconds = play.seconds(time, play.state.rules.times.investigate)
    play.undertake("search", Step(kind="investigate", seconds=seconds, facts={"room": play.here()[1].key}))


def _investigated(play: Play, step: Step) -> None:
    dungeon, room = play.underground(), play.state.plan.rooms[step.facts["room"]]
    observe(play, step)
    raise_state(play, room.key, "investigated")
    play.log("investigated", finds=len(secrets.unfound(play.state, dungeon, room)))
    secrets.discover_all(play, dungeon, room)


def correct_place(play: Play, room: str) -> None:
    play.underground()
    place = play.state.plan.require(room)
    play.update("delve", room=place.key)
    raise_state(play, place.key, "rushed")
    play.log("place_corrected", room=place.title)


STARTS = {"move": _arrive, "rush": _arrive}
ENDS = {"move": observe, "investigate": _investigated, "leave": lambda play, step: dungeons.leave(play)}
