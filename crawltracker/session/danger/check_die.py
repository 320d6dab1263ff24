"""A check die, whose faces mean outcomes.

With levels of danger its cadence can change at any moment, so it counts from its own last check and not from the
delve's beat. If a change leaves it overdue, it is rolled at the end of the turn.
"""

from crawltracker.rules import odds
from crawltracker.rules.durations import until_beat
from crawltracker.rules.record import replace
from crawltracker.rules.ruleset.danger import CheckDieRules, Outcome
from crawltracker.session.danger.events import Rolls
from crawltracker.session.danger.mechanism import Checks, Mechanism, Occasion, Result
from crawltracker.session.lights import lights
from crawltracker.session.play import Play
from crawltracker.session.records.danger import Danger
from crawltracker.session.state import State


def level(state: State) -> str:
    """Give the level of danger in force, which darkness may raise. It is empty if the rules have no levels."""
    dark_level = state.rules.check_die.dark_level
    return dark_level if dark_level and lights.dark(state) else chosen_level(state)


def has_levels(state: State) -> bool:
    return state.rules.check_die.on and bool(state.rules.check_die.levels)


def chosen_level(state: State) -> str:
    """Give the level that the GM chose. Until then, it is the one whose cadence is `encounters.every`."""
    rules = state.rules.check_die
    if state.danger.level in rules.levels:
        return state.danger.level
    return next((name for name, every in rules.levels.items() if every == rules.every), "")


def _share(rules: CheckDieRules, outcomes: tuple[Outcome, ...], waiting: bool) -> float:
    """The chance that one roll brings any of the outcomes."""
    faces = range(1, rules.die + 1)
    return sum(not set(outcomes).isdisjoint(rules.outcomes(face, waiting)) for face in faces) / rules.die


class CheckDie(Mechanism):
    def rules(self, state: State) -> CheckDieRules:
        return state.rules.check_die

    def cadence(self, state: State) -> int:
        rules = self.rules(state)
        return rules.levels.get(level(state), rules.every)

    def until(self, state: State) -> int:
        if not self.rules(state).levels:
            return super().until(state)
        left = self.cadence(state) - (state.clock.elapsed - state.danger.counted_from)
        return left if left > 0 else until_beat(state.clock.elapsed, state.delve.beat, state.rules.times.turn)

    def falls_now(self, state: State) -> bool:
        if not self.rules(state).levels:
            return super().falls_now(state)
        return state.clock.elapsed - state.danger.counted_from >= self.cadence(state)

    def count_from(self, play: Play, elapsed: int) -> None:
        play.update(Danger, counted_from=elapsed)

    def checks_waits_once(self, state: State) -> bool:
        return bool(self.rules(state).wait_on)

    def check(self, play: Play, rolls: Rolls, occasion: Occasion) -> tuple[Rolls, list[Result]]:
        rules = self.rules(play.state)
        own_name = rules.name.lower().endswith(" die")
        face = play.roll(rules.die, rules.name if own_name else "Encounter check")
        play.update(Danger, face=face)
        outcomes = rules.outcomes(face, waiting=occasion == "wait")
        rolls = replace(rolls, encounter=face, die=rules.name.lower() if own_name else rolls.die)
        return rolls, [Result(outcome, rules.reminders.get(face, "")) for outcome in outcomes]

    def chance(self, state: State, outcomes: tuple[Outcome, ...], checks: Checks) -> float:
        rules = self.rules(state)
        spared = (1 - _share(rules, outcomes, waiting=False)) ** checks.ordinary
        return 1 - spared * (1 - _share(rules, outcomes, waiting=True)) ** checks.waits

    def burns(self, state: State, checks: Checks, most: int) -> odds.Counts:
        return odds.successes(_share(self.rules(state), ("lights",), waiting=False), sum(checks), most)


CHECK_DIE = CheckDie()
