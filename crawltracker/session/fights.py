"""Fights. They round up to a whole minute, and keep the action that they broke into."""

from crawltracker.rules.durations import ROUND
from crawltracker.rules.refusal import Refusal
from crawltracker.session.play import Play
from crawltracker.session.records import Step


def _rounded(play: Play, rounds: int) -> int:
    unit = play.state.rules.times.fight
    return max(1, -(-rounds * ROUND // unit)) * unit


def fight(play: Play, rounds: int = 0) -> None:
    if play.state.clock.rounds is not None:
        raise Refusal("A fight is being counted; end that one first.")
    seconds = _rounded(play, rounds)
    play.log("fought", rounds=rounds, seconds=seconds)
    play.undertake("fight", Step(kind="fight", seconds=seconds), keep=True)


def start(play: Play) -> None:
    if play.state.clock.rounds is not None:
        raise Refusal("A fight is being counted already.")
    play.update("clock", rounds=0)


def _counted(play: Play) -> int:
    if play.state.clock.rounds is None:
        raise Refusal("No fight is being counted; start one first.")
    return play.state.clock.rounds


def next_round(play: Play) -> None:
    """Each round passes at once, so that a spell ends in the right one."""
    play.update("clock", rounds=_counted(play) + 1)
    play.undertake("fight", Step(kind="round", seconds=ROUND), keep=True)


def end(play: Play) -> None:
    rounds = _counted(play)
    seconds = _rounded(play, rounds)
    play.update("clock", rounds=None)
    play.log("fought", rounds=rounds, seconds=seconds)
    play.undertake("fight", Step(kind="fight", seconds=seconds - rounds * ROUND), keep=True)


def close(play: Play) -> None:
    """Any other use of time ends a fight that is still being counted, and pays for its last minute first."""
    if play.state.clock.rounds is not None and play.steps[0].kind != "round":
        steps, keep, play.steps = play.steps, play.keeps_unfinished, []
        end(play)
        play.undertake("", *steps, keep=keep)
