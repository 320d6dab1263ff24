"""How lights are used up: by usage dice, by the clock, by a mechanism of danger, and by the wall clock.

A real-time light burns by the wall clock, and by waits, rests and days, but not by turns.
"""

from collections.abc import Iterable

from crawltracker.rules.record import replace
from crawltracker.session.dice import HELD
from crawltracker.session.lights import events, lights
from crawltracker.session.play import Play
from crawltracker.session.records.lights import Light, WallClock
from crawltracker.session.state import State
from crawltracker.session.steps import Step


def burn_dice(play: Play, again: bool = False) -> list[events.UsageRoll]:
    """Each lit usage die is rolled, in the order in which they were last lit. Unrolled dice just step down."""
    usage, rolls = play.state.rules.usage, []
    changed: dict[int, Light | None] = {}
    for light in sorted(play.state.lights, key=lambda light: light.lit_order):
        if not (light.lit and light.die):
            continue
        holder = play.state.party.name_of(light.holder)
        face, after = None, usage.below(light.die)
        if usage.rolled:
            label = f"{holder}'s {light.kind}" if holder else f"The dropped {light.kind}"
            face = play.roll(light.die, label, players=True, light=True, follows=again)
            after = usage.after(light.die, face)
        if after != light.die:
            changed[light.number] = replace(light, die=after) if after else None
        shown = None if face == HELD else face
        rolls.append(events.UsageRoll(holder=holder, light=light.kind, die=light.die, face=shown, after=after))
    lights.swap(play, changed)
    return rolls


def burn_down(play: Play) -> None:
    """The outcome "lights": usage dice burn, and a light that has a time goes out."""
    if rolls := burn_dice(play):
        play.log(events.BurntDown(lights=tuple(rolls)))
    _put_out(play, (light for light in play.state.lights if light.lit and light.seconds is not None))


def _put_out(play: Play, spent: Iterable[Light]) -> None:
    gone = list(spent)
    lights.swap(play, dict.fromkeys(light.number for light in gone))
    for light in gone:
        play.log(lights.told(play, events.BurntOut, light))


def due(state: State, step: Step) -> int | None:
    """Give the seconds until the next timed light goes out during this step, if one will."""
    by_the_wall = step.off_stage and not state.clock.behind  # Time in hand has already burnt these.
    burning = (light for light in state.lights if light.lit and (by_the_wall or not light.real))
    return min((left for light in burning if (left := light.left(state.group_time()))), default=None)


def burn_out(play: Play, step: Step | None = None) -> None:
    state = play.state
    spent = (light for light in state.lights if light.seconds == 0 or (light.ends and state.has_come(light.ends)))
    _put_out(play, spent)


def real_lights(state: State) -> list[Light]:
    """The lit lights that burn by the wall clock."""
    return [light for light in state.lights if light.lit and light.real]


def _shortened(light: Light, seconds: int) -> Light:
    return replace(light, seconds=max(0, (light.seconds or 0) - seconds))


def advance(play: Play, step: Step, seconds: int) -> None:
    """Charge the real-time lights for game time that the table skips over, such as a wait."""
    if step.off_stage:
        lights.swap(play, {light.number: _shortened(light, seconds) for light in real_lights(play.state)})


def follow_wall_clock(play: Play, seconds: int) -> None:
    """The wall clock has moved. This is saved outside the history, so that undo gives no time back.

    Undo can bring back a light as it was some time ago, so each is charged from its own `wall_at`.
    """
    now = play.state.wall_clock.seconds + seconds
    play.update(WallClock, seconds=now)
    burning = real_lights(play.state)
    lights.swap(play, {light.number: replace(_shortened(light, now - light.wall_at), wall_at=now) for light in burning})


def pause_wall_clock(play: Play, paused: bool) -> None:
    """Stop or restart the real-time lights. This is saved outside the history, so undo leaves it alone."""
    play.update(WallClock, paused=paused)
