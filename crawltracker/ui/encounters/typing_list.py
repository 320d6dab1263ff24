"""This base is for a dialog that takes a line of text, and lists what can be done without typing."""

from textual.content import Content

from crawltracker.rules.refusal import Refusal
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Picker
from crawltracker.ui.widgets.text import Text, padded, wrap


class TypingList(Picker):
    """Enter sends the text, unless a row is selected. Typing leaves the rows."""

    empty = " "
    sends = "do it"

    def __init__(self, game: GameController, title: str) -> None:
        super().__init__(game, title, typing=True)

    def command(self, text: str) -> Command | CampaignCommand:
        raise NotImplementedError

    def preview(self, text: str) -> Text:
        """What sending this would do. It may refuse."""
        raise NotImplementedError

    def typed(self, text: str) -> None:
        self.entry, self.selected = text, -1 if text.strip() else 0

    def above(self, width: int) -> list[Content]:
        text = (self.entry or "").strip()
        try:
            said = self.preview(text) if text else ""
        except Refusal as refusal:
            said = (str(refusal), "$muted italic")
        return padded(wrap(said, width, "  "), 1)

    def done(self) -> None:
        """What was typed or chosen has been played."""
        self.close()

    def send(self) -> None:
        """A refusal leaves the text there to be corrected."""
        text = (self.entry or "").strip()
        if self.row:
            self.choose(self.selected)
        elif text:
            self.game.play(self.command(text), then=self.done)
        else:
            self.close()

    def keys(self) -> Keys:
        return super().keys() | {"enter": (self.verb if self.row else self.sends, self.send)}
