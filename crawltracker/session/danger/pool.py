"""A pool of dice. A check adds a die, and a full pool is rolled and emptied.

Noise rolls the pool as it stands, or one die if it is empty.
"""

from crawltracker.rules import odds
from crawltracker.rules.record import replace
from crawltracker.rules.ruleset.danger import Outcome, PoolRules
from crawltracker.session.danger.events import PoolRoll, Rolls
from crawltracker.session.danger.mechanism import Checks, Mechanism, Occasion, Result, results_of
from crawltracker.session.play import Play
from crawltracker.session.records.danger import Danger
from crawltracker.session.state import State


def dice_in(state: State) -> int:
    """Give the number of dice in the pool, which a house rule may since have made too small for them."""
    return min(state.danger.pool, state.rules.pool.size - 1)


def strike_chance(rules: PoolRules, dice: int) -> float:
    """Give the chance that rolling so many of the pool's dice brings its outcome."""
    return odds.at_least_once(len(set(rules.strikes_on)) / rules.die, dice)


class Pool(Mechanism):
    def rules(self, state: State) -> PoolRules:
        return state.rules.pool

    def cadence(self, state: State) -> int:
        return state.rules.pool.every

    def check(self, play: Play, rolls: Rolls, occasion: Occasion) -> tuple[Rolls, list[Result]]:
        rules, dice = self.rules(play.state), dice_in(play.state)
        if occasion == "noise":
            rolled = max(dice, 1)
        elif dice + 1 == rules.size:
            rolled, dice = rules.size, 0
        else:
            rolled, dice = 0, dice + 1
        faces = tuple(play.roll(rules.die, rules.name) for _ in range(rolled))
        play.update(Danger, pool=dice, pool_faces=faces)
        rolls = replace(rolls, pool=PoolRoll(name=rules.name.lower(), dice=dice, size=rules.size, faces=faces))
        return rolls, results_of(rules) if set(faces) & set(rules.strikes_on) else []

    def _fillings(self, state: State, checks: Checks) -> int:
        return (dice_in(state) + checks.ordinary) // self.rules(state).size

    def chance(self, state: State, outcomes: tuple[Outcome, ...], checks: Checks) -> float:
        rules = self.rules(state)
        return strike_chance(rules, rules.size * self._fillings(state, checks)) if rules.outcome in outcomes else 0

    def burns(self, state: State, checks: Checks, most: int) -> odds.Counts:
        rules = self.rules(state)
        return odds.successes(strike_chance(rules, rules.size), self._fillings(state, checks), most)


POOL = Pool()
