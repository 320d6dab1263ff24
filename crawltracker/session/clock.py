"""The one way in which time passes.

The clock jumps from one due moment to the next, and landing on a moment includes it. An interruption lets its moment be
resolved and a step that ends on it be earned; what remains is unfinished.
"""

from collections.abc import Callable
from dataclasses import replace

from crawltracker.rules import limits
from crawltracker.session import check, days, fights, hexes, journeys, lights, measured, moves, timers, turns
from crawltracker.session.play import Play
from crawltracker.session.records import Step
from crawltracker.session.state import State
from crawltracker.session.stretches import next_stretch, seconds_needed

# Seconds until each subject is next due, and what it does then, in the order in which a moment is resolved.
_SUBJECTS: tuple[tuple[Callable[[State], int | None], Callable[[Play, Step], None]], ...] = (
    (timers.due, timers.ring),
    (lights.due, lights.burn_out),
    (check.due, check.resolve),
    (turns.rest_due, turns.remind_to_rest),
    (days.due, days.settle),
)
_STARTS = moves.STARTS | turns.STARTS | days.STARTS
_ENDS = moves.ENDS | turns.ENDS | measured.ENDS | hexes.ENDS | journeys.ENDS


def spend(play: Play) -> None:
    """Pass the time that a command asked for."""
    limits.within_a_year(seconds_needed(play.state, play.steps))
    fights.close(play)
    if not play.keeps_unfinished:
        play.drop_unfinished()
    kept = play.state.clock.unfinished
    steps = play.steps[::-1]
    play.interrupted = False
    while steps and not play.interrupted:
        if rest := _take(play, steps.pop()):
            steps.append(rest)
    if steps:
        play.update("clock", unfinished=(*reversed(steps), *kept))


def _take(play: Play, step: Step) -> Step | None:
    """Take a step as far as it goes, and return what remains of it."""
    if not step.begun and step.kind in _STARTS:
        was_dark = lights.dark(play.state)
        step = replace(_STARTS[step.kind](play, step), begun=True)
        lights.notice_darkness(play, was_dark)
    while True:
        stretch = next_stretch(step, play.state.clock.now, play.state.wilds.travelled)
        if stretch.over:
            break
        if play.interrupted and step.kind != "round":  # A round is never left half counted.
            return step
        dues = [due(play.state) for due, _ in _SUBJECTS]
        seconds = min(due for due in (stretch.seconds, *dues) if due)
        play.update("clock", elapsed=play.state.clock.elapsed + seconds)
        if stretch.counts:
            step = replace(step, seconds=step.seconds - seconds)
            if step.kind == "march":
                days.march(play, step, seconds)
        was_lit = bool(lights.shining(play.state))
        for due, (_, resolve) in zip(dues, _SUBJECTS, strict=True):
            if due == seconds:
                resolve(play, step)
        if was_lit and not lights.shining(play.state):
            lights.notice_darkness(play, was_dark=False)
            play.interrupted = True
    if ending := _ENDS.get(step.facts.get("then", step.kind)):
        ending(play, step)
    return None
