"""The Torches pane: every light in this dungeon, and the chance of darkness."""

from textual.content import Content

from crawltracker.rules.durations import HOUR, roughly
from crawltracker.rules.odds import percent
from crawltracker.rules.ruleset import parse_fuel
from crawltracker.session.lights import lights
from crawltracker.session.lights.records import Light
from crawltracker.session.state import State
from crawltracker.session.supplies.supplies import TORCHES
from crawltracker.ui.widgets.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import BLANK, bar, bold, fit, flowed, hint, joined, line, link, muted, spread
from crawltracker.views import danger, status


class TorchesPane(Pane):
    TITLE = "Torches"
    ACTION = "lights"

    def view(self) -> object:
        state = self.game.state
        return state.rules, state.lights, state.party, state.supplies, state.delve, state.calamity, state.clock

    def draw(self, width: int) -> PaneContent:
        state, dark = self.game.state, lights.dark(self.game.state)
        lines = _light_lines(state, width)
        if not lights.shining(state):
            warning = (" DARK " if dark else "", "$danger bold reverse")
            lines.insert(0, joined([warning, hint(self.game.key("lights"), "lights a torch")], " "))
        elif chance := danger.dark_within(state, HOUR):
            style = "$danger bold" if chance >= 0.25 else ""
            lines.append(line(muted("dark within 1 h: "), (percent(chance), style)))
        others = (line(muted(f"{each.name} "), status.stock(each)) for each in state.supplies if each.name != TORCHES)
        lines += [link(row, "action", "supplies") for row in flowed(others, width, " · ")]
        spare = state.supply(TORCHES)
        return PaneContent(lines, muted(f"{status.stock(spare)} spare" if spare else ""), alarm=dark)


def _light_lines(state: State, width: int) -> list[Content]:
    here = [light for light in state.lights if light.holder or light.dungeon == state.delve.dungeon]
    names = min(max((_holder(state, light).cell_length for light in here), default=0), width - 23)
    kinds = min(max((len(light.kind) for light in here), default=0), 7)
    lines = []
    for light in sorted(here, key=lambda light: (not light.lit, light.holder is None)):
        gauge, outlook = _gauge_and_outlook(state, light, roomy=width - names - kinds > 22)
        if not light.lit:
            outlook = Content("doused" if light.die else f"{status.fuel(light, 0)} doused".strip())
        row = line(fit(_holder(state, light), names), " ", fit(light.kind, kinds), " ", gauge)
        if row.cell_length + outlook.cell_length < width:
            row = spread(row, outlook, width)
        lines.append(row if light.lit else row.stylize("$muted"))
    return lines


def _holder(state: State, light: Light) -> Content:
    name = state.party.name_of(light.holder)
    return bold(name) if name else muted(f"in {light.room or 'the way'}")


def _gauge_and_outlook(state: State, light: Light, roomy: bool) -> tuple[Content, Content]:
    usage, left = state.rules.usage, light.left(state.clock.elapsed)
    fresh = parse_fuel(state.rules.lights.get(light.kind, "none"))
    if light.die:
        steps = sum(sides <= light.die for sides in usage.chain)
        spent = sum(light.die < sides <= (fresh.die or 0) for sides in usage.chain)
        colour = "$flame" if steps > 1 else "$caution"
        gauge = line((f"d{light.die} ", f"{colour} bold"), ("●" * steps, colour), muted("○" * spent))
        if steps > 1:
            life = danger.expected_life(state, light)
            return gauge, muted(f"~{roughly(round(life, -1))}" if life else "")
        chance = percent(usage.failing(light.die))
        return gauge, line((f"{chance} to go out" if roomy else f"{chance} out", colour))
    if left is None:
        return line(("∞", "$cold bold")), BLANK
    colour = "$caution" if left <= state.rules.times.turn else "$flame"
    return bar(left / max(fresh.seconds or 0, light.seconds or 1), 5, colour), line((roughly(left), colour))
