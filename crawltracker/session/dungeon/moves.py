"""Going from room to room, and investigating."""

from typing import Self

from crawltracker.rules.dungeon.rooms import SHUT, Exit, Room, opposite
from crawltracker.rules.durations import Duration
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session import regrouping
from crawltracker.session.dungeon import doors, dungeons, exits, rooms, routes, secrets
from crawltracker.session.dungeon.events import Investigated, Missed, Moved, Observed, PassedFoes, PlaceCorrected
from crawltracker.session.encounters import meeting, sites
from crawltracker.session.encounters.events import roster_words
from crawltracker.session.party.events import WaitsToLeave
from crawltracker.session.play import Play
from crawltracker.session.records.dungeon import Delve
from crawltracker.session.steps import Step
from crawltracker.session.time.turns import ending_on_a_mark
from crawltracker.session.wilderness import hexes


class InRoom(Step):
    """Time spent in one room. With `on_mark` it is shortened so that it ends on a turn's mark."""

    room: str
    on_mark: bool = False

    @property
    def rooms(self) -> tuple[str, ...]:
        return (self.room,)

    def begin(self, play: Play) -> Self:
        """Its length is worked out again here, since ending a fight may have moved the clock."""
        return replace(self, seconds=ending_on_a_mark(play.state, self.seconds)) if self.on_mark else self


class Move(InRoom, kind="move"):
    """A move into a room. The party arrives at once, and has observed the room at the end unless it rushed."""

    rush: bool = False
    onward: tuple[str, ...] = ()  # The rest of a route, which takes `each` seconds a room.
    each: int = 0
    ruled: bool = False  # The GM has said that they go there, whatever is in the way.
    exit: str = ""  # The name of the exit that such a move takes, if there is one yet.

    @property
    def rooms(self) -> tuple[str, ...]:
        return (self.room, *self.onward)

    @property
    def later_seconds(self) -> int:
        return self.each * len(self.onward)

    def begin(self, play: Play) -> Self:
        if not self.ruled:  # A door may have been shut while the route was interrupted.
            routes.require_clear(play.state, [self.room])
        _arrive(play, play.state.index.rooms[self.room], self.rush, self.exit)
        return super().begin(play)

    def advanced(self, play: Play, seconds: int) -> None:
        if not (self.seconds and play.state.clock.behind):  # Until then, those in the room are further on in time.
            regrouping.join_those_here(play)

    def finish(self, play: Play) -> None:
        if not self.rush:
            observe(play, self.room)
        if self.onward and not play.interrupted and (foes := sites.standing(play.state)):
            roster = roster_words(sites.roster(sites.site_at(play.state), foes))
            play.log(PassedFoes(foes=roster, room=play.state.index.rooms[self.room].heading))

    def following(self) -> Step | None:
        if not self.onward:
            return None
        return replace(self, room=self.onward[0], onward=self.onward[1:], seconds=self.each, begun=False)


class Investigate(InRoom, kind="investigate"):
    trigger = "investigate"

    def finish(self, play: Play) -> None:
        dungeon, room = play.underground(), play.state.index.rooms[self.room]
        observe(play, room.key)
        rooms.raise_state(play, room.key, "investigated")
        hidden = secrets.unfound(play.state, dungeon, room)
        if play.state.rules.search.finds:
            hidden = hidden[: secrets.roll_for_finds(play)]
        play.log(Investigated(finds=len(hidden), by_chance=bool(play.state.rules.search.finds)))
        for thing in hidden:
            secrets.discover(play, dungeon, room, thing)


class Leave(Step, kind="leave"):
    def finish(self, play: Play) -> None:
        _walk_out(play)


def _destination(play: Play, name: str, new: bool) -> Room:
    """The room that a move names. An unknown name makes one, but not in an imported dungeon: it may be a typo."""
    dungeon, state = play.underground(), play.state
    prepared = bool(state.dungeons[dungeon].imported_as) and not new
    if prepared and name:
        return state.index.require(name)
    if prepared and state.room is None and state.index.rooms:
        return min(state.index.rooms.values(), key=lambda room: (not room.entrance, room.order))
    if prepared:
        raise Refusal("Say which room; in an imported dungeon a room is made only with new=yes.")
    known = state.index.find(name) if name and not new else None
    return known or rooms.make(play, dungeon, name, beside=state.room)


