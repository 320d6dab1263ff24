"""Lights. A doused one keeps its die or its time; one left in a room burns on and lights only that room."""

from dataclasses import replace
from typing import Any

from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import Fuel, parse_fuel
from crawltracker.session import supplies
from crawltracker.session.dice import HELD
from crawltracker.session.play import Play
from crawltracker.session.records import Light, Step
from crawltracker.session.state import State

TORCH = "torch"


def _lies_here(state: State, light: Light) -> bool:
    return light.holder is None and (light.dungeon, light.room) == (state.delve.dungeon, state.delve.room)


def shining(state: State) -> list[Light]:
    """The lit lights that are with the party."""
    return [light for light in state.lights if light.lit and (light.holder or _lies_here(state, light))]


def burning(state: State) -> list[Light]:
    """The lights that roll at a check, in the order in which they were last lit."""
    return sorted((light for light in state.lights if light.lit and light.die), key=lambda light: light.lit_order)


def dark(state: State) -> bool:
    return state.delve.dungeon is not None and not shining(state)


def notice_darkness(play: Play, was_dark: bool) -> None:
    if not was_dark and dark(play.state):
        play.log("dark")


def _swap(play: Play, old: Light, new: Light | None) -> None:
    lights = (new if light.number == old.number else light for light in play.state.lights)
    play.set(lights=tuple(light for light in lights if light))


def _log(play: Play, kind: str, light: Light, **facts: Any) -> None:
    left = light.left(play.state.clock.elapsed)
    play.log(kind, holder=light.holder, light=light.kind, die=light.die, seconds=left, **facts)


def _held(play: Play, who: str, kind: str | None, doused_first: bool = False) -> list[Light]:
    held = [light for light in play.state.lights if light.holder == who and kind in (None, light.kind)]
    if not held:
        raise Refusal(f"{who} has no {kind or 'light'}.")
    return sorted(held, key=lambda light: light.lit == doused_first)


def _checked(play: Play, fuel: Fuel) -> Fuel:
    if fuel.die is not None:
        play.state.rules.usage.require(fuel.die)
    return fuel


def kindle(play: Play, who: str, kind: str = TORCH, fuel: Fuel | None = None) -> None:
    play.present(who)
    state = play.state
    lit = {
        "lit": True,
        "lit_at": state.clock.elapsed,
        "lit_order": max((light.lit_order for light in state.lights), default=0) + 1,
    }
    doused = [light for light in state.lights if (light.holder, light.kind, light.lit) == (who, kind, False)]
    if doused and fuel is None:
        light = replace(doused[0], **lit)
        _swap(play, light, light)
    else:
        die, seconds = parse_fuel(state.rules.lights[kind]) if fuel is None else _checked(play, fuel)
        number = max((light.number for light in state.lights), default=0) + 1
        light = replace(Light(number=number, kind=kind, holder=who, die=die, seconds=seconds), **lit)
        play.set(lights=(*state.lights, light))
    again = len(play.state.lights) == len(state.lights)
    _log(play, "lit", light, again=again)
    if kind == TORCH and not again and state.supply(supplies.TORCHES):
        supplies.use(play, supplies.TORCHES)


def _doused(play: Play, light: Light) -> Light:
    return replace(light, lit=False, seconds=light.left(play.state.clock.elapsed))


def douse(play: Play, who: str, kind: str | None = None) -> None:
    lit = [light for light in _held(play, who, kind) if light.lit]
    if not lit:
        raise Refusal(f"{who} has no lit {kind or 'light'}.")
    for light in lit:
        _swap(play, light, _doused(play, light))
        _log(play, "doused", light)


def douse_all(play: Play) -> None:
    play.set(lights=tuple(_doused(play, light) for light in play.state.lights))


def hand_over(play: Play, who: str, to: str, kind: str | None = None) -> None:
    light = _held(play, who, kind)[0]
    if play.present(to).name == who:
        raise Refusal(f"{who} holds it already.")
    _swap(play, light, replace(light, holder=to))
    _log(play, "passed", light, to=to)


def _set_down(play: Play, light: Light) -> None:
    _swap(play, light, replace(light, holder=None, dungeon=play.state.delve.dungeon, room=play.state.delve.room))
    _log(play, "set_down", light)


def drop(play: Play, who: str, kind: str | None = None) -> None:
    play.underground()
    _set_down(play, _held(play, who, kind)[0])


def take(play: Play, who: str, kind: str | None = None) -> None:
    play.present(who)
    lying = [light for light in play.state.lights if _lies_here(play.state, light) and kind in (None, light.kind)]
    if not lying:
        raise Refusal(f"No {kind or 'light'} lies here.")
    best = max(lying, key=lambda light: (light.lit, light.die or 0, light.left(play.state.clock.elapsed) or 0))
    taken = replace(best, holder=who, dungeon=None, room=None)
    _swap(play, taken, taken)
    _log(play, "taken", taken)


def discard(play: Play, who: str, kind: str | None = None) -> None:
    light = _held(play, who, kind, doused_first=True)[0]
    _swap(play, light, None)
    _log(play, "discarded", light)


def correct(play: Play, who: str, fuel: Fuel, kind: str | None = None) -> None:
    die, seconds = _checked(play, fuel)
    light = replace(_held(play, who, kind)[0], die=die, seconds=seconds, lit_at=play.state.clock.elapsed)
    _swap(play, light, light)
    _log(play, "light_corrected", light)


def leave_behind(play: Play, who: str) -> None:
    """The lights of one who goes stay in the room. Outside there is no room, so they go too, doused."""
    for light in play.state.lights:
        if light.holder == who and play.state.delve.dungeon:
            _set_down(play, light)
        elif light.holder == who:
            _swap(play, light, _doused(play, light))


def roll_usage(play: Play, again: bool = False) -> list[dict[str, Any]]:
    rolls = []
    for light in burning(play.state):
        assert light.die
        label = f"{light.holder}'s {light.kind}" if light.holder else f"The dropped {light.kind}"
        face = play.roll(light.die, label, players=True, light=True, follows=again)
        after = play.state.rules.usage.after(light.die, face)
        if after != light.die:
            _swap(play, light, replace(light, die=after) if after else None)
        shown = None if face == HELD else face
        rolls.append({"holder": light.holder, "light": light.kind, "die": light.die, "face": shown, "after": after})
    return rolls


def due(state: State) -> int | None:
    return min(
        (left for light in state.lights if light.lit and (left := light.left(state.clock.elapsed))), default=None
    )


def burn_out(play: Play, step: Step) -> None:
    for light in play.state.lights:
        if light.left(play.state.clock.elapsed) == 0:
            _swap(play, light, None)
            _log(play, "burnt_out", light)
