"""These panes show the day's travel and the journey's stages."""

from textual.content import Content

from crawltracker.rules.durations import HOUR
from crawltracker.rules.text import figure
from crawltracker.rules.wilderness import travel
from crawltracker.session.party.pace import terrain_of, travel_time
from crawltracker.session.records.wilderness import Stage
from crawltracker.session.state import State
from crawltracker.session.wilderness import days
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import BLANK, bar, bold, hint, joined, line, listed, muted, spread, wrap
from crawltracker.ui.wilderness.wording import (
    challenge_line,
    dungeon_line,
    hex_title,
    point_mark,
    point_words,
    stage_ground,
    stage_title,
    totals_lines,
)
from crawltracker.views import journey


class TravelPane(Pane):
    TITLE = "Travel"
    ACTION = "explore"

    def action_for_all(self) -> str:
        return "journey" if self.game.state.stage else "read"

    def draw(self, width: int) -> PaneContent:
        state, wilds = self.game.state, self.game.state.wilds
        hours = state.stage.hours if state.stage else travel.DAY_HOURS
        spent = f" {figure(round(wilds.travelled / HOUR, 1))} of {hours} h"
        gauge = bar(min(1, wilds.travelled / (hours * HOUR)), width - 6 - len(spent), "$flame")
        lines = [line(muted("today "), gauge, spent)]
        if wilds.hustled or (wilds.hustle and not state.stage):
            cost = f"tonight: +{days.tonight(state)} exhaustion{'' if wilds.hustled else ' if moving'}"
            lines += wrap((cost, "$caution bold"), width)
        return PaneContent(
            lines + (_stage_lines(state, state.stage, width) if state.stage else _hex_lines(state, width))
        )


def _hex_lines(state: State, width: int) -> list[Content]:
    if state.wilds.beyond:
        return [bold(state.wilds.beyond), muted("off the hex map")]
    here = state.wilds.hex
    return [
        hex_title(state, here),
        *(dungeon_line(each.name) for each in state.dungeons.values() if each.hex == here),
        *(row for point in state.hex(here).points for row in wrap(point_words(point), width, point_mark(point))),
    ]


def _stage_lines(state: State, stage: Stage, width: int) -> list[Content]:
    terrain, pace = terrain_of(state, stage), travel_time(state, stage).pace
    dcs = {"forage": terrain.forage, "navigate": terrain.navigate, "search": terrain.search}
    lines = [joined([bold(stage_ground(stage)), f"{pace} pace" if pace else "by vehicle"])]
    lines += listed((line(muted(f"{name} "), str(dc)) for name, dc in dcs.items()), width, ", ", muted("DC "))
    if pace:
        edges = travel.PACES[pace].edges.items()
        words = ", ".join(f"{name.capitalize()} {'adv' if edge > 0 else 'disadv'}." for name, edge in edges)
        lines += wrap(muted(words), width)
    if stage.weather:
        lines += wrap((stage.weather, "$cold"), width)
    return lines


class JourneyPane(Pane):
    TITLE = "Journey"
    ACTION = "journey"

    def draw(self, width: int) -> PaneContent:
        state, lines = self.game.state, []
        behind = sum(stage.done for stage in state.stages)
        for place, stage in enumerate(state.stages, 1):
            if stage.done and place < behind - 1:
                continue
            title = stage_title(place, stage)
            length = line(("✓ done", "$good")) if stage.done else muted(journey.stage_time(state, stage))
            fits = title.cell_length + length.cell_length < width
            lines += [spread(title, length, width)] if fits else [title, line("  ", length)]
            if stage is state.stage:
                lines += [_progress(stage, width), *(line("  ", challenge_line(each)) for each in stage.challenges)]
        totals = totals_lines(state, width) or [hint(self.game.key("journey"), "plans the next")]
        return PaneContent([*lines, BLANK, *totals])


def _progress(stage: Stage, width: int) -> Content:
    left = journey.miles_left(stage)
    miles = f" {figure(round(stage.miles - left, 1))} of {figure(stage.miles)} mi"
    lost = f" lost +{stage.run.detour}%" if stage.run and stage.run.detour else ""
    return line("  ", bar(1 - left / stage.miles, width - 2 - len(miles + lost), "$flame"), miles, (lost, "$caution"))