def _fitted(play: Play, step: InRoom, on_mark: bool) -> InRoom:
    if on_mark and step.seconds % play.state.rules.times.turn == 0:
        return replace(step, on_mark=True, seconds=ending_on_a_mark(play.state, step.seconds))
    return step


def _seconds_a_room(play: Play, rush: bool, time: Duration | None = None) -> int:
    times = play.state.rules.times
    return play.seconds(time, times.rush if rush else times.move)


def _route(play: Play, keys: list[str], rush: bool, on_mark: bool) -> Step:
    """The first step of a route, which is refused if anything bars it."""
    routes.require_clear(play.state, keys)
    seconds = _seconds_a_room(play, rush)
    first = Move(seconds=seconds, room=keys[0], rush=rush, onward=tuple(keys[1:]), each=seconds)
    return _fitted(play, first, on_mark)


def _chosen_exit(play: Play, here: Room, there: Room, direction: str) -> Exit | None:
    """The easiest exit to a room, unless a direction picks another. A direction that no exit has is given to one.

    This is None where the rooms are not joined yet, or only by a one-way passage that the party is to go back up.
    """
    ways = doors.easiest_first(play.state, here, here.exits_to(there.key))
    if fitting := [way for way in ways if direction in ("", way.direction)]:
        return fitting[0]
    if not direction or any(way.direction == opposite(direction) for way in exits.one_way_into(here, there)):
        return None
    if ways:
        undirected = (way for way in ways if not way.direction)
        return exits.change(play, play.underground(), here, next(undirected, ways[0]), direction=direction)
    return exits.link(play, play.underground(), here, there, direction=direction)


def move(
    play: Play,
    room: str = "",
    rush: bool = False,
    new: bool = False,
    direction: str = "",
    time: Duration | None = None,
    on_mark: bool = False,
) -> None:
    """Move to a room whatever is in the way, since this is the GM's ruling. `room` may be an exit's handle."""
    here = play.state.room
    way = exits.by_handle(here, room) if here and "#" in room and not new else None
    there = _destination(play, way.to if way and way.to else room, new)
    if here and here.key != there.key and not way:
        way = _chosen_exit(play, here, there, direction)
    seconds = _seconds_a_room(play, rush, time)
    step = Move(seconds=seconds, room=there.key, rush=rush, ruled=True, exit=way.name if way else "")
    play.undertake("rush" if rush else "move", _fitted(play, step, on_mark))


def back(play: Play, rush: bool = False, on_mark: bool = False) -> None:
    play.underground()
    if play.state.delve.previous is None:
        raise Refusal("There is no room to go back to yet.")
    play.undertake("rush" if rush else "move", _route(play, [play.state.delve.previous], rush, on_mark))


def go(play: Play, room: str, rush: bool = False, on_mark: bool = False) -> None:
    """Follow the known route to a room."""
    play.underground()
    goal = play.state.index.require(room)
    keys = routes.route_to(play.state, goal.key)
    if not keys:
        raise Refusal(f"The party {'is already in' if goal is play.state.room else 'knows no route to'} {goal.title}.")
    play.undertake("route", _route(play, keys, rush, on_mark))


def go_out(play: Play, rush: bool = False, on_mark: bool = False) -> None:
    """Follow the known route to a way out, and leave the dungeon."""
    play.underground()
    keys = routes.way_out(play.state) if play.state.room else []
    if keys is None:
        raise Refusal("The party knows no way out from here; leave takes them out at once.")
    if keys:
        first = _route(play, keys, rush, on_mark)
        _require_an_open_way_out(play, play.state.index.rooms[keys[-1]])
        play.undertake("way out", first, Leave(seconds=0))
    else:
        _walk_out(play)


def _require_an_open_way_out(play: Play, room: Room | None) -> None:
    if room and (way := routes.barred_way_out(play.state, room)):
        raise Refusal(f"The way out of {room.heading} is {way.kind}. If they get through all the same, use leave.")


