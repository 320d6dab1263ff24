"""The Calamity pane. With no calamity timer it shows the next encounter check."""

from textual.content import Content

from crawltracker.rules import odds
from crawltracker.rules.durations import roughly
from crawltracker.rules.movement import surprise
from crawltracker.rules.text import figure
from crawltracker.session.danger import check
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


def _odds_lines(state: State, cadence: int, chances: list[float], width: int) -> list[Content]:
    lines = []
    for nth, chance in enumerate(chances, 1):
        when = roughly(danger.time_to_check(state, nth, cadence) if state.delve.dungeon else nth * cadence)
        label = f"{'within' if nth == 1 else '':<6} {when:>6} "
        gauge = bar(chance, width - len(label) - 5, _colour(chance))
        lines.append(line(muted(label), gauge, f"{danger.percent(chance):>5}"))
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
    lines = _beside_a_number(timer.value, colour, facts) + _odds_lines(state, rules.check.every, chances[:ahead], width)
    if rules.encounters.on:
        lines.append(line(muted("encounter check in "), roughly(check.until(state, rules.encounters.every))))
    fired = f"{timer.fired} so far" if timer.fired else ""
    return PaneContent(lines, muted("shared" if timer.shared else fired), alarm=colour == "$danger")


def _encounter_check(state: State, width: int, ahead: int) -> PaneContent:
    encounters = state.rules.encounters
    chances = [odds.encounter_chance(encounters, nth) for nth in range(1, ahead + 1)]
    omen = f", {', '.join(map(str, encounters.omen_on))} omen" if encounters.omen_on else ""
    minutes = -(-check.until(state, encounters.every) // 60)
    facts = [
        line((f"{minutes} min", "$flame bold"), " to the check"),
        muted(f"d{encounters.die}: {', '.join(map(str, encounters.encounter_on))} encounter{omen}"),
    ]
    if encounters.surprise:
        facts.append(muted(f"surprise {figure(surprise(encounters.surprise, state.delve.stealth))} in 6"))
    lines = _beside_a_number(minutes, "$flame", facts) + _odds_lines(state, encounters.every, chances, width)
    return PaneContent(lines, muted("encounters"))
