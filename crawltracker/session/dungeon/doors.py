"""Forcing, picking and listening at doors. A door that has been opened stays so until the GM shuts it."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import Any

from crawltracker.rules.dungeon.plans import DOORS, Feature
from crawltracker.rules.dungeon.rooms import (
    HINDRANCE,
    SHUT,
    Exit,
    ExitKind,
    Room,
    Secret,
    Spot,
    direction_named,
    room_beyond,
)
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, ambiguous, quoted, unknown
from crawltracker.session.dungeon import events, exits
from crawltracker.session.encounters import stock
from crawltracker.session.party import checks
from crawltracker.session.play import Play, somebody
from crawltracker.session.records.party import Member
from crawltracker.session.state import State
from crawltracker.session.steps import Step

_WILL_NOT_OPEN = DOORS - {Feature.DOOR, Feature.SECRET}


def bars_the_way(state: State, room: Room, way: Exit) -> bool:
    """Tell whether an exit is locked or stuck, and has not been opened."""
    if way.kind not in SHUT or way.name in state.visit(state.delve.dungeon, room.key).opened:
        return False
    shut = _door_squares(state, room.key, way.name, _WILL_NOT_OPEN)
    opened = (
        _door_squares(state, key, name, _WILL_NOT_OPEN)
        for key, _ in exits.sides(room, way)
        for name in state.visit(state.delve.dungeon, key).opened
    )
    return not shut or bool(shut.difference(*opened))


def _door_squares(state: State, key: str, exit_name: str, features: Container[Feature]) -> set[Spot]:
    """The squares of an exit's doors. One door serves several exits if the corridor behind it forks."""
    plan = state.plans.get(state.delve.dungeon or "")
    level = plan.level_of(key) if plan else None
    if level is None:
        return set()
    return {spot for spot, feature in level.floor.doors_on(key, exit_name).items() if feature in features}


def unfound_traps(state: State, room: Room, way: Exit) -> list[Secret]:
    """Give the unfound traps on a door, whichever of its two rooms they are keyed in."""

    def is_on_the_way(secret: Secret, key: str, name: str) -> bool:
        trapped = _door_squares(state, key, secret.door, DOORS) if secret.door else set()
        return secret.door == name or bool(trapped & _door_squares(state, key, name, DOORS))

    return [
        secret
        for key, name in exits.sides(room, way)
        if (side := state.index.rooms.get(key))
        for secret in side.secrets
        if secret.number not in state.visit(state.delve.dungeon, key).found and is_on_the_way(secret, key, name)
    ]


def obstacle(state: State, room: Room, way: Exit) -> str:
    """What keeps the party from walking through an exit now: "locked", "stuck", "impassable" or nothing."""
    return way.kind if way.kind == "impassable" or bars_the_way(state, room, way) else ""


def easiest_first(state: State, room: Room, ways: Iterable[Exit]) -> list[Exit]:
    """Exits that the party knows come before unfound ones, and those that it can pass before those that it cannot."""
    known = state.visit(state.delve.dungeon, room.key).doors

    def difficulty(way: Exit) -> tuple[bool, bool, int, bool, int]:
        is_unfound = way.kind == "secret" and way.name not in known
        return is_unfound, bool(obstacle(state, room, way)), HINDRANCE[way.kind], way.guessed, way.number

    return sorted(ways, key=difficulty)


def exits_named(state: State, typed: str) -> list[Exit]:
    """This room's exits that fit a handle, the key or name of the room beyond, or a direction. The easiest is first."""
    room, beyond = state.room, state.index.rooms
    if room is None:
        raise Refusal("The party is not in a room; move into one first.")
    if way := exits.by_handle(room, typed):
        return [way]
    titles = {way: beyond[way.to].title if way.to in beyond else room_beyond(way.name) for way in room.exits}
    ways = _fitting(typed, titles, beyond)
    if not ways:
        raise unknown("exit to", typed, titles.values())
    if len(places := dict.fromkeys(titles[way] for way in ways)) > 1:
        raise ambiguous(typed, [quoted(title) for title in places])
    return easiest_first(state, room, ways)


