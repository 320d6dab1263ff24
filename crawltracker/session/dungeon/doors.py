"""Forcing, picking and listening at doors. A door that has been opened stays so until the GM shuts it."""

import re
from collections.abc import Container

from crawltracker.rules.dungeon.plans import DOORS, Feature
from crawltracker.rules.dungeon.rooms import SHUT, Exit, Room, Secret, Spot, direction_named
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, ambiguous, quoted, unknown
from crawltracker.session.dungeon import door_events, exits
from crawltracker.session.encounters import stock
from crawltracker.session.party import checks
from crawltracker.session.play import Play
from crawltracker.session.records.party import Member
from crawltracker.session.state import State
from crawltracker.session.steps import Step

_WILL_NOT_OPEN = DOORS - {Feature.DOOR, Feature.SECRET}


def bars_the_way(state: State, room: Room, way: Exit) -> bool:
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
    """On a floor plan one door can serve several exits, where the corridor behind it forks."""
    plan = state.plans.get(state.delve.dungeon or "")
    level = plan.level_of(key) if plan else None
    if level is None:
        return set()
    return {spot for spot, feature in level.floor.doors_on(key, exit_name).items() if feature in features}


def unfound_traps(state: State, room: Room, way: Exit) -> list[Secret]:
    """The traps on a door, whichever of its rooms they are keyed in."""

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


def exit_named(state: State, typed: str) -> Exit:
    """One of this room's exits, by the key or name of the room beyond, or by its direction."""
    if state.room is None:
        raise Refusal("The party is not in a room; move into one first.")
    wanted, beyond = typed.casefold(), state.index.rooms
    titles = {way: beyond[way.to].title if way.to in beyond else way.name for way in state.room.exits}
    ways = (
        [way for way, title in titles.items() if wanted in (way.name.casefold(), title.casefold())]
        or [way for way in titles if way.to in beyond and beyond[way.to].name.casefold() == wanted]
        or [way for way in titles if way.direction and way.direction == direction_named(typed)]
    )
    if len(ways) > 1:
        raise ambiguous(typed, [quoted(titles[way]) for way in ways])
    if not ways:
        raise unknown("exit to", typed, titles.values())
    return ways[0]


def _at[Told: door_events.DoorEvent](play: Play, way: Exit, event: Told) -> Told:
    beyond = play.state.index.rooms.get(way.to)
    return replace(event, direction=way.direction, to=beyond.heading if beyond else "")


def warn_of_traps(play: Play, room: Room, way: Exit) -> None:
    traps = tuple(dict.fromkeys(secret.text for secret in unfound_traps(play.state, room, way)))
    if traps and way.name not in play.state.visit(play.state.delve.dungeon, room.key).opened:
        play.log(_at(play, way, door_events.DoorTrapped(traps=traps)))


def _open(play: Play, room: Room, way: Exit) -> None:
    warn_of_traps(play, room, way)
    exits.set_opened(play, play.underground(), room, way, opened=True)


class AtDoor(Step):
    room: str
    exit: str
    who: int
    plus: int = 0
    total: int | None = None
    worked: bool | None = None  # As the GM says, in place of a roll.

    @property
    def rooms(self) -> tuple[str, ...]:
        return self.room, self.exit

    def finish(self, play: Play) -> None:
        """The door or the one who tried it may have gone while this was unfinished."""
        room, member = play.state.index.rooms[self.room], play.state.party.with_id(self.who)
        way = next((way for way in room.exits if way.name == self.exit), None)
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
        play.log(_at(play, way, door_events.Forced(who=member.name, worked=worked, roll=roll)))
        if worked:
            _open(play, room, way)


class Pick(AtDoor, kind="pick"):
    def attempt(self, play: Play, room: Room, way: Exit, member: Member) -> None:
        play.log(_at(play, way, door_events.Picked(who=member.name, worked=bool(self.worked))))
        if self.worked:
            _open(play, room, way)


class Listen(AtDoor, kind="listen"):
    def attempt(self, play: Play, room: Room, way: Exit, member: Member) -> None:
        rules = play.state.rules.doors
        worked, roll = self.outcome(play, member, rules.listen, rules.dc)
        beyond = stock.beyond(play, way.to) if worked and way.to else ""
        play.log(_at(play, way, door_events.Listened(who=member.name, worked=worked, roll=roll, beyond=beyond)))


def _actor(play: Play, who: str | None) -> int:
    """The one named, or else the front rank's first."""
    ranks = play.state.party.marching()
    if not (who or ranks):
        raise Refusal("Nobody is with the party; add a member first.")
    return play.present(who or ranks[0][0]).id


def _require_shut(play: Play, way: Exit) -> Room:
    _, room = play.here()
    if not bars_the_way(play.state, room, way):
        door = _at(play, way, door_events.Unlocked()).door
        raise Refusal(f"Nothing bars {door}; it is {'open already' if way.kind in SHUT else 'not locked or stuck'}.")
    return room


def _said(rule: str, worked: bool, failed: bool) -> bool | None:
    if rule == "ask" and not (worked or failed):
        raise Refusal("These rules have no roll for that; say how it went, by adding worked or failed.")
    return not failed if worked or failed else None


def force(
    play: Play,
    room: Exit,
    who: str | None = None,
    plus: int = 0,
    total: int | None = None,
    worked: bool = False,
    failed: bool = False,
) -> None:
    here, rules = _require_shut(play, room), play.state.rules.doors
    step = Force(seconds=rules.force_time, room=here.key, exit=room.name, who=_actor(play, who), plus=plus, total=total)
    play.undertake("forcing", replace(step, worked=_said(rules.force, worked, failed)))


def listen(
    play: Play,
    room: Exit,
    who: str | None = None,
    plus: int = 0,
    total: int | None = None,
    worked: bool = False,
    failed: bool = False,
) -> None:
    (_, here), rules = play.here(), play.state.rules.doors
    step = Listen(
        seconds=rules.listen_time, room=here.key, exit=room.name, who=_actor(play, who), plus=plus, total=total
    )
    play.undertake("listening", replace(step, worked=_said(rules.listen, worked, failed)))


def pick(play: Play, room: Exit, who: str | None = None, failed: bool = False) -> None:
    """The player rolls, so it works unless the GM says that it failed."""
    here, seconds = _require_shut(play, room), play.state.rules.doors.pick_time
    if room.kind == "stuck":
        raise Refusal("That door is stuck and not locked; force it.")
    play.undertake(
        "picking", Pick(seconds=seconds, room=here.key, exit=room.name, who=_actor(play, who), worked=not failed)
    )


def unlock(play: Play, room: Exit) -> None:
    here = _require_shut(play, room)
    play.log(_at(play, room, door_events.Unlocked()))
    _open(play, here, room)


def shut(play: Play, room: Exit) -> None:
    dungeon, here = play.here()
    event = _at(play, room, door_events.Shut())
    if room.name not in play.state.visit(dungeon, here.key).opened:
        raise Refusal(f"Only a locked or stuck door that has been opened can be shut, and {event.door} is not one.")
    exits.set_opened(play, dungeon, here, room, opened=False)
    play.log(event)
