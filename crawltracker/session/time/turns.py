"""Plain ways to spend time: the turn, waiting, resting and going on."""

from typing import Self

from crawltracker.rules.durations import DAY, Duration, until_beat
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session import timers
from crawltracker.session.party import resting
from crawltracker.session.play import Play
from crawltracker.session.records.dungeon import Delve
from crawltracker.session.records.time import Clock
from crawltracker.session.state import State
from crawltracker.session.steps import Step
from crawltracker.session.time.events import ClockSet, RealTimeStarted, Rests, Waits, Weary
from crawltracker.session.wilderness import days


class Turn(Step, kind="turn"):
    def begin(self, play: Play) -> Self:
        """It is measured when it starts, since the end of a fight may come first."""
        return replace(self, seconds=until_turn(play.state))


class Wait(Step, kind="wait"):
    off_stage = True


class RealTime(Step, kind="real_time"):
    pass


class Rest(Step, kind="rest"):
    restful = True
    trigger = "rest"

    long: bool = False
    safe: bool = False
    regained: dict[int, int] = {}  # Hit points by member's id, as the players rolled them.

    @property
    def sleeps(self) -> bool:
        return self.long

    @property
    def is_safe(self) -> bool:
        return self.safe

    def finish(self, play: Play) -> None:
        play.update(Delve, rested=play.state.clock.elapsed)
        days.remind_to_track(play, "the rest")
        if self.long:
            hungry = days.eat_early(play) if play.state.rules.rest.needs_ration else []
            resting.long_rest(play, play.state.party.present, hungry)
        else:
            resting.short_rest(play, self.regained)


def until_turn(state: State) -> int:
    """Give the seconds until the present turn ends, for the group whose turn it is."""
    origin = state.delve.beat if state.delve.dungeon else -state.clock.offset
    return until_beat(state.group_time(), origin, state.rules.times.turn)


def ending_on_a_mark(state: State, seconds: int) -> int:
    """Shorten an action of whole turns by the odd minutes that a rush or a fight has used of this one."""
    turn = state.rules.times.turn
    return until_turn(state) + (seconds - 1) // turn * turn


def turn(play: Play) -> None:
    """Pass time to the end of the present turn, so that a rush or a fight never leaves play between two turns."""
    play.undertake("turn", Turn(seconds=until_turn(play.state)))


def wait(play: Play, time: Duration | None = None) -> None:
    """Let time pass: the length given, or else the ruleset's wait."""
    seconds = play.seconds(time, play.state.rules.times.wait)
    play.log(Waits(seconds=seconds))
    play.undertake("wait", Wait(seconds=seconds))


def follow_real_time(play: Play, seconds: int, first: bool) -> None:
    """Pass game time that has gone by on the wall clock."""
    if first:
        play.log(RealTimeStarted())
    play.undertake("real time", RealTime(seconds=seconds))


def rest(
    play: Play,
    long: bool = False,
    safe: bool = False,
    time: Duration | None = None,
    regained: list[tuple[str, int]] | None = None,
) -> None:
    """Take a short or a long rest. No danger is rolled during a safe one."""
    times = play.state.rules.times
    seconds = play.seconds(time, times.long_rest if long else times.rest)
    if regained and (long or not all(name for name, _ in regained)):
        raise Refusal("Give regained= for a short rest, with each member's name: regained=Ada 5, Bo 3.")
    points = {play.present(name).id: points for name, points in regained or ()}
    play.log(Rests(seconds=seconds, safe=safe))
    play.undertake("rest", Rest(seconds=seconds, long=long or seconds >= times.long_rest, safe=safe, regained=points))


def go_on(play: Play, totals: list[tuple[str, int]] | None = None) -> None:
    """Continue the action that was interrupted."""
    unfinished = play.state.clock.unfinished
    if not unfinished:
        raise Refusal("Nothing is unfinished, so there is nothing to continue.")
    play.totals = list(totals or ())
    play.update(Clock, unfinished=())
    play.undertake("", *unfinished)


def rest_due(state: State, step: Step) -> int | None:
    """Give the seconds until the next reminder to rest, if the rules have one."""
    every = state.rules.rest.reminder
    if not every or step.restful or state.delve.dungeon is None:
        return None
    return until_beat(state.clock.elapsed, state.delve.rested, every)


def remind_to_rest(play: Play, step: Step) -> None:
    play.log(Weary(seconds=play.state.clock.elapsed - play.state.delve.rested))


def set_clock(play: Play, time: int) -> None:
    """Correct the time of day. No time passes, and the day stays the same."""
    clock = play.state.clock
    skipped = time - clock.now % DAY
    play.update(Clock, offset=clock.offset + skipped)
    timers.keep_to_their_day(play, skipped, "day", "date")
    play.log(ClockSet(was=clock.now))