def _fitting(typed: str, titles: dict[Exit, str], rooms: Mapping[str, Room]) -> list[Exit]:
    wanted = typed.casefold()
    return (
        [way for way, title in titles.items() if wanted in (way.to.casefold(), title.casefold())]
        or [way for way in titles if way.to in rooms and rooms[way.to].name.casefold() == wanted]
        or [way for way in titles if way.direction and way.direction == direction_named(typed)]
    )


def _at[Told: events.DoorEvent](play: Play, way: Exit, event: Told) -> Told:
    beyond = play.state.index.rooms.get(way.to)
    return replace(event, direction=way.direction, to=beyond.heading if beyond else "")


def warn_of_traps(play: Play, room: Room, way: Exit) -> None:
    """Tell the GM of any unfound trap on a door that is about to be opened."""
    traps = tuple(dict.fromkeys(secret.text for secret in unfound_traps(play.state, room, way)))
    if traps and way.name not in play.state.visit(play.state.delve.dungeon, room.key).opened:
        play.log(_at(play, way, events.DoorTrapped(traps=traps)))


def _open(play: Play, room: Room, way: Exit) -> None:
    warn_of_traps(play, room, way)
    exits.set_in_visits(play, play.underground(), room, way, opened=True)


def pass_anyway(play: Play, way: Exit, barrier: str) -> None:
    """Log that the GM has moved the party past something that was in its way."""
    play.log(_at(play, way, events.PassedBarrier(barrier=barrier)))


class AtDoor(Step):
    """A member's attempt at a door, which is rolled when its time has passed."""

    room: str
    exit: str
    who: int
    plus: int = 0
    total: int | None = None
    worked: bool | None = None  # As the GM says, in place of a roll.

    @property
    def rooms(self) -> tuple[str, ...]:
        return self.room, room_beyond(self.exit)

    def finish(self, play: Play) -> None:
        """The door or the one who tried it may have gone while this was unfinished."""
        room, member = play.state.index.rooms[self.room], play.state.party.with_id(self.who)
        way = room.exit_named(self.exit)
        if way and member:
            self.attempt(play, room, way, member)

    def attempt(self, play: Play, room: Room, way: Exit, member: Member) -> None:
        raise NotImplementedError

    def outcome(self, play: Play, member: Member, rule: str, dc: int) -> tuple[bool, str]:
        """Whether it worked, and the roll in words."""
        if self.worked is not None or rule == "ask":
            return bool(self.worked), ""
        if chance := re.fullmatch(r"([0-9]+)-in-([0-9]+)", rule):
            face = self.total or play.roll(int(chance[2]), f"{member.name} at the door", players=True)
            return face <= int(chance[1]) + self.plus, f"{face}, needing {int(chance[1]) + self.plus} or less"
        checks.take_total(play, self.total)
        result = checks.make(play, member, "strength" if rule == "d20" else rule, dc, penalty=-self.plus)
        return bool(result.passed), f"{result.score.capitalize()} {result.total} against {result.dc}"


class Force(AtDoor, kind="force"):
    def attempt(self, play: Play, room: Room, way: Exit, member: Member) -> None:
        rules = play.state.rules.doors
        worked, roll = self.outcome(play, member, rules.force, rules.dc if way.dc is None else way.dc)
        play.log(_at(play, way, events.Forced(who=member.name, worked=worked, roll=roll)))
        if worked:
            _open(play, room, way)


class Pick(AtDoor, kind="pick"):
    def attempt(self, play: Play, room: Room, way: Exit, member: Member) -> None:
        play.log(_at(play, way, events.Picked(who=member.name, worked=bool(self.worked))))
        if self.worked:
            _open(play, room, way)


