"""When each mechanism is set off: by time, by lingering, or by the end of a step."""

from collections.abc import Iterator

from crawltracker.rules.durations import until_beat
from crawltracker.rules.ruleset.danger import Trigger
from crawltracker.session.danger.check_die import CHECK_DIE
from crawltracker.session.danger.countdown import COUNTDOWN
from crawltracker.session.danger.mechanism import Checks, Mechanism
from crawltracker.session.danger.pool import POOL
from crawltracker.session.dungeon import measured
from crawltracker.session.dungeon.moves import Move
from crawltracker.session.state import State
from crawltracker.session.steps import Step
from crawltracker.session.time.lengths import seconds_needed

# In the order in which they are rolled at one moment.
MECHANISMS: tuple[Mechanism, ...] = (COUNTDOWN, CHECK_DIE, POOL)


def in_play(state: State) -> list[Mechanism]:
    """Give the mechanisms that are on. The first is the one that the GM watches, and whose checks the odds count."""
    return [mechanism for mechanism in MECHANISMS if mechanism.rules(state).on]


def set_off_by(state: State, *triggers: Trigger) -> list[Mechanism]:
    """Give the mechanisms that are on and have any of these triggers."""
    return [each for each in in_play(state) if not set(triggers).isdisjoint(each.rules(state).triggers)]


def hears_noise(state: State) -> bool:
    return bool(set_off_by(state, "noise"))


def burning_lights(state: State) -> list[Mechanism]:
    """Give the mechanisms that can burn the lights down."""
    return [each for each in in_play(state) if each.rules(state).burns_lights]


def sleeping_cadence(state: State, mechanism: Mechanism, step: Step) -> int:
    """Seconds between its checks, if this is a long rest and the rules check those less often. Otherwise 0."""
    if step.sleeps and mechanism is CHECK_DIE:
        return mechanism.cadence(state) * state.rules.check_die.long_rest_slower
    return 0


def checks_once(state: State, mechanism: Mechanism, step: Step) -> bool:
    """Tell whether this step gets one check at its end, in place of the timed ones."""
    return step.off_stage and mechanism.checks_waits_once(state) and not sleeping_cadence(state, mechanism, step)


def timed(state: State, mechanism: Mechanism, step: Step) -> bool:
    """Whether its cadence runs during this step."""
    if step.is_safe or checks_once(state, mechanism, step) or sleeping_cadence(state, mechanism, step):
        return False
    return "time" in mechanism.rules(state).triggers


def lingering(state: State, mechanism: Mechanism, step: Step) -> bool:
    """Whether the end of each turn of this step sets it off."""
    if "linger" not in mechanism.rules(state).triggers or step.is_safe or checks_once(state, mechanism, step):
        return False
    return state.room is not None and not isinstance(step, Move) and type(step) is not measured.Walk


def until_beat_of(state: State, cadence: int) -> int:
    """Give the seconds until the next multiple of `cadence`, counted from the delve's beat."""
    return until_beat(state.clock.elapsed, state.delve.beat, cadence)


def triggers_at_end(state: State, step: Step) -> list[Trigger]:
    """Give the triggers that finishing this step meets."""
    if isinstance(step, Move):
        return _move_triggers(state, step, state.delve.previous, step.room)
    return [step.trigger] if step.trigger and not step.is_safe else []


def _move_triggers(state: State, step: Move, came_from: str | None, room: str) -> list[Trigger]:
    rooms = state.index.rooms
    triggers: list[Trigger] = ["move", "rush"] if step.rush else ["move"]
    if came_from in rooms and room in rooms and rooms[came_from or ""].level != rooms[room].level:
        triggers.append("level")
    return triggers


def beats_between(start: int, end: int, first: int, cadence: int) -> int:
    """How many beats fall after `start` and up to `end`, if the first is at `first`."""
    return max(0, (end - first) // cadence + 1) - max(0, (start - first) // cadence + 1)


def spans(state: State, steps: list[Step]) -> Iterator[tuple[Step, int, int]]:
    """Give each step with its start and end, in seconds from now. A group that is behind catches up first."""
    start = 0
    for count, step in enumerate(steps, 1):
        end = max(0, seconds_needed(state, steps[:count]) - state.clock.behind)
        yield step, start, end
        start = end


def checks_during(state: State, mechanism: Mechanism, timed_steps: list[tuple[Step, int, int]]) -> Checks:
    """The checks that the steps, as `spans` gives them, would bring if nothing interrupted them."""
    triggers, turn = set(mechanism.rules(state).triggers), state.rules.times.turn
    first, cadence = mechanism.until(state), mechanism.cadence(state)
    ordinary = waits = 0
    for step, start, end in timed_steps:
        if timed(state, mechanism, step):
            ordinary += beats_between(start, end, first, cadence)
        if lingering(state, mechanism, step):
            ordinary += beats_between(start, end, until_beat_of(state, turn), turn)
        if slow := sleeping_cadence(state, mechanism, step):
            first_asleep = until_beat_of(state, slow) if step.begun else start + slow
            ordinary += 0 if step.is_safe else beats_between(start, end, first_asleep, slow)
            first = end + cadence
        elif checks_once(state, mechanism, step):
            if end > start and not step.is_safe:
                waits += 1
            first = end + cadence
        elif isinstance(step, Move):
            route = (state.delve.previous if step.begun else state.delve.room, *step.rooms)
            moves = (_move_triggers(state, step, route[at], room) for at, room in enumerate(step.rooms))
            ordinary += sum(1 for move in moves if triggers.intersection(move))
        elif triggers.intersection(triggers_at_end(state, step)):
            ordinary += 1
    return Checks(ordinary, waits)
