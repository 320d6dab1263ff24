"""Lighting, dousing and handing round lights.

A doused light keeps its die or its time. One that is left in a room burns on, and lights only that room.
"""

from crawltracker.rules import limits
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import Fuel, parse_fuel
from crawltracker.session import supplies
from crawltracker.session.lights import events
from crawltracker.session.party.groups import room_of
from crawltracker.session.play import Play
from crawltracker.session.records.lights import Light
from crawltracker.session.records.party import Member
from crawltracker.session.state import State

TORCH = "torch"
_NOBODY = 0  # Stands for a party with no members, which a dropped light can still light.


def _lies_in(state: State, light: Light, room: str | None) -> bool:
    return light.holder is None and (light.dungeon, light.room) == (state.delve.dungeon, room)


def shining(state: State, group: int | None = None) -> list[Light]:
    """The lit lights where a group stands, whoever holds them. By default, the group whose turn it is."""
    room = room_of(state, group or state.party.group)
    near = {member.id for member in state.party.everyone if room_of(state, member.group) == room}
    return [light for light in state.lights if light.lit and (light.holder in near or _lies_in(state, light, room))]


def dark(state: State, group: int | None = None) -> bool:
    """Tell whether a group is underground with no light."""
    return state.delve.dungeon is not None and not shining(state, group)


def _members_by_light(state: State, lit: bool) -> dict[int, set[int]]:
    numbers = (state.party.group, *(group.number for group in state.groups))
    return {
        number: {member.id for member in state.party.in_group(number)} or {_NOBODY}
        for number in numbers
        if bool(shining(state, number)) == lit
    }


def lit_members(state: State) -> set[int]:
    """Give the ids of the members who have light to see by."""
    return set().union(*_members_by_light(state, lit=True).values()) if state.lights else set()


def who_cannot_see(state: State, group: int) -> tuple[str, ...] | None:
    """Those of a group who have no darkvision, or None if that is all of them."""
    members = state.party.in_group(group)
    if any(member.darkvision for member in members):
        return tuple(member.name for member in members if not member.darkvision)
    return None


def notice_darkness(play: Play, were_lit: set[int]) -> bool:
    """Tell whether any of `were_lit` have lost their last light. In a dungeon, log that too."""
    if not were_lit:
        return False
    state = play.state
    darkened = [number for number, ids in _members_by_light(state, lit=False).items() if ids & were_lit]
    for number in darkened if state.delve.dungeon else ():
        play.log(
            events.Dark(who=state.party.label(number) if state.groups else "", blind=who_cannot_see(state, number))
        )
    return bool(darkened)


def swap(play: Play, changed: dict[int, Light | None]) -> None:
    """Replace lights by their numbers; None takes one away."""
    if changed:
        play.set(lights=tuple(new for old in play.state.lights if (new := changed.get(old.number, old))))


def _keep(play: Play, light: Light) -> None:
    swap(play, {light.number: light})


def _holders_time(state: State, light: Light) -> int:
    holder = state.party.with_id(light.holder)
    return state.group_time(holder.group if holder else None)


def _left(state: State, light: Light) -> int | None:
    """The seconds that it has left for its holder, whose group may be behind the clock."""
    return light.left(max(_holders_time(state, light), light.lit_at))


def told[Told: events.LightEvent](play: Play, event: type[Told], light: Light) -> Told:
    """Make an event of this kind about a light as it is now."""
    holder, left = play.state.party.name_of(light.holder), _left(play.state, light)
    return event(holder=holder, light=light.kind, die=light.die, seconds=left, real=light.real)


def _held(play: Play, who: str, kind: str | None, doused_first: bool = False) -> list[Light]:
    holder = play.state.party.named(who).id
    held = [light for light in play.state.lights if light.holder == holder and kind in (None, light.kind)]
    if not held:
        raise Refusal(f"{who} has no {kind or 'light'}.")
    return sorted(held, key=lambda light: light.lit == doused_first)


def _checked(play: Play, fuel: Fuel) -> Fuel:
    if fuel.die is not None:
        play.state.rules.usage.require(fuel.die)
    return fuel


def _burning_from_now(state: State, light: Light) -> Light:
    return replace(light, lit_at=_holders_time(state, light), wall_at=state.wall_clock.seconds if light.real else 0)


def _what_is_left(play: Play, who: str) -> Fuel:
    timed = [light for light in _held(play, who, None) if light.lit and light.seconds is not None]
    if not timed:
        raise Refusal(f"{who} has no lit light with a time to share.")
    return Fuel(seconds=_left(play.state, timed[0]), real=timed[0].real)


