"""The GM's notes. Each is a numbered line of the log, and only one that is changed later takes room in the state."""

from typing import Any

from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.events import Event, Weight
from crawltracker.session.play import Play
from crawltracker.session.records.notes import Revision


class Written(Event):
    note: int = 0  # Its number.
    text: str

    def sentence(self) -> str:
        return self.text


class Noted(Written, kind="note", weight=Weight.PLAIN):
    pass


class Told(Written, kind="tell", weight=Weight.TOLD):
    pass


class Tip(Event, kind="tip", weight=Weight.REMINDER):
    """A word of explanation to a GM who is trying the demo."""

    text: str

    def sentence(self) -> str:
        return self.text


def write(play: Play, text: str, told: bool = False) -> None:
    """Log a note. The players see it too if it is `told`."""
    play.set(notes=play.state.notes + 1)
    play.log((Told if told else Noted)(note=play.state.notes, text=text))


def revise(play: Play, note: int, **fields: Any) -> None:
    if not 1 <= note <= play.state.notes:
        raise Refusal(f"There is no note '{note}'; the campaign has {play.state.notes}.")
    play.put(str(note), replace(play.state.revisions.get(str(note), Revision()), **fields))
