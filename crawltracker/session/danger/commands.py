"""The commands with which the GM sets off, adjusts and shares danger."""

from crawltracker.rules import limits
from crawltracker.rules.durations import Duration, spoken
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import match
from crawltracker.session.danger import check, countdown, pool, schedule
from crawltracker.session.danger.events import CalamitySet, Check, CheckCorrected, LevelSet, Noise, PoolSet
from crawltracker.session.events import SharingChanged, Switched
from crawltracker.session.play import Play
from crawltracker.session.records.danger import Calamity, Danger
from crawltracker.session.records.dungeon import Delve
from crawltracker.session.state import State


def noise(play: Play) -> None:
    """Make a check out of turn. The time of the next regular check stays as it was."""
    mechanisms = schedule.set_off_by(play.state, "noise")
    if not mechanisms:
        raise Refusal("Under these rules noise sets nothing off; the command 'encounter' brings one at once.")
    play.underground()
    check.make(play, Noise(), [(mechanism, "noise") for mechanism in mechanisms])


def _countdown_title(state: State) -> str:
    return countdown.title(state.rules.calamity).lower()


def _require_countdown(state: State) -> None:
    if not state.rules.calamity.on:
        raise Refusal(f"The {_countdown_title(state)} is off; switch it on first.")


def roll_countdown(play: Play) -> None:
    """Roll the countdown's die out of turn."""
    play.underground()
    _require_countdown(play.state)
    check.make(play, Noise(), [(countdown.COUNTDOWN, "noise")])


def adjust_countdown(play: Play, value: tuple[int, bool]) -> None:
    """Set the countdown, or shift it if the number came with a sign."""
    state = play.state
    (number, shift), was = value, state.calamity.value
    now = was + number if shift else number
    limits.at_most(limits.CALAMITY, now, f"for the {_countdown_title(state)}, and this would make it {now}")
    play.log(CalamitySet(was=was, value=now, name=countdown.title(state.rules.calamity)))
    if now > 0:
        play.update(Calamity, value=now)
    else:
        _require_countdown(state)
        check.bring(play, countdown.settle(play, now))


def switch_countdown(play: Play, on: bool) -> None:
    """Switch the countdown on or off, as a house rule."""
    rules = play.state.rules
    play.adopt(replace(rules, calamity=replace(rules.calamity, on=on)))
    play.update(Calamity, switched_off=not on)
    play.log(Switched(what=f"The {_countdown_title(play.state)}", on=on))


def share(play: Play, on: bool) -> None:
    """Show the countdown or the pool to the players, or hide it."""
    state = play.state
    if on and not (state.rules.calamity.on or state.rules.pool.on or state.calamity.switched_off):
        raise Refusal("These rules have no countdown or pool of dice, so there is nothing to share.")
    pooled = state.rules.pool.on and not state.rules.calamity.on
    play.update(Calamity, shared=on)
    play.log(SharingChanged(what="the pool" if pooled else f"the {_countdown_title(state)}", on=on))


def adjust_pool(play: Play, value: tuple[int, bool]) -> None:
    """Set or shift the number of dice in the pool. A full pool is rolled at once."""
    rules = play.state.rules.pool
    if not rules.on:
        raise Refusal("These rules have no pool of dice.")
    (number, shift), was = value, pool.dice_in(play.state)
    now = was + number if shift else number
    if not 0 <= now <= rules.size:
        raise Refusal(f"The pool holds 0 to {rules.size} dice, and this would make it {now}.")
    play.update(Danger, pool=min(now, rules.size - 1))
    play.log(PoolSet(was=was, dice=now, name=rules.name))
    if now == rules.size:
        check.make(play, Check(), [(pool.POOL, "check")])


def set_level(play: Play, level: str) -> None:
    """Set the level of danger, which decides how often the check die is rolled."""
    levels = play.state.rules.check_die.levels
    if not levels:
        raise Refusal("These rules have no levels of danger.")
    level = match("level of danger", level.replace(" ", "_"), levels)
    play.update(Danger, level=level)
    play.log(LevelSet(level=level.replace("_", " "), seconds=levels[level]))


def correct_check(play: Play, time: Duration) -> None:
    """Set the time to the next of the checks that the GM watches, or else to the next roll of the usage dice."""
    play.underground()
    seconds, timed = play.seconds(time), schedule.set_off_by(play.state, "time")
    cadence = timed[0].cadence(play.state) if timed else play.state.rules.check.every
    if seconds > cadence:
        raise Refusal(f"Checks come every {spoken(cadence)}, so the next cannot be {spoken(seconds)} away.")
    next_check = play.state.clock.elapsed + seconds
    play.update(Delve, beat=next_check)
    if timed:
        timed[0].count_from(play, next_check - cadence)
    play.log(CheckCorrected(seconds=seconds))
