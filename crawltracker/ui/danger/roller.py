"""The roller shows the chance of a typed roll, and lists earlier rolls to repeat."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from crawltracker.rules.dice import Roll, parse_labelled
from crawltracker.rules.dice.chances import chance_of
from crawltracker.rules.odds import percent
from crawltracker.rules.refusal import Refusal
from crawltracker.session.tables.roller import Rolled
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Picker, Row, matching
from crawltracker.ui.widgets.text import Text, line, muted

_ROLLS_RECALLED = 60


class Roller(Picker):
    title = "Roll dice"
    verb = "roll"
    empty = ""
    placeholder = "2d6+1, 4d6kh3, d6!, d66, 2-in-6 or d20+3>=15, and then any label"

    def __init__(self, game: GameController) -> None:
        super().__init__(game, typing=True)
        self._shared = False
        self._earlier: dict[str, Rolled] = {}
        for logged in game.campaign.log.latest_of(Rolled.kind, _ROLLS_RECALLED):
            if isinstance(rolled := logged.entry.event, Rolled):
                self._earlier.setdefault(f"{rolled.dice} {rolled.label}".strip(), rolled)

    def listing(self, text: str) -> Sequence[Row]:
        earlier = matching(
            text,
            (
                (typed, Row(typed, partial(self._roll, typed), f"last time {rolled.result()}"))
                for typed, rolled in self._earlier.items()
                if typed != text
            ),
        )
        if not text:
            return earlier
        try:
            outlook: Text = _outlook(parse_labelled(text))
        except Refusal:
            if earlier:  # What is typed is the start of one of them, or a word of its label.
                return earlier
            outlook = ""
        return [Row(text, partial(self._roll, text), outlook, stay=True), *earlier]

    def _roll(self, text: str) -> None:
        """A mistake leaves the roller open, with the text to mend."""
        self.do_and_close("roll", dice=text, shared="yes" if self._shared else "")

    def above(self, width: int) -> list[Content]:
        return [line(("The players see this roll", "$caution bold")) if self._shared else muted("Only you see it")]

    def _switch_sharing(self) -> None:
        self._shared = not self._shared

    def keys(self) -> Keys:
        return super().keys() | {
            "tab": ("keep it secret" if self._shared else "show the players", self._switch_sharing)
        }


def _outlook(roll: Roll) -> Text:
    if roll.target is None:
        explodes = any(term.explodes for term in roll.dice)
        return f"{roll.lowest} or more" if explodes else f"{roll.lowest} to {roll.highest}"
    chance = chance_of(roll)
    return "" if chance is None else f"chance {percent(chance, decimals=1)}"
