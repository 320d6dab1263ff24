"""The journey planner."""

from collections.abc import Sequence
from functools import partial

from crawltracker.rules.text import figure
from crawltracker.session import stages
from crawltracker.session.records import Stage
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Part, Span, joined, line, muted, wrap
from crawltracker.ui.panes.wilds import stage_length, stage_title, totals_lines
from crawltracker.ui.screens.form import ask
from crawltracker.ui.screens.picker import Row
from crawltracker.ui.screens.rosters import Roster
from crawltracker.ui.screens.screen import Keys


class Planner(Roster):
    full = True

    def __init__(self, desk: Desk) -> None:
        keys: Keys = {
            "a": ("add a stage", partial(ask, desk, "stage")),
            "space": ("travel", self._travel),
            "j": ("", self.close),
        }
        super().__init__(desk, "Journey", keys=keys, empty="No stages yet; a adds the first.")
        self._stage_of: list[Stage] = []  # For each row.

    def _travel(self) -> None:
        self.close()
        self.desk.do("travel")

    def _move(self, stage: Stage, place: int, by: int) -> None:
        if 1 <= place + by <= len(self.desk.state.stages):
            self.desk.do("stage move", stage=str(place), to=str(place + by))
            self.selected = [each.number for each, _ in zip(self._stage_of, self.rows, strict=True)].index(stage.number)

    def listing(self, text: str) -> Sequence[Row]:
        desk, state, rows = self.desk, self.desk.state, []
        self._stage_of.clear()
        for place, stage in enumerate(state.stages, 1):
            which, reckoned = {"stage": str(place)}, stages.reckon(state, stage)
            keys: Keys = {
                "c": ("challenge", partial(ask, desk, "challenge", **which)),
                "[": ("earlier", partial(self._move, stage, place, -1)),
                "]": ("later", partial(self._move, stage, place, 1)),
                "x": ("remove", partial(desk.do, "stage remove", **which)),
            }
            facts: list[Part] = [
                f"{figure(stage.miles)} mi {stage.terrain}{' road' * stage.road}",
                Span(reckoned.pace or "vehicle", "warning" if reckoned.held_by else "muted"),
                Span("✓ done", "good") if stage.done else Span(stage_length(state, stage), "bold"),
            ]
            rows.append(
                Row(
                    stage_title(place, stage),
                    partial(ask, desk, "stage edit", vars(stage), **which),
                    joined(facts),
                    keys=keys,
                    stay=True,
                )
            )
            for number, challenge in enumerate(stage.challenges, 1):
                this = which | {"challenge": str(number)}
                label = line(muted(f"    {'✓' if challenge.met else '·'} {challenge.kind} "), challenge.text)
                remove: Keys = {"x": ("remove", partial(desk.do, "challenges remove", **this))}
                mile = "" if challenge.mile is None else f"at mile {figure(challenge.mile)}"
                rows.append(
                    Row(
                        label,
                        partial(ask, desk, "challenges edit", vars(challenge), **this),
                        mile,
                        keys=keys | remove,
                        stay=True,
                    )
                )
            self._stage_of += [stage] * (1 + len(stage.challenges))
        return rows

    def below(self, width: int) -> list[Line]:
        state = self.desk.state
        if not self.row:
            return []
        stage = self._stage_of[self.selected]
        row, (pace, _, held_by) = stages.terrain_of(state, stage), stages.reckon(state, stage)
        facts: list[Part] = [
            Span(f"{pace} is the top pace, for {held_by}" * bool(held_by), "warning"),
            f"DCs: forage {row.forage}, navigate {row.navigate}, search {row.search}",
            f"encounters at {row.distance} × 10 ft",
            f"weather: {stage.weather or 'to be rolled'}",
            "off the path" * stage.off_path,
            Span(f"{stage.hours} h a day, with saves after the 8th" * (stage.hours > 8), "warning"),
        ]
        rule = line(Span("─" * width, "faint"))
        return [rule, *wrap(joined(facts), width), rule, *totals_lines(state, width)]


def show(desk: Desk) -> None:
    Planner(desk).open()
