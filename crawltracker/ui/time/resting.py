"""This list offers rests, camps and waits, each beside what it would cost."""

from collections.abc import Sequence
from functools import partial

from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.party import resting
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import asking_row, doing_row
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.form import Answers, Field, Form
from crawltracker.ui.dialogs.picker import Picker, Row


class RestList(Picker):
    title = "Rest"
    _safe = False

    def listing(self, text: str) -> Sequence[Row]:
        game, safe = self.game, {"safe": "yes"} if self._safe else {}
        where = " in a safe place" if safe else ""
        short = doing_row(game, "s", f"A short rest{where}", "rest", **safe)
        if game.state.rules.rest.heals == "ask" and resting.wounded(game.state, game.state.party.present):
            short = short._replace(choose=partial(_ask_what_they_regain, game, safe))
        rows = [
            short,
            doing_row(game, "l", f"A long rest{where}", "rest", long="yes", **safe),
            doing_row(game, "c", "Camp until 08:00", "camp"),
            asking_row(game, "w", "Wait", "wait"),
        ]
        return rows if game.underground else [*rows, asking_row(game, "t", "Days in town", "town")]

    def _switch_safety(self) -> None:
        self._safe = not self._safe

    def keys(self) -> Keys:
        if not self.game.underground:
            return super().keys()
        return super().keys() | {"f": ("not safe" if self._safe else "safe: no danger rolls", self._switch_safety)}


def _ask_what_they_regain(game: GameController, safe: dict[str, str]) -> None:
    def rest(answers: Answers) -> Command | CampaignCommand:
        regained = ", ".join(f"{who} {points or 0}" for who, points in answers.items())
        return game.command("rest", regained=regained, **safe)

    fields = [
        Field(member.name, member.name, f"now {member.hp} of {member.max_hp}; nothing if empty", numeric=True)
        for member in resting.wounded(game.state, game.state.party.present)
    ]
    form = Form(game, "A short rest: how many hit points does each regain?", fields, rest)
    form.visits_every_field = True
    form.open()
