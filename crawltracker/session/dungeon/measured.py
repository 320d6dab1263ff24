"""Exploring and searching by distance, and the quick searches. They use the same clock as everything else."""

from msgspec.structs import asdict

from crawltracker.rules.dungeon import movement
from crawltracker.rules.dungeon.movement import Conditions, Working
from crawltracker.rules.durations import MINUTE
from crawltracker.session.dungeon import moves, secrets
from crawltracker.session.dungeon.events import Measure, Measured, Searched
from crawltracker.session.events import Switched
from crawltracker.session.party import checks, exhaustion
from crawltracker.session.party.events import Tested
from crawltracker.session.play import Play
from crawltracker.session.records.dungeon import Delve
from crawltracker.session.state import State
from crawltracker.session.steps import Step
from crawltracker.session.wilderness import tracking


class Walk(Step, kind="measured"):
    room: str | None = None

    @property
    def rooms(self) -> tuple[str, ...]:
        return (self.room,) if self.room else ()


class Explore(Walk, kind="explore"):
    def finish(self, play: Play) -> None:
        moves.observe(play, self.room)


class TrapSearch(Walk, kind="trap_search"):
    meticulous: bool = False
    stealth: bool = False
    no_contact: bool = False

    def finish(self, play: Play) -> None:
        """The best Perception is of those who are there at the end."""
        searchers = play.state.party.adventurers
        bonus = max((checks.bonus(play.state, member, "perception") for member in searchers), default=0)
        total = movement.trap_total(bonus, self.meticulous, self.stealth, self.no_contact)
        _find(play, self.room, total, traps_only=True)


class QuickSearch(Walk, kind="quick_search"):
    who: int | None = None
    penalty: int = 0
    traps_only: bool = False
    total: int | None = None
    edge: str = ""

    def finish(self, play: Play) -> None:
        searchers = sorted(play.state.party.adventurers, key=lambda member: member.id != self.who)
        if searchers:
            checks.take_total(play, self.total)
            edge = checks.EDGES.get(self.edge, 0)
            result = checks.make(play, searchers[0], "perception", None, edge, penalty=self.penalty)
            play.log(Tested(**asdict(result)))
            _find(play, self.room, result.total, self.traps_only)


def conditions(state: State) -> Conditions:
    """Give what slows the group whose turn it is."""
    speed = min((max(1, exhaustion.speed(state, each)) for each in state.party.present), default=movement.USUAL_SPEED)
    return Conditions(speed, state.delve.difficult, state.delve.stealth)


def set_stealth(play: Play, on: bool) -> None:
    play.update(Delve, stealth=on)
    play.log(Switched(what="Stealth", on=on))


def set_difficult(play: Play, on: bool) -> None:
    play.update(Delve, difficult=on)
    play.log(Switched(what="Difficult terrain", on=on))


def _measure(play: Play, what: Measure, feet: int, working: Working) -> int:
    """Log how the time was worked out, and give it in seconds."""
    factors = {name: float(factor) for name, factor in working.factors.items()}
    base, speed = round(working.minutes * MINUTE), conditions(play.state).speed
    play.log(Measured(what=what, feet=feet, speed=speed, base=base, factors=factors, seconds=working.seconds))
    return working.seconds


def _across(play: Play, across: int | None) -> int:
    return across or (play.state.room and play.state.room.across) or movement.TYPICAL_ROOM


def walk(play: Play, feet: int) -> None:
    """Explore a corridor at the speed of the slowest member."""
    seconds = _measure(play, "walk", feet, movement.walk(feet, conditions(play.state)))
    play.undertake("walk", Walk(seconds=seconds, room=play.state.delve.room))


def creep(play: Play, feet: int) -> None:
    """Creep down a hallway, which takes the same time at any speed."""
    seconds = _measure(play, "creep", feet, movement.creep(feet))
    play.undertake("walk", Walk(seconds=seconds, room=play.state.delve.room))


def explore(play: Play, across: int | None = None) -> None:
    """Explore a chamber of this width, or of the room's own, and observe it at the end."""
    across = _across(play, across)
    seconds = _measure(play, "explore", across, movement.explore(across, conditions(play.state)))
    play.undertake("exploring", Explore(seconds=seconds, room=play.state.delve.room))


def search_hall(play: Play, feet: int, meticulous: bool = False, no_contact: bool = False) -> None:
    working = movement.search_hall(feet, meticulous, conditions(play.state))
    _seek_traps(play, _measure(play, "hall", feet, working), meticulous, no_contact)


def search_room(play: Play, across: int | None = None, meticulous: bool = False, no_contact: bool = False) -> None:
    across = _across(play, across)
    working = movement.search_room(across, meticulous, conditions(play.state))
    _seek_traps(play, _measure(play, "room", across, working), meticulous, no_contact)


def _seek_traps(play: Play, seconds: int, meticulous: bool, no_contact: bool) -> None:
    delve = play.state.delve
    step = TrapSearch(
        seconds=seconds, room=delve.room, meticulous=meticulous, stealth=delve.stealth, no_contact=no_contact
    )
    play.undertake("search", step)


def _find(play: Play, key: str | None, total: int | None, traps_only: bool) -> None:
    """What has no DC is left to the GM, unless the search cannot fail."""
    dungeon, room = play.state.delve.dungeon, play.state.index.rooms.get(key or "")
    hidden = secrets.unfound(play.state, dungeon, room) if room else []
    sought = [thing for thing in hidden if secrets.is_trap(thing) or not traps_only]
    met = [thing for thing in sought if total is None or (thing.dc is not None and total >= thing.dc)]
    undecided = tuple(secrets.called(thing) for thing in sought if thing.dc is None and thing not in met)
    play.log(Searched(total=total, traps_only=traps_only, finds=len(met), undecided=undecided))
    if dungeon and room:
        for thing in met:
            secrets.discover(play, dungeon, room, thing)


def _quick(play: Play, traps_only: bool, who: str | None, no_contact: bool, total: int | None, edge: str = "") -> None:
    play.underground()
    step = QuickSearch(
        seconds=movement.DOOR_CHECK if traps_only else movement.QUICK_SEARCH,
        room=play.state.delve.room,
        who=checks.best(play, "perception", who).id,
        penalty=movement.perception_penalty(play.state.delve.stealth, no_contact),
        traps_only=traps_only,
        total=total,
        edge=edge,
    )
    play.undertake("search", step)


def check_door(play: Play, who: str | None = None, no_contact: bool = False, total: int | None = None) -> None:
    """Make a quick Perception check for traps."""
    _quick(play, True, who, no_contact, total)


def search(
    play: Play,
    who: str | None = None,
    no_contact: bool = False,
    edge: str = "",
    dc: int | None = None,
    total: int | None = None,
) -> None:
    """Make a Perception check to search the room or, outdoors, the land."""
    if play.state.delve.dungeon:
        _quick(play, False, who, no_contact, total, edge)
    else:
        penalty = movement.perception_penalty(False, no_contact)
        play.log(Tested(**asdict(tracking.seek(play, "perception", who, edge, dc, total, penalty))))