def kindle(play: Play, who: str, kind: str = TORCH, fuel: Fuel | None = None, shares: str = "") -> None:
    """Light a new light, or relight a doused one. With `shares`, it goes out together with that member's light."""
    holder, state = play.active(who).id, play.state
    if shares:
        fuel = _what_is_left(play, shares)
    doused = [light for light in state.lights if (light.holder, light.kind, light.lit) == (holder, kind, False)]
    again = bool(doused) and fuel is None
    if again:
        light = doused[0]
    else:
        limits.at_most(limits.LIGHTS, len(state.lights) + 1, "lights")
        fuel = parse_fuel(state.rules.lights[kind]) if fuel is None else _checked(play, fuel)
        number = max((light.number for light in state.lights), default=0) + 1
        light = Light(number=number, kind=kind, holder=holder, die=fuel.die, seconds=fuel.seconds, real=fuel.real)
        play.set(lights=(*state.lights, light))
    order = max((light.lit_order for light in state.lights), default=0) + 1
    light = _burning_from_now(state, replace(light, lit=True, lit_order=order))
    _keep(play, light)
    play.log(replace(told(play, events.Lit, light), again=again))
    if kind == TORCH and not again and state.supply(supplies.TORCHES):
        supplies.use(play, supplies.TORCHES)


def _doused(play: Play, light: Light) -> Light:
    return replace(light, lit=False, seconds=_left(play.state, light))


def douse(play: Play, who: str, kind: str | None = None) -> None:
    """Put out a member's lights, which keep what is left of them."""
    lit = [light for light in _held(play, who, kind) if light.lit]
    if not lit:
        raise Refusal(f"{who} has no lit {kind or 'light'}.")
    for light in lit:
        _keep(play, _doused(play, light))
        play.log(told(play, events.Doused, light))


def douse_all(play: Play) -> None:
    play.set(lights=tuple(_doused(play, light) for light in play.state.lights))


def hand_over(play: Play, who: str, to: str, kind: str | None = None) -> None:
    """Pass a light to a member in the same room."""
    state, light, taker = play.state, _held(play, who, kind)[0], play.active(to)
    if to == who:
        raise Refusal(f"{who} holds it already.")
    if room_of(state, taker.group) != room_of(state, state.party.named(who).group):
        raise Refusal(f"{to} is in another room than {who}.")
    _keep(play, replace(light, holder=taker.id))
    play.log(replace(told(play, events.Passed, light), to=to))


def _set_down(play: Play, light: Light, holder: Member) -> None:
    room = room_of(play.state, holder.group)
    _keep(play, replace(light, holder=None, dungeon=play.state.delve.dungeon, room=room))
    play.log(told(play, events.SetDown, light))


def drop(play: Play, who: str, kind: str | None = None) -> None:
    """Leave a member's light in the room, where it goes on burning."""
    play.underground()
    _set_down(play, _held(play, who, kind)[0], play.state.party.named(who))


def take(play: Play, who: str, kind: str | None = None) -> None:
    """Pick up the best light that lies here."""
    state, taker = play.state, play.active(who)
    room = room_of(state, taker.group)
    lying = [light for light in state.lights if _lies_in(state, light, room) and kind in (None, light.kind)]
    if not lying:
        raise Refusal(f"No {kind or 'light'} lies here.")

    def worth(light: Light) -> tuple[bool, bool, int, int]:
        left = state.burns_for(light)
        return light.lit, light.die is None and left is None, light.die or 0, left or 0

    taken = replace(max(lying, key=worth), holder=taker.id, dungeon=None, room=None)
    _keep(play, taken)
    play.log(told(play, events.Taken, taken))


def discard(play: Play, who: str, kind: str | None = None) -> None:
    """Throw a light away, choosing a doused one if there is one."""
    light = _held(play, who, kind, doused_first=True)[0]
    swap(play, {light.number: None})
    play.log(told(play, events.Discarded, light))


def correct(play: Play, who: str, fuel: Fuel, kind: str | None = None) -> None:
    """Set a light's die or time. A real-time light that is given another time stays a real-time one."""
    fuel, light = _checked(play, fuel), _held(play, who, kind)[0]
    real = fuel.real or (light.real and fuel.seconds is not None)
    light = _burning_from_now(play.state, replace(light, die=fuel.die, seconds=fuel.seconds, real=real))
    _keep(play, light)
    play.log(told(play, events.LightCorrected, light))


def leave_behind(play: Play, member: Member) -> None:
    """Leave a departing member's lights in the room. Outdoors they are doused and go with the member."""
    for light in play.state.lights:
        if light.holder == member.id and play.state.delve.dungeon:
            _set_down(play, light, member)
        elif light.holder == member.id:
            _keep(play, _doused(play, light))
