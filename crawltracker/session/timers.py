"""Named countdowns. Each ends at its own second and stops the clock."""

from collections import Counter

from crawltracker.rules import limits
from crawltracker.rules.durations import ROUND, Duration, parse_duration, spoken
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, ambiguous
from crawltracker.rules.text import match
from crawltracker.session.events import Event, SharingChanged, Weight
from crawltracker.session.play import Play
from crawltracker.session.records.timers import Timer
from crawltracker.session.state import State
from crawltracker.session.steps import Step


class TimerSet(Event, kind="timer_set", weight=Weight.ROUTINE):
    label: str
    seconds: int
    repeat: bool = False
    shared: bool = False

    def sentence(self) -> str:
        return f"Timer {self.label}: {spoken(self.seconds)}{', repeating' if self.repeat else ''}"


class TimerCancelled(Event, kind="timer_cancelled", weight=Weight.BOOKKEEPING):
    label: str
    shared: bool = False

    def sentence(self) -> str:
        return f"Timer {self.label} is cancelled"


class TimerRang(Event, kind="timer", weight=Weight.ALERT, headline="Time is up"):
    label: str
    again: int = 0  # Seconds.
    shared: bool = False

    def sentence(self) -> str:
        again = f"; again in {spoken(self.again)}" if self.again else ""
        return f"Time is up: {self.label}{again}"


def by_handle(state: State) -> dict[str, Timer]:
    """Each timer under a name that fits no other: its label, or for namesakes `Bless #1` and so on, soonest first."""
    total = Counter(timer.label.casefold() for timer in state.timers)
    seen: Counter[str] = Counter()
    handles = {}
    for timer in state.timers:
        label, handle = timer.label.casefold(), timer.label
        while total[label] > 1 and handle.casefold() in total:
            seen[label] += 1
            handle = f"{timer.label} #{seen[label]}"
        handles[handle] = timer
    return handles


def _named(state: State, typed: str) -> Timer:
    handles = by_handle(state)
    namesakes = [
        f"'{handle}' ({spoken(state.seconds_until(timer.ends))} left)"
        for handle, timer in handles.items()
        if timer.label.casefold() == typed.casefold()
    ]
    if len(namesakes) > 1:
        raise ambiguous(typed, namesakes)
    return handles[match("timer", typed, handles)]


def _keep(play: Play, new: Timer | None, old: Timer | None = None) -> None:
    timers = [timer for timer in (*play.state.timers, new) if timer and timer is not old]
    play.set(timers=tuple(sorted(timers, key=lambda timer: timer.ends)))


def add(play: Play, timer: Timer) -> None:
    limits.at_most(limits.TIMERS, len(play.state.timers) + 1, "timers")
    _set(play, timer)


def _set(play: Play, new: Timer, old: Timer | None = None) -> None:
    _keep(play, new, old)
    seconds = max(new.ends - play.state.group_time(), play.state.seconds_until(new.ends))
    play.log(TimerSet(label=new.label, seconds=seconds, repeat=bool(new.repeat), shared=new.shared))


def start(play: Play, time: Duration, label: str = "Timer", repeat: bool = False, shared: bool = False) -> None:
    """Start a timer from a typed length, which is rolled again each time if it repeats."""
    if repeat and time.seconds(lambda sides: sides) < ROUND:
        raise Refusal("The limit for a repeating timer is at least a round (6 s).")
    ends = play.state.group_time() + play.seconds(time, label=label)
    add(play, Timer(label=label, ends=ends, repeat=time.text if repeat else "", shared=shared))


def edit(play: Play, timer: str, time: Duration | None = None, label: str = "") -> None:
    old = _named(play.state, timer)
    new = replace(old, label=label or old.label)
    if time:
        new = replace(new, ends=play.state.group_time() + play.seconds(time, label=old.label), until="")
    _set(play, new, old)


def keep_to_their_day(play: Play, skipped: int, *kinds: str) -> None:
    """The date or the time of day has been put forward. Timers that are set for a day come that much sooner."""
    for timer in play.state.timers:
        if timer.until in kinds:
            _keep(play, replace(timer, ends=timer.ends - skipped), timer)


def cancel(play: Play, timer: str) -> None:
    old = _named(play.state, timer)
    _keep(play, None, old)
    play.log(TimerCancelled(label=old.label, shared=old.shared))


def share(play: Play, timer: str, on: bool) -> None:
    old = _named(play.state, timer)
    _keep(play, replace(old, shared=on), old)
    play.log(SharingChanged(what=f"the timer {old.label}", on=on))


def due(state: State) -> int | None:
    """Give the seconds until the next timer ends, if there is one."""
    now = state.group_time()
    return next((timer.ends - now for timer in state.timers if timer.ends > now), None)


def ring(play: Play, step: Step | None = None) -> None:
    """End the timers that are due, which stops the clock."""
    for timer in [timer for timer in play.state.timers if play.state.has_come(timer.ends)]:
        again = 0
        if timer.repeat:
            again = play.seconds(parse_duration(timer.repeat, play.state.rules.times.round), label=timer.label)
        _keep(play, replace(timer, ends=play.state.group_time() + again) if again else None, timer)
        play.interrupt(TimerRang(label=timer.label, again=again, shared=timer.shared))
