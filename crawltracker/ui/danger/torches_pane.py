"""The Torches pane shows every light in this dungeon, and the chance of darkness."""

from textual.content import Content

from crawltracker.rules.durations import HOUR, roughly
from crawltracker.rules.odds import percent
from crawltracker.rules.ruleset import parse_fuel
from crawltracker.rules.text import all_of
from crawltracker.session.lights import lights
from crawltracker.session.records.lights import Light
from crawltracker.session.state import State
from crawltracker.session.supplies import TORCHES
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.real_time import WallClock
from crawltracker.ui.widgets.text import (
    BLANK,
    Text,
    bar,
    beside,
    bold,
    fit,
    flowed,
    hint,
    joined,
    large,
    line,
    link,
    muted,
    spread,
    wrap,
)
from crawltracker.views import danger, status


class TorchesPane(Pane):
    TITLE = "Torches"
    ACTION = "lights"

    def _has_room_for_digits(self) -> bool:
        return self.app.size.height >= 30

    def draw(self, width: int) -> PaneContent:
        state, dark = self.game.state, lights.dark(self.game.state)
        burnt = self.game.service(WallClock).unsaved
        lines, warning = _light_lines(state, width, burnt), danger.light_warning(state)
        real = [_real_left(light, burnt) for light in lights.shining(state) if light.real]
        if not lights.shining(state):
            mark = (" DARK " if dark else "", "$danger bold reverse")
            lines.insert(0, joined([mark, hint(self.game.key("lights"), "lights a torch")], " "))
            if dark and (blind := lights.who_cannot_see(state, state.party.group)) is not None:
                lines[1:1] = wrap(f"{all_of(blind)} cannot see" if blind else "All have darkvision", width)
        elif real:
            lines = self._with_the_wall_clock(lines, max(real), alone=len(real) == len(lights.shining(state)))
        elif warning:
            lines += wrap((warning, "$danger bold"), width)
        elif _left_to_chance(state) and (chance := danger.dark_within(state, HOUR)):
            style = "$danger bold" if chance >= 0.25 else ""
            lines.append(line(muted("dark within 1 h: "), (percent(chance), style)))
        others = (line(muted(f"{each.name} "), status.stock(each)) for each in state.supplies if each.name != TORCHES)
        lines += [link(row, "action", "supplies") for row in flowed(others, width, " · ")]
        spare = state.supply(TORCHES)
        return PaneContent(lines, muted(f"{status.stock(spare)} spare" if spare else ""), alarm=dark)

    def _with_the_wall_clock(self, lines: list[Content], left: int, alone: bool) -> list[Content]:
        """`left` is the time of the longest real-time light. They are `alone` if no other kind shines."""
        state = self.game.state
        paused, ending = state.wall_clock.paused, alone and left <= state.rules.times.turn
        key = hint(self.game.key("pause"), "resumes" if paused else "pauses")
        words: Text = ("last light", "$danger bold") if ending else muted("real time")
        colour = "$danger" if ending else "$flame"
        if paused:
            words, colour = ("paused", "$cold bold"), "$cold"
        if not self._has_room_for_digits() or left > HOUR:
            return [*lines, joined([words, key])]
        digits = [fit(row, 17) for row in large(_minutes_and_seconds(left).zfill(5), f"{colour} bold")]
        return [*beside(digits, [BLANK, line(words), key]), *lines]


def _left_to_chance(state: State) -> bool:
    """Otherwise each light's own time says when it will be dark."""
    return state.rules.lights_burn_by_outcome or any(light.die for light in lights.shining(state))


def _real_left(light: Light, burnt: int) -> int:
    return max(0, (light.seconds or 0) - burnt)


def _minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _light_lines(state: State, width: int, burnt: int) -> list[Content]:
    here = [light for light in state.lights if light.holder or light.dungeon == state.delve.dungeon]
    names = min(max((_holder(state, light).cell_length for light in here), default=0), width - 23)
    kinds = min(max((len(light.kind) for light in here), default=0), 7)
    lines, shining = [], {light.number for light in lights.shining(state)}
    for light in sorted(here, key=lambda light: (light.number not in shining, not light.lit, light.holder is None)):
        gauge, outlook = _gauge_and_outlook(state, light, burnt, roomy=width - names - kinds > 22)
        if not light.lit:
            outlook = Content("doused" if light.die else f"{status.fuel(light, 0)} doused".strip())
        row = line(fit(_holder(state, light), names), " ", fit(light.kind, kinds), " ", gauge)
        if row.cell_length + outlook.cell_length < width:
            row = spread(row, outlook, width)
        lines.append(row if light.number in shining else row.stylize("$muted"))
    return lines


def _holder(state: State, light: Light) -> Content:
    name = state.party.name_of(light.holder)
    return bold(name) if name else muted(f"in {light.room or 'the way'}")


def _gauge_and_outlook(state: State, light: Light, burnt: int, roomy: bool) -> tuple[Content, Content]:
    usage, left = state.rules.usage, state.burns_for(light)
    fresh = parse_fuel(state.rules.lights.get(light.kind, "none"))
    if light.die:
        steps = sum(sides <= light.die for sides in usage.chain)
        spent = sum(light.die < sides <= (fresh.die or 0) for sides in usage.chain)
        colour = "$flame" if steps > 1 else "$caution"
        gauge = line((f"d{light.die} ", f"{colour} bold"), ("●" * steps, colour), muted("○" * spent))
        if steps > 1:
            life = danger.expected_life(state, light)
            return gauge, muted(f"~{roughly(round(life, -1))}" if life else "")
        if state.rules.lights_burn_by_outcome:
            return gauge, line(("last step", colour))
        chance = percent(usage.failing(light.die))
        return gauge, line((f"{chance} to go out" if roomy else f"{chance} out", colour))
    if left is None:
        return line(("∞", "$cold bold")), BLANK
    words = roughly(left)
    if light.real and light.lit:
        left = _real_left(light, burnt)
        words = _minutes_and_seconds(left) if left <= HOUR else roughly(left)
    colour = "$caution" if left <= state.rules.times.turn else "$flame"
    return bar(left / max(fresh.seconds or 0, light.seconds or 1), 5, colour), line((words, colour))
