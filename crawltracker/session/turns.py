"""Plain ways to spend time: the turn, waiting, resting and going on."""

from dataclasses import replace

from crawltracker.rules.durations import DAY, Duration, until_beat
from crawltracker.rules.refusal import Refusal
from crawltracker.session.play import Play
from crawltracker.session.records import Step
from crawltracker.session.state import State


def until_turn(state: State) -> int:
    origin = state.delve.beat if state.delve.dungeon else -state.clock.offset
    return until_beat(state.clock.elapsed, origin, state.rules.times.turn)


def turn(play: Play) -> None:
    """Runs to the next mark, so that a rush or a fight never leaves play off the beat."""
    play.undertake("turn", Step(kind="turn", seconds=until_turn(play.state)))


def _to_the_mark(play: Play, step: Step) -> Step:
    """Measured when it starts, since the end of a fight may come first."""
    return replace(step, seconds=until_turn(play.state))


def wait(play: Play, time: Duration | None = None) -> None:
    seconds = play.seconds(time, play.state.rules.times.wait)
    play.log("waits", seconds=seconds)
    play.undertake("wait", Step(kind="wait", seconds=seconds))


def follow_real_time(play: Play, seconds: int, first: bool) -> None:
    if first:
        play.log("real_time")
    play.undertake("real time", Step(kind="wait", seconds=seconds))


def rest(play: Play, long: bool = False, safe: bool = False, time: Duration | None = None) -> None:
    times = play.state.rules.times
    seconds = play.seconds(time, times.long_rest if long else times.rest)
    play.log("rests", seconds=seconds, safe=safe)
    play.undertake("rest", Step(kind="rest", seconds=seconds, facts={"long": long, "safe": safe}))


def _rested(play: Play, step: Step) -> None:
    play.update("delve", rested=play.state.clock.elapsed)
    relief = play.state.rules.rest.long_removes_exhaustion * step.facts["long"]
    weary = [member for member in play.state.party.present if member.exhaustion and relief]
    for member in weary:
        play.update_member(member.name, exhaustion=max(0, member.exhaustion - relief))
    if weary:
        play.log("exhaustion", who=[member.name for member in weary], levels=-relief)


def go_on(play: Play, totals: list[tuple[str, int]] | None = None) -> None:
    unfinished = play.state.clock.unfinished
    if not unfinished:
        raise Refusal("Nothing is unfinished, so there is nothing to continue.")
    play.totals = list(totals or ())
    play.update("clock", unfinished=())
    play.undertake("", *unfinished)


def rest_due(state: State) -> int | None:
    every = state.rules.rest.reminder
    return until_beat(state.clock.elapsed, state.delve.rested, every) if every and state.delve.dungeon else None


def remind_to_rest(play: Play, step: Step) -> None:
    if step.kind not in ("rest", "camp"):
        play.log("weary", seconds=play.state.clock.elapsed - play.state.delve.rested)


def set_clock(play: Play, time: int) -> None:
    """No time passes, and the day stays."""
    clock = play.state.clock
    play.update("clock", offset=clock.offset + time - clock.now % DAY)
    play.log("clock_set", was=clock.now)


STARTS = {"turn": _to_the_mark}
ENDS = {"rest": _rested}