def _walk_out(play: Play) -> None:
    """A split party leaves together, once every group has come to the way out."""
    _require_an_open_way_out(play, play.state.room)
    if play.state.groups:
        play.log(WaitsToLeave(who=tuple(member.name for member in play.state.party.present)))
    else:
        dungeons.leave(play)


def _arrive(play: Play, room: Room, rush: bool, exit_name: str) -> None:
    dungeon, left = play.underground(), play.state.room
    elsewhere = left is None or left.key != room.key
    if left is None:
        _come_in(play, dungeon, room)
    elif elsewhere:
        _pass_through(play, dungeon, left, room, exit_name)
    if elsewhere:
        meeting.on_leaving(play)
        play.update(Delve, room=room.key, previous=left.key if left else None)
    rooms.raise_state(play, room.key, "rushed")
    play.log(Moved(room=room.title, front=next(iter(play.state.party.marching()), ()), rush=rush))
    secrets.tell_the_gm(play, dungeon, room)
    if rush:
        _warn_of_the_missed(play, dungeon, room)
    if elsewhere:
        meeting.on_arriving(play)


def _come_in(play: Play, dungeon: str, room: Room) -> None:
    play.put_visit(dungeon, room.key, replace(play.state.visit(dungeon, room.key), way_in=True))
    if outer := routes.barred_way_out(play.state, room):
        doors.pass_anyway(play, outer, outer.kind)
        exits.set_in_visits(play, dungeon, room, outer, opened=outer.kind in SHUT)


def _pass_through(play: Play, dungeon: str, left: Room, room: Room, exit_name: str) -> None:
    """Whatever the door was, it is now known and open from both sides. Rooms that had no passage get one."""
    way = left.exit_named(exit_name) or routes.exit_on_a_route(play.state, left, room.key)
    if not way and (drops := exits.one_way_into(left, room)):
        way = drops[0].seen_from_beyond(room.key)
        doors.pass_anyway(play, way, "one-way")
    elif not way:
        way = exits.link(play, dungeon, left, room)
    elif obstacle := doors.obstacle(play.state, left, way):
        doors.pass_anyway(play, way, obstacle)
    back = room.other_side(left.key, way)
    if not secrets.known(play.state, dungeon, left, way):
        secrets.discover(play, dungeon, left, way, confirmed=True)
    elif back and back.kind == "secret":
        secrets.set_known(play, dungeon, room, back, found=True)
    if way.name not in play.state.visit(dungeon, left.key).walked:
        doors.warn_of_traps(play, left, way)
    if way.kind in SHUT or (back and back.kind in SHUT):
        exits.set_in_visits(play, dungeon, left, way, opened=True)
    exits.set_in_visits(play, dungeon, left, way, walked=True)


def _warn_of_the_missed(play: Play, dungeon: str, room: Room) -> None:
    hidden = secrets.unfound(play.state, dungeon, room)
    features = room.features if play.state.visit(dungeon, room.key).state == "rushed" else ()
    missed = (*features, *(secrets.called(thing) for thing in hidden if not secrets.is_trap(thing)))
    traps = tuple(secrets.called(thing) for thing in hidden if secrets.is_trap(thing))
    if missed or traps:
        play.log(Missed(missed=missed, traps=traps))


def observe(play: Play, key: str | None) -> None:
    room = play.state.index.rooms.get(key or "")
    if room and rooms.raise_state(play, room.key, "observed") and room.features:
        play.log(Observed(features=room.features))


def investigate(play: Play, time: Duration | None = None, on_mark: bool = False) -> None:
    """Search the party's room thoroughly or, outdoors, its hex."""
    if play.state.delve.dungeon is None:
        hexes.investigate(play, time)
        return
    seconds = play.seconds(time, play.state.rules.times.investigate)
    play.undertake("search", _fitted(play, Investigate(seconds=seconds, room=play.here()[1].key), on_mark))


def correct_place(play: Play, room: str) -> None:
    """Put the party in another room, with no time passing."""
    play.underground()
    place = play.state.index.require(room)
    meeting.on_leaving(play)
    play.update(Delve, room=place.key)
    rooms.raise_state(play, place.key, "rushed")
    play.log(PlaceCorrected(room=place.title))
    meeting.on_arriving(play)
    regrouping.join_those_here(play)
