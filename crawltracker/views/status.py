"""Where the party stands, as data and as a few lines of text."""

from collections.abc import Iterable
from typing import Any

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.durations import HOUR, day_of, time_of, to_the_minute
from crawltracker.rules.record import replace
from crawltracker.rules.text import figure
from crawltracker.rules.wilderness.travel import road_time
from crawltracker.session.lights import lights
from crawltracker.session.party import exhaustion, groups
from crawltracker.session.party.pace import travel_time
from crawltracker.session.records.lights import Light
from crawltracker.session.records.party import Member
from crawltracker.session.records.supplies import Supply
from crawltracker.session.records.time import Dating
from crawltracker.session.records.timers import Timer
from crawltracker.session.records.wilderness import Stage
from crawltracker.session.state import State
from crawltracker.session.steps import unfinished_steps
from crawltracker.session.time.lengths import unfinished_seconds
from crawltracker.session.time.moments import date_at, moons_at, name_moment
from crawltracker.session.wilderness import journeys, stages
from crawltracker.views import danger, encounters
from crawltracker.views.encounters import whole_if_it_is
from crawltracker.views.log import place_title


def date_data(dating: Dating, moment: int) -> dict[str, Any] | None:
    date = date_at(dating, moment)
    return date and date._asdict() | {"moons": {phase.moon: phase.name for phase in moons_at(dating, moment)}}


def supplies_data(supplies: Iterable[Supply]) -> dict[str, Any]:
    return {supply.name: f"d{supply.die}" if supply.die else whole_if_it_is(supply.count) for supply in supplies}


def lights_data(held: Iterable[Light], members: Iterable[Member], elapsed: int) -> list[dict[str, Any]]:
    names: dict[int | None, str] = {member.id: member.name for member in members}
    return [
        {
            "kind": light.kind,
            "holder": names.get(light.holder),
            "die": light.die,
            "lit": light.lit,
            "room": light.room,
            "remaining_seconds": light.left(elapsed),
        }
        for light in held
    ]


def timers_data(timers: Iterable[Timer], elapsed: int) -> list[dict[str, Any]]:
    return [{"label": timer.label, "remaining_seconds": timer.ends - elapsed} for timer in timers]


def party_data(members: Iterable[Member]) -> list[dict[str, Any]]:
    shown = ("name", "role", "presence", "speed", "exhaustion", "hp", "max_hp", "xp", "next")
    return [{name: getattr(member, name) for name in shown} for member in members]


def _members_data(state: State) -> list[dict[str, Any]]:
    """What the players' status has too, and then the numbers that a fight uses."""
    members = state.party.members
    shared = party_data(replace(member, speed=exhaustion.speed(state, member)) for member in members)
    return [data | encounters.member_data(state, member) for data, member in zip(shared, members, strict=True)]


def _groups_data(state: State) -> list[dict[str, Any]]:
    return [
        {
            "members": [member.name for member in state.party.in_group(group.number)],
            "room": group.room,
            "dark": lights.dark(state, group.number),
            "behind_seconds": group.behind,
        }
        for group in groups.every_group(state)
    ]


def _stage_data(state: State, stage: Stage) -> dict[str, Any]:
    pace, seconds, _ = travel_time(state, stage)
    return {
        "terrain": stage.terrain,
        "start": stage.start,
        "to": stage.to,
        "weather": stage.weather,
        "miles": whole_if_it_is(stage.miles),
        "pace": pace,
        "travel_hours": whole_if_it_is(seconds / HOUR),
        "done": stage.done,
    }


def room_data(state: State, dungeon: str | None, room: Room) -> dict[str, Any]:
    plan = state.plans.get(dungeon or "")
    return {
        "key": room.key,
        "name": room.name or room.key,
        "state": state.visit(dungeon, room.key).state,
        "squares": plan.squares(room.key) if plan and room.imported else None,
    }


def _dungeon_data(state: State, number: str) -> dict[str, Any]:
    rooms = [
        room_data(state, number, room) | {"exits": list(dict.fromkeys(way.to for way in room.exits if way.to))}
        for room in state.index_of(number).ordered()
    ]
    return {"name": state.dungeons[number].name, "hex": state.dungeons[number].hex, "rooms": rooms}


