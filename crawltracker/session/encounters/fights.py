"""Fights. They round up to a whole minute, and the action that they broke into stays unfinished."""

from math import ceil

from crawltracker.rules.refusal import Refusal
from crawltracker.session.encounters.events import Fought
from crawltracker.session.play import Play
from crawltracker.session.steps import Step
from crawltracker.session.time.records import Clock


class Fight(Step, kind="fight"):
    pass


class Round(Step, kind="round"):
    interruptible = False  # A round is never left half counted.


def _rounded(play: Play, rounds: int) -> int:
    times = play.state.rules.times
    return max(1, ceil(rounds * times.round / times.fight)) * times.fight


def fight(play: Play, rounds: int = 0) -> None:
    if play.state.clock.rounds is not None:
        raise Refusal("A fight is being counted; end that one first.")
    seconds = _rounded(play, rounds)
    play.log(Fought(rounds=rounds, seconds=seconds))
    play.undertake("fight", Fight(seconds=seconds), keep=True)


def start(play: Play) -> None:
    if play.state.clock.rounds is not None:
        raise Refusal("A fight is being counted already.")
    play.update(Clock, rounds=0)


def _counted(play: Play) -> int:
    if play.state.clock.rounds is None:
        raise Refusal("No fight is being counted; start one first.")
    return play.state.clock.rounds


def next_round(play: Play) -> None:
    """Each round passes at once, so that a spell ends in the right one."""
    play.update(Clock, rounds=_counted(play) + 1)
    play.undertake("fight", Round(seconds=play.state.rules.times.round), keep=True)


def end(play: Play) -> None:
    rounds = _counted(play)
    seconds = _rounded(play, rounds)
    play.update(Clock, rounds=None)
    play.log(Fought(rounds=rounds, seconds=seconds))
    play.undertake("fight", Fight(seconds=seconds - rounds * play.state.rules.times.round), keep=True)


def close(play: Play) -> None:
    """Any other use of time ends a fight that is still being counted, and pays for its last minute first."""
    if play.state.clock.rounds is not None and not isinstance(play.steps[0], Round):
        steps, keep, play.steps = play.steps, play.keeps_unfinished, []
        end(play)
        play.undertake("", *steps, keep=keep)
