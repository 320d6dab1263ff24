"""Lights: each member under a number that never changes. A number lights, and one key before it does anything else."""

from collections.abc import Sequence
from functools import partial

from crawltracker.session.lights import TORCH
from crawltracker.session.records import Member
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, joined, line, muted
from crawltracker.ui.screens.form import ask
from crawltracker.ui.screens.picker import Picker, Row
from crawltracker.ui.screens.screen import Keys
from crawltracker.views import status

_MODES = {
    "d": ("douse", "douse", "Who douses?"),
    "p": ("pass", "pass", "Who passes a light?"),
    "x": ("drop", "drop", "Who leaves a light here?"),
    "g": ("pick up", "take", "Who picks one up?"),
    "c": ("correct", "correct light", "Whose light is wrong?"),
}


def number_key(member: Member) -> str:
    return str(member.number % 10) if member.number <= 10 else ""


class Lights(Picker):
    title = "Torches"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, empty=f"Nobody is here; {desk.key('party')} adds the party.")
        self._mode = self._giver = self._kind = ""

    def above(self, width: int) -> list[Line]:
        asking = _MODES[self._mode][2] if self._mode else f"Who lights a {self._kind or TORCH}?"
        asking = f"{self._giver} passes it to whom?" if self._giver else asking
        return [line(Span(asking, "bold"), muted(f"  only the {self._kind}" * bool(self._kind and self._mode)))]

    def listing(self, text: str) -> Sequence[Row]:
        state = self.desk.state

        def held(member: Member) -> Line:
            return joined(
                Span(
                    f"{light.kind} {status.fuel(light, state.clock.elapsed)}{' doused' * (not light.lit)}",
                    "flame" if light.lit else "muted",
                )
                for light in state.lights
                if light.holder == member.name
            )

        members = sorted(state.party.present, key=lambda member: member.number)
        return [
            Row(member.name, partial(self._act, member.name), held(member), number_key(member), stay=True)
            for member in members
        ]

    def _act(self, who: str) -> None:
        desk, verb = self.desk, _MODES[self._mode][1] if self._mode else "light"
        if verb == "pass" and not self._giver:
            self._giver = who
            return
        self.close()
        if verb == "correct light":
            ask(desk, verb, who=who, kind=self._kind)
        elif verb == "pass":
            desk.do(verb, who=self._giver, to=who, kind=self._kind)
        else:
            # With no kind chosen, a doused light of any kind comes before a new torch.
            doused = (
                light.kind for light in desk.state.lights if light.holder == who and not light.lit and verb == "light"
            )
            desk.do(verb, who=who, kind=self._kind or next(doused, ""))

    def _set_mode(self, mode: str) -> None:
        self._mode, self._giver = "" if mode == self._mode else mode, ""

    def _next_kind(self) -> None:
        kinds = list(self.desk.state.rules.lights)
        self._kind = kinds[(kinds.index(self._kind or TORCH) + 1) % len(kinds)]

    def _other(self) -> None:
        self.close()
        ask(self.desk, "light")

    def keys(self) -> Keys:
        modes: Keys = {key: (label, partial(self._set_mode, key)) for key, (label, _, _) in _MODES.items()}
        keys = super().keys()
        return (
            keys
            | {"enter": ("", keys["enter"][1])}
            | modes
            | {"k": ("kind", self._next_kind), "o": ("other", self._other)}
        )


def show(desk: Desk) -> None:
    Lights(desk).open()
