"""What every mechanism of danger can do. The rest of the program deals with them only through this."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from crawltracker.rules.durations import until_beat
from crawltracker.rules.odds import Counts
from crawltracker.rules.ruleset.danger import MechanismRules, OneOutcomeRules, Outcome
from crawltracker.session.danger.events import Rolls
from crawltracker.session.play import Play
from crawltracker.session.state import State

# "wait" is the one check at the end of a wait or a rest, where the ruleset has that.
Occasion = Literal["check", "noise", "wait"]


class Result(NamedTuple):
    """An outcome of a check, with its words if it is a reminder."""

    outcome: Outcome
    words: str = ""


class Checks(NamedTuple):
    """How many ordinary checks are to come, and how many checks at the end of a wait."""

    ordinary: int = 0
    waits: int = 0


class Mechanism(ABC):
    """A way of checking for danger. It holds no data, since its numbers are part of the state."""

    @abstractmethod
    def rules(self, state: State) -> MechanismRules: ...

    @abstractmethod
    def cadence(self, state: State) -> int:
        """Seconds between its checks, if time sets it off."""

    def until(self, state: State) -> int:
        """Give the seconds until its next timed check. At the moment of one, this is the time to the one after."""
        return until_beat(state.clock.elapsed, state.delve.beat, self.cadence(state))

    def falls_now(self, state: State) -> bool:
        """Tell whether a timed check is due at this moment."""
        return self.until(state) == self.cadence(state)

    def count_from(self, play: Play, elapsed: int) -> None:  # noqa: B027
        """Start the count to its next timed check. Most go by the delve's beat and need nothing."""

    def checks_waits_once(self, state: State) -> bool:
        """Tell whether a wait or a rest has a single check at its end, in place of the timed ones."""
        return False

    @abstractmethod
    def check(self, play: Play, rolls: Rolls, occasion: Occasion) -> tuple[Rolls, list[Result]]:
        """Make one check. Give `rolls` with this one's dice added, and what they bring."""

    @abstractmethod
    def chance(self, state: State, outcomes: tuple[Outcome, ...], checks: Checks) -> float:
        """The chance that the checks bring any of these outcomes."""

    @abstractmethod
    def burns(self, state: State, checks: Checks, most: int) -> Counts:
        """How many times the checks burn the lights down, if it brings that. Counts past `most` may be merged."""


def results_of(rules: OneOutcomeRules) -> list[Result]:
    """A countdown's or a pool's outcome, after the ruleset's words for it if there are any."""
    words = [Result("reminder", rules.reminder)] if rules.reminder else []
    return words if rules.outcome == "reminder" else [*words, Result(rules.outcome)]
