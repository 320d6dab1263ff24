"""The planner adds, orders and edits a journey's stages and their challenges."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import asdict
from textual.content import Content

from crawltracker.rules.text import figure
from crawltracker.rules.wilderness.travel import DAY_HOURS
from crawltracker.session.party.pace import terrain_of, travel_time
from crawltracker.session.records.wilderness import Stage
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.picker import EditableList, Row
from crawltracker.ui.widgets.text import Text, joined, line, rule, wrap
from crawltracker.ui.wilderness.wording import challenge_line, stage_ground, stage_title, totals_lines
from crawltracker.views import journey


class Planner(EditableList):
    title = "Journey"
    empty = "No stages yet; a adds the first."
    full = True

    def __init__(self, game: GameController) -> None:
        keys: Keys = {
            "a": ("add a stage", partial(ask, game, "stage")),
            "j": ("", self.close),
        }
        super().__init__(game, keys=keys)
        self._stage_of_row: list[Stage] = []

    def keys(self) -> Keys:
        keys = super().keys()
        if self.game.state.stage:
            keys["space"] = ("travel", self.leaving_for(self.game.do, "travel"))
        return keys

    def _reorder(self, stage: Stage, place: int, by: int) -> None:
        if 1 <= place + by <= len(self.game.state.stages):
            self.game.do("stage move", stage=str(place), to=str(place + by))
            self.selected = next(row for row in range(len(self.rows)) if self._stage_of_row[row].number == stage.number)

    def listing(self, text: str) -> Sequence[Row]:
        rows, self._stage_of_row = [], []
        for place, stage in enumerate(self.game.state.stages, 1):
            for row in self._stage_rows(place, stage):
                rows.append(row)
                self._stage_of_row.append(stage)
        return rows

    def _stage_rows(self, place: int, stage: Stage) -> list[Row]:
        game, which, reckoned = self.game, {"stage": str(place)}, travel_time(self.game.state, stage)
        keys: Keys = {
            "c": ("challenge", partial(ask, game, "challenge", **which)),
            "[": ("earlier", partial(self._reorder, stage, place, -1)),
            "]": ("later", partial(self._reorder, stage, place, 1)),
            **removing("remove", partial(game.do, "stage remove", **which)),
        }
        facts: list[Text] = [
            f"{figure(stage.miles)} mi {stage_ground(stage)}",
            (reckoned.pace or "vehicle", "$caution" if reckoned.held_by else "$muted"),
            ("✓ done", "$good") if stage.done else (journey.stage_time(game.state, stage), "$foreground bold"),
        ]
        edit = partial(ask, game, "stage edit", asdict(stage), **which)
        rows = [Row(stage_title(place, stage), edit, joined(facts), keys=keys, stay=True)]
        for number, challenge in enumerate(stage.challenges, 1):
            this = which | {"challenge": str(number)}
            edit = partial(ask, game, "challenges edit", asdict(challenge), **this)
            remove = removing("remove", partial(game.do, "challenges remove", **this))
            mile = "" if challenge.mile is None else f"at mile {figure(challenge.mile)}"
            rows.append(Row(line("    ", challenge_line(challenge)), edit, mile, keys=keys | remove, stay=True))
        return rows

    def below(self, width: int) -> list[Content]:
        if not self.row:
            return []
        state, stage = self.game.state, self._stage_of_row[self.selected]
        terrain, reckoned = terrain_of(state, stage), travel_time(state, stage)
        facts: list[Text] = [
            (f"{reckoned.pace} is the top pace, for {reckoned.held_by}", "$caution") if reckoned.held_by else "",
            f"DCs: forage {terrain.forage}, navigate {terrain.navigate}, search {terrain.search}",
            f"encounters at {terrain.distance} × 10 ft",
            f"weather: {stage.weather or 'to be rolled'}",
            "off the path" if stage.off_path else "",
            (f"{stage.hours} h a day, with saves after the 8th", "$caution") if stage.hours > DAY_HOURS else "",
        ]
        return [rule(width), *wrap(joined(facts), width), rule(width), *totals_lines(state, width)]
