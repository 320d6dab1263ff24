"""The one way in which time passes.

The clock jumps from one due moment to the next, and landing on a moment includes it. After an interruption, all that is
due at its moment is still resolved, and a step that ends on it is still earned. What remains is unfinished.
"""

from collections.abc import Callable, Iterator
from itertools import count

from crawltracker.rules import limits
from crawltracker.rules.record import replace
from crawltracker.session import timers
from crawltracker.session.danger import check
from crawltracker.session.encounters.combat import conditions, fights
from crawltracker.session.harm import dying
from crawltracker.session.lights import burning, lights
from crawltracker.session.party import groups
from crawltracker.session.play import Play
from crawltracker.session.records.time import Clock
from crawltracker.session.state import State
from crawltracker.session.steps import Step, Stretch, drop_unfinished, undertaken_steps
from crawltracker.session.time import turns
from crawltracker.session.time.lengths import seconds_needed
from crawltracker.session.wilderness import days

# Seconds until each subject is next due, and what it does then, in the order in which a moment is resolved.
_FALLING_DUE: tuple[tuple[Callable[[State, Step], int | None], Callable[[Play, Step], None]], ...] = (
    (lambda state, step: conditions.due(state), dying.end_conditions),
    (lambda state, step: timers.due(state), timers.ring),
    (burning.due, burning.burn_out),
    (check.due, check.resolve),
    (turns.rest_due, turns.remind_to_rest),
    (lambda state, step: days.due(state), days.settle),
)
# Each moment takes time to work out and may log a line, so a year of checks every few seconds is refused.
_MOST_MOMENTS = 12_000


def spend(play: Play) -> None:
    """Pass the time that a command asked for."""
    limits.within_a_year(seconds_needed(play.state, undertaken_steps(play)))
    fights.close(play)
    if not play.keeps_unfinished:
        drop_unfinished(play)
    kept = play.state.clock.unfinished
    steps = undertaken_steps(play)[::-1]
    play.interrupted = False
    moments = count(1)
    while steps and not play.interrupted:
        if rest := _take(play, steps.pop(), moments):
            steps.append(rest)
    if steps:
        play.update(Clock, unfinished=(*reversed(steps), *kept))
    dying.ask_between_fights(play)


def _take(play: Play, step: Step, moments: Iterator[int]) -> Step | None:
    """Take a step as far as it goes, and return what remains of it or follows it."""
    started = play.state.clock.elapsed
    if not step.begun:
        lit = lights.lit_members(play.state)
        step = replace(step.begin(play), begun=True)
        check.begin(play, step)
        lights.notice_darkness(play, lit)
    while (stretch := step.stretch(play.state.clock.now, play.state.wilds)).seconds > 0:
        if play.interrupted and step.interruptible:
            return step
        if play.state.clock.behind and stretch.doing == "acting":
            step = _catch_up(play, step, stretch)
        else:
            limits.at_most(_MOST_MOMENTS, next(moments), "checks and reminders in one action; make it shorter")
            step = _to_the_next_moment(play, step, stretch)
    step.finish(play)
    check.finish(play, step, moved_the_clock=play.state.clock.elapsed > started)
    return step.following()


def _catch_up(play: Play, step: Step, stretch: Stretch) -> Step:
    """A group that is behind spends that time first.

    The clock has been through it already, so nothing is rolled. Only what was started in that time can end in it.
    """
    dues = timers.due(play.state), burning.due(play.state, step)
    seconds = min(due for due in (stretch.seconds, play.state.clock.behind, *dues) if due)
    play.update(Clock, behind=play.state.clock.behind - seconds)
    step = replace(step, seconds=step.seconds - seconds)
    step.advanced(play, seconds)
    dying.end_conditions(play, step)
    end_what_is_over(play)
    return step


def end_what_is_over(play: Play) -> None:
    """End the timers and lights whose moment came while the clock stood still, as when groups join."""
    lit = lights.lit_members(play.state)
    timers.ring(play)
    burning.burn_out(play)
    if lights.notice_darkness(play, lit):
        play.interrupted = True


def _to_the_next_moment(play: Play, step: Step, stretch: Stretch) -> Step:
    if play.state.clock.behind:  # A camp uses up the time in hand at once.
        play.update(Clock, behind=0)
    dues = [due(play.state, step) for due, _ in _FALLING_DUE]
    seconds = min(due for due in (stretch.seconds, *dues) if due)
    lit = lights.lit_members(play.state)
    play.update(Clock, elapsed=play.state.clock.elapsed + seconds)
    groups.fall_behind(play, seconds)
    burning.advance(play, step, seconds)
    if stretch.doing != "camping":
        step = replace(step, seconds=step.seconds - seconds)
        step.advanced(play, seconds)
    if stretch.doing != "acting":
        days.account_for(play, Stretch(seconds, stretch.doing))
    for due, (_, resolve) in zip(dues, _FALLING_DUE, strict=True):
        if due == seconds:
            resolve(play, step)
    if lights.notice_darkness(play, lit):
        play.interrupted = True
    return step
