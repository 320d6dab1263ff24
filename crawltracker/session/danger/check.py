"""Making a check for danger.

The usage dice and every mechanism that is set off are rolled and logged as one line. Their outcomes follow after that.
"""

from crawltracker.session.danger import schedule
from crawltracker.session.danger.events import CalamityStruck, Check, Omen, Reminded, Rolls
from crawltracker.session.danger.mechanism import Mechanism, Occasion, Result
from crawltracker.session.encounters import meeting
from crawltracker.session.lights import burning, lights
from crawltracker.session.play import Play
from crawltracker.session.records.danger import Calamity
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
    rolls = Check()
    if dice_burn_by_time(state) and schedule.until_beat_of(state, every) == every:
        rolls = Check(lights=tuple(burning.burn_dice(play)))
    checks: list[tuple[Mechanism, Occasion]] = []
    for mechanism in schedule.in_play(state):
        if schedule.timed(state, mechanism, step) and mechanism.falls_now(state):
            mechanism.count_from(play, state.clock.elapsed)
            checks.append((mechanism, "check"))
        if any(schedule.until_beat_of(state, cadence) == cadence for cadence in _beats(state, mechanism, step)):
            checks.append((mechanism, "check"))
    make(play, rolls, checks)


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
        make(play, Check(), checks)
        if lights.notice_darkness(play, lit):
            play.interrupted = True


def make(play: Play, rolls: Rolls, checks: list[tuple[Mechanism, Occasion]]) -> None:
    """Roll these mechanisms, log their dice together with `rolls`, and apply their outcomes."""
    results: list[Result] = []
    for mechanism, occasion in checks:
        rolls, brought = mechanism.check(play, rolls, occasion)
        results += brought
    if checks or rolls.lights:
        play.log(rolls)
    bring(play, results)


def bring(play: Play, results: list[Result]) -> None:
    """Apply outcomes such as an encounter or a calamity."""
    for outcome, words in results:
        match outcome:
            case "encounter":
                meeting.meet(play)
            case "calamity":
                play.update(Calamity, fired=play.state.calamity.fired + 1)
                text = tables.suggest(play, "calamities")
                play.interrupt(CalamityStruck(text=text))
                meeting.meet_those_in(play, text)
            case "omen":
                play.log(Omen())
            case "lights":
                burning.burn_down(play)
            case "reminder":
                play.log(Reminded(text=words))
