"""The Torches dialog lists the members by number. A number lights a torch, and a key before it picks another deed."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textual.content import Content

from crawltracker.rules.text import with_article
from crawltracker.session.lights.events import light_called
from crawltracker.session.lights.lights import TORCH
from crawltracker.session.records.lights import Light
from crawltracker.session.records.party import Member
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Picker, Row
from crawltracker.ui.party.order_pane import number_key
from crawltracker.ui.widgets.text import Text, bold, joined, line, muted
from crawltracker.views import status


class Mode(NamedTuple):
    label: str
    verb: str
    question: str
    second_question: str = ""  # If it takes two members.


_MODES = {
    "d": Mode("douse", "douse", "Who douses?"),
    "p": Mode("pass", "pass", "Who passes a light?", "{} passes it to whom?"),
    "x": Mode("drop", "drop", "Who leaves a light here?"),
    "g": Mode("pick up", "take", "Who picks one up?"),
    "s": Mode("share a timer", "share", "Whose light does the new one go out with?", "Who lights one from {}'s?"),
    "c": Mode("correct", "correct light", "Whose light is wrong?"),
}


class LightsDialog(Picker):
    title = "Torches"
    verb = ""

    def __init__(self, game: GameController) -> None:
        super().__init__(game, empty=f"Nobody is here; {game.key('party')} adds the party.")
        self._mode: Mode | None = None
        self._giver = self._kind = ""

    def above(self, width: int) -> list[Content]:
        if self._mode is None:
            return [bold(f"Who lights {with_article(light_called(self._kind or TORCH))}?")]
        question = self._mode.second_question.format(self._giver) if self._giver else self._mode.question
        return [line(bold(question), muted(f"  only the {self._kind}" if self._kind else ""))]

    def _held_by(self, member: Member) -> list[Light]:
        return [light for light in self.game.state.lights_by_the_clock if light.holder == member.id]

    def _described(self, light: Light) -> Text:
        words = f"{light.kind} {status.fuel(light, self.game.state.clock.elapsed)}"
        return (words, "$flame") if light.lit else muted(f"{words} doused")

    def listing(self, text: str) -> Sequence[Row]:
        return [
            Row(
                member.name,
                partial(self._act, member),
                joined(map(self._described, self._held_by(member))),
                number_key(member),
                stay=True,
            )
            for member in sorted(self.game.state.party.present, key=lambda member: member.number)
        ]

    def _act(self, member: Member) -> None:
        game, who, verb = self.game, member.name, self._mode.verb if self._mode else "light"
        if self._mode and self._mode.second_question and not self._giver:
            self._giver = who
            return
        self.close()
        if verb == "correct light":
            ask(game, verb, who=who, kind=self._kind)
        elif verb == "pass":
            game.do(verb, who=self._giver, to=who, kind=self._kind)
        elif verb == "share":
            game.do("light", who=who, kind=self._kind, shares=self._giver)
        elif verb == "light":
            # With no kind chosen, a doused light of any kind comes before a new torch.
            doused = (light.kind for light in self._held_by(member) if not light.lit)
            game.do(verb, who=who, kind=self._kind or next(doused, ""))
        else:
            game.do(verb, who=who, kind=self._kind)

    def _switch_mode(self, mode: Mode) -> None:
        self._mode, self._giver = None if mode == self._mode else mode, ""

    def _next_kind(self) -> None:
        kinds = list(self.game.state.rules.lights)
        self._kind = kinds[(kinds.index(self._kind or TORCH) + 1) % len(kinds)]

    def keys(self) -> Keys:
        modes: Keys = {key: (mode.label, partial(self._switch_mode, mode)) for key, mode in _MODES.items()}
        if not any(light.lit and light.real for light in self.game.state.lights):
            del modes["s"]
        other = self.leaving_for(ask, self.game, "light")
        return super().keys() | modes | {"k": ("kind", self._next_kind), "o": ("other", other)}
