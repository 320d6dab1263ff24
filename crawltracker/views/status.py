"""Where the party stands, as data and as a few lines of text."""

from collections.abc import Iterable
from typing import Any

from crawltracker.rules.durations import HOUR, day_of, spoken, time_of
from crawltracker.rules.text import figure
from crawltracker.session import lights, stages
from crawltracker.session.records import Light, Member, Stage, Supply, Timer
from crawltracker.session.state import State
from crawltracker.session.stretches import unfinished_seconds
from crawltracker.views import danger
from crawltracker.views.log import place_title


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else number


def supplies_data(supplies: Iterable[Supply]) -> dict[str, Any]:
    return {supply.name: f"d{supply.die}" if supply.die else _tidy(supply.count) for supply in supplies}


def lights_data(held: Iterable[Light], elapsed: int) -> list[dict[str, Any]]:
    shown = {"holder", "kind", "die", "lit", "room"}
    return [
        {name: getattr(light, name) for name in shown} | {"remaining_seconds": light.left(elapsed)} for light in held
    ]


def timers_data(timers: Iterable[Timer], elapsed: int) -> list[dict[str, Any]]:
    return [{"label": timer.label, "remaining_seconds": timer.ends - elapsed} for timer in timers]


def party_data(members: Iterable[Member]) -> list[dict[str, Any]]:
    return [
        {name: getattr(member, name) for name in {"name", "role", "presence", "speed", "exhaustion"}}
        for member in members
    ]


def _stage_data(state: State, stage: Stage) -> dict[str, Any]:
    pace, seconds, _ = stages.reckon(state, stage)
    reckoned = {"miles": _tidy(stage.miles), "pace": pace, "travel_hours": _tidy(seconds / HOUR), "done": stage.done}
    return {name: getattr(stage, name) for name in {"terrain", "start", "to", "weather"}} | reckoned


def status(state: State) -> dict[str, Any]:
    def rooms(number: str) -> list[dict[str, Any]]:
        return [
            {
                "key": room.key,
                "name": room.name or room.key,
                "state": state.visit(number, room.key).state,
                "exits": [way.to for way in room.exits if way.to],
            }
            for room in state.plan_of(number).ordered()
        ]

    clock, room = state.clock, state.room
    return {
        "elapsed_seconds": clock.elapsed,
        "day": day_of(clock.now),
        "time": time_of(clock.now),
        "unfinished_seconds": unfinished_seconds(state),
        "rules": state.rules.name,
        "dungeon": state.dungeon and state.dungeon.name,
        "room": room
        and {"key": room.key, "name": room.name or room.key, "state": state.visit(state.delve.dungeon, room.key).state},
        "calamity": {
            "value": state.calamity.value,
            "fired": state.calamity.fired,
            "on": state.rules.calamity.on,
            "odds": danger.calamity_odds(state),
        },
        "lights": lights_data(state.lights, clock.elapsed),
        "dark": lights.dark(state),
        "dark_odds": danger.dark_odds(state),
        "order": [list(rank) for rank in state.party.marching()],
        "party": party_data(state.party.members),
        "supplies": supplies_data(state.supplies),
        "timers": timers_data(state.timers, clock.elapsed),
        "hex": state.wilds.hex,
        "stages": [_stage_data(state, stage) for stage in state.stages],
        "dungeons": [
            {"name": state.dungeons[number].name, "hex": state.dungeons[number].hex, "rooms": rooms(number)}
            for number in sorted(state.dungeons, key=int)
        ],
        "tables": [
            {"name": table.name, "die": table.die, "entries": len(table.rows)}
            for table in sorted(state.tables.values(), key=lambda table: table.order)
        ],
    }


def stock(supply: Supply) -> str:
    return f"d{supply.die}" if supply.die else figure(supply.count)


def fuel(light: Light, elapsed: int) -> str:
    left = light.left(elapsed)
    return f"d{light.die}" if light.die else "∞" if left is None else spoken(left)


def unfinished(state: State) -> str:
    """Such as "1 h 30 of the search left"."""
    steps = state.clock.unfinished
    return f"{spoken(unfinished_seconds(state))} of the {steps[-1].action} left" if steps else ""


def whereabouts(state: State) -> str:
    now, delve = state.clock.now, state.delve
    places = [place_title(state, delve.dungeon, None if delve.dungeon else state.wilds.hex)]
    places += [place_title(state, delve.dungeon, delve.room)] if delve.room else []
    return " · ".join([f"Day {day_of(now)}", time_of(now), *places])


def summary(state: State) -> list[str]:
    elapsed, within = state.clock.elapsed, danger.calamity_odds(state)[0]
    held = (
        f"{each.holder or 'dropped'}: {each.kind} {fuel(each, elapsed)}{'' if each.lit else ' (doused)'}"
        for each in state.lights
    )
    timer = state.delve.dungeon and state.rules.calamity.on
    parts = {
        "Unfinished": unfinished(state),
        "Calamity": f"{state.calamity.value}, {danger.percent(within)} at the next check" if timer else "",
        "Lights": ", ".join([*["DARK"] * lights.dark(state), *held]),
        "Order": ", ".join(" + ".join(rank) for rank in state.party.marching()),
        "Supplies": ", ".join(f"{supply.name} {stock(supply)}" for supply in state.supplies),
        "Timers": ", ".join(f"{timer.label} {spoken(timer.ends - elapsed)}" for timer in state.timers),
    }
    return [whereabouts(state), *(f"{name:<11}{text}" for name, text in parts.items() if text)]
