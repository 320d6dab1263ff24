"""A countdown, such as Revolver's calamity timer. A repeating face is rolled again until it runs out."""

from crawltracker.rules import odds
from crawltracker.rules.record import replace
from crawltracker.rules.ruleset.danger import CalamityRules, Outcome
from crawltracker.session.danger.events import Rolls
from crawltracker.session.danger.mechanism import Checks, Mechanism, Occasion, Result, results_of
from crawltracker.session.lights import burning
from crawltracker.session.play import Play
from crawltracker.session.records.danger import Calamity
from crawltracker.session.state import State


class Countdown(Mechanism):
    def rules(self, state: State) -> CalamityRules:
        return state.rules.calamity

    def cadence(self, state: State) -> int:
        return state.rules.check.every

    def check(self, play: Play, rolls: Rolls, occasion: Occasion) -> tuple[Rolls, list[Result]]:
        rules = play.state.rules.calamity
        faces = [play.roll(rules.die, f"{rules.name} die")]
        value = play.state.calamity.value - faces[0]
        while faces[-1] in rules.repeat_on and not rules.spent(value):
            if rules.repeat_rolls_lights and rolls.lights:
                rolls = replace(rolls, lights=(*rolls.lights, *burning.burn_dice(play, again=True)))
            faces.append(play.roll(rules.die, f"{rules.name} die, again", follows=True))
            value -= faces[-1]
        play.update(Calamity, last=tuple(faces))
        results = settle(play, value)
        shown = value if rules.spent(value) else play.state.calamity.value
        rolls = replace(rolls, countdown=rules.name.lower(), faces=tuple(faces), value=shown)
        return replace(rolls, below_zero=bool(rules.zero_goes_to) and value < 0), results

    def chance(self, state: State, outcomes: tuple[Outcome, ...], checks: Checks) -> float:
        rules = self.rules(state)
        return odds.countdown_within(rules, state.calamity.value, checks.ordinary) if rules.outcome in outcomes else 0

    def burns(self, state: State, checks: Checks, most: int) -> odds.Counts:
        return odds.countdown_counts(self.rules(state), state.calamity.value, checks.ordinary, of_rolls=False)


COUNTDOWN = Countdown()


def settle(play: Play, value: int) -> list[Result]:
    """Put the countdown where it stands after coming to `value`, and give what that brings."""
    rules = play.state.rules.calamity
    play.update(Calamity, value=rules.settled(value))
    if rules.spent(value):
        return results_of(rules)
    return [Result("omen")] if rules.settled(value) in rules.omen_at else []


def title(rules: CalamityRules) -> str:
    """Give the countdown's name for use in a sentence, where "Calamity" alone would mean its outcome."""
    return f"{rules.name} timer" if rules.name.lower() == rules.outcome else rules.name
