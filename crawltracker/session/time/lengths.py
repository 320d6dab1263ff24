"""How long steps take. A camp or a march depends on the time of day, so this is more than a sum."""

from collections.abc import Iterable

from crawltracker.rules import limits
from crawltracker.rules.durations import until_morning
from crawltracker.rules.record import replace
from crawltracker.session.state import State
from crawltracker.session.steps import Step, unfinished_steps
from crawltracker.session.wilderness import days


def seconds_needed(state: State, steps: Iterable[Step]) -> int:
    """Give how long the steps would take from now if nothing interrupted them."""
    now, wilds = state.clock.now, state.wilds
    for step in steps:
        step = step.starting_at(now)
        while (stretch := step.stretch(now, wilds)).seconds > 0:
            wilds = days.next_day(wilds) if stretch.seconds >= until_morning(now) else days.after(wilds, stretch)
            now += stretch.seconds
            if now - state.clock.now > limits.ACTION_SECONDS:  # It will be refused, so the exact figure is not needed.
                break
            if stretch.doing != "camping":
                step = replace(step, seconds=step.seconds - stretch.seconds)
        now += step.later_seconds
    return now - state.clock.now


def unfinished_seconds(state: State) -> int:
    """Give how long the interrupted action would take to finish."""
    return seconds_needed(state, unfinished_steps(state))