def status(state: State) -> dict[str, Any]:
    """Give everything that `status --json` prints."""
    clock = state.clock
    return {
        "elapsed_seconds": clock.elapsed,
        "day": day_of(clock.now),
        "time": time_of(clock.now),
        "date": date_data(state.dating, clock.now),
        "unfinished_seconds": unfinished_seconds(state),
        "rules": state.rules.name,
        "dungeon": state.dungeon and state.dungeon.name,
        "room": state.room and room_data(state, state.delve.dungeon, state.room),
        **danger.status_data(state),
        "lights": lights_data(state.lights_by_the_clock, state.party.members, clock.elapsed),
        "dark": lights.dark(state),
        "order": [list(rank) for rank in state.party.marching()],
        "party": _members_data(state),
        "groups": _groups_data(state),
        **encounters.status_data(state),
        "supplies": supplies_data(state.supplies),
        "timers": timers_data(state.timers_by_the_clock, clock.elapsed),
        "hex": state.wilds.hex,
        "keyed_hexes": sum(hex.keyed for hex in state.hexes.values()),
        "stages": [_stage_data(state, stage) for stage in state.stages],
        "dungeons": [_dungeon_data(state, number) for number in sorted(state.dungeons, key=int)],
        "tables": [
            {"name": table.name, "die": table.die, "entries": len(table.rows)}
            for table in sorted(state.tables.values(), key=lambda table: table.order)
        ],
    }


def stock(supply: Supply) -> str:
    """Write how much of a supply is left."""
    return f"d{supply.die}" if supply.die else figure(supply.count)


def fuel(light: Light, elapsed: int) -> str:
    """Write what is left of a light."""
    if light.die:
        return f"d{light.die}"
    left = light.left(elapsed)
    return "∞" if left is None else to_the_minute(left)


def unfinished(state: State) -> str:
    """Describe the interrupted action, as in "1 h 30 of the search left"."""
    steps = unfinished_steps(state)
    if not steps:
        return ""
    if state.stage and journeys.next_leg(state):
        left = f"{road_time(stages.seconds_left(state, state.stage), state.stage.hours)} left"
        return (
            f"{to_the_minute(steps[0].seconds)} to pick up the trail, then {left}" if steps[0].is_owed(state) else left
        )
    if seconds := unfinished_seconds(state):
        return f"{to_the_minute(seconds)} of the {steps[-1].action} left"
    return f"the {steps[-1].action} is not finished"


def whereabouts(state: State) -> str:
    """Write the day, the time and the place on one line."""
    delve = state.delve
    parts = [name_moment(state.dating, state.clock.now)]
    parts.append(place_title(state, delve.dungeon, None if delve.dungeon else state.outdoor_place))
    if delve.room:
        parts.append(place_title(state, delve.dungeon, delve.room))
    if state.groups:
        parts.append(state.party.label(state.party.group))
    return " · ".join(parts)


def _other_groups(state: State) -> Iterable[str]:
    for group in state.groups:
        details = [place_title(state, state.delve.dungeon, group.room)]
        if lights.dark(state, group.number):
            details.append("dark")
        if group.behind:
            details.append(f"{to_the_minute(group.behind)} in hand")
        yield f"{state.party.label(group.number)} ({', '.join(details)})"


def summary(state: State) -> list[str]:
    """Give the lines that `status` prints."""
    elapsed = state.clock.elapsed
    held = ["DARK"] if lights.dark(state) else []
    for light in state.lights_by_the_clock:
        holder = state.party.name_of(light.holder) or "dropped"
        held.append(f"{holder}: {light.kind} {fuel(light, elapsed)}{'' if light.lit else ' (doused)'}")
    parts = {
        "Unfinished": unfinished(state),
        **danger.status_lines(state),
        "Lights": ", ".join(held),
        "Order": ", ".join(" + ".join(rank) for rank in state.party.marching()),
        "Elsewhere": "; ".join(_other_groups(state)),
        **encounters.status_lines(state),
        "Supplies": ", ".join(f"{supply.name} {stock(supply)}" for supply in state.supplies),
        "Timers": ", ".join(
            f"{timer.label} {to_the_minute(state.seconds_until(timer.ends))}" for timer in state.timers
        ),
    }
    return [whereabouts(state), *(f"{name:<10} {text}" for name, text in parts.items() if text)]
