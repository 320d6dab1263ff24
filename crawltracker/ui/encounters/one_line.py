"""This base is for a dialog that takes one line of text, and shows under it what Enter would do."""

from textual.geometry import Offset

from crawltracker.rules.refusal import Refusal
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys
from crawltracker.ui.widgets.text import Text, line, padded, wrap


class OneLine(Dialog):
    entry: str | None = ""
    sends = "do it"  # What the footer calls Enter.

    @property
    def text(self) -> str:
        return (self.entry or "").strip()

    def command(self) -> Command | CampaignCommand:
        raise NotImplementedError

    def preview(self) -> Text:
        """What Enter would do. It may refuse."""
        return self.command().text, "$flame"

    def send(self) -> None:
        """A refusal leaves the text there to be corrected."""
        self.game.play(self.command(), then=self.close)

    def keys(self) -> Keys:
        return {"enter": (self.sends, self.send)}

    def draw(self, width: int, height: int) -> DialogContent:
        try:
            preview = self.preview()
        except Refusal as refusal:
            preview = str(refusal), "$muted italic"
        return DialogContent([line(("› ", "$flame bold")), *padded(wrap(preview, width, "  "), 1)], Offset(2, 0))
