"""Checks for danger: those that time and steps bring, and the commands that set off, adjust or share them.

The usage dice and every mechanism that is set off are rolled and logged as one line. Their outcomes follow after that.
"""

from crawltracker.rules import limits
from crawltracker.rules.durations import Duration, spoken
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import match
from crawltracker.session.danger import countdown, events, pool, schedule
from crawltracker.session.danger.mechanism import Mechanism, Occasion, Result
from crawltracker.session.encounters import meeting
from crawltracker.session.events import SharingChanged, Switched
from crawltracker.session.lights import burning, lights
from crawltracker.session.play import Play
from crawltracker.session.records.danger import Calamity, Danger
from crawltracker.session.records.dungeon import Delve
from crawltracker.session.state import State
from crawltracker.session.steps import Step
from crawltracker.session.tables import tables


def dice_burn_by_time(state: State) -> bool:
    """Tell whether a lit usage die is rolled at each `check.every`, and not as a mechanism's outcome."""
    return any(light.lit and light.die for light in state.lights) and not state.rules.lights_burn_by_outcome


def _start_counting(play: Play, mechanism: Mechanism) -> None:
    mechanism.count_from(play, play.state.clock.elapsed)
    play.update(Delve, beat=play.state.clock.elapsed)


def begin(play: Play, step: Step) -> None:
    """The slower checks of a long rest count from its start."""
    for mechanism in schedule.in_play(play.state) if play.state.delve.dungeon else ():
        if schedule.sleeping_cadence(play.state, mechanism, step):
            _start_counting(play, mechanism)


def _beats(state: State, mechanism: Mechanism, step: Step) -> list[int]:
    """The cadences, counted from the delve's beat, at which this step brings checks besides the timed ones."""
    asleep = 0 if step.is_safe else schedule.sleeping_cadence(state, mechanism, step)
    lingering = state.rules.times.turn if schedule.lingering(state, mechanism, step) else 0
    return [cadence for cadence in (asleep, lingering) if cadence]


def due(state: State, step: Step) -> int | None:
    """Give the seconds until the next check during this step, if one will come."""
    if state.delve.dungeon is None:
        return None
    moments = [schedule.until_beat_of(state, state.rules.check.every)] if dice_burn_by_time(state) else []
    for mechanism in schedule.in_play(state):
        if schedule.timed(state, mechanism, step):
            moments.append(mechanism.until(state))
        moments += [schedule.until_beat_of(state, cadence) for cadence in _beats(state, mechanism, step)]
    return min(moments, default=None)


def resolve(play: Play, step: Step) -> None:
    state = play.state
    every = state.rules.check.every
    rolls = events.Check()
    if dice_burn_by_time(state) and schedule.until_beat_of(state, every) == every:
        rolls = events.Check(lights=tuple(burning.burn_dice(play)))
    checks: list[tuple[Mechanism, Occasion]] = []
    for mechanism in schedule.in_play(state):
        if schedule.timed(state, mechanism, step) and mechanism.falls_now(state):
            mechanism.count_from(play, state.clock.elapsed)
            checks.append((mechanism, "check"))
        if any(schedule.until_beat_of(state, cadence) == cadence for cadence in _beats(state, mechanism, step)):
            checks.append((mechanism, "check"))
    _make(play, rolls, checks)


def finish(play: Play, step: Step, moved_the_clock: bool) -> None:
    """Make the checks that the end of a step sets off. A mechanism is checked once, however many triggers are met."""
    state = play.state
    if state.delve.dungeon is None:
        return
    set_off = schedule.set_off_by(state, *schedule.triggers_at_end(state, step))
    checks: list[tuple[Mechanism, Occasion]] = []
    for mechanism in schedule.in_play(state):
        if schedule.sleeping_cadence(state, mechanism, step):
            _start_counting(play, mechanism)
        if not schedule.checks_once(state, mechanism, step):
            if mechanism in set_off:
                checks.append((mechanism, "check"))
        elif moved_the_clock:  # Otherwise another group has been through this time, and had its check.
            _start_counting(play, mechanism)
            if not step.is_safe:
                checks.append((mechanism, "wait"))
    if checks:
        lit = lights.lit_members(state)
        _make(play, events.Check(), checks)
        if lights.notice_darkness(play, lit):
            play.interrupted = True


def _make(play: Play, rolls: events.Rolls, checks: list[tuple[Mechanism, Occasion]]) -> None:
    """Roll these mechanisms, log their dice together with `rolls`, and apply their outcomes."""
    results: list[Result] = []
    for mechanism, occasion in checks:
        rolls, brought = mechanism.check(play, rolls, occasion)
        results += brought
    if checks or rolls.lights:
        play.log(rolls)
    _bring(play, results)


def _bring(play: Play, results: list[Result]) -> None:
    """Apply outcomes such as an encounter or a calamity."""
    for outcome, words in results:
        match outcome:
            case "encounter":
                meeting.meet(play)
            case "calamity":
                play.update(Calamity, fired=play.state.calamity.fired + 1)
                text = tables.suggest(play, "calamities")
                play.interrupt(events.CalamityStruck(text=text))
                meeting.meet_those_in(play, text)
            case "omen":
                play.log(events.Omen())
            case "lights":
                burning.burn_down(play)
            case "reminder":
                play.log(events.Reminded(text=words))


def noise(play: Play) -> None:
    """Make a check out of turn. The time of the next regular check stays as it was."""
    mechanisms = schedule.set_off_by(play.state, "noise")
    if not mechanisms:
        raise Refusal("Under these rules noise sets nothing off; the command 'encounter' brings one at once.")
    play.underground()
    _make(play, events.Noise(), [(mechanism, "noise") for mechanism in mechanisms])


def _countdown_title(state: State) -> str:
    return countdown.title(state.rules.calamity).lower()


def _require_countdown(state: State) -> None:
    if not state.rules.calamity.on:
        raise Refusal(f"The {_countdown_title(state)} is off; switch it on first.")


def roll_countdown(play: Play) -> None:
    """Roll the countdown's die out of turn."""
    play.underground()
    _require_countdown(play.state)
    _make(play, events.Noise(), [(countdown.COUNTDOWN, "noise")])


def adjust_countdown(play: Play, value: tuple[int, bool]) -> None:
    """Set the countdown, or shift it if the number came with a sign."""
    state = play.state
    (number, shift), was = value, state.calamity.value
    now = was + number if shift else number
    limits.at_most(limits.CALAMITY, now, f"for the {_countdown_title(state)}, and this would make it {now}")
    play.log(events.CalamitySet(was=was, value=now, name=countdown.title(state.rules.calamity)))
    if now > 0:
        play.update(Calamity, value=now)
    else:
        _require_countdown(state)
        _bring(play, countdown.settle(play, now))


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
    play.log(events.PoolSet(was=was, dice=now, name=rules.name))
    if now == rules.size:
        _make(play, events.Check(), [(pool.POOL, "check")])


def set_level(play: Play, level: str) -> None:
    """Set the level of danger, which decides how often the check die is rolled."""
    levels = play.state.rules.check_die.levels
    if not levels:
        raise Refusal("These rules have no levels of danger.")
    level = match("level of danger", level.replace(" ", "_"), levels)
    play.update(Danger, level=level)
    play.log(events.LevelSet(level=level.replace("_", " "), seconds=levels[level]))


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
    play.log(events.CheckCorrected(seconds=seconds))