class Listen(AtDoor, kind="listen"):
    def attempt(self, play: Play, room: Room, way: Exit, member: Member) -> None:
        rules = play.state.rules.doors
        worked, roll = self.outcome(play, member, rules.listen, rules.dc)
        beyond = stock.foes_in(play.state, play.underground(), way.to, with_its_text=True) if worked and way.to else ""
        play.log(_at(play, way, events.Listened(who=member.name, worked=worked, roll=roll, beyond=beyond)))


def _actor(play: Play, who: str | None) -> int:
    """The id of the member who acts: the one named, or else the first in the front rank."""
    return play.present(who).id if who else somebody(play.state.party.in_order())[0].id


def _shut_door(play: Play, ways: list[Exit], direction: str, preferred: ExitKind | None = None) -> tuple[Room, Exit]:
    """The party's room, and the plainest of these exits that is locked or stuck."""
    room, ways = play.here()[1], exits.leading(ways, direction)
    shut = [way for way in ways if bars_the_way(play.state, room, way)]
    if not shut:
        door = _at(play, ways[0], events.Unlocked()).door
        standing = "open already" if ways[0].kind in SHUT else "not locked or stuck"
        raise Refusal(f"Nothing bars {door}; it is {standing}.")
    return room, next((way for way in shut if way.kind == preferred), shut[0])


def _attempt(
    play: Play, rule: str, who: str | None = None, worked: bool = False, failed: bool = False, **roll: int | None
) -> dict[str, Any]:
    """Give the fields of `AtDoor` that say who tries, and what the GM has said of the roll or its outcome."""
    actor = _actor(play, who)
    if rule == "ask" and not (worked or failed):
        raise Refusal("These rules have no roll for that; say how it went, by adding worked or failed.")
    return {"who": actor, "worked": not failed if worked or failed else None, **roll}


def force(play: Play, room: list[Exit], direction: str = "", **attempt: Any) -> None:
    (here, way), rules = _shut_door(play, room, direction), play.state.rules.doors
    step = Force(seconds=rules.force_time, room=here.key, exit=way.name, **_attempt(play, rules.force, **attempt))
    play.undertake("forcing", step)


def listen(play: Play, room: list[Exit], direction: str = "", **attempt: Any) -> None:
    """Listen at a door for the foes beyond it."""
    here, way, rules = play.here()[1], exits.leading(room, direction)[0], play.state.rules.doors
    step = Listen(seconds=rules.listen_time, room=here.key, exit=way.name, **_attempt(play, rules.listen, **attempt))
    play.undertake("listening", step)


def pick(play: Play, room: list[Exit], who: str | None = None, failed: bool = False, direction: str = "") -> None:
    """Pick a lock. The player rolls, so it works unless the GM says that it failed."""
    here, way = _shut_door(play, room, direction, preferred="locked")
    if way.kind == "stuck":
        raise Refusal("That door is stuck and not locked; force it.")
    seconds = play.state.rules.doors.pick_time
    step = Pick(seconds=seconds, room=here.key, exit=way.name, who=_actor(play, who), worked=not failed)
    play.undertake("picking", step)


def unlock(play: Play, room: list[Exit], direction: str = "") -> None:
    """Open a locked or stuck door at once."""
    here, way = _shut_door(play, room, direction, preferred="locked")
    play.log(_at(play, way, events.Unlocked()))
    _open(play, here, way)


def shut(play: Play, room: list[Exit], direction: str = "") -> None:
    """Make an opened door locked or stuck again."""
    dungeon, here = play.here()
    ways, opened = exits.leading(room, direction), play.state.visit(dungeon, here.key).opened
    way = next((way for way in ways if way.name in opened), ways[0])
    event = _at(play, way, events.Shut())
    if way.name not in opened:
        raise Refusal(f"Only a locked or stuck door that has been opened can be shut, and {event.door} is not one.")
    exits.set_in_visits(play, dungeon, here, way, opened=False)
    play.log(event)
