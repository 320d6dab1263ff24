"""Named countdowns. Each ends at its own second and stops the clock."""

from dataclasses import replace

from crawltracker.rules.durations import ROUND, Duration, parse_duration
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import match
from crawltracker.session.play import Play
from crawltracker.session.records import Step, Timer
from crawltracker.session.state import State


def _keep(play: Play, *timers: Timer, without: Timer | None = None) -> None:
    others = (timer for timer in play.state.timers if timer is not without)
    play.set(timers=tuple(sorted((*others, *timers), key=lambda timer: timer.ends)))


def _named(play: Play, label: str) -> Timer:
    """Of several with one label, the one that ends first."""
    label = match("timer", label, (timer.label for timer in play.state.timers))
    return next(timer for timer in play.state.timers if timer.label == label)


def start(play: Play, time: Duration, label: str = "Timer", repeat: bool = False, shared: bool = False) -> None:
    if repeat and time.seconds(lambda sides: sides) < ROUND:
        raise Refusal("The limit for a repeating timer is at least a round (6 s).")
    seconds = play.seconds(time, label=label)
    ends = play.state.clock.elapsed + seconds
    _keep(play, Timer(label=label, ends=ends, repeat=time.text if repeat else "", shared=shared))
    play.log("timer_set", label=label, seconds=seconds, repeat=repeat, shared=shared)


def edit(play: Play, timer: str, time: Duration | None = None, label: str = "") -> None:
    old = _named(play, timer)
    now = play.state.clock.elapsed
    seconds = play.seconds(time, old.ends - now, label=old.label)
    new = replace(old, label=label or old.label, ends=now + seconds)
    _keep(play, new, without=old)
    play.log("timer_set", label=new.label, seconds=seconds, repeat=bool(new.repeat), shared=new.shared)


def cancel(play: Play, timer: str) -> None:
    old = _named(play, timer)
    _keep(play, without=old)
    play.log("timer_cancelled", label=old.label, shared=old.shared)


def share(play: Play, timer: str, on: bool) -> None:
    old = _named(play, timer)
    _keep(play, replace(old, shared=on), without=old)
    play.log("shared", what=f"the timer {old.label}", on=on)


def due(state: State) -> int | None:
    return state.timers[0].ends - state.clock.elapsed if state.timers else None


def ring(play: Play, step: Step) -> None:
    now = play.state.clock.elapsed
    for timer in [timer for timer in play.state.timers if timer.ends == now]:
        again = play.seconds(parse_duration(timer.repeat), label=timer.label) if timer.repeat else 0
        _keep(play, *([replace(timer, ends=now + again)] if again else []), without=timer)
        play.interrupt("timer", label=timer.label, again=again, shared=timer.shared)
