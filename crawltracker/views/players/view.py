"""The present, as the players know it. Rooms go by the players' numbers throughout."""

from collections.abc import Mapping
from typing import NamedTuple

from crawltracker.rules.dungeon.plans import Plan
from crawltracker.rules.record import replace
from crawltracker.session.danger import pool
from crawltracker.session.lights import lights
from crawltracker.session.party import groups
from crawltracker.session.records.dungeon import Dungeon, Visit
from crawltracker.session.records.lights import Light
from crawltracker.session.records.party import Member, NamedRanks
from crawltracker.session.records.room_index import RoomIndex
from crawltracker.session.records.supplies import Supply
from crawltracker.session.records.time import Dating
from crawltracker.session.records.timers import Timer
from crawltracker.session.records.wilderness import Hex, Point
from crawltracker.session.state import State
from crawltracker.views.identity_cache import identity_cache
from crawltracker.views.maps.known import known_map
from crawltracker.views.players.encounters import SeenFight, SeenRewards, seen_fight, seen_rewards
from crawltracker.views.players.names import Outdoors, dungeon_name, outdoors, room_number
from crawltracker.views.players.party import Plight, plight, seen_member


class SharedGroup(NamedTuple):
    members: tuple[str, ...]
    room: str | None
    dark: bool
    behind: int
    order: NamedRanks
    present: bool


class Shared(NamedTuple):
    """Everything that the players may know of the present. Their screens and exports are drawn from this alone."""

    now: int
    elapsed: int
    dating: Dating
    members: tuple[Member, ...]
    plights: Mapping[str, Plight]  # By name.
    order: NamedRanks
    groups: tuple[SharedGroup, ...]
    lights: tuple[Light, ...]
    dark: bool
    supplies: tuple[Supply, ...]
    timers: tuple[Timer, ...]
    calamity: int | None
    calamity_name: str
    fight: SeenFight | None
    rewards: SeenRewards
    dungeon: str | None
    room: str | None
    hex: str
    outdoors: Outdoors | None  # None in a dungeon.
    trail: tuple[str, ...]
    dungeons: Mapping[str, Dungeon]
    rooms: Mapping[str, RoomIndex]
    plans: Mapping[str, Plan]
    visits: Mapping[str, Mapping[str, Visit]]
    hexes: Mapping[str, Hex]


def _groups(state: State) -> tuple[SharedGroup, ...]:
    return tuple(
        SharedGroup(
            members=tuple(member.name for member in state.party.in_group(group.number)),
            room=room_number(state, state.delve.dungeon, group.room),
            dark=lights.dark(state, group.number),
            behind=group.behind,
            order=state.party.marching(group.number),
            present=group.number == state.party.group,
        )
        for group in groups.every_group(state)
    )


def _lights(state: State) -> tuple[Light, ...]:
    """One that was left elsewhere may have gone out, for all they know."""
    in_sight = {light.number for group in groups.every_group(state) for light in lights.shining(state, group.number)}
    return tuple(
        replace(light, room=room_number(state, light.dungeon, light.room))
        for light in state.lights_by_the_clock
        if light.holder or light.number in in_sight
    )


def _danger(state: State) -> tuple[str, int | None]:
    """The name and value of the countdown or the pool, once the GM has shared it."""
    if state.calamity.shared and state.rules.calamity.on:
        return state.rules.calamity.name, state.calamity.value
    if state.calamity.shared and state.rules.pool.on:
        return state.rules.pool.name, pool.dice_in(state)
    return "", None


def _hex(hex: Hex) -> Hex:
    """A suggestion is the GM's to use or not, so it is no find until they have made it their own."""
    points = tuple(Point(text=point.text, found=True) for point in hex.points if point.found and not point.suggested)
    return Hex(going=hex.going, points=points, visits=hex.visits, investigated=hex.investigated)


class _KnownDungeon(NamedTuple):
    rooms: RoomIndex
    plan: Plan | None
    visits: dict[str, Visit]


@identity_cache(256)
def _dungeon(plan: Plan | None, index: RoomIndex, visits: Mapping[str, Visit]) -> _KnownDungeon:
    """It is kept, since most keys change no room and the players' screens ask after each."""
    known = known_map(plan, index.rooms, visits)
    rooms, states = {}, {}
    for key, visit in sorted(visits.items(), key=lambda item: item[1].number):
        if room := known.rooms.get(str(visit.number)):
            name, text = visit.known_name(index.rooms[key]), visit.text_shared
            rooms[room.key] = replace(room, name=name, description=text) if name or text else room
            states[room.key] = Visit(state=visit.state, number=visit.number)
    return _KnownDungeon(RoomIndex().changed(rooms), known.plan, states)


def shared(state: State) -> Shared:
    entered = sorted(state.dungeons, key=lambda number: (state.dungeons[number].entered, int(number)))
    known = {
        number: _dungeon(state.plans.get(number), state.index_of(number), state.visits.get(number, {}))
        for number in entered
        if state.dungeons[number].entered or any(visit.number for visit in state.visits.get(number, {}).values())
    }
    danger_name, danger = _danger(state)
    return Shared(
        now=state.clock.now,
        elapsed=state.clock.elapsed,
        dating=state.dating,
        members=tuple(seen_member(state, member) for member in state.party.members),
        plights={member.name: plight(state, member) for member in state.party.everyone},
        order=state.party.marching(),
        groups=_groups(state),
        lights=_lights(state),
        dark=lights.dark(state),
        supplies=state.supplies,
        timers=tuple(Timer(label=timer.label, ends=timer.ends) for timer in state.timers_by_the_clock if timer.shared),
        calamity=danger,
        calamity_name=danger_name,
        fight=seen_fight(state),
        rewards=seen_rewards(state),
        dungeon=state.delve.dungeon,
        room=room_number(state, state.delve.dungeon, state.delve.room),
        hex=state.wilds.hex,
        outdoors=None if state.delve.dungeon else outdoors(state),
        trail=state.wilds.trail,
        dungeons={
            number: Dungeon(name=dungeon_name(state, number), hex=state.dungeons[number].hex) for number in known
        },
        rooms={number: dungeon.rooms for number, dungeon in known.items()},
        plans={number: dungeon.plan for number, dungeon in known.items() if dungeon.plan},
        visits={number: dungeon.visits for number, dungeon in known.items()},
        hexes={name: _hex(hex) for name, hex in sorted(state.hexes.items()) if hex.visits},
    )
