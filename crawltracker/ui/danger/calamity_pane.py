"""The Calamity pane. With no calamity timer it shows the next encounter check."""

from textual.content import Content

from crawltracker.rules.durations import roughly
from crawltracker.rules.movement import surprise
from crawltracker.rules.odds import percent
from crawltracker.rules.text import figure
from crawltracker.session.danger.check_die import CHECK_DIE
from crawltracker.session.danger.countdown import COUNTDOWN
from crawltracker.session.danger.mechanism import Mechanism
from crawltracker.session.state import State
from crawltracker.ui.widgets.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import bar, beside, fit, hint, large, line, muted
from crawltracker.views import danger


class CalamityPane(Pane):
    TITLE = "Calamity"
    ACTION = "calamity"
    KEEPS = 5

    def view(self) -> object:
        state = self.game.state
        return state.rules, state.calamity, state.delve, state.clock.elapsed, self._checks_ahead()

    def _checks_ahead(self) -> int:
        """How many checks to give the odds for."""
        height = self.app.size.height
        if height >= 44:
            return 6
        return 3 if height >= 30 else 2

    def draw(self, width: int) -> PaneContent:
        state = self.game.state
        if state.rules.calamity.on:
            return _timer(state, width, self._checks_ahead())
        if state.rules.encounters.on:
            return _encounter_check(state, width, self._checks_ahead())
        return PaneContent([line(muted("Off. "), hint(self.game.key("calamity"), "switches it on"))])


def _colour(chance: float) -> str:
    if chance >= 0.4:
        return "$danger"
    return "$caution" if chance >= 0.1 else "$flame"


def _odds_lines(state: State, mechanism: Mechanism, chances: list[float], width: int) -> list[Content]:
    lines, cadence = [], mechanism.cadence(state)
    first = mechanism.until(state) if state.delve.dungeon else cadence
    for nth, chance in enumerate(chances, 1):
        when = roughly(first + (nth - 1) * cadence)
        label = f"{'within' if nth == 1 else '':<6} {when:>6} "
        gauge = bar(chance, width - len(label) - 5, _colour(chance))
        lines.append(line(muted(label), gauge, f"{percent(chance):>5}"))
    return lines


def _number_width(number: int) -> int:
    return max(7, 3 * len(str(number)) + 1)


def _beside_a_number(number: int, colour: str, lines: list[Content]) -> list[Content]:
    return beside([fit(row, _number_width(number)) for row in large(str(number), f"{colour} bold")], lines)


def _timer(state: State, width: int, ahead: int) -> PaneContent:
    rules, timer, chances = state.rules, state.calamity, danger.calamity_odds(state)
    colour, start = _colour(chances[0]), rules.calamity.start
    facts = [
        line((str(timer.value), f"{colour} bold"), muted(f" of {start}")),
        bar(timer.value / max(start, timer.value), width - _number_width(timer.value), colour),
        muted(f"last roll {' + '.join(map(str, timer.last))}" if timer.last else ""),
    ]
    lines = _beside_a_number(timer.value, colour, facts) + _odds_lines(state, COUNTDOWN, chances[:ahead], width)
    if rules.encounters.on:
        lines.append(line(muted("encounter check in "), roughly(CHECK_DIE.until(state))))
    fired = f"{timer.fired} so far" if timer.fired else ""
    return PaneContent(lines, muted("shared" if timer.shared else fired), alarm=colour == "$danger")


def _encounter_check(state: State, width: int, ahead: int) -> PaneContent:
    encounters = state.rules.encounters
    chances = danger.danger_odds(state)[:ahead]
    omen = f", {', '.join(map(str, encounters.omen_on))} omen" if encounters.omen_on else ""
    minutes = -(-CHECK_DIE.until(state) // 60)
    facts = [
        line((f"{minutes} min", "$flame bold"), " to the check"),
        muted(f"d{encounters.die}: {', '.join(map(str, encounters.encounter_on))} encounter{omen}"),
    ]
    if encounters.surprise:
        facts.append(muted(f"surprise {figure(surprise(encounters.surprise, state.delve.stealth))} in 6"))
    lines = _beside_a_number(minutes, "$flame", facts) + _odds_lines(state, CHECK_DIE, chances, width)
    return PaneContent(lines, muted("encounters"))
